package madang

import (
	"maps"
	"slices"

	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/goroutine"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// Material is a shader with values for its parameters: the members of its cbuffers and its textures,
// by their HLSL names. Values outlast a change of shader. A number that was never set is zero, apart
// from the standard shader's, and a texture is white.
//
// Setting a name that the shader does not use changes nothing that shows; the debug log says so.
type Material struct {
	resource
	material *render.Material
	shader   *Shader
	textures map[string]*Texture
	skipped  bool // because its shader or a texture has been released

	model    *Model        // that it came with
	original materialState // as that model has it
}

// materialState is all that can be set on a material.
type materialState struct {
	shader      *Shader
	doubleSided bool
	values      map[string][]float32
	textures    map[string]*Texture
}

func materialKind() AssetKind[Material, Material] {
	return AssetKind[Material, Material]{
		Name: "material", Free: freeMaterial,
		uses: func(m *Material, use func(*asset.Entry)) {
			use(entryOf(m.scene, m.model))
			materialState{shader: m.shader, textures: m.textures}.uses(use)
		},
		key: (*sceneWriter).material, find: (*sceneReader).material,
	}
}

func (state materialState) uses(use func(*asset.Entry)) {
	if state.shader != nil {
		use(state.shader.entry)
	}
	for _, t := range state.textures {
		if t != nil {
			use(t.entry)
		}
	}
}

// NewMaterial makes a material. While its shader is nil, its objects are skipped.
func (s *Scene) NewMaterial(name string, shader *Shader) *Material {
	defer s.take().End()
	m := &Material{material: s.renderer.NewMaterial(name), textures: map[string]*Texture{}}
	keep(s, name, m)
	s.assets.materials[m.material] = m
	m.SetShader(shader)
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

// read returns m once it is safe to look at, as it is within Parallel.
func (m *Material) read() *Material {
	given(m, "material").scene.checkGoroutine()
	return m
}

// edit comes before any change to m.
func (m *Material) edit() *goroutine.Turn { return given(m, "material").scene.take() }

// Name returns the name that m was made with.
func (m *Material) Name() string { return m.read().material.Name }

// Clone returns a new material with the same shader and values.
func (m *Material) Clone(name string) *Material {
	defer m.edit().End()
	clone := m.scene.NewMaterial(name, nil)
	clone.restore(m.state())
	return clone
}

// Release frees the material, but not its shader or textures. Objects that still have it are skipped.
// It does nothing the second time, or to a material that came with a model.
func (m *Material) Release() { release(m) }

func freeMaterial(s *Scene, m *Material) {
	m.material.Release()
	m.noteShader(false)
	for name := range m.textures {
		m.noteTexture(name, false)
	}
	delete(s.assets.materials, m.material)
}

// noteShader tells m's shader whether m uses it, and noteTexture one of its textures. So a release
// or a reload visits only the materials that it concerns.
func (m *Material) noteShader(used bool) {
	if m.shader != nil {
		putMember(&m.shader.users, m, used && !m.entry.Released)
	}
}

func (m *Material) noteTexture(name string, used bool) {
	if t := m.textures[name]; t != nil {
		putMember(&t.uses, textureUse{m, name}, used && !m.entry.Released)
	}
}

func putMember[T comparable](set *map[T]bool, member T, in bool) {
	switch {
	case !in:
		delete(*set, member)
	case *set == nil:
		*set = map[T]bool{member: true}
	default:
		(*set)[member] = true
	}
}

func (m *Material) state() materialState {
	values := maps.Clone(m.material.Values())
	for name, numbers := range values {
		values[name] = slices.Clone(numbers)
	}
	return materialState{m.shader, m.DoubleSided(), values, maps.Clone(m.textures)}
}

func (m *Material) restore(state materialState) {
	m.material.Reset()
	for name := range m.textures {
		m.noteTexture(name, false)
	}
	clear(m.textures)
	m.SetShader(state.shader)
	m.SetDoubleSided(state.doubleSided)
	for name, numbers := range state.values {
		m.material.SetValue(name, numbers...)
	}
	for name, t := range state.textures {
		m.setTexture(name, t)
	}
}

// edited reports whether the game has changed a model's material.
func (m *Material) edited() bool {
	return !m.original.equal(materialState{m.shader, m.DoubleSided(), m.material.Values(), m.textures})
}

// rebase takes what a reloaded model has, except where the game has set something else.
func (m *Material) rebase(original materialState) {
	m.restore(materialEdit{m.original, m.state()}.applyTo(original))
	m.original = original
}

// rebased returns newBase with the changes that lead from oldBase to edited.
func rebased[V any](edited, oldBase, newBase map[string]V, equal func(V, V) bool) map[string]V {
	merged := maps.Clone(newBase)
	for _, names := range []map[string]V{edited, oldBase} {
		for name := range names {
			if !equal(edited[name], oldBase[name]) {
				merged[name] = edited[name]
			}
		}
	}
	return merged
}

// Shader returns the shader, or nil.
func (m *Material) Shader() *Shader { return m.read().shader }

// SetShader replaces the shader, and with it the domain.
func (m *Material) SetShader(shader *Shader) {
	defer m.edit().End()
	if shader != nil {
		m.scene.checkOwner(shader.scene, "shader")
	}
	m.noteShader(false)
	m.shader = shader
	m.noteShader(true)
	m.chooseProgram()
}

// chooseProgram leaves the renderer without one while anything that m needs has been released.
func (m *Material) chooseProgram() {
	m.skipped = m.shader != nil && m.shader.entry.Released
	for _, t := range m.textures {
		m.skipped = m.skipped || t.entry.Released
	}
	if m.skipped && !m.entry.Released {
		m.scene.game.config.Logger.Debug("a material is skipped: its shader or a texture has been released", "material", m.entry.Name)
	}
	if m.shader == nil || m.skipped {
		m.material.SetShader(nil, Opaque)
	} else {
		m.material.SetShader(m.shader.program, m.shader.domain)
	}
}

// DoubleSided reports whether back faces are drawn.
func (m *Material) DoubleSided() bool { return m.read().material.DoubleSided() }

// SetDoubleSided says whether back faces are drawn. At first they are not.
func (m *Material) SetDoubleSided(on bool) {
	defer m.edit().End()
	m.material.SetDoubleSided(on)
}

// Floats appends a parameter's numbers.
func (m *Material) Floats(numbers []float32, name string) []float32 {
	return append(numbers, m.read().material.Value(name)...)
}

// SetFloat sets a scalar or, with more numbers, an array or a struct, in the order of its components.
// Numbers for an int or a bool are converted.
func (m *Material) SetFloat(name string, numbers ...float32) {
	defer m.edit().End()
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
func (m *Material) Texture(name string) *Texture { return m.read().textures[name] }

// SetTexture sets a texture, and the SamplerState whose name is the same with "Sampler" after it.
// With nil it is white again.
func (m *Material) SetTexture(name string, t *Texture) {
	defer m.edit().End()
	m.material.Expect(name)
	if name == "BaseColorMap" && t != m.textures[name] && m.material.Value(render.SolidValue) != nil {
		m.material.SetValue(render.SolidValue, 0)
	}
	m.setTexture(name, t)
}

func (m *Material) setTexture(name string, t *Texture) {
	m.material.SetTexture(name, t.in(m.scene))
	if m.textures[name] != t {
		m.noteTexture(name, false)
		if m.textures[name] = t; t == nil {
			delete(m.textures, name)
		}
		m.noteTexture(name, true)
	}
	if m.skipped || t != nil && t.entry.Released {
		m.chooseProgram()
	}
}
