package render

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// Materials is a list of materials that can be compared and used in a key: their numbers, four bytes each.
type Materials string

const noMaterial Materials = "\x00\x00\x00\x00"

// ListOf returns the list that holds m alone. m may be nil.
func ListOf(m *Material) Materials {
	if m == nil {
		return noMaterial
	}
	return m.id
}

// Len returns the number of materials.
func (list Materials) Len() int { return len(list) / 4 }

// With returns the list with one material replaced.
func (list Materials) With(i int, m *Material) Materials {
	return list[:4*i] + ListOf(m) + list[4*i+4:]
}

// Material returns one of a list's materials, or nil if it is absent or released.
func (l *Library) Material(list Materials, i int) *Material { return l.materials[list[4*i:][:4]] }

// Material is a shader with values for its parameters. Values are kept by name, so they outlast a
// change of shader.
type Material struct {
	Name string

	library     *Library
	id          Materials
	shader      *Shader
	domain      Domain
	doubleSided bool
	values      map[string][]float32
	textures    map[string]Texture
	traits      traits

	rebuild, refill bool
	complete        bool
	leanest         *Shader
	bindings        []binding
	blocks          []block
}

// Texture is a texture and the way to sample it.
type Texture struct {
	*gfx.Texture
	Sampler *gfx.Sampler
}

type binding struct {
	name     string
	resource gfx.Resource
}

// block is one of a material's cbuffers.
type block struct {
	members []gfx.Member
	words   []uint32
	buffer  *gfx.Buffer
}

// defaults holds the parameters that do not start as zero.
var defaults = map[string][]float32{
	"BaseColor": {1, 1, 1, 1}, "AlphaCutoff": {0.5},
	"Roughness": {0.6}, "NormalScale": {1}, "OcclusionStrength": {1},
	"BaseColorMapU": {1}, "MetallicRoughnessMapU": {1}, "NormalMapU": {1}, "OcclusionMapU": {1}, "EmissiveMapU": {1},
	"BaseColorMapV": {0, 1}, "MetallicRoughnessMapV": {0, 1}, "NormalMapV": {0, 1}, "OcclusionMapV": {0, 1}, "EmissiveMapV": {0, 1},
	"SheenMapU": {1}, "SheenMapV": {0, 1}, "TransmissionMapU": {1}, "TransmissionMapV": {0, 1},
}

var yes = []float32{1}

// NewMaterial returns a material with no shader.
func (l *Library) NewMaterial(name string) *Material {
	l.materialsMade++
	m := &Material{
		Name: name, library: l, id: Materials(binary.BigEndian.AppendUint32(nil, l.materialsMade)),
		values: map[string][]float32{}, textures: map[string]Texture{}, rebuild: true,
	}
	l.materials[m.id] = m
	return m
}

// Release frees m. Objects that still have it are skipped.
func (m *Material) Release() {
	m.releaseBlocks()
	m.SetShader(nil, Opaque)
	delete(m.library.materials, m.id)
}

// SetShader chooses the shader, which may be nil, and the queue.
func (m *Material) SetShader(s *Shader, domain Domain) {
	m.shader, m.domain, m.rebuild, m.library.stale = s, domain, true, true
}

// DoubleSided reports whether back faces are drawn.
func (m *Material) DoubleSided() bool { return m.doubleSided }

// SetDoubleSided sets that.
func (m *Material) SetDoubleSided(on bool) {
	m.doubleSided, m.library.stale = on, m.library.stale || on != m.doubleSided
}

// Values returns the numbers that have been set, by name. The caller must not change them.
func (m *Material) Values() map[string][]float32 { return m.values }

// Value returns a parameter's numbers, or none if they are all zero by default.
func (m *Material) Value(name string) []float32 {
	if value, set := m.values[name]; set {
		return value
	}
	if name == "CutoutIsBlended" && m.domain == Transparent {
		return yes
	}
	return defaults[name]
}

// SetValue sets a parameter's numbers, row by row and element by element.
func (m *Material) SetValue(name string, numbers ...float32) {
	m.values[name], m.refill = append(m.values[name][:0], numbers...), true
	m.noteValue(name)
}

// SetTexture sets a texture and the sampler whose name is the same with "Sampler" after it.
// The zero Texture puts the default back.
func (m *Material) SetTexture(name string, t Texture) {
	if m.textures[name] == t {
		return
	}
	if m.textures[name], m.rebuild = t, true; t.Texture == nil {
		delete(m.textures, name)
	}
}

// Expect logs, once, if the shader uses no parameter of a name.
func (m *Material) Expect(name string) {
	_, isValue := m.values[name]
	_, isTexture := m.textures[name]
	if m.shader == nil || isValue || isTexture || name == teamMask && m.takesTeamMask() {
		return
	}
	if !slices.ContainsFunc(m.shader.parameters, func(p gfx.ShaderResource) bool {
		return p.Name == name || slices.ContainsFunc(p.Type.Members, func(member gfx.Member) bool { return member.Name == name })
	}) {
		m.library.log.once("the shader of material %q uses no parameter %s", m.Name, name)
	}
}

