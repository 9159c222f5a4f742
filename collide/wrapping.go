package collide

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// gridSize is how many steps the points of a hull span, as many as keep a volume within an int64.
const gridSize = 1 << 20

// wrapping grows a hull of triangles, by the farthest point outside it each time. The points are moved
// onto a grid of whole numbers, where which side of a plane one is on has an exact answer: so no
// input can tangle it.
type wrapping struct {
	points    []gridPoint
	facets    []*facet
	tolerance float64 // in steps: what is this near to a plane is in it
}

type gridPoint struct{ x, y, z int64 }

func (p gridPoint) sub(q gridPoint) gridPoint { return gridPoint{p.x - q.x, p.y - q.y, p.z - q.z} }

func (p gridPoint) wide() vec { return vec{float64(p.x), float64(p.y), float64(p.z)} }

type facet struct {
	corners  [3]int
	normal   gridPoint
	area     float64 // the length of normal
	outside  []int   // points above it, each of which only one facet lists
	farthest int     // of those
	height   float64 // of that
	taken    bool    // into a face
}

func (f *facet) edge(i int) [2]int { return [2]int{f.corners[i], f.corners[(i+1)%3]} }

func newWrapping(points []vmath.Vec3) *wrapping {
	bounds := vmath.EmptyBox
	for _, p := range points {
		bounds = bounds.Include(p)
	}
	w := &wrapping{}
	if size := float64(bounds.Size().Largest()); size > 0 {
		// Points far from the origin were rounded more coarsely.
		w.tolerance = gridSize * (1e-5 + 3e-7*float64(bounds.Min.Abs().Max(bounds.Max.Abs()).Largest())/size)
		w.points = make([]gridPoint, len(points))
		for i, p := range points {
			v := wide(p).sub(wide(bounds.Min)).scale(gridSize / size)
			w.points[i] = gridPoint{int64(v.x + 0.5), int64(v.y + 0.5), int64(v.z + 0.5)}
		}
	}
	return w
}

func (w *wrapping) newFacet(a, b, c int) *facet {
	u, v := w.points[b].sub(w.points[a]), w.points[c].sub(w.points[a])
	normal := gridPoint{u.y*v.z - u.z*v.y, u.z*v.x - u.x*v.z, u.x*v.y - u.y*v.x}
	return &facet{corners: [3]int{a, b, c}, normal: normal, area: normal.wide().len()}
}

// height returns how far a point is above a facet. Its sign is exact.
func (w *wrapping) height(f *facet, point int) float64 {
	p := w.points[point].sub(w.points[f.corners[0]])
	return float64(p.x*f.normal.x+p.y*f.normal.y+p.z*f.normal.z) / f.area
}

// farthest returns the point that has the most of some measure, and how much.
func (w *wrapping) farthest(measure func(point int) float64) (point int, most float64) {
	for i := range w.points {
		if m := measure(i); m > most {
			point, most = i, m
		}
	}
	return point, most
}

// wrap reports whether the points have a volume.
func (w *wrapping) wrap(maxVertices int) bool {
	from := func(origin, point int) vec { return w.points[point].sub(w.points[origin]).wide() }
	a, _ := w.farthest(func(i int) float64 { return from(0, i).len() })
	b, _ := w.farthest(func(i int) float64 { return from(a, i).len() })
	c, area := w.farthest(func(i int) float64 { return from(a, i).cross(from(a, b)).len() })
	if area == 0 {
		return false
	}
	base := w.newFacet(a, b, c)
	d, thickness := w.farthest(func(i int) float64 { return math.Abs(w.height(base, i)) })
	if thickness <= 2*w.tolerance {
		return false
	}
	if w.height(base, d) > 0 {
		b, c = c, b
	}
	w.facets = []*facet{w.newFacet(a, b, c), w.newFacet(b, a, d), w.newFacet(c, b, d), w.newFacet(a, c, d)}
	for point := range w.points {
		w.assign(point, w.facets)
	}
	for len(w.facets)/2+2 < maxVertices { // Euler's count of the vertices
		top := w.facets[0]
		for _, f := range w.facets {
			if f.height > top.height {
				top = f
			}
		}
		if top.height <= w.tolerance {
			break
		}
		w.add(top.farthest)
	}
	return true
}

// assign lists a point with the facet that it is farthest above, if there is one.
func (w *wrapping) assign(point int, facets []*facet) {
	var owner *facet
	var most float64
	for _, f := range facets {
		if height := w.height(f, point); height > most {
			owner, most = f, height
		}
	}
	if owner != nil {
		if owner.outside = append(owner.outside, point); most > owner.height {
			owner.farthest, owner.height = point, most
		}
	}
}

// add replaces the facets that a point sees by a cone from their rim to it.
func (w *wrapping) add(point int) {
	var seen, kept []*facet
	edges := map[[2]int]bool{}
	for _, f := range w.facets {
		if w.height(f, point) > 0 {
			seen = append(seen, f)
			edges[f.edge(0)], edges[f.edge(1)], edges[f.edge(2)] = true, true, true
		} else {
			kept = append(kept, f)
		}
	}
	w.facets = kept
	for _, f := range seen {
		for i := range 3 {
			if edge := f.edge(i); !edges[[2]int{edge[1], edge[0]}] {
				w.facets = append(w.facets, w.newFacet(edge[0], edge[1], point))
			}
		}
	}
	for _, f := range seen {
		for _, orphan := range f.outside {
			w.assign(orphan, w.facets[len(kept):])
		}
	}
}
