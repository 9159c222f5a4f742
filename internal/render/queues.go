package render

import (
	"cmp"
	"slices"
)

// Draw is one section of one batch, at all its levels.
type Draw struct {
	Batch    uint32
	Section  *Section
	Material *Material
	Domain   Domain
}

// Queues is the draws that the batches ask of each view. They are made again only when batches come,
// go or outgrow their room, or when materials change queues.
type Queues struct {
	Solid       []Draw // opaque, then mask, each by shader and material
	Whole       []Draw // opaque and mask, with whole shaders
	Transparent []Draw
	Version     int // goes up each time, for passes that keep lists of their own

	log *debugLog
}

func (q *Queues) update(o *Objects, l *Library) {
	if !o.stale && !l.stale {
		return
	}
	o.stale, l.stale = false, false
	q.Solid, q.Whole, q.Transparent, q.Version = q.Solid[:0], q.Whole[:0], q.Transparent[:0], q.Version+1
	for i := range o.Batches {
		b := &o.Batches[i]
		if b.Count > b.Room || b.Count <= b.Room/4 {
			b.Room = b.Count + b.Count/2
		}
		if b.Count == 0 {
			continue
		}
		if lack := q.add(uint32(i), b, l); lack != "" && !b.logged {
			b.logged = true
			q.log.once("object %q is skipped: it has no %s", o.World.Names[b.first], lack)
		}
	}
	slices.SortStableFunc(q.Solid, func(a, b Draw) int {
		return cmp.Or(cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Material.shader.order, b.Material.shader.order), cmp.Compare(a.Material.id, b.Material.id))
	})
}

// add queues the sections of a batch, and says what any that it skips lack.
func (q *Queues) add(index uint32, b *Batch, l *Library) (lack string) {
	if b.Shape == nil {
		return "mesh"
	}
	b.Displaced, b.Reach = false, Reach{}
	for i := range b.Shape.sections {
		section := &b.Shape.sections[i]
		m := l.Material(b.Materials, section.material)
		if m != nil && m.shader != nil && m.shader.displaces() {
			b.displace(m)
		}
		switch {
		case m == nil:
			lack = cmp.Or(lack, "material")
		case m.shader == nil:
			lack = cmp.Or(lack, "shader in its material")
		case m.domainIn(b) == Transparent:
			q.Transparent = append(q.Transparent, Draw{index, section, m, Transparent})
			if m.traits.partlySolid && m.shader.builtIn {
				q.Solid = append(q.Solid, Draw{index, section, m, Mask})
			}
		case m.Whole():
			q.Whole = append(q.Whole, Draw{index, section, m, m.domain})
		default:
			q.Solid = append(q.Solid, Draw{index, section, m, m.domainIn(b)})
		}
	}
	return lack
}
