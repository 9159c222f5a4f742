package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// collider finds where two fixtures touch, or will in this step. Each worker has one.
//
// It takes them as convex pieces, two at a time. It finds the direction that parts them best, then
// clips the faces that they turn to each other. All is measured from origin, to keep it precise.
type collider struct {
	travel vec     // of the first fixture, as the second sees it
	margin float32 // the widest gap that is of interest
	slop   float32 // an overlap that is as good as none
	origin vec

	a, b         collide.Shape
	polyA, polyB polytope
	shift        vec // how far a has been moved on towards its first touch

	faces   [3][]vec
	patches []patch
	old     []manifold
	_       [64]byte
}

// approach is how two convex shapes are placed.
type approach struct {
	normal vec     // out of b
	gap    float32 // along that; below 0 by the depth of an overlap
	core   vec     // the nearest point of the segment of a, if that is round, or else of a round b
}

func (c *collider) collide(f, g *fixture) {
	c.patches, c.origin = c.patches[:0], f.body.position
	if f.shape.Convex() && g.shape.Convex() {
		c.collideConvex(&f.shape, &g.shape)
		return
	}
	if f.shape.Convex() {
		c.collidePart(&f.shape, &g.shape)
		return
	}
	reach := g.bounds
	stretch(&reach, f.body.travel.Neg(), c.margin)
	f.shape.Parts(reach, func(part collide.Shape, _ uint32) {
		if part.Kind != collide.TriangleKind {
			c.collidePart(&part, &g.shape)
		}
	})
}

func (c *collider) collidePart(part, other *collide.Shape) {
	reach := part.Bounds()
	middle := reach.Center().Sub(c.origin)
	stretch(&reach, c.travel, c.margin)
	other.Parts(reach, func(piece collide.Shape, _ uint32) {
		if piece.Convex() {
			c.collideConvex(part, &piece)
			return
		}
		c.take(part)
		piece.Triangles(reach, func(t collide.Triangle) { c.collideTriangle(&t, middle, piece.Kind == collide.HeightFieldKind) })
	})
}

func (c *collider) take(a *collide.Shape) {
	c.a, c.shift, c.polyA.hull = *a, vec{}, nil
	c.a.Center = c.a.Center.Sub(c.origin)
}

// shiftTo moves a along its way.
func (c *collider) shiftTo(shift vec) {
	if shift != c.shift {
		c.a.Center, c.shift, c.polyA.hull = c.a.Center.Add(shift.Sub(c.shift)), shift, nil
	}
}

func (c *collider) collideConvex(a, b *collide.Shape) {
	c.take(a)
	c.b, c.polyB.hull = *b, nil
	c.b.Center = c.b.Center.Sub(c.origin)
	if near, found := c.advance(); found && !c.grazes(near.normal) {
		c.clip(&near)
	}
}

// horizon is the steps that a contact looks ahead: the last substep already slows a body for the next.
const horizon = 1.3

// advance moves a on to where it first touches b in this step, if it does, so that a fast body meets
// what is in its way and nothing that it only passes. The gap is convex in time, so Newton's method
// never steps past that. It reports whether they come within the margin.
func (c *collider) advance() (near approach, found bool) {
	for time, tries := float32(0), 0; ; tries++ {
		left := horizon - time
		c.separate(&near, c.margin+c.travel.Len()*left)
		closing := max(-near.normal.Dot(c.travel), 0)
		if !(near.gap-closing*left < c.margin) {
			return near, false
		}
		if near.gap < 1e-4 || near.gap < c.margin && near.gap >= closing*left || tries == 8 {
			return near, true
		}
		time += min((near.gap-5e-5)/closing, left)
		c.shiftTo(c.travel.Scale(time))
	}
}

