package render

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// A whole shader is a material with a vertex and a pixel shader of its own. It is drawn as a Direct3D
// program would draw it: object by object, from a vertex buffer, with a Transform cbuffer.

// unpackedLayout is what unpack.hlsl writes.
var unpackedLayout = gfx.Layout{
	{Semantic: "POSITION", Format: gfx.Float3},
	{Semantic: "NORMAL", Format: gfx.Float3, Offset: 12},
	{Semantic: "TEXCOORD", Format: gfx.Float2, Offset: 24},
	{Semantic: "TANGENT", Format: gfx.Float4, Offset: 32},
	{Semantic: "COLOR", Format: gfx.Float4, Offset: 48},
	{Semantic: "TEXCOORD", Index: 1, Format: gfx.Float2, Offset: 64},
}

const unpackedSize = 5 * gpu.TexelSize

// unblended writes a colour as it is, but lets its alpha make no hole in the target.
var unblended = gfx.Blend{
	Enabled: true, Color: gfx.Equation{Source: gfx.One}, Alpha: gfx.Equation{Source: gfx.One, Target: gfx.One, Operation: gfx.Max},
}

// worldMatrix matches the name of a matrix that has to differ from object to object.
var worldMatrix = regexp.MustCompile(`(?i)world|model|[wm]vp`)

// readWhole fills s in from a program that has its own entry points.
func (s *Shader) readWhole(device *gfx.Device, program *gfx.Program) error {
	vertex, err := onlyEntry(program, gfx.VertexStage, "VS")
	if err != nil {
		return err
	}
	pixel, err := onlyEntry(program, gfx.PixelStage, "PS")
	if err != nil {
		return err
	}
	if _, err := device.Pipeline(gfx.PipelineDesc{Vertex: vertex}); err == nil { // with no layout
		return fmt.Errorf("it is not a material: %s takes nothing from a mesh, such as its POSITION", vertex.Name())
	}
	s.whole, s.vertex, s.domains, s.shadow = true, [2]*gfx.Shader{vertex, vertex}, [3]*gfx.Shader{pixel, pixel, pixel}, pixel
	for _, stage := range []*gfx.Shader{vertex, pixel} {
		for _, r := range stage.Resources() {
			switch {
			case r.Name == "Transform":
				err = checkConstants[gfx.Transform](device, stage, r.Name)
			case r.Name == "ObjectValues":
				err = checkConstants[objectValues](device, stage, r.Name)
			case slices.Contains(provided, r.Name) && declaredByEngine(r):
				s.reads = append(s.reads, r.Name)
			case !slices.Contains([]gfx.Class{gfx.CBuffer, gfx.SamplerState, gfx.Texture2D, gfx.Texture2DArray, gfx.TextureCube}, r.Class):
				err = fmt.Errorf("a material cannot supply %s %s: it has cbuffers, textures and SamplerStates", r.Class, r.Name)
			default:
				settleOrder(r.Type.Members)
				err = s.addParameter(r)
			}
			if err != nil {
				return err
			}
		}
	}
	return checkPlaced(vertex)
}

// checkConstants returns an error unless a T fits one of a shader's cbuffers.
func checkConstants[T any](device *gfx.Device, s *gfx.Shader, cbuffer string) error {
	constants, err := gfx.NewConstantsFor[T](device, s, cbuffer)
	constants.Release()
	return err
}

// onlyEntry returns the entry point of a name, or else the only one of its stage.
func onlyEntry(program *gfx.Program, stage gfx.Stage, name string) (*gfx.Shader, error) {
	if s, err := program.Shader(name); err == nil {
		return s, nil
	}
	switch all := slices.DeleteFunc(program.Shaders(), func(s *gfx.Shader) bool { return s.Stage() != stage }); len(all) {
	case 0:
		return nil, fmt.Errorf("it is not a material: it defines no float4 Shade(Surface surface), and no %s shader, whose name starts with %s", stage, name)
	case 1:
		return all[0], nil
	default:
		return nil, fmt.Errorf("it has both %s and %s: name the one for the material %s", all[0].Name(), all[1].Name(), name)
	}
}

// checkPlaced refuses a vertex shader that waits for an object's matrix where the engine does not put it.
func checkPlaced(vertex *gfx.Shader) error {
	if _, has := vertex.Resource("Transform"); has {
		return nil
	}
	for _, r := range vertex.Resources() {
		for _, m := range r.Type.Members {
			if m.Type.Rows > 0 && worldMatrix.MatchString(m.Name) {
				return fmt.Errorf("nothing fills %s: an object's matrices come in cbuffer Transform { float4x4 World, View, Projection, WorldView, WorldViewProjection; }", m.Name)
			}
		}
	}
	return nil
}

// settleOrder tells gfx that matrices need not say their order, since a material fills them in whichever they have.
func settleOrder(members []gfx.Member) {
	for i := range members {
		members[i].Type.Unmarked = false
		settleOrder(members[i].Type.Members)
	}
}

