package madang

import (
	"maps"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// Material is a shader with values for its parameters: the members of its cbuffers and its textures,
// by their HLSL names. Values outlast a change of shader. A number that was never set is zero, apart
// from the standard shader's, and a texture is white.
//
// Setting a name that the shader does not use changes nothing that shows; the debug log says so.
type Material struct {
	scene    *Scene
	material *render.Material
	shader   *Shader
	textures map[string]*Texture
}

// NewMaterial makes a material. While its shader is nil, its objects are skipped.
func (s *Scene) NewMaterial(name string, shader *Shader) *Material {
	s.check()
	m := s.keepMaterial(s.renderer.NewMaterial(name))
	m.SetShader(shader)
	return m
}

func (s *Scene) keepMaterial(material *render.Material) *Material {
	m := &Material{scene: s, material: material, textures: map[string]*Texture{}}
	s.assets.materials[material] = m
	return m
}

// in returns what a scene's renderer knows m by. m may be nil.
func (m *Material) in(s *Scene) *render.Material {
	if m == nil {
		return nil
	}
	s.checkOwner(m.scene, "material")
	return m.material
}

// Name returns the name that m was made with.
func (m *Material) Name() string { return m.material.Name }

// Clone returns a new material with the same shader and values.
func (m *Material) Clone(name string) *Material {
	m.scene.check()
	clone := m.scene.keepMaterial(m.material.Clone())
	clone.material.Name, clone.shader, clone.textures = name, m.shader, maps.Clone(m.textures)
	return clone
}

// Shader returns the shader, or nil.
func (m *Material) Shader() *Shader { return m.shader }

// SetShader replaces the shader, and with it the domain.
func (m *Material) SetShader(shader *Shader) {
	if m.shader = shader; shader == nil {
		m.material.SetShader(nil, Opaque)
		return
	}
	m.scene.checkOwner(shader.scene, "shader")
	m.material.SetShader(shader.program, shader.domain)
}

// DoubleSided reports whether back faces are drawn.
func (m *Material) DoubleSided() bool { return m.material.DoubleSided() }

// SetDoubleSided says whether back faces are drawn. At first they are not.
func (m *Material) SetDoubleSided(on bool) { m.material.SetDoubleSided(on) }

// Floats appends a parameter's numbers.
func (m *Material) Floats(numbers []float32, name string) []float32 {
	return append(numbers, m.material.Value(name)...)
}

// SetFloat sets a scalar or, with more numbers, an array or a struct, in the order of its components.
// Numbers for an int or a bool are converted.
func (m *Material) SetFloat(name string, numbers ...float32) {
	m.material.Expect(name)
	m.material.SetValue(name, numbers...)
}

// SetVector sets a float2, float3 or float4 from the first components of v.
func (m *Material) SetVector(name string, v vmath.Vec4) { m.SetFloat(name, v.X, v.Y, v.Z, v.W) }

// SetColor sets a float3 or float4.
func (m *Material) SetColor(name string, c vmath.Color) { m.SetFloat(name, c.R, c.G, c.B, c.A) }

// SetMatrix sets a float4x4.
func (m *Material) SetMatrix(name string, matrix vmath.Mat4) {
	var numbers [16]float32
	for i, row := range matrix {
		copy(numbers[4*i:], []float32{row.X, row.Y, row.Z, row.W})
	}
	m.SetFloat(name, numbers[:]...)
}

// Texture returns the texture of a name, or nil.
func (m *Material) Texture(name string) *Texture { return m.textures[name] }

// SetTexture sets a texture, and the SamplerState whose name is the same with "Sampler" after it.
// With nil it is white again.
func (m *Material) SetTexture(name string, t *Texture) {
	m.material.Expect(name)
	m.setTexture(name, t)
}

func (m *Material) setTexture(name string, t *Texture) {
	m.material.SetTexture(name, t.in(m.scene))
	if m.textures[name] = t; t == nil {
		delete(m.textures, name)
	}
}