// Standard reports whether m has one of the engine's own shaders.
func (m *Material) Standard() bool { return m.shader.builtIn }

// ready reports whether m can draw in a view. A screen that its own camera sees cannot.
func (m *Material) ready(v *View) bool {
	if m.rebuild {
		m.build()
	}
	return m.complete && (v.Output == nil || !slices.ContainsFunc(m.bindings, func(b binding) bool { return b.resource == gfx.Resource(v.Output) }))
}

// Bind gives the shader its parameters, and reports whether it can draw in a view.
func (m *Material) Bind(v *View) bool {
	if !m.ready(v) {
		return false
	}
	if m.refill {
		for _, b := range m.blocks {
			clear(b.words)
			for _, member := range b.members {
				fill(b.words[member.Offset/4:], member.Type, m.Value(member.Name))
			}
			b.buffer.Write(0, gfx.Bytes(b.words))
		}
		m.refill = false
	}
	for _, b := range m.bindings {
		// A vertex function must read here what it does in a shadow.
		if s, ok := b.resource.(*gfx.Sampler); ok && s != nil && v.MipBias != 0 && !m.shader.displaces() && !s.Desc().NoMips {
			desc := s.Desc()
			desc.MipBias = v.MipBias
			b.resource = m.library.gpu.Sampler(desc)
		}
		m.library.gpu.Device.Bind(b.name, b.resource)
	}
	return true
}

// running returns the shader that draws m.
func (m *Material) running() *Shader {
	if m.rebuild {
		m.build()
	}
	return m.leanest
}

func (m *Material) build() {
	l := m.library
	m.bindings, m.rebuild, m.refill, m.complete = m.bindings[:0], false, true, m.shader != nil
	if m.leanest = m.chooseLeanest(); m.shader == nil {
		return
	}
	blocks := 0
	for _, p := range m.running().parameters {
		var resource gfx.Resource
		switch texture := m.textures[p.Name].Texture; {
		case p.Class == gfx.CBuffer:
			resource = m.block(blocks, p)
			blocks++
		case p.Class == gfx.SamplerState:
			resource = l.sampler
			if t, set := m.textures[m.running().sampledBy(p)]; set {
				resource = t.Sampler
			}
		case p.Class == gfx.Texture2D && texture == nil:
			if resource = l.white; p.Name == "NormalMap" {
				resource = l.flat
			}
		case texture != nil && texture.Desc().Shape == p.Class.Shape():
			resource = texture
		default:
			m.complete = false
			l.log.once("material %q is skipped: it has no %s for %s", m.Name, p.Class, p.Name)
		}
		m.bindings = append(m.bindings, binding{p.Name, resource})
	}
	m.complete = m.complete && l.gpu.Err == nil
	for _, b := range m.blocks[blocks:] {
		b.buffer.Release()
	}
	m.blocks = m.blocks[:blocks]
}

// block returns the buffer for the shader's i-th cbuffer: the one it had before, if that has the right size.
func (m *Material) block(i int, p gfx.ShaderResource) *gfx.Buffer {
	if i == len(m.blocks) {
		m.blocks = append(m.blocks, block{})
	}
	b, size := &m.blocks[i], (p.Size+gpu.TexelSize-1)&^(gpu.TexelSize-1)
	if b.members = p.Type.Members; len(b.words) != size/4 {
		b.buffer.Release()
		buffer, err := m.library.gpu.Device.NewBuffer(gfx.BufferDesc{Size: size, Usage: gfx.UseConstant})
		m.library.gpu.Fail(err)
		b.words, b.buffer = make([]uint32, size/4), buffer
	}
	return b.buffer
}

func (m *Material) releaseBlocks() {
	for _, b := range m.blocks {
		b.buffer.Release()
	}
	m.blocks = nil
}

// fill packs numbers as HLSL lays a type out, and returns those that are left.
func fill(words []uint32, t gfx.Type, numbers []float32) []float32 {
	element := t.Element()
	for i := 0; i < max(t.Length, 1) && len(numbers) > 0; i++ {
		at := words[i*((element.Size()+gpu.TexelSize-1)/gpu.TexelSize*4):]
		for _, member := range t.Members {
			numbers = fill(at[member.Offset/4:], member.Type, numbers)
		}
		for k := 0; k < max(t.Rows, 1)*t.Columns && len(numbers) > 0; k++ {
			row, column := k/t.Columns, k%t.Columns
			if t.ColumnMajor {
				row, column = column, row
			}
			if at[row*4+column] = math.Float32bits(numbers[0]); t.Scalar != "float" {
				at[row*4+column] = uint32(int64(numbers[0]))
			}
			numbers = numbers[1:]
		}
	}
	return numbers
}

// Reset forgets every value and texture.
func (m *Material) Reset() {
	clear(m.values)
	clear(m.textures)
	m.rebuild, m.traits, m.library.stale = true, traits{}, true
}

// At returns the list that holds one of a list's materials.
func (list Materials) At(i int) Materials { return list[4*i:][:4] }