// Whole reports whether m has a whole shader, and so is drawn by DrawWhole.
func (m *Material) Whole() bool { return m.shader != nil && m.shader.whole }

// wholeDrawer holds what drawing with whole shaders takes. A scene that has none makes none of it.
type wholeDrawer struct {
	unpack    *gfx.Pipeline
	unpacking *gfx.Constants[unpackConstants]
	transform *gfx.Constants[gfx.Transform]
	values    *gfx.Constants[objectValues]
}

// objectValues is the cbuffer that a whole shader declares to get an object's colour and data.
type objectValues struct {
	ObjectColor vmath.Color
	ObjectData  vmath.Vec4
}

//hlsl:cbuffer records.hlsli Unpacking
type unpackConstants struct {
	Slot, FirstVertex, VertexCount uint32
	ShapeVertex                    uint32 // the shape's first in its page, from which FirstVertex counts
}

// DrawWholeQueue is the pass for the opaque and mask materials that have whole shaders. It comes after
// the one that poses objects.
func (v *View) DrawWholeQueue() {
	r := v.renderer
	for i := range r.Queues.Whole {
		d := &r.Queues.Whole[i]
		if !v.Levels[d.Batch].Any() {
			continue
		}
		v.SetTarget()
		b := &r.Batches[d.Batch]
		for slot := range r.Visible(b) {
			if _, _, inside := v.Measure(b, slot, new(v.renderer.World.Matrix(slot))); inside {
				v.DrawWhole(d, slot, d.Section.Parts...)
			}
		}
	}
}

// DrawWhole draws some parts of one object. It leaves other things bound than Bind does, and another vertex buffer.
func (v *View) DrawWhole(d *Draw, slot uint32, parts ...int) {
	r, m := v.renderer, d.Material
	b, w, device := &r.Batches[d.Batch], &r.whole, r.GPU.Device
	if w.unpack == nil {
		*w = wholeDrawer{
			r.GPU.Kernel(unpackProgram.Entry("CSUnpack")), gpu.NewConstants[unpackConstants](r.GPU),
			gpu.NewConstants[gfx.Transform](r.GPU), gpu.NewConstants[objectValues](r.GPU),
		}
	}
	if r.GPU.Fail(b.Shape.fitUnpacked(device)); r.GPU.Err != nil || !m.Whole() {
		return
	}
	v.Bind()
	b.Shape.bind(device)
	for _, part := range parts {
		w.unpackPart(r.GPU, b, slot, &b.Shape.Parts[part])
	}
	if !m.Bind(v) || !m.shader.use(r.GPU, variant{
		domain: d.Domain, mode: d.Section.mode, doubleSided: m.doubleSided, mirrored: b.Mirrored,
		shadow: v.Shadow, lamp: v.Shadow && !v.SunShadow(), keepsLight: v.KeepsLight && d.Domain != Transparent,
	}) {
		return
	}
	transform := gfx.NewTransform(r.World.Matrix(slot).Mat4(), v.View, v.Projection)
	w.transform.Set(&transform)
	device.Bind("Transform", w.transform)
	color, data := r.Paint(slot)
	w.values.Set(&objectValues{color, data})
	device.Bind("ObjectValues", w.values)
	device.SetVertexBuffer(0, b.Shape.unpacked)
	draw := func() {
		for _, part := range parts {
			if indices := b.Shape.Parts[part].Indices[0]; !r.PartHidden(slot, part) {
				device.DrawIndexed(int(indices.Count), int(indices.First), -int(b.Shape.firstVertex()))
			}
		}
	}
	if draw(); v.useShownMark(d, b.Mirrored) {
		draw()
	}
}

// unpackPart puts a part in its shape's vertex buffer, posed for one object. The default pose stays there until another replaces it.
func (w *wholeDrawer) unpackPart(c *gpu.Context, b *Batch, slot uint32, part *Part) {
	atRest := b.Form != Animator && !b.Customized
	if atRest && part.unpackedAtRest {
		return
	}
	part.unpackedAtRest = atRest
	w.unpacking.Set(&unpackConstants{slot, part.vertices.First, part.vertices.Count, b.Shape.firstVertex()})
	c.Device.Bind("Unpacking", w.unpacking)
	c.Device.Bind("UnpackedOut", b.Shape.unpacked)
	c.Dispatch(w.unpack, int(part.vertices.Count))
}

// fitUnpacked makes the shape's vertex buffer, unless it has one.
func (s *Shape) fitUnpacked(device *gfx.Device) (err error) {
	if s.unpacked != nil {
		return nil
	}
	vertices := max(s.room.vertices, 1)
	for i := range s.Parts {
		vertices = max(vertices, int(s.Parts[i].vertices.First+s.Parts[i].vertices.Count))
	}
	s.unpacked, err = device.NewBuffer(gfx.BufferDesc{Size: vertices * unpackedSize, Usage: gfx.UseStorage | gfx.UseVertex})
	return err
}
