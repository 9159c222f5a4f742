package lod

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// A canvas is the scratch space for drawing a mesh in a view.
type canvas struct {
	points    []vmath.Vec3 // in pixels
	triangles []uint32     // by pixel: the nearest, or none
	depths    []float32
	covered   []uint8
	matches   []match
}

func (c *canvas) project(m *mesh, v *view) {
	c.points = resize(c.points, len(m.positions))
	m.pose(c.points, v.palette)
}

func (c *canvas) corners(m *mesh, t uint32) (p, q, r *vmath.Vec3) {
	points := m.corners[3*t : 3*t+3]
	return &c.points[points[0]], &c.points[points[1]], &c.points[points[2]]
}

// frontArea is twice the area of a projected triangle, and negative for its back.
func frontArea(p, q, r *vmath.Vec3) float32 { return (r.X-p.X)*(q.Y-p.Y) - (q.X-p.X)*(r.Y-p.Y) }

// front returns the corners of a triangle and its frontArea. Which side of a mirrored triangle is
// drawn is the renderer's affair, so both count as its front.
func (c *canvas) front(s *source, m *mesh, t uint32) (p, q, r *vmath.Vec3, area float32) {
	p, q, r = c.corners(m, t)
	if area = frontArea(p, q, r); area < 0 && s.mirrored[s.partOf[m.sources[t]]] {
		return p, r, q, -area
	}
	return p, q, r, area
}

// drawTriangles finds the nearest triangle at each pixel.
func (c *canvas) drawTriangles(s *source, m *mesh, v *view) {
	c.triangles, c.depths = resize(c.triangles, v.width*v.height), resize(c.depths, v.width*v.height)
	for i := range c.triangles {
		c.triangles[i], c.depths[i] = none, math.MaxFloat32
	}
	for t := range uint32(m.triangleCount()) {
		p, q, r, area := c.front(s, m, t)
		if !(area > 0) {
			continue
		}
		v.scan(p, q, r, func(y, from, to int) {
			slopeX := ((r.Z-p.Z)*(q.Y-p.Y) - (q.Z-p.Z)*(r.Y-p.Y)) / area
			slopeY := ((q.Z-p.Z)*(r.X-p.X) - (r.Z-p.Z)*(q.X-p.X)) / area
			depth := p.Z + slopeX*(float32(from)+0.5-p.X) + slopeY*(float32(y)+0.5-p.Y)
			for pixel := y*v.width + from; pixel < y*v.width+to; pixel++ {
				if depth < c.depths[pixel] {
					c.triangles[pixel], c.depths[pixel] = t, depth
				}
				depth += slopeX
			}
		})
	}
}

// drawCoverage finds only which pixels are covered, and returns how many.
func (c *canvas) drawCoverage(s *source, m *mesh, v *view) (count int) {
	c.covered = resize(c.covered, v.width*v.height)
	clear(c.covered)
	for t := range uint32(m.triangleCount()) {
		if p, q, r, area := c.front(s, m, t); area > 0 {
			v.scan(p, q, r, func(y, from, to int) {
				row := c.covered[y*v.width+from : y*v.width+to]
				for i, was := range row {
					count += int(1 - was)
					row[i] = 1
				}
			})
		}
	}
	return count
}

// scan calls span for each run of pixels whose centres a triangle covers.
func (v *view) scan(p, q, r *vmath.Vec3, span func(y, from, to int)) {
	if p.Y > q.Y {
		p, q = q, p
	}
	if q.Y > r.Y {
		q, r = r, q
	}
	if p.Y > q.Y {
		p, q = q, p
	}
	first, last := max(int(p.Y+0.5), 1), min(int(r.Y+0.5), v.height)
	if first >= last {
		return
	}
	long, upper, lower := (r.X-p.X)/(r.Y-p.Y), (q.X-p.X)/(q.Y-p.Y), (r.X-q.X)/(r.Y-q.Y)
	for y := first; y < last; y++ {
		center := float32(y) + 0.5
		slope := lower
		if center <= q.Y {
			slope = upper
		}
		a, b := int(p.X+long*(center-p.Y)+0.5), int(q.X+slope*(center-q.Y)+0.5)
		if from, to := max(min(a, b), 0), min(max(a, b), v.width); from < to {
			span(y, from, to)
		}
	}
}

// weightsAt returns where a pixel's centre lies in the triangle drawn there.
func (c *canvas) weightsAt(m *mesh, v *view, pixel uint32) vmath.Vec3 {
	p, q, r := c.corners(m, c.triangles[pixel])
	center := vmath.V3(float32(pixel%uint32(v.width))+0.5, float32(pixel/uint32(v.width))+0.5, 0)
	scale := 1 / frontArea(p, q, r)
	a, b := frontArea(&center, q, r)*scale, frontArea(p, &center, r)*scale
	if !(a > -0.1 && b > -0.1 && a+b < 1.1) {
		return centroid()
	}
	return vmath.V3(a, b, 1-a-b)
}
