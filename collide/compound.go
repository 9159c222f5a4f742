package collide

import (
	"fmt"

	"github.com/madang-engine/madang/vmath"
)

// Compound is several shapes that move as one. They may overlap.
type Compound struct {
	parts  []Shape
	order  []uint32 // of the parts in the tree
	tree   tree     // without the parts' radii, which do not scale as the rest does
	radius float32  // the largest
	bounds vmath.Box
}

// NewCompound joins shapes that are placed in the compound's own space. One that is itself a compound
// is replaced by its parts. A height field among them must not be edited afterwards.
func NewCompound(parts ...Shape) (*Compound, error) {
	c := &Compound{bounds: vmath.EmptyBox}
	for i := range parts {
		bounds := parts[i].Bounds()
		if !sound(bounds.Min.Len() + bounds.Max.Len()) {
			return nil, fmt.Errorf("a compound's part %d is %w", i, ErrNotFinite)
		}
		for j := range parts[i].PartCount() {
			c.parts = append(c.parts, parts[i].Part(j))
		}
	}
	if len(c.parts) == 0 {
		return nil, fmt.Errorf("a compound has %w: no parts", ErrEmpty)
	}
	items := make([]item, len(c.parts))
	for i := range c.parts {
		part := &c.parts[i]
		items[i] = item{boxOf(part.region().core), uint32(i)}
		c.radius, c.bounds = max(c.radius, part.Radius), c.bounds.Union(part.Bounds())
	}
	c.tree = buildTree(items)
	for _, it := range items {
		c.order = append(c.order, it.index)
	}
	return c, nil
}

// Bounds returns a box around all the parts.
func (c *Compound) Bounds() vmath.Box { return c.bounds }

func (*Compound) kind() Kind { return CompoundKind }

// PartCount returns how many parts a compound has. Any other shape is its own one part.
func (s *Shape) PartCount() int {
	if c, ok := s.Geometry.(*Compound); ok {
		return len(c.parts)
	}
	return 1
}

// Part returns a part of s in the world, which is never a compound. A box that is sheared comes as a
// hull. A round part stays round: its segment follows the space, whose longest axis scales its radius.
func (s *Shape) Part(index int) Shape {
	c, ok := s.Geometry.(*Compound)
	if !ok {
		return *s
	}
	part, space := c.parts[index], s.Space()
	part.Center = space.Point(part.Center)
	for i := range part.Axes {
		part.Axes[i] = space.Direction(part.Axes[i])
	}
	if part.Kind > BoxKind {
		return part
	}
	for i, axis := range part.Axes {
		part.Axes[i], part.Half[i] = axis.Normalize(), part.Half[i]*axis.Len()
	}
	part.Radius *= s.stretch()
	if x, y, z := part.Axes[0], part.Axes[1], part.Axes[2]; part.Kind == BoxKind {
		if vmath.Abs(x.Dot(y))+vmath.Abs(y.Dot(z))+vmath.Abs(z.Dot(x)) > 1e-5 {
			return part.asHull()
		}
		if x.Cross(y).Dot(z) < 0 {
			part.Axes[0] = x.Neg()
		}
	}
	return part
}

// Parts visits the parts of s that reach into a box, and perhaps some near it, always in the same order.
func (s *Shape) Parts(within vmath.Box, visit func(part Shape, index uint32)) {
	s.parts(&region{core: finite(within)}, func(part Shape, index uint32) {
		if part.Bounds().Overlaps(within) {
			visit(part, index)
		}
	})
}

func (s *Shape) parts(r *region, visit func(part Shape, index uint32)) {
	c, ok := s.Geometry.(*Compound)
	if !ok {
		visit(*s, 0)
		return
	}
	var p probe
	p.aim(r, s, c.bounds, c.radius*s.stretch())
	c.tree.search(&p, func(from, to uint32) {
		for _, index := range c.order[from:to] {
			if bounds := boxOf(c.parts[index].region().core); p.enter(&bounds) <= p.length {
				visit(s.Part(int(index)), index)
				p.follow(r)
			}
		}
	})
}

// cube reaches 1 from the origin along each axis.
var cube = func() *Hull {
	var corners [8]vmath.Vec3
	for i := range corners {
		corners[i] = corner(i)
	}
	h, _ := NewHull(corners[:], len(corners))
	return h
}()

// asHull returns a box, whose axes need not be at right angles, as a hull.
func (s *Shape) asHull() Shape {
	space := vmath.Affine{X: s.Axes[0].Scale(s.Half[0]), Y: s.Axes[1].Scale(s.Half[1]), Z: s.Axes[2].Scale(s.Half[2]), Origin: s.Center}
	return place(&space, HullKind, cube)
}
