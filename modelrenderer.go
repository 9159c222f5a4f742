package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
)

// ModelRenderer is the render component that draws a model in its default pose.
type ModelRenderer struct{ Renderer }

// Render gives o a ModelRenderer. It panics if o has a render component already.
func (o GameObject) Render(m *Model) ModelRenderer {
	o.show(render.Model, m, m.materialList())
	return ModelRenderer{Renderer{o}}
}

// Model returns the model, or nil.
func (r ModelRenderer) Model() *Model {
	s, slot := r.open()
	return s.modelOf(slot)
}

// Material returns what this object uses in place of the model's material at an index.
func (r ModelRenderer) Material(index int) *Material { return r.material(index) }

// SetMaterial replaces one of the model's materials for this object alone.
func (r ModelRenderer) SetMaterial(index int, m *Material) { r.setMaterial(index, m) }

// Hidden reports whether a part is hidden. It panics if the model has no node of that name.
func (r ModelRenderer) Hidden(part string) bool {
	s, slot := r.open()
	hidden, _ := s.renderer.Hidden(slot, r.nodeNamed(part))
	return hidden
}

// SetHidden hides or shows, for this object alone, the mesh on the model's nodes of a name.
// It panics if there is no such node.
func (r ModelRenderer) SetHidden(part string, hidden bool) {
	s, slot := r.regroup()
	nodes := r.data().Nodes
	for n := r.nodeNamed(part); n < len(nodes); n++ {
		if nodes[n].Name == part {
			s.renderer.SetHidden(slot, n, hidden)
		}
	}
}

// Morph returns the weight that SetMorph gave a morph target, if it has. It panics as SetMorph does.
func (r ModelRenderer) Morph(target string) (weight float32, set bool) {
	s, slot := r.open()
	r.eachTarget(target, func(node, index int) { weight, set = s.renderer.Morph(slot, node, index) })
	return weight, set
}

// SetMorph fixes the weight of the morph targets of a name for this object, whatever its clips say.
// A target without a name goes by its index, as in "0". The weight is kept within 0 to 1, or the
// wider range that the model itself uses. It panics if there is no such target.
func (r ModelRenderer) SetMorph(target string, weight float32) {
	s, slot := r.regroup()
	r.eachTarget(target, func(node, index int) { s.renderer.SetMorph(slot, node, index, weight) })
}

// ClearMorph hands a morph target back to the model and its clips. It panics as SetMorph does.
func (r ModelRenderer) ClearMorph(target string) { r.SetMorph(target, render.NoWeight) }

func (r ModelRenderer) eachTarget(name string, visit func(node, index int)) {
	data, found := r.data(), false
	for n, node := range data.Nodes {
		for i := range node.Weights {
			if targetName(data.Meshes[node.Mesh], i) == name {
				visit(n, i)
				found = true
			}
		}
	}
	if !found {
		panic(fmt.Sprintf("madang: model %q has no morph target %q; it has %q", data.Name, name, r.Model().Morphs()))
	}
}

func (r ModelRenderer) data() *model.Model {
	m := r.Model()
	if m == nil {
		panic(fmt.Sprintf("madang: %q has no model", r.object.Name()))
	}
	return m.Data()
}

func (r ModelRenderer) nodeNamed(name string) int { return nodeNamed(r.data(), name) }
