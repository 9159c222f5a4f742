package collide

import (
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

const (
	splitAbove   = 12       // entries in a leaf
	mergeAt      = 6        // entries under a branch
	smallestCell = 1.0 / 64 // half its edge, in metres
)

// Class sorts shapes in two independent ways. A query finds those that share a bit with it in both.
type Class struct{ Layers, Kinds uint32 }

func (c Class) meets(d Class) bool { return c.Layers&d.Layers != 0 && c.Kinds&d.Kinds != 0 }

func (c Class) union(d Class) Class { return Class{c.Layers | d.Layers, c.Kinds | d.Kinds} }

// Index holds shapes by small, positive numbers of the caller's choosing. The zero value is empty.
//
// It is an octree in which a shape belongs to the cell around its centre, no deeper than its size
// allows. Each cell also keeps a box around all that is under it, and queries look only at those
// boxes. So a shape that moves within its cell costs a few comparisons, and nothing is ever rebuilt.
type Index struct {
	shapes    []Shape
	entries   []entry
	cells     []cell // cell 0 is none
	freeCells []uint32
	root      uint32
}

type entry struct {
	cover
	cell           uint32 // 0 while it is not in the index
	previous, next uint32
}

// cover is what a query tests, of one shape or of many.
type cover struct {
	bounds vmath.Box
	class  Class
}

func (c *cover) holds(d *cover) bool {
	a, b := &c.bounds, &d.bounds
	return a.Min.X <= b.Min.X && a.Min.Y <= b.Min.Y && a.Min.Z <= b.Min.Z &&
		a.Max.X >= b.Max.X && a.Max.Y >= b.Max.Y && a.Max.Z >= b.Max.Z && c.class.union(d.class) == c.class
}

func (c *cover) include(d *cover) {
	c.bounds, c.class = c.bounds.Union(d.bounds), c.class.union(d.class)
}

type cell struct {
	cover
	children [8]uint32
	first    uint32 // of its own entries
	own      uint32 // how many those are
	total    uint32 // with those of its descendants
	parent   uint32
	center   vmath.Vec3
	half     float32
	branch   bool // it holds only what is too large for its children
}

// octant returns which child lies towards a point.
func (c *cell) octant(p vmath.Vec3) (octant int) {
	if p.X >= c.center.X {
		octant |= 1
	}
	if p.Y >= c.center.Y {
		octant |= 2
	}
	if p.Z >= c.center.Z {
		octant |= 4
	}
	return octant
}

// corner returns the direction from a cell's centre to that of a child.
func corner(octant int) vmath.Vec3 {
	return vmath.V3(float32(octant&1*2-1), float32(octant&2-1), float32(octant&4/2-1))
}

// suits reports whether a shape may be in c or under it.
func (c *cell) suits(center vmath.Vec3, size float32) bool {
	d := center.Sub(c.center)
	return size <= 4*c.half && vmath.Abs(d.X) <= c.half && vmath.Abs(d.Y) <= c.half && vmath.Abs(d.Z) <= c.half
}

// passesDown reports whether a shape that suits c belongs in one of its children.
func (c *cell) passesDown(size float32) bool { return c.branch && size <= 2*c.half }

// Has reports whether a number has a shape.
func (x *Index) Has(id uint32) bool { return int(id) < len(x.entries) && x.entries[id].cell != 0 }

// Shape returns the shape that a number has, which must not be changed.
func (x *Index) Shape(id uint32) *Shape { return &x.shapes[id] }

// Put gives a number a shape, in place of any that it had. A shape that is not finite is left out.
func (x *Index) Put(id uint32, shape *Shape, class Class) {
	now := cover{shape.Bounds(), class}
	center, size := now.bounds.Center(), now.bounds.Size().Largest()
	if !(size < far && square(center) < far*far) {
		x.Remove(id)
		return
	}
	if x.Has(id) {
		e := &x.entries[id]
		if c := &x.cells[e.cell]; e.class == class && c.suits(center, size) && !c.passesDown(size) {
			x.shapes[id], e.cover = *shape, now
			for at := e.cell; at != 0 && !x.cells[at].holds(&now); at = x.cells[at].parent {
				x.cells[at].include(&now)
			}
			return
		}
	}
	placed := *shape // which may be the index's own
	x.Remove(id)
	x.shapes, x.entries = flat.Grow(x.shapes, int(id)+1), flat.Grow(x.entries, int(id)+1)
	x.shapes[id], x.entries[id].cover = placed, now
	x.growRoot(center, size)
	x.insert(id, x.root)
}

// growRoot doubles the root towards a shape until it suits it.
func (x *Index) growRoot(center vmath.Vec3, size float32) {
	if x.root == 0 {
		x.root = x.newCell(0, center, 1)
	}
	for !x.cells[x.root].suits(center, size) {
		old := x.cells[x.root]
		octant := old.octant(center)
		at := x.newCell(0, old.center.Add(corner(octant).Scale(old.half)), 2*old.half)
		if c := &x.cells[at]; old.total == 0 {
			x.freeCells = append(x.freeCells, x.root)
		} else {
			c.cover, c.total, c.branch, c.children[7-octant], x.cells[x.root].parent = old.cover, old.total, true, x.root, at
		}
		x.root = at
	}
}

func (x *Index) newCell(parent uint32, center vmath.Vec3, half float32) uint32 {
	at := uint32(max(len(x.cells), 1))
	if last := len(x.freeCells) - 1; last >= 0 {
		at, x.freeCells = x.freeCells[last], x.freeCells[:last]
	} else {
		x.cells = flat.Grow(x.cells, int(at)+1)
		x.freeCells = flat.Grow(x.freeCells, cap(x.cells))[:0]
	}
	x.cells[at] = cell{cover: cover{bounds: vmath.EmptyBox}, parent: parent, center: center, half: half}
	return at
}

// insert puts an entry in a cell or under it.
func (x *Index) insert(id, at uint32) {
	e, center := &x.entries[id], x.entries[id].bounds.Center()
	for size := e.bounds.Size().Largest(); ; {
		c := &x.cells[at]
		if c.total++; !c.holds(&e.cover) {
			c.include(&e.cover)
		}
		if !c.passesDown(size) {
			break
		}
		octant := c.octant(center)
		if c.children[octant] == 0 {
			child := x.newCell(at, c.center.Add(corner(octant).Scale(c.half/2)), c.half/2)
			x.cells[at].children[octant] = child
		}
		at = x.cells[at].children[octant]
	}
	x.link(id, at)
	if c := &x.cells[at]; !c.branch && c.own > splitAbove && c.half > smallestCell {
		id, c.first, c.own, c.total, c.branch = c.first, 0, 0, 0, true
		for id != 0 {
			next := x.entries[id].next
			x.insert(id, at)
			id = next
		}
	}
}

func (x *Index) link(id, at uint32) {
	e, c := &x.entries[id], &x.cells[at]
	e.cell, e.previous, e.next = at, 0, c.first
	x.entries[c.first].previous, c.first = id, id
	c.own++
}

// Remove takes away a number's shape, if it has one.
func (x *Index) Remove(id uint32) {
	if !x.Has(id) {
		return
	}
	e := &x.entries[id]
	at := e.cell
	if c := &x.cells[at]; e.previous == 0 {
		c.first = e.next
	} else {
		x.entries[e.previous].next = e.next
	}
	x.entries[e.next].previous, e.cell = e.previous, 0
	x.shapes[id].Geometry = nil
	x.cells[at].own--
	for shrinking := true; at != 0; at = x.cells[at].parent {
		c := &x.cells[at]
		if c.total--; c.branch && c.total <= mergeAt {
			x.merge(at, at)
		}
		shrinking = shrinking && x.refit(at)
	}
	if x.cells[x.root].total == 0 {
		x.freeCells, x.root = append(x.freeCells, x.root), 0
	}
}

// merge frees a cell's descendants, and moves their entries into another.
func (x *Index) merge(from, into uint32) {
	for _, child := range x.cells[from].children {
		if child == 0 {
			continue
		}
		x.merge(child, into)
		for id := x.cells[child].first; id != 0; {
			next := x.entries[id].next
			x.link(id, into)
			id = next
		}
		x.freeCells = append(x.freeCells, child)
	}
	x.cells[from].children, x.cells[from].branch = [8]uint32{}, false
}

// refit shrinks a cell's cover, frees its empty children, and reports whether the cover changed.
// It leaves a heap of shapes in one place alone, or taking that apart would be quadratic.
func (x *Index) refit(at uint32) bool {
	c, fit := &x.cells[at], cover{bounds: vmath.EmptyBox}
	for octant, child := range &c.children {
		if child != 0 && x.cells[child].total == 0 {
			x.freeCells, c.children[octant] = append(x.freeCells, child), 0
		} else if child != 0 {
			fit.include(&x.cells[child].cover)
		}
	}
	if c.own > 4*splitAbove {
		return false
	}
	for id := c.first; id != 0; id = x.entries[id].next {
		fit.include(&x.entries[id].cover)
	}
	changed := fit != c.cover
	c.cover = fit
	return changed
}
