package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// clip adds the points at which a and b touch, given the direction that parts them.
func (c *collider) clip(near *approach) {
	a, b := &c.a, &c.b
	roundA, roundB := a.Kind == collide.RoundKind, b.Kind == collide.RoundKind
	deepest := float32(farthest)
	switch {
	case roundA && a.Half[1] == 0, roundB && b.Half[1] == 0:
	case roundA && roundB:
		deepest = c.clipSegments(near)
	default:
		deepest = c.clipFaces(near)
	}
	if between := near.normal.Scale(near.gap + a.Radius + b.Radius); deepest <= near.gap+2e-4 {
		return
	} else if roundA {
		c.addPoint(near.normal, near.core, near.core.Sub(between))
	} else if roundB {
		c.addPoint(near.normal, near.core.Add(between), near.core)
	}
}

// clipSegments gives capsules that lie side by side a point at each end of what they share.
func (c *collider) clipSegments(near *approach) (deepest float32) {
	a, b := &c.a, &c.b
	cosine, middle := a.Axes[1].Dot(b.Axes[1]), b.Center.Sub(a.Center).Dot(a.Axes[1])
	from, to := max(middle-b.Half[1], -a.Half[1]), min(middle+b.Half[1], a.Half[1])
	if deepest = farthest; vmath.Abs(cosine) < 0.98 || from >= to {
		return deepest
	}
	for _, along := range [...]float32{from, to} {
		onA := a.Center.Add(a.Axes[1].Scale(along))
		onB := b.Center.Add(b.Axes[1].Scale(onA.Sub(b.Center).Dot(b.Axes[1])))
		deepest = min(deepest, c.addOver(near, onA, onA.Distance(onB)-a.Radius-b.Radius, true))
	}
	return deepest
}

// clipFaces cuts the face of one shape to the outline of the other's, as seen along the normal.
func (c *collider) clipFaces(near *approach) (deepest float32) {
	faceA, normalA := face(c.faces[0][:0], &c.a, &c.polyA, near.normal.Neg())
	faceB, normalB := face(c.faces[1][:0], &c.b, &c.polyB, near.normal)
	c.faces[0], c.faces[1] = faceA, faceB

	// The outline is that of the face that lies flatter. up leads from it to the other.
	outline, plane, up, cut := faceB, normalB, near.normal, 0
	if -normalA.Dot(near.normal) > normalB.Dot(near.normal)+1e-4 && c.b.Kind != collide.TriangleKind || len(faceB) < 3 ||
		len(faceA) > 2 && normalB.Dot(near.normal) < 0.7 {
		outline, plane, up, cut = faceA, normalA, near.normal.Neg(), 1
	}
	facing := plane.Dot(up)
	if deepest = farthest; facing < 0.05 {
		return deepest
	}
	winding := vmath.Sign(outline[1].Sub(outline[0]).Cross(outline[2].Sub(outline[0])).Dot(up))
	from := outline[len(outline)-1]
	for _, to := range outline {
		inward := up.Cross(to.Sub(from)).Normalize().Scale(winding)
		c.faces[cut], c.faces[2] = clipTo(c.faces[2][:0], c.faces[cut], inward, inward.Dot(from)-2e-4), c.faces[cut]
		from = to
	}
	for _, p := range c.faces[cut] {
		deepest = min(deepest, c.addOver(near, p, p.Sub(from).Dot(plane)/facing-c.a.Radius-c.b.Radius, cut == 0))
	}
	return deepest
}

// addOver adds a point of one shape that is some gap from the other, if that is near enough, and returns the gap.
func (c *collider) addOver(near *approach, p vec, gap float32, onA bool) float32 {
	gap = max(gap, near.gap)
	if gap+min(near.normal.Dot(c.travel.Sub(c.shift)), 0) > c.margin {
		return farthest
	}
	if between := near.normal.Scale(gap + c.a.Radius + c.b.Radius); onA {
		c.addPoint(near.normal, p, p.Sub(between))
	} else {
		c.addPoint(near.normal, p.Add(between), p)
	}
	return gap
}

// face appends the corners of the side that a shape turns in a direction. A capsule's is its segment, with no normal.
func face(corners []vec, s *collide.Shape, placed *polytope, direction vec) (_ []vec, normal vec) {
	switch s.Kind {
	case collide.RoundKind:
		half := s.Axes[1].Scale(s.Half[1])
		return append(corners, s.Center.Add(half), s.Center.Sub(half)), vec{}
	case collide.BoxKind:
		best, facing := 0, float32(0)
		for i := range s.Axes {
			if dot := s.Axes[i].Dot(direction); dot*dot > facing*facing {
				best, facing = i, dot
			}
		}
		normal = s.Axes[best].Scale(vmath.Sign(facing))
		middle, u, v := s.Center.Add(normal.Scale(s.Half[best])), s.Axes[(best+1)%3].Scale(s.Half[(best+1)%3]), s.Axes[(best+2)%3].Scale(s.Half[(best+2)%3])
		return append(corners, middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v)), normal
	}
	placed.place(s)
	return placed.face(corners, direction)
}

// clipTo appends what is left of a polygon or a segment on the inner side of a plane.
func clipTo(kept, corners []vec, inward vec, offset float32) []vec {
	if len(corners) == 0 {
		return kept
	}
	from := corners[len(corners)-1]
	before := from.Dot(inward) - offset
	for i, to := range corners {
		height := to.Dot(inward) - offset
		if (before < 0) != (height < 0) && (len(corners) > 2 || i == 1) {
			kept = append(kept, from.Lerp(to, before/(before-height)))
		}
		if height >= 0 {
			kept = append(kept, to)
		}
		from, before = to, height
	}
	return kept
}
