package ground

import (
	"math"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/nav/internal/planar"
	"github.com/madang-engine/madang/vmath"
)

const (
	border  = 3 // cells around a tile that decide what is inside it
	side    = tileCells + 2*border
	endless = math.MaxFloat32
)

// span is a stretch of a column in which nobody fits.
type span struct {
	low, high float32
	floor     float32 // the highest surface in it that is level enough to stand on
	next      int32   // above; 0 is none
}

// raster turns shapes into the spans of a tile's columns. Its X and Z count cells, and its Y metres.
type raster struct {
	ground *Ground
	origin Coord
	box    vmath.Box
	lowest [side * side]int32
	spans  []span

	// A convex shape is solid from its lowest to its highest surface in each column.
	filling bool
	filled  []int32
	fill    [side * side]span
}

func (r *raster) begin(g *Ground, at Coord) {
	r.ground, r.origin = g, Coord{at.X*tileCells - border, at.Z*tileCells - border}
	low := planar.V{X: float32(r.origin.X), Z: float32(r.origin.Z)}
	r.box = vmath.Box{Min: low.Scale(g.Cell).At(-1e9), Max: low.Add(planar.V{X: side, Z: side}).Scale(g.Cell).At(1e9)}
	r.spans = append(r.spans[:0], span{})
	clear(r.lowest[:])
}

func (r *raster) local(p vmath.Vec3) vmath.Vec3 {
	return planar.Of(p).Scale(r.ground.perMetre).Sub(planar.V{X: float32(r.origin.X), Z: float32(r.origin.Z)}).At(p.Y)
}

func (r *raster) shape(s *collide.Shape) {
	s.Parts(r.box, func(part collide.Shape, _ uint32) {
		if r.filling = part.Convex(); part.Kind == collide.RoundKind {
			r.round(&part)
		} else {
			part.Triangles(r.box, r.triangle)
		}
		r.filling = false
		for _, column := range r.filled {
			r.add(column, r.fill[column])
			r.fill[column].next = 0
		}
		r.filled = r.filled[:0]
	})
}

// add joins s with the spans that leave no headroom to it, which gives the same result in any order.
func (r *raster) add(column int32, s span) {
	if r.filling {
		if f := &r.fill[column]; f.next == 0 {
			*f, r.filled = span{s.low, s.high, s.floor, 1}, append(r.filled, column)
		} else {
			f.join(&s)
		}
		return
	}
	headroom, below, at := r.ground.Height, int32(0), r.lowest[column]
	for at != 0 && r.spans[at].high+headroom <= s.low {
		below, at = at, r.spans[at].next
	}
	if at != 0 && r.spans[at].low < s.high+headroom {
		first := &r.spans[at]
		for first.join(&s); first.next != 0 && r.spans[first.next].low < first.high+headroom; first.next = r.spans[first.next].next {
			first.join(&r.spans[first.next])
		}
		return
	}
	if s.next = at; below == 0 {
		r.lowest[column] = int32(len(r.spans))
	} else {
		r.spans[below].next = int32(len(r.spans))
	}
	r.spans = append(r.spans, s)
}

func (s *span) join(other *span) {
	s.low, s.high, s.floor = planar.Min(s.low, other.low), planar.Max(s.high, other.high), planar.Max(s.floor, other.floor)
}

// round draws a capsule as spheres that lie no more than a cell apart.
func (r *raster) round(s *collide.Shape) {
	tip := planar.Between(vmath.Vec3{}, s.Axes[1], s.Half[1])
	a, b := r.local(s.Center.Sub(tip)), r.local(s.Center.Add(tip))
	radius := planar.Mul(s.Radius, r.ground.perMetre)
	count := planar.Floor(planar.Of(b).Sub(planar.Of(a)).Len()) + 1
	for i := range count + 1 {
		c := planar.Between(a, b, float32(i)/float32(count))
		firstX, lastX := cellsOver(c.X-radius, c.X+radius)
		for z, lastZ := cellsOver(c.Z-radius, c.Z+radius); z <= lastZ; z++ {
			for x := firstX; x <= lastX; x++ {
				off := planar.V{X: planar.Clamp(c.X, float32(x), float32(x+1)), Z: planar.Clamp(c.Z, float32(z), float32(z+1))}.Sub(planar.Of(c))
				if square := planar.Mul(radius, radius) - off.Dot(off); square > 0 {
					half := planar.Mul(planar.Sqrt(square), r.ground.Cell)
					solid := span{low: c.Y - half, high: c.Y + half, floor: -endless}
					if half >= s.Radius*r.ground.upright {
						solid.floor = solid.high
					}
					r.add(z*side+x, solid)
				}
			}
		}
	}
}

