package lod

import "github.com/madang-engine/madang/vmath"

// keepsArea is a quick check, in a few views, that a mesh covers as many pixels as the source.
func (g *gallery) keepsArea(m *mesh) bool {
	var got, want int
	for i := 0; i < len(g.views); i += 7 {
		v := &g.views[i]
		g.canvas.project(m, v)
		got, want = got+g.canvas.drawCoverage(g.source, m, v), want+v.area
	}
	return 50*max(got-want, want-got) <= want
}

// fitOutline moves the points of a coarse mesh until its outline in each view lies on the source's,
// and it covers as many pixels in all.
func (g *gallery) fitOutline(m *mesh) {
	twins := m.twins(m.unitNormals())
	pulls := make([]pull, len(m.positions))
	front := make([]bool, m.triangleCount())
	c := &g.canvas
	for _, gain := range [...]float32{1.4, 1} { // the first step overshoots, as neighbours hold each other back
		clear(pulls)
		var lacking float32
		for i := range g.views {
			v := &g.views[i]
			c.project(m, v)
			weight := g.shareOf(v, len(g.samples)) / viewCount // a pixel matters more in a small view
			lacking += weight * float32(v.area-c.drawCoverage(g.source, m, v))
			for t := range front {
				front[t] = frontArea(c.corners(m, uint32(t))) > 0
			}
			for edge, twin := range twins {
				if front[edge/3] && (twin == none || !front[twin/3]) {
					c.pullEdge(m, v, uint32(edge), weight, pulls)
				}
			}
		}
		g.move(m, pulls, gain, lacking)
	}
}

// move follows the pulls, and then swells the whole outline by as much as makes up the lacking area.
func (g *gallery) move(m *mesh, pulls []pull, gain, lacking float32) {
	const damping = 2                           // pixels of outline that wish a point to stay
	swellings := make([]vmath.Vec3, len(pulls)) // each takes the outline a pixel outwards
	var swollen float32
	for i, p := range pulls {
		if m.pinned[i] {
			continue
		}
		scale := g.source.scale(&m.skins[i]) / g.pixelSize
		q := p.wishes
		q.addPoint(vmath.Vec3{}, damping*scale*scale+0.03*q.trace())
		move, _ := q.minimum(vmath.Vec3{})
		q.x, q.y, q.z = -float64(p.outward.X), -float64(p.outward.Y), -float64(p.outward.Z)
		swellings[i], _ = q.minimum(vmath.Vec3{})
		m.positions[i] = m.positions[i].Add(move.Scale(gain))
		lacking, swollen = lacking-gain*p.outward.Dot(move), swollen+p.outward.Dot(swellings[i])
	}
	if swollen > 0 {
		for i, swelling := range swellings {
			m.positions[i] = m.positions[i].Add(swelling.Scale(vmath.Clamp(lacking/swollen, -1, 1)))
		}
	}
}

// A pull gathers what the views ask of one point.
type pull struct {
	wishes  quadric    // of its move
	outward vmath.Vec3 // the pixels that a move gains, for each unit
}

// pullEdge compares the canvas with the view across an edge, wherever that is on the outline.
func (c *canvas) pullEdge(m *mesh, v *view, edge uint32, viewWeight float32, pulls []pull) {
	ends := [2]uint32{m.corners[edge], m.corners[nextCorner(edge)]}
	from, run := c.points[ends[0]], c.points[ends[1]].Sub(c.points[ends[0]])
	length := vmath.V2(run.X, run.Y).Len()
	if !(length > 0.1 && length < 2*viewExtent) {
		return
	}
	out := vmath.V3(-run.Y/length, run.X/length, 0)
	count := int(length/2) + 1
	var weights, gaps [2]float32
	for i := range count {
		t := (float32(i) + 0.5) / float32(count)
		x, y := from.X+run.X*t, from.Y+run.Y*t
		if c.covered[v.pixelAt(x+0.75*out.X, y+0.75*out.Y)] == 0 {
			gap := float32(c.gap(v, x, y, out))
			weights[0], weights[1] = weights[0]+1-t, weights[1]+t
			gaps[0], gaps[1] = gaps[0]+(1-t)*gap, gaps[1]+t*gap
		}
	}
	if weights[0] == 0 {
		return
	}
	for i, point := range ends {
		var gradient vmath.Vec3 // of the outward move in pixels, by the move in bind space
		for j, weight := range m.skins[point].Weights {
			if weight != 0 {
				joint := &v.palette[m.skins[point].Joints[j]]
				gradient = gradient.Add(vmath.V3(joint.X.Dot(out), joint.Y.Dot(out), joint.Z.Dot(out)).Scale(weight))
			}
		}
		share, p := viewWeight*weights[i]*length/float32(count), &pulls[point]
		p.wishes.addPlane(gradient, vmath.Vec3{}, gaps[i]/weights[i], share)
		p.outward = p.outward.Add(gradient.Scale(share))
	}
}

// gap returns how many pixels the source's outline lies beyond a place on the canvas's.
func (c *canvas) gap(v *view, x, y float32, out vmath.Vec3) int {
	const reach = 3
	missing := func(distance float32) int {
		pixel := v.pixelAt(x+distance*out.X, y+distance*out.Y)
		return int(v.covered[pixel]) - int(c.covered[pixel])
	}
	gap := missing(0.5) + missing(-0.5)
	sign := min(max(gap, -1), 1)
	for step := 1; sign != 0 && step < reach && missing(float32(sign)*(float32(step)+0.5)) == sign; step++ {
		gap += sign
	}
	return gap
}
