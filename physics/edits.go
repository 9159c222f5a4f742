package physics

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// edit is a change to a part of a collider's geometry, such as a crater in a terrain.
type edit struct {
	object madang.GameObject
	area   vmath.Box
}

func (w *World) noteEdit(change madang.ColliderChange) {
	last := len(w.edits) - 1
	switch {
	case change.Edited.Empty():
	case last >= maxEdits && w.edits[last].object == change.Object:
		w.edits[last].area = w.edits[last].area.Union(change.Edited)
	default:
		w.edits = append(w.edits, edit{change.Object, change.Edited})
	}
}

// maxEdits is how many are kept apart while no step is taken.
const maxEdits = 256

// takeEdits wakes only the bodies that are near a change.
func (w *World) takeEdits() {
	for _, e := range w.edits {
		n := w.find(e.object)
		if n == nil || n.fixture == nil || n.fixture.id == 0 {
			continue
		}
		ground := n.fixture
		if ground.body != &w.ground {
			w.alter(e.object)
			continue
		}
		ground.bounds = ground.shape.Bounds()
		ground.fat = ground.bounds
		w.put(ground)
		var near []*fixture
		w.index.Within(e.area, collide.Class{Layers: ^ground.ignore, Kinds: dynamicKind}, func(id uint32) { near = append(near, w.fixtures[id]) })
		for _, f := range near {
			w.wake(f.body)
			w.refilter(f.body.node)
			if meet(f, ground) {
				f.body.unearth(&ground.shape)
			}
		}
	}
	w.edits = w.edits[:0]
	w.nodes.Sync()
}

// unearth lifts a body whose middle a height field has risen over. Its contacts do the rest.
func (b *body) unearth(ground *collide.Shape) {
	if field, ok := ground.Geometry.(*collide.HeightField); ok {
		space, bounds := ground.Space(), field.Bounds()
		p := space.Inverse().Point(b.position)
		if height, _ := field.At(p.X, p.Z); height > p.Y && p.X >= 0 && p.Z >= 0 && p.X <= bounds.Max.X && p.Z <= bounds.Max.Z {
			b.position = space.Point(vmath.V3(p.X, height, p.Z)).Add(space.Y.Normalize().Scale(b.core.thickness))
		}
	}
}
