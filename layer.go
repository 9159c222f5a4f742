package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
)

// LayerCount is the number of layers in a scene.
const LayerCount = world.LayerCount

// Layer sorts objects for cameras and queries. It runs from 0, the default, to 31.
type Layer uint8

// LayerMask is a set of layers.
type LayerMask uint32

// The empty and the full mask.
const (
	NoLayers  LayerMask = 0
	AllLayers LayerMask = 1<<LayerCount - 1
)

// Mask returns the set that holds l alone.
func (l Layer) Mask() LayerMask { return 1 << l.checked() }

func (l Layer) checked() Layer {
	if l >= LayerCount {
		panic(fmt.Sprintf("madang: layer %d does not exist; layers run from 0 to %d", l, LayerCount-1))
	}
	return l
}

// With returns m with a layer switched on.
func (m LayerMask) With(l Layer) LayerMask { return m | l.Mask() }

// Without returns m with a layer switched off.
func (m LayerMask) Without(l Layer) LayerMask { return m &^ l.Mask() }

// Has reports whether a layer is on in m.
func (m LayerMask) Has(l Layer) bool { return m&l.Mask() != 0 }

// NameLayer gives a layer a name. Layer 0 starts as "Default".
func (s *Scene) NameLayer(l Layer, name string) {
	s.check()
	s.layerNames[l.checked()] = name
}

// LayerName returns a layer's name, which is empty until NameLayer sets it.
func (s *Scene) LayerName(l Layer) string { return s.layerNames[l.checked()] }

// Layer returns the layer with a name. It panics if there is none.
func (s *Scene) Layer(name string) Layer {
	l := slices.Index(s.layerNames[:], name)
	if l < 0 || name == "" {
		panic(fmt.Sprintf("madang: no layer is named %q; call NameLayer first", name))
	}
	return Layer(l)
}

// Roots appends the objects of a layer that have no parent, in the order in which they tick.
func (s *Scene) Roots(objects []GameObject, l Layer) []GameObject {
	s.checkOpen()
	return s.appendRing(objects, s.world.Roots[l.checked()])
}

// Layer returns the layer that o is on.
func (o GameObject) Layer() Layer { return Layer(o.read().Layers[o.slot]) }

// SetLayer puts o on a layer. Its children stay on theirs.
func (o GameObject) SetLayer(l Layer) {
	w, s := o.change(), o.scene
	if s.checkNotDrawing(); o.Layer() == l.checked() {
		return
	}
	if w.SetLayer(o.slot, uint8(l)); w.Nodes[o.slot].Parent == 0 {
		s.scripts.moved(o.slot)
	}
	if look := s.renderer.Look(o.slot); look.Form != render.Nothing {
		look.Layer = uint8(l)
		s.renderer.SetLook(o.slot, look)
	}
}
