package collide

import "github.com/madang-engine/madang/vmath"

// Hit is a shape that a query has found.
type Hit struct {
	ID       uint32 // 0 for none
	Distance float32
	Contact
}

// Within calls visit for each shape of a class whose bounds overlap a box.
func (x *Index) Within(box vmath.Box, class Class, visit func(id uint32)) {
	if want := (cover{box, class}); x.root != 0 && x.cells[x.root].touches(&want) {
		x.within(x.root, &want, visit)
	}
}

func (c *cover) touches(d *cover) bool { return c.class.meets(d.class) && c.bounds.Overlaps(d.bounds) }

// within is search without the order and the calls, for the commonest query.
func (x *Index) within(at uint32, want *cover, visit func(id uint32)) {
	c := &x.cells[at]
	for id := c.first; id != 0; id = x.entries[id].next {
		if x.entries[id].touches(want) {
			visit(id)
		}
	}
	if c.branch {
		for _, child := range &c.children {
			if child != 0 && x.cells[child].touches(want) {
				x.within(child, want, visit)
			}
		}
	}
}

// Overlapping calls visit for each shape of a class that shares a point with another.
func (x *Index) Overlapping(shape *Shape, class Class, visit func(id uint32)) {
	x.Within(shape.Bounds(), class, func(id uint32) {
		if shape.Overlaps(&x.shapes[id]) {
			visit(id)
		}
	})
}

// search visits the shapes whose bounds pass a test, those near a point first, so that a test which
// tightens as it goes soon rules out the rest.
func (x *Index) search(at uint32, from vmath.Vec3, class Class, test func(*vmath.Box) bool, visit func(id uint32)) {
	if at == 0 || !x.cells[at].class.meets(class) || !test(&x.cells[at].bounds) {
		return
	}
	c := &x.cells[at]
	for id := c.first; id != 0; id = x.entries[id].next {
		if e := &x.entries[id]; e.class.meets(class) && test(&e.bounds) {
			visit(id)
		}
	}
	nearest := c.octant(from)
	for _, flip := range [8]int{0, 1, 2, 4, 3, 5, 6, 7} {
		if child := c.children[nearest^flip]; child != 0 {
			x.search(child, from, class, test, visit)
		}
	}
}

// Cast is CastShape for a sphere at the origin of a ray, or with no radius for the ray itself.
func (x *Index) Cast(ray vmath.Ray, radius, length float32, class Class, found func(Hit) float32) {
	sphere := Sphere(ray.Origin, radius)
	x.CastShape(&sphere, ray.Direction, length, class, found)
}

// CastShape moves a convex shape along a direction of length 1. It calls found with the first hit on
// each shape within a length, in no order; found returns the length that is still of interest.
func (x *Index) CastShape(shape *Shape, direction vmath.Vec3, length float32, class Class, found func(Hit) float32) {
	shape.mustBeConvex()
	around := widen(shape.Bounds(), vmath.One.Scale(2e-4+4e-7*shape.Center.Len()))
	pace := vmath.V3(paceOf(direction.X), paceOf(direction.Y), paceOf(direction.Z))
	x.search(x.root, around.Center(), class, func(bounds *vmath.Box) bool {
		enter, leave := float32(0), length
		slab := func(low, high, pace float32) bool {
			if pace < 0 {
				low, high = high, low
			}
			enter, leave = max(enter, low*pace), min(leave, high*pace)
			return enter <= leave
		}
		return slab(bounds.Min.X-around.Max.X, bounds.Max.X-around.Min.X, pace.X) &&
			slab(bounds.Min.Z-around.Max.Z, bounds.Max.Z-around.Min.Z, pace.Z) &&
			slab(bounds.Min.Y-around.Max.Y, bounds.Max.Y-around.Min.Y, pace.Y)
	}, func(id uint32) {
		if distance, contact, hit := shape.Cast(direction, length, &x.shapes[id]); hit {
			length = found(Hit{id, distance, contact})
		}
	})
}

// Nearest calls found for the shapes within a radius of a point, in no order; found returns the
// radius that is still of interest. A shape around the point is at distance 0.
func (x *Index) Nearest(point vmath.Vec3, radius float32, class Class, found func(Hit) float32) {
	asker := Sphere(point, 0)
	x.search(x.root, point, class, func(bounds *vmath.Box) bool {
		return square(point.Sub(bounds.Min).Min(bounds.Max.Sub(point)).Min(vmath.Vec3{})) <= radius*radius
	}, func(id uint32) {
		contact := asker.againstWithin(&x.shapes[id], min(radius, far))
		if contact.Gap < 0 {
			contact.Gap, contact.Point = 0, point
		}
		if contact.Gap <= radius && contact.Gap < far {
			radius = found(Hit{id, contact.Gap, contact})
		}
	})
}
