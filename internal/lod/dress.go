package lod

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// A wedge is a vertex of a coarse level: the attributes that some of the corners at a point share.
type wedge struct {
	point  uint32
	at     spot // where on the source its attributes come from
	uvs    [2]vmath.Vec2
	slack  [2]float32 // how far each UV may move for the sake of sharing
	normal vmath.Vec3
	color  vmath.Vec3
	weight float32 // of its corners; an average corner has 1
	next   uint32  // at the same point
}

// A dresser gives a coarse mesh the attributes of the source.
type dresser struct {
	*mesh
	source  *source
	anchors []spot       // by triangle: the place on the source that it looks like
	areas   []float32    // by triangle, in model space
	normals []vmath.Vec3 // by corner: the sum of the normals that views show near it; or nil
	blurs   []float32    // by triangle: the mean blur that views show on it, or -1; or nil
	wedges  []wedge
	wedgeOf []uint32 // by corner
}

// What corners may give up to share a vertex.
const (
	uvSlack     = 0.4  // of a triangle's shorter side at the corner
	normalSlack = 0.15 // a weighted squared difference

	// Shared normals darken a level of fewer triangles than this, whose vertices cost little anyway.
	sharingTriangles = 300
)

func newDresser(s *source, m *mesh) *dresser {
	d := &dresser{mesh: m, source: s, anchors: make([]spot, m.triangleCount()), areas: make([]float32, m.triangleCount())}
	for t, start := range m.sources {
		a, b, c := m.triangle(uint32(t))
		d.anchors[t] = s.walk(start, blend(a, b, c, centroid()), borderSeam)
		d.areas[t] = s.modelArea(m, uint32(t))
	}
	return d
}

// makeWedges looks up each corner on the source, within the chart of its triangle's anchor.
func (d *dresser) makeWedges() {
	d.wedgeOf = make([]uint32, len(d.corners))
	d.wedges = make([]wedge, 1, len(d.positions)*3/2+1) // 0 ends a list
	firsts := make([]uint32, len(d.positions))
	for t, weight := range d.weights() {
		anchor := d.anchors[t].inside()
		middle := d.source.normalAt(anchor)
		var corners [3]wedge
		for i := range corners {
			d.lookUp(&corners[i], uint32(3*t+i), middle)
			corners[i].weight = weight
		}
		if d.blurs != nil {
			d.matchBlur(uint32(t), &corners)
		}
		for i := range corners {
			w, left, right := &corners[i], &corners[(i+1)%3], &corners[(i+2)%3]
			for set, uv := range w.uvs {
				w.slack[set] = uvSlack*min(uv.Sub(left.uvs[set]).Len(), uv.Sub(right.uvs[set]).Len()) + 1e-5
			}
			d.wedgeOf[3*t+i] = d.share(w, &firsts[w.point])
		}
	}
	for i := range d.wedges {
		d.wedges[i].normal = d.wedges[i].normal.Normalize()
	}
}

// weights says how much each triangle shows, beside the average.
func (d *dresser) weights() []float32 {
	weights := make([]float32, len(d.areas))
	var mean float32
	for t, area := range d.areas {
		if weights[t] = area; d.normals != nil {
			weights[t] = d.normals[3*t].Add(d.normals[3*t+1]).Add(d.normals[3*t+2]).Len() + 0.5
		}
		mean += weights[t] / float32(len(weights))
	}
	for t := range weights {
		weights[t] = weights[t]/max(mean, 1e-30) + 1e-3
	}
	return weights
}

func (d *dresser) lookUp(w *wedge, corner uint32, middleNormal vmath.Vec3) {
	s, point := d.source, d.corners[corner]
	at := s.walk(d.anchors[corner/3].triangle, d.positions[point], chartSeam|creaseSeam)

	// Corners end up on bevels, whose normals alone would make a flat face look like a cushion.
	w.normal = s.normalAt(at.inside()).Lerp(middleNormal, 0.5)
	if d.normals != nil {
		w.normal = d.normals[corner].Add(w.normal)
	}
	if p := s.part(at.triangle); (p.UVs[0] != nil || p.UVs[1] != nil || p.Colors != nil) && s.stoppedByCrease(at) {
		at = s.walk(at.triangle, d.positions[point], chartSeam)
	}
	w.point, w.at, w.normal = point, at.inside(), w.normal.Normalize()
	w.uvs, w.color = [2]vmath.Vec2{s.uvAt(at, 0), s.uvAt(at, 1)}, s.tintAt(w.at)
}

// share returns a wedge in a point's list that can stand for w, adding w if there is none.
func (d *dresser) share(w *wedge, first *uint32) uint32 {
	const longestSearch = 16
	s := d.source
	slack := normalSlack * min(float32(d.triangleCount())/sharingTriangles, 1)
	if s.part(w.at.triangle).Normals == nil {
		slack = math.MaxFloat32
	}
	for i, tries := *first, 0; i != 0 && tries < longestSearch; i, tries = d.wedges[i].next, tries+1 {
		other := &d.wedges[i]
		weight := other.weight + w.weight
		if s.partOf[other.at.triangle] == s.partOf[w.at.triangle] &&
			squaredDistance(other.normal, w.normal)*other.weight*w.weight/weight <= slack &&
			other.uvs[0].Sub(w.uvs[0]).Len() <= min(w.slack[0], other.slack[0]) &&
			other.uvs[1].Sub(w.uvs[1]).Len() <= min(w.slack[1], other.slack[1]) &&
			(s.chartOf[other.at.triangle] == s.chartOf[w.at.triangle] || s.sameSwatchAndColor(other.at, w.at)) {
			other.normal, other.weight = other.normal.Lerp(w.normal, w.weight/weight), weight
			return i
		}
	}
	w.next, *first = *first, uint32(len(d.wedges))
	d.wedges = append(d.wedges, *w)
	return *first
}

func (d *dresser) wedgesOf(t uint32) (a, b, c *wedge) {
	return &d.wedges[d.wedgeOf[3*t]], &d.wedges[d.wedgeOf[3*t+1]], &d.wedges[d.wedgeOf[3*t+2]]
}

// slip is the root mean square distance that the texture and colours have slid over the surface.
func (d *dresser) slip() float32 {
	var sum, total float64
	for t, anchor := range d.anchors {
		a, b, c := d.wedgesOf(uint32(t))
		u, v, w := a.uvs[0], b.uvs[0], c.uvs[0]
		span := max(u.Sub(v).Len(), v.Sub(w).Len(), w.Sub(u).Len(), 0.05)
		off := u.Add(v).Add(w).Scale(1./3).Sub(d.source.uvAt(anchor, 0)).Len() / span
		off += blend(a.color, b.color, c.color, centroid()).Distance(d.source.tintAt(anchor.inside()))
		area, share := float64(d.areas[t]), float64(min(off, 0.5))
		sum, total = sum+share*share*2*area*area, total+area
	}
	return vmath.Sqrt(float32(sum / max(total, 1e-60)))
}