func cellsOver(low, high float32) (first, last int32) {
	return max(planar.Floor(low), 0), min(planar.Floor(high), side-1)
}

// triangle marks every column that t touches, so that no wall is too thin to be seen.
func (r *raster) triangle(t collide.Triangle) {
	whole := polygon{count: 3}
	for i, corner := range t.Corners {
		whole.corners[i] = r.local(corner)
	}
	a, bounds := whole.corners[0], whole.bounds()
	u, v := whole.corners[1].Sub(a), whole.corners[2].Sub(a)
	area := planar.Mul(u.X, v.Z) - planar.Mul(u.Z, v.X)
	slope := planar.V{X: planar.Mul(u.Y, v.Z) - planar.Mul(u.Z, v.Y), Z: planar.Mul(u.X, v.Y) - planar.Mul(u.Y, v.X)}.Scale(1 / area)
	perMetre := slope.Scale(r.ground.perMetre)
	level := r.ground.upright*planar.Sqrt(1+perMetre.Dot(perMetre)) <= 1

	var half, row, piece polygon
	for z, lastZ := cellsOver(bounds.Min.Z, bounds.Max.Z); z <= lastZ; z++ {
		half.clip(&whole, planar.V{Z: 1}, float32(z))
		if row.clip(&half, planar.V{Z: -1}, -float32(z+1)); row.count == 0 {
			continue
		}
		reach := row.bounds()
		for x, lastX := cellsOver(reach.Min.X, reach.Max.X); x <= lastX; x++ {
			if level {
				y := a.Y + slope.Dot(planar.V{X: float32(x) + 0.5 - a.X, Z: float32(z) + 0.5 - a.Z})
				y = planar.Clamp(y, bounds.Min.Y, bounds.Max.Y)
				r.add(z*side+x, span{low: y, high: y, floor: y})
				continue
			}
			half.clip(&row, planar.V{X: 1}, float32(x))
			if piece.clip(&half, planar.V{X: -1}, -float32(x+1)); piece.count > 0 {
				tall := piece.bounds()
				r.add(z*side+x, span{low: tall.Min.Y, high: tall.Max.Y, floor: -endless})
			}
		}
	}
}

// polygon is what is left of a triangle. Four cuts give seven corners, or by rounding a few more.
type polygon struct {
	corners [16]vmath.Vec3
	count   int
}

// clip makes p the part of another that lies at least an offset along a direction.
func (p *polygon) clip(whole *polygon, direction planar.V, offset float32) {
	if p.count = 0; whole.count == 0 {
		return
	}
	a := whole.corners[whole.count-1]
	depthA := planar.Of(a).Dot(direction) - offset
	for _, b := range whole.corners[:whole.count] {
		depthB := planar.Of(b).Dot(direction) - offset
		if depthA < 0 != (depthB < 0) {
			p.corners[p.count] = planar.Between(a, b, depthA/(depthA-depthB))
			p.count++
		}
		if depthB >= 0 {
			p.corners[p.count] = b
			p.count++
		}
		a, depthA = b, depthB
	}
}

func (p *polygon) bounds() vmath.Box {
	low, high := p.corners[0], p.corners[0]
	for _, c := range p.corners[1:p.count] {
		low = vmath.V3(planar.Min(low.X, c.X), planar.Min(low.Y, c.Y), planar.Min(low.Z, c.Z))
		high = vmath.V3(planar.Max(high.X, c.X), planar.Max(high.Y, c.Y), planar.Max(high.Z, c.Z))
	}
	return vmath.Box{Min: low, Max: high}
}
