package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// Renderer is what the three render components have in common. Like a GameObject it is a handle, and
// its methods panic once the object or the component is gone. Objects that share geometry and
// materials are drawn together, whatever their colour, data, pose or hidden parts.
type Renderer struct{ object GameObject }

// MeshRenderer is the render component that draws a mesh with a material.
type MeshRenderer struct{ Renderer }

// rendererKind describes all three. Their value is an appearance, which a game never sees.
func rendererKind() ComponentKind[appearance] {
	has := func(o GameObject, form render.Form) bool { return o.form() == form }
	return ComponentKind[appearance]{
		Attach:  (*appearance).applyTo,
		Detach:  func(_ *appearance, o GameObject) { Renderer{o}.Remove() },
		Inspect: (*appearance).inspect,
		file:    rendererInFiles(),
		Store: &Store[appearance]{
			Read:       func(o GameObject) (appearance, bool) { return appearanceOf(o.scene, o.slot), !has(o, render.Nothing) },
			Enabled:    func(o GameObject) bool { return Renderer{o}.Enabled() },
			SetEnabled: func(o GameObject, enabled bool) { Renderer{o}.SetEnabled(enabled) },
			glance:     func(o GameObject) appearance { return outwardAppearance(o.scene, o.slot) },
			Handles: []Handle{
				HandleOf(func(o GameObject) (MeshRenderer, bool) { return MeshRenderer{Renderer{o}}, has(o, render.Mesh) }),
				HandleOf(func(o GameObject) (ModelRenderer, bool) { return ModelRenderer{Renderer{o}}, has(o, render.Model) }),
				HandleOf(func(o GameObject) (ModelAnimator, bool) {
					return ModelAnimator{ModelRenderer{Renderer{o}}}, has(o, render.Animator)
				}),
				HandleOf(func(o GameObject) (Renderer, bool) { return Renderer{o}, !has(o, render.Nothing) }),
			},
		},
	}
}

func (o GameObject) form() render.Form {
	o.read()
	return o.scene.renderer.Form(o.slot)
}

// modelOf returns the model or the mesh that an object shows, or nil.
func (s *Scene) modelOf(slot uint32) *Model { return s.assets.models.all[s.renderer.Look(slot).Model] }

// RenderMesh gives o a MeshRenderer. While the mesh or the material is nil, nothing is drawn.
// It panics if o has a render component already.
func (o GameObject) RenderMesh(mesh *Mesh, material *Material) MeshRenderer {
	o.show(render.Mesh, mesh.asModel(), render.ListOf(material.in(o.scene)))
	return MeshRenderer{Renderer{o}}
}

func (o GameObject) show(form render.Form, m *Model, materials render.Materials) {
	w, s := o.change(), o.scene
	if s.checkNotDrawing(); o.form() != render.Nothing {
		panic(fmt.Sprintf("madang: %q has a %v already; an object has at most one render component", o.Name(), o.form()))
	}
	look := render.Look{Materials: materials, Layer: w.Layers[o.slot], Form: form}
	look.Model, look.Shape = m.in(s)
	if s.renderer.Show(o.slot, look); form != render.Mesh && look.Shape != nil {
		s.anim.Bind(o.slot, look.Shape.Rig)
	}
	w.Note(world.Altered, o.slot)
}

func (s *Scene) clearLook(slot uint32) {
	s.renderer.Clear(slot)
	s.anim.Bind(slot, nil)
}

// open checks the handle.
func (r Renderer) open() (*Scene, uint32) {
	if r.object.form() == render.Nothing {
		panic(fmt.Sprintf("madang: the render component of %q has been removed", r.object.Name()))
	}
	return r.object.scene, r.object.slot
}

// regroup is open for what changes the batches.
func (r Renderer) regroup() (*Scene, uint32) {
	r.object.change()
	r.object.scene.checkNotDrawing()
	return r.open()
}

// Object returns the object that the component is on.
func (r Renderer) Object() GameObject { return r.object }

// Remove takes the component off its object. Objects on its bones stay children of the object.
func (r Renderer) Remove() {
	s, slot := r.regroup()
	for child := range s.world.Ring(s.world.Nodes[slot].FirstChild) {
		s.world.LeaveBone(child)
	}
	s.clearLook(slot)
	s.world.Note(world.Altered, slot)
}

// Enabled reports whether the component is switched on.
func (r Renderer) Enabled() bool {
	s, slot := r.open()
	return s.renderer.Enabled(slot)
}

// SetEnabled shows or hides this object alone. An animation goes on unseen.
func (r Renderer) SetEnabled(enabled bool) {
	s, slot := r.regroup()
	s.renderer.SetEnabled(slot, enabled)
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
	r.object.changeOwn()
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
	r.object.changeOwn()
	s.renderer.SetData(slot, data)
}

// CastsShadow reports whether the object casts a shadow, as it does at first.
func (r Renderer) CastsShadow() bool {
	s, slot := r.open()
	return !s.renderer.Look(slot).NoShadow
}

// SetCastsShadow switches the object's shadow on or off. It still receives those of others.
func (r Renderer) SetCastsShadow(casts bool) {
	s, slot := r.regroup()
	look := s.renderer.Look(slot)
	look.NoShadow = !casts
	s.renderer.SetLook(slot, look)
}

// Bounds returns a box in the world around the geometry's default pose. Without geometry it is empty.
func (r Renderer) Bounds() vmath.Box {
	s, slot := r.open()
	if shape := s.renderer.Shape(slot); shape != nil {
		return shape.Snug.Transform(s.world.Matrix(slot))
	}
	return vmath.EmptyBox
}

func (r Renderer) material(index int) *Material {
	s, _ := r.open()
	return s.assets.materials[s.renderer.Material(r.materialList(index), index)]
}

func (r Renderer) setMaterial(index int, m *Material) {
	s, slot := r.regroup()
	look := s.renderer.Look(slot)
	if look.Materials = r.materialList(index); look.Materials.Len() == 1 {
		look.Materials = render.ListOf(m.in(s))
	} else {
		look.Materials = look.Materials.With(index, m.in(s))
	}
	s.renderer.SetLook(slot, look)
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
	return (*Mesh)(s.modelOf(slot))
}

// SetMesh replaces the mesh.
func (r MeshRenderer) SetMesh(mesh *Mesh) {
	s, slot := r.regroup()
	if r.object.form() != render.Mesh {
		panic(fmt.Sprintf("madang: %q has no MeshRenderer any more", r.object.Name()))
	}
	look := s.renderer.Look(slot)
	look.Model, look.Shape = mesh.asModel().in(s)
	s.renderer.SetLook(slot, look)
	s.world.Note(world.Altered, slot)
}

// Material returns the material, or nil.
func (r MeshRenderer) Material() *Material { return r.material(0) }

// SetMaterial replaces the material.
func (r MeshRenderer) SetMaterial(m *Material) { r.setMaterial(0, m) }
