package driver

// PipelineDesc describes a compute pipeline, or a graphics one that suits any target.
type PipelineDesc struct {
	Compute *Shader

	Vertex     *Shader
	Pixel      *Shader // nil draws depth alone
	Elements   []Element
	Slots      [MaxVertexBuffers]Slot
	Topology   Topology
	Rasterizer Rasterizer
	Blends     [MaxColorTargets]Blend // with NoColor for each that the pixel shader does not write
	Depth      Depth
}

// Shader is one entry point in the bytecode that the device's Info names. The stages of a
// pipeline are already linked: what the vertex shader writes lies where the pixel shader reads it.
type Shader struct {
	Code     []byte
	Entry    string
	Bindings []Binding
}

// Binding is one resource that a shader uses.
type Binding struct {
	Kind Kind
	// Slot is the register number in DXBC. In SPIR-V it is the binding number in set 0, which no
	// other binding of the pipeline has.
	Slot   int
	Format Format // the element type of a typed buffer
}

// Kind is the HLSL type of a binding.
type Kind uint8

// The kinds.
const (
	Constants Kind = iota // cbuffer
	Sampler
	Texture // of any shape
	RWTexture
	TypedBuffer // Buffer<T>
	RWTypedBuffer
	StructuredBuffer
	RWStructuredBuffer
)

// Element feeds one input of the vertex shader.
type Element struct {
	Semantic string // for DXBC, with Index
	Index    int
	Location int // for SPIR-V
	Format   Format
	Slot     int
	Offset   int
}

// Slot describes one vertex buffer.
type Slot struct {
	Stride      int
	PerInstance bool
	StepRate    int // instances drawn with each element; at least 1
}

// Topology says how vertices join.
type Topology uint8

// The topologies. Points are one pixel wide.
const (
	Triangles Topology = iota
	TriangleStrip
	Lines
	LineStrip
	Points
)

// Cull says which faces are left out.
type Cull uint8

// The cull modes.
const (
	CullBack Cull = iota
	CullFront
	CullNone
)

// Rasterizer is the state that turns primitives into pixels. The zero value is Direct3D's default:
// clockwise triangles face front, and back faces are culled.
type Rasterizer struct {
	Cull             Cull
	CounterClockwise bool // front faces are counter-clockwise
	Wireframe        bool
	ClampDepth       bool // keep what lies beyond the near and far planes
	DepthBias        int
	SlopeBias        float32
}

// Factor weighs one side of a blend.
type Factor uint8

// The factors.
const (
	Zero Factor = iota
	One
	SourceColor
	InverseSourceColor
	SourceAlpha
	InverseSourceAlpha
	TargetColor
	InverseTargetColor
	TargetAlpha
	InverseTargetAlpha
)

// Operation joins the two sides of a blend.
type Operation uint8

// The operations.
const (
	Add Operation = iota
	Subtract
	ReverseSubtract
	Min
	Max
)

// Equation is source × Source, Operation, target × Target.
type Equation struct {
	Source, Target Factor
	Operation      Operation
}

// Blend is the state that mixes a pixel into the target. The zero value replaces it.
type Blend struct {
	Enabled      bool
	Color, Alpha Equation // Alpha uses no colour factor
	NoColor      bool     // leave the colour target as it is
}

// Depth is the state of the depth test. The zero value tests Less and writes.
type Depth struct {
	Compare Compare
	NoWrite bool
}
