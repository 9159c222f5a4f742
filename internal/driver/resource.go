package driver

import "image"

// Usage is the set of ways in which a buffer or texture may be bound.
type Usage uint8

// The usages. Any buffer but a constant one, and any texture, can be written, read and copied.
const (
	UseVertex   Usage = 1 << iota
	UseIndex          // buffers
	UseConstant       // buffers, with no other usage
	UseIndirect       // buffers
	UseRead           // as a shader resource (t register)
	UseStorage        // as an unordered access view (u register) of a compute shader
	UseTarget         // textures
)

// BufferDesc describes a buffer. With a Stride it is a structured buffer, whose only usages are
// UseRead and UseStorage. Without, shaders see it as a Buffer<T> or RWBuffer<T> of the type they declare.
type BufferDesc struct {
	Size   int // a multiple of 4; of 16 for a constant buffer
	Stride int
	Usage  Usage
}

// WidestElement returns the bytes in the largest T of which a Buffer<T> of this size holds a whole number.
func (b BufferDesc) WidestElement() int { return min(16, b.Size&-b.Size) }

// Format is the type of a texel, a vertex element or an element of a typed buffer.
type Format uint8

// The formats.
const (
	NoFormat Format = iota
	Float1
	Float2
	Float3 // vertex elements only
	Float4
	Uint1
	Uint2
	Uint3 // vertex elements only
	Uint4
	Int1
	Int2
	Int3 // vertex elements only
	Int4
	Half2
	Half4
	Byte4   // four 8-bit unsigned integers
	Ushort4 // four 16-bit unsigned integers
	R8      // 0 to 1
	RGBA8   // 0 to 1
	SRGBA8  // textures only
	Depth32 // textures only
)

// Size returns the bytes in one element.
func (f Format) Size() int {
	return [...]int{
		Float1: 4, Float2: 8, Float3: 12, Float4: 16,
		Uint1: 4, Uint2: 8, Uint3: 12, Uint4: 16,
		Int1: 4, Int2: 8, Int3: 12, Int4: 16,
		Half2: 4, Half4: 8, Byte4: 4, Ushort4: 8,
		R8: 1, RGBA8: 4, SRGBA8: 4, Depth32: 4,
	}[f]
}

// Shape is how a shader sees a texture's layers.
type Shape uint8

// The shapes.
const (
	Flat  Shape = iota // Texture2D
	Array              // Texture2DArray
	Cube               // TextureCube, of six layers
)

// TextureDesc describes a texture. A storage binding sees mip 0.
type TextureDesc struct {
	Width, Height int
	Layers, Mips  int // at least 1
	Shape         Shape
	Format        Format
	Usage         Usage
}

// AreaIn returns the texels that the region covers of such a texture.
func (r Region) AreaIn(t *TextureDesc) image.Rectangle {
	if r.Area.Empty() {
		return image.Rect(0, 0, max(t.Width>>r.Mip, 1), max(t.Height>>r.Mip, 1))
	}
	return r.Area
}

// Filter says how texels are mixed.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
)

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Compare is a depth test: the new value is on the left.
type Compare uint8

// The comparisons.
const (
	Less Compare = iota
	LessEqual
	Equal
	NotEqual
	GreaterEqual
	Greater
	Always
	Never
)

// SamplerDesc describes a sampler. The zero value is trilinear and repeats.
type SamplerDesc struct {
	Min, Mag, Mip Filter
	NoMips        bool    // sample mip 0 only
	MipBias       float32 // added to the mip that a shader would read, from -2 to 2
	WrapU, WrapV  Wrap
	Anisotropy    int  // up to 16; 0 and 1 are off
	Comparison    bool // a SamplerComparisonState
	Compare       Compare
}