// grazes reports whether a face of b that is far from the normal keeps the two apart throughout the
// step, but for the slop. That is how a box slides from one floor tile to the next without tripping.
func (c *collider) grazes(normal vec) bool {
	switch {
	case c.a.Kind == collide.RoundKind:
	case c.b.Kind == collide.BoxKind:
		for i, axis := range &c.b.Axes {
			axis = axis.Scale(vmath.Sign(axis.Dot(c.a.Center.Sub(c.b.Center))))
			if c.clears(normal, axis, axis.Dot(c.b.Center)+c.b.Half[i]) {
				return true
			}
		}
	case c.b.Kind == collide.HullKind:
		for i := range c.polyB.faces {
			if face := &c.polyB.faces[i]; c.clears(normal, face.normal, face.offset) {
				return true
			}
		}
	}
	return false
}

func (c *collider) clears(normal, plane vec, offset float32) bool {
	return plane.Dot(normal) < 0.7 && c.lowest(plane)-offset+min(plane.Dot(c.travel.Sub(c.shift)), 0) > -c.slop
}

// lowest returns the least dot product of a direction with a point of a.
func (c *collider) lowest(direction vec) float32 {
	a := &c.a
	if a.Kind == collide.HullKind {
		c.polyA.place(a)
		return c.polyA.lowest(direction, -farthest)
	}
	reach := a.Radius + a.Half[1]*vmath.Abs(a.Axes[1].Dot(direction))
	if a.Kind == collide.BoxKind {
		reach += a.Half[0]*vmath.Abs(a.Axes[0].Dot(direction)) + a.Half[2]*vmath.Abs(a.Axes[2].Dot(direction))
	}
	return a.Center.Dot(direction) - reach
}

// collideTriangle takes the side that the middle of a is on. Ground has only a top.
func (c *collider) collideTriangle(t *collide.Triangle, middle vec, ground bool) {
	c.shiftTo(vec{})
	corners := [3]vec{t.Corners[0].Sub(c.origin), t.Corners[1].Sub(c.origin), t.Corners[2].Sub(c.origin)}
	face := t.Normal()
	front := face.Dot(middle.Sub(corners[0])) >= 0
	buried := ground && !front && beneath(middle, &corners)
	if !front && !buried {
		face = face.Neg()
	}
	offset := face.Dot(corners[0])
	gap := c.lowest(face) - offset
	if !(gap+min(face.Dot(c.travel), 0) < c.margin) || face == (vec{}) {
		return
	}
	c.b, c.polyB.hull = collide.Shape{Kind: collide.TriangleKind, Axes: corners}, nil
	if buried {
		c.clip(&approach{face, gap, c.a.Center.Sub(c.a.Axes[1].Scale(c.a.Half[1] * vmath.Sign(c.a.Axes[1].Dot(face))))})
		return
	}
	near, found := c.advance()
	if !found {
		return
	}
	// A seam between triangles is no edge to catch on.
	if facing := near.normal.Dot(face); facing < 0.999999 && onSeam(t, &corners, near.normal, front) {
		if facing < 0.7 {
			return
		}
		near.normal = face
	} else if c.a.Kind != collide.RoundKind && c.clears(near.normal, face, offset) {
		return
	}
	c.clip(&near)
}

// onSeam reports whether the corner or the edge of a triangle that lies farthest along a direction is smooth.
func onSeam(t *collide.Triangle, corners *[3]vec, direction vec, front bool) bool {
	heights := [3]float32{corners[0].Dot(direction), corners[1].Dot(direction), corners[2].Dot(direction)}
	top, bottom := max(heights[0], heights[1], heights[2]), min(heights[0], heights[1], heights[2])
	level := top - (top-bottom)/100
	for i := range 3 {
		if heights[i] >= level && heights[(i+1)%3] >= level {
			return t.Smooth(i, front)
		}
	}
	for i := range 3 {
		if heights[i] == top {
			return t.Smooth(i, front) && t.Smooth((i+2)%3, front)
		}
	}
	return false
}

// beneath reports whether a triangle covers a point, as seen from above.
func beneath(p vec, corners *[3]vec) bool {
	a, b, c := corners[0].Sub(p), corners[1].Sub(p), corners[2].Sub(p)
	u, v, w := a.Cross(b).Y, b.Cross(c).Y, c.Cross(a).Y
	return min(u, v, w) >= 0 || max(u, v, w) <= 0
}
