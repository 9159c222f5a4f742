package gfx

import "github.com/madang-engine/madang/internal/driver"

// Usage is the set of ways in which a buffer or texture may be bound.
type Usage = driver.Usage

// The usages.
const (
	UseVertex   = driver.UseVertex
	UseIndex    = driver.UseIndex
	UseConstant = driver.UseConstant // with no other usage
	UseIndirect = driver.UseIndirect // as the arguments of a draw or dispatch
	UseRead     = driver.UseRead     // as a Texture, Buffer or StructuredBuffer
	UseStorage  = driver.UseStorage  // as the RW form of those, in a compute shader
	UseTarget   = driver.UseTarget   // as a colour or depth target
)

// Format is the type of a texel or of a vertex element.
type Format = driver.Format

// The formats.
const (
	Float1  = driver.Float1
	Float2  = driver.Float2
	Float3  = driver.Float3 // vertex elements only
	Float4  = driver.Float4
	Uint1   = driver.Uint1
	Uint2   = driver.Uint2
	Uint3   = driver.Uint3 // vertex elements only
	Uint4   = driver.Uint4
	Int1    = driver.Int1
	Int2    = driver.Int2
	Int3    = driver.Int3 // vertex elements only
	Int4    = driver.Int4
	Half2   = driver.Half2
	Half4   = driver.Half4
	Byte4   = driver.Byte4   // four 8-bit unsigned integers
	Ushort4 = driver.Ushort4 // four 16-bit unsigned integers
	R8      = driver.R8      // 0 to 1
	RGBA8   = driver.RGBA8   // 0 to 1
	SRGBA8  = driver.SRGBA8  // textures only; shaders see linear values
	Depth32 = driver.Depth32 // textures only
)

// Shape is how a shader sees a texture's layers.
type Shape = driver.Shape

// The shapes.
const (
	Flat  = driver.Flat  // Texture2D
	Array = driver.Array // Texture2DArray
	Cube  = driver.Cube  // TextureCube, of six layers: +X, -X, +Y, -Y, +Z, -Z
)

// SamplerDesc describes a sampler: its Min, Mag and Mip filters, NoMips, MipBias from -2 to 2, WrapU and WrapV,
// Anisotropy up to 16, and Comparison with Compare for a SamplerComparisonState. The zero value is trilinear and repeats.
// Vulkan's software driver ignores Anisotropy.
type SamplerDesc = driver.SamplerDesc

// Filter says how texels are mixed.
type Filter = driver.Filter

// The filters.
const (
	Linear  = driver.Linear
	Nearest = driver.Nearest
)

// Wrap says what lies beyond a texture's edge.
type Wrap = driver.Wrap

// The wrap modes.
const (
	Repeat = driver.Repeat
	Clamp  = driver.Clamp
	Mirror = driver.Mirror
)

// Topology says how vertices join.
type Topology = driver.Topology

// The topologies. Points are one pixel wide.
const (
	Triangles     = driver.Triangles
	TriangleStrip = driver.TriangleStrip
	Lines         = driver.Lines
	LineStrip     = driver.LineStrip
	Points        = driver.Points
)

// Rasterizer is the state that turns primitives into pixels: Cull, CounterClockwise, Wireframe,
// ClampDepth, DepthBias and SlopeBias. In the zero value clockwise triangles face front and back faces are culled.
type Rasterizer = driver.Rasterizer

// Cull says which faces are left out.
type Cull = driver.Cull

// The cull modes.
const (
	CullBack  = driver.CullBack
	CullFront = driver.CullFront
	CullNone  = driver.CullNone
)

// Blend is the state that mixes a pixel into the target: Enabled, the Color and Alpha equations, and
// NoColor to write no colour at all. The zero value replaces what is there.
type Blend = driver.Blend

// Equation is source × Source, Operation, target × Target.
type Equation = driver.Equation

// Factor weighs one side of a blend.
type Factor = driver.Factor

// The factors. An Alpha equation uses no colour factor.
const (
	Zero               = driver.Zero
	One                = driver.One
	SourceColor        = driver.SourceColor
	InverseSourceColor = driver.InverseSourceColor
	SourceAlpha        = driver.SourceAlpha
	InverseSourceAlpha = driver.InverseSourceAlpha
	TargetColor        = driver.TargetColor
	InverseTargetColor = driver.InverseTargetColor
	TargetAlpha        = driver.TargetAlpha
	InverseTargetAlpha = driver.InverseTargetAlpha
)

// Operation joins the two sides of a blend.
type Operation = driver.Operation

// The operations.
const (
	Add             = driver.Add
	Subtract        = driver.Subtract
	ReverseSubtract = driver.ReverseSubtract
	Min             = driver.Min
	Max             = driver.Max
)

// Depth is the state of the depth test: Compare and NoWrite. The zero value tests Less and writes.
type Depth = driver.Depth

// Compare is a depth test, with the new value on the left.
type Compare = driver.Compare

// The comparisons.
const (
	Less         = driver.Less
	LessEqual    = driver.LessEqual
	Equal        = driver.Equal
	NotEqual     = driver.NotEqual
	GreaterEqual = driver.GreaterEqual
	Greater      = driver.Greater
	Always       = driver.Always
	Never        = driver.Never
)

// Viewport is a rectangle of the target: X, Y, Width and Height, in pixels from the top left.
type Viewport = driver.Viewport

// AlphaBlend returns the state that lays a colour over the target by its alpha.
func AlphaBlend() Blend {
	return Blend{
		Enabled: true,
		Color:   Equation{Source: SourceAlpha, Target: InverseSourceAlpha},
		Alpha:   Equation{Source: One, Target: InverseSourceAlpha},
	}
}
