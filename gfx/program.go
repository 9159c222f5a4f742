package gfx

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/shader"
)

// Program is a compiled HLSL file. It belongs to no device and never changes.
type Program struct {
	bundle  *shader.Bundle
	shaders []*Shader
}

// Shader is one entry point of a program.
type Shader struct {
	entry  *shader.Entry
	bundle *shader.Bundle
}

// Stage is the part of the pipeline that a shader runs in.
type Stage = shader.Stage

// The stages, whose entry points have names that start with VS, PS and CS.
const (
	VertexStage  = shader.Vertex
	PixelStage   = shader.Pixel
	ComputeStage = shader.Compute
)

// ShaderResource is something that a shader needs bound: its Name, its Class and its Type, which is
// a struct for a cbuffer. Size is the bytes in a cbuffer, or in an element of a structured buffer.
// At is its [Register], and Explicit says that its declaration names that.
type ShaderResource = shader.Resource

// Member is one variable of a cbuffer or struct: its Name, Type and Offset in bytes.
type Member = shader.Member

// Type is an HLSL type: its Scalar ("float", "int" or "uint"), Columns, and the Rows of a matrix,
// the Length of an array or the Members of a struct.
type Type = shader.Type

// Class is the HLSL type of a resource, without its element type.
type Class = shader.Class

// The classes.
const (
	CBuffer                = shader.CBuffer
	SamplerState           = shader.SamplerState
	SamplerComparisonState = shader.SamplerComparisonState
	Texture2D              = shader.Texture2D
	Texture2DArray         = shader.Texture2DArray
	TextureCube            = shader.TextureCube
	RWTexture2D            = shader.RWTexture2D
	RWTexture2DArray       = shader.RWTexture2DArray
	TypedBuffer            = shader.Buffer
	RWTypedBuffer          = shader.RWBuffer
	StructuredBuffer       = shader.StructuredBuffer
	RWStructuredBuffer     = shader.RWStructuredBuffer
)

// LoadProgram reads the bytes of a .shader file, which `madang shader build` makes. It needs no compiler.
func LoadProgram(file []byte) (*Program, error) {
	bundle, err := shader.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("gfx: %w", err)
	}
	return newProgram(bundle), nil
}

// CompileProgram compiles an HLSL file with the compilers that are installed. Errors in the source
// start with its file and line.
func CompileProgram(path string) (*Program, error) {
	bundle, _, err := shader.Compile(path, shader.Options{})
	if err != nil {
		return nil, err
	}
	return newProgram(bundle), nil
}

func newProgram(bundle *shader.Bundle) *Program {
	p := &Program{bundle: bundle}
	for _, e := range bundle.Entries {
		p.shaders = append(p.shaders, &Shader{e, bundle})
	}
	return p
}

// Shader returns the entry point of that name, the same one each time.
func (p *Program) Shader(name string) (*Shader, error) {
	e, err := p.bundle.Entry(name)
	if err != nil {
		return nil, fmt.Errorf("gfx: %w", err)
	}
	return p.shaders[slices.Index(p.bundle.Entries, e)], nil
}

// Name returns the name of the HLSL file, without its folder.
func (p *Program) Name() string { return p.bundle.Name() }

// Shaders returns every entry point, in the order of the source.
func (p *Program) Shaders() []*Shader { return slices.Clone(p.shaders) }

// Name returns the name of the shader's function.
func (s *Shader) Name() string { return s.entry.Name }

// String returns the names of the shader's function and file.
func (s *Shader) String() string { return s.entry.Name + " of " + s.bundle.Name() }

// Includes reports whether the shader's source takes in a file, such as "madang/output.hlsli".
func (s *Shader) Includes(file string) bool {
	return slices.ContainsFunc(s.bundle.Sources[1:], func(source shader.Source) bool { return source.Name == file })
}

// Stage returns where the shader runs.
func (s *Shader) Stage() Stage { return s.entry.Stage }

// Threads returns the size of a compute shader's group.
func (s *Shader) Threads() (x, y, z int) {
	return s.entry.Threads[0], s.entry.Threads[1], s.entry.Threads[2]
}

// Resources returns what the shader uses, in order of name. The caller must not change it.
func (s *Shader) Resources() []ShaderResource { return s.entry.Resources }

// Resource returns the resource of that name, if the shader uses one.
func (s *Shader) Resource(name string) (ShaderResource, bool) {
	for _, r := range s.entry.Resources {
		if r.Name == name {
			return r, true
		}
	}
	return ShaderResource{}, false
}
