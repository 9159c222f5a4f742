package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

type rendererKind uint8

const (
	noRenderer rendererKind = iota
	meshRenderer
	modelRenderer
	modelAnimator
)

func (k rendererKind) String() string {
	return [...]string{"nothing", "MeshRenderer", "ModelRenderer", "ModelAnimator"}[k]
}

// Renderer is what the three render components have in common. Like a GameObject it is a handle, and
// its methods panic once the object or the component is gone. Objects that share geometry and
// materials are drawn together, whatever their colour, data, pose or hidden parts.
type Renderer struct{ object GameObject }

// MeshRenderer is the render component that draws a mesh with a material.
type MeshRenderer struct{ Renderer }

// RenderMesh gives o a MeshRenderer. While the mesh or the material is nil, nothing is drawn.
// It panics if o has a render component already.
func (o GameObject) RenderMesh(mesh *Mesh, material *Material) MeshRenderer {
	o.show(meshRenderer, mesh.asModel(), render.ListOf(material.in(o.scene)))
	return MeshRenderer{Renderer{o}}
}

func (o GameObject) show(kind rendererKind, m *Model, materials render.Materials) {
	n, s := o.node(), o.scene
	if s.checkNotDrawing(); n.renderer != noRenderer {
		panic(fmt.Sprintf("madang: %q has a %v already; an object has at most one render component", o.Name(), n.renderer))
	}
	look := render.Look{Materials: materials, Layer: uint8(n.layer), Animated: kind == modelAnimator}
	n.model, look.Shape = m.in(s)
	n.renderer = kind
	s.renderer.Show(o.slot, look)
	if s.anim.Bind(o.slot, nil); kind != meshRenderer && look.Shape != nil {
		s.anim.Bind(o.slot, look.Shape.Rig)
	}
	s.updateVisibility(o.slot)
}

func (s *Scene) updateVisibility(slot uint32) {
	if n := &s.nodes[slot]; n.renderer != noRenderer {
		s.renderer.SetVisible(slot, n.flags&(inactive|rendererOff) == 0)
	}
}

func (s *Scene) setLook(slot uint32, look render.Look) {
	s.checkNotDrawing()
	s.renderer.SetLook(slot, look)
}

// open checks the handle.
func (r Renderer) open() (*Scene, uint32) {
	if r.object.node().renderer == noRenderer {
		panic(fmt.Sprintf("madang: the render component of %q has been removed", r.object.Name()))
	}
	return r.object.scene, r.object.slot
}

// Object returns the object that the component is on.
func (r Renderer) Object() GameObject { return r.object }

// Remove takes the component off its object. Objects on its bones stay children of the object.
func (r Renderer) Remove() {
	s, slot := r.open()
	s.checkNotDrawing()
	s.clearBones(slot)
	s.renderer.Clear(slot)
	s.anim.Bind(slot, nil)
	n := &s.nodes[slot]
	n.renderer, n.model = noRenderer, 0
	n.flags.put(rendererOff, false)
}

// Enabled reports whether the component is switched on.
func (r Renderer) Enabled() bool {
	s, slot := r.open()
	return s.nodes[slot].flags&rendererOff == 0
}

// SetEnabled shows or hides this object alone. An animation goes on unseen.
func (r Renderer) SetEnabled(enabled bool) {
	s, slot := r.open()
	s.checkNotDrawing()
	s.nodes[slot].flags.put(rendererOff, !enabled)
	s.updateVisibility(slot)
}

// Color returns what SetColor set; white at first.
func (r Renderer) Color() vmath.Color {
	s, slot := r.open()
	color, _ := s.renderer.Paint(slot)
	return color
}

// SetColor tints this object. A material reads it as surface.objectColor.
func (r Renderer) SetColor(color vmath.Color) {
	s, slot := r.open()
	s.renderer.SetColor(slot, color)
}

// Data returns what SetData set; zero at first.
func (r Renderer) Data() vmath.Vec4 {
	s, slot := r.open()
	_, data := s.renderer.Paint(slot)
	return data
}

// SetData sets four numbers that a material reads as surface.objectData.
func (r Renderer) SetData(data vmath.Vec4) {
	s, slot := r.open()
	s.renderer.SetData(slot, data)
}

// CastsShadow reports whether the object casts a shadow, as it does at first.
func (r Renderer) CastsShadow() bool {
	s, slot := r.open()
	return !s.renderer.Look(slot).NoShadow
}

// SetCastsShadow switches the object's shadow on or off. It still receives those of others.
func (r Renderer) SetCastsShadow(casts bool) {
	s, slot := r.open()
	look := s.renderer.Look(slot)
	look.NoShadow = !casts
	s.setLook(slot, look)
}

// Bounds returns a box in the world around the geometry's default pose. Without geometry it is empty.
func (r Renderer) Bounds() vmath.Box {
	s, slot := r.open()
	if shape := s.renderer.Shape(slot); shape != nil {
		return shape.Snug.Transform(s.world(slot))
	}
	return vmath.EmptyBox
}

func (r Renderer) material(index int) *Material {
	s, _ := r.open()
	return s.assets.materials[s.renderer.Material(r.materialList(index), index)]
}

func (r Renderer) setMaterial(index int, m *Material) {
	s, slot := r.open()
	look := s.renderer.Look(slot)
	if look.Materials = r.materialList(index); look.Materials.Len() == 1 {
		look.Materials = render.ListOf(m.in(s))
	} else {
		look.Materials = look.Materials.With(index, m.in(s))
	}
	s.setLook(slot, look)
}

// materialList returns the object's materials, and panics unless they include index.
func (r Renderer) materialList(index int) render.Materials {
	s, slot := r.open()
	list := s.renderer.Look(slot).Materials
	if index < 0 || index >= list.Len() {
		panic(fmt.Sprintf("madang: %q has %d materials, and so none at index %d", r.object.Name(), list.Len(), index))
	}
	return list
}

// Mesh returns the mesh, or nil.
func (r MeshRenderer) Mesh() *Mesh {
	s, slot := r.open()
	return (*Mesh)(s.assets.models[s.nodes[slot].model])
}

// SetMesh replaces the mesh.
func (r MeshRenderer) SetMesh(mesh *Mesh) {
	s, slot := r.open()
	if s.nodes[slot].renderer != meshRenderer {
		panic(fmt.Sprintf("madang: %q has no MeshRenderer any more", r.object.Name()))
	}
	look := s.renderer.Look(slot)
	s.nodes[slot].model, look.Shape = mesh.asModel().in(s)
	s.setLook(slot, look)
}

// Material returns the material, or nil.
func (r MeshRenderer) Material() *Material { return r.material(0) }

// SetMaterial replaces the material.
func (r MeshRenderer) SetMaterial(m *Material) { r.setMaterial(0, m) }
