package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// edgeHandicap makes a face win over two edges that part the shapes about as well, as it gives a steadier contact.
const edgeHandicap = 5e-4

// separate finds the direction that parts a and b best. It may stop at any that shows a gap above enough.
func (c *collider) separate(near *approach, enough float32) {
	switch {
	case c.a.Kind == collide.RoundKind:
		separateRound(near, &c.a, &c.b)
	case c.b.Kind == collide.RoundKind:
		separateRound(near, &c.b, &c.a)
		near.normal = near.normal.Neg()
	case c.a.Kind == collide.BoxKind && c.b.Kind == collide.BoxKind:
		separateBoxes(near, &c.a, &c.b, enough)
	default:
		c.polyA.place(&c.a)
		c.polyB.place(&c.b)
		separatePolytopes(near, &c.polyA, &c.polyB, enough)
	}
}

func separateRound(near *approach, round, other *collide.Shape) {
	contact := round.Against(other)
	if near.normal, near.gap, near.core = contact.Normal, contact.Gap, round.Center; near.normal == (vec{}) {
		near.normal = vmath.Up
	}
	if half := round.Half[1]; half > 0 {
		along := contact.Point.Add(near.normal.Scale(near.gap + round.Radius)).Sub(round.Center).Dot(round.Axes[1])
		near.core = round.Center.Add(round.Axes[1].Scale(vmath.Clamp(along, -half, half)))
	}
}

// separateBoxes tries the fifteen axes that can part two boxes, in the space of the second.
func separateBoxes(near *approach, a, b *collide.Shape, enough float32) {
	apart := a.Center.Sub(b.Center)
	var turn, size [3][3]float32 // by b's axis and a's
	var offset [3]float32
	near.gap = -farthest
	for i := range 3 {
		for j := range 3 {
			turn[i][j] = b.Axes[i].Dot(a.Axes[j])
			size[i][j] = vmath.Abs(turn[i][j])
		}
		offset[i] = b.Axes[i].Dot(apart)
		if gap := vmath.Abs(offset[i]) - b.Half[i] - a.Half[0]*size[i][0] - a.Half[1]*size[i][1] - a.Half[2]*size[i][2]; gap > near.gap {
			near.gap, near.normal = gap, b.Axes[i]
		}
	}
	for j := range 3 {
		if gap := vmath.Abs(a.Axes[j].Dot(apart)) - a.Half[j] - b.Half[0]*size[0][j] - b.Half[1]*size[1][j] - b.Half[2]*size[2][j]; gap > near.gap+1e-5 {
			near.gap, near.normal = gap, a.Axes[j]
		}
	}
	best := near.gap + edgeHandicap
	for i := 0; i < 3 && near.gap <= enough; i++ {
		i1, i2 := (i+1)%3, (i+2)%3
		for j := range 3 {
			j1, j2 := (j+1)%3, (j+2)%3
			if sine := turn[i1][j]*turn[i1][j] + turn[i2][j]*turn[i2][j]; sine > 1e-5 {
				gap := vmath.Abs(offset[i2]*turn[i1][j]-offset[i1]*turn[i2][j]) -
					b.Half[i1]*size[i2][j] - b.Half[i2]*size[i1][j] - a.Half[j1]*size[i][j2] - a.Half[j2]*size[i][j1]
				if gap /= vmath.Sqrt(sine); gap > best {
					best, near.gap, near.normal = gap, gap, b.Axes[i].Cross(a.Axes[j]).Normalize()
				}
			}
		}
	}
	near.normal = near.normal.Scale(vmath.Sign(near.normal.Dot(apart)))
}

// separatePolytopes tries every face, and then the pairs of edges that could do better.
func separatePolytopes(near *approach, a, b *polytope, enough float32) {
	faceB, gapB := b.bestFace(a, enough)
	if near.normal, near.gap = faceB.normal, gapB; gapB > enough {
		return
	}
	faceA, gapA := a.bestFace(b, enough)
	if gapA > gapB+1e-5 {
		if near.normal, near.gap = faceA.normal.Neg(), gapA; gapA > enough {
			return
		}
	}
	// Where two edges are nearest, each is no farther from the other shape than the shapes are deep in each other.
	depth, best := max(-near.gap, enough), near.gap+edgeHandicap
	a.findEdges(faceB, depth)
	b.findEdges(faceA, depth)
	for i := range a.edges {
		for j, p := 0, &a.edges[i]; j < len(b.edges); j++ {
			q := &b.edges[j]
			axis := p.along.Cross(q.along)
			side := axis.Dot(p.inward[0])
			if side*axis.Dot(p.inward[1]) < 0 || side*axis.Dot(q.inward[0]) > 0 || side*axis.Dot(q.inward[1]) > 0 || side == 0 {
				continue
			}
			if length := square(axis); length > 1e-5*square(p.along)*square(q.along) {
				axis = axis.Scale(vmath.Sign(side) / vmath.Sqrt(length))
				if gap := axis.Dot(p.start.Sub(q.start)); gap > best {
					best, near.gap, near.normal = gap, gap, axis
				}
			}
		}
	}
}
