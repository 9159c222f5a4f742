package lod

import (
	"slices"

	"github.com/madang-engine/madang/vmath"
)

const (
	viewCount  = 18
	viewArea   = 500 // pixels that the model covers, roughly
	viewExtent = 128 // pixels across it, at most
	viewMargin = 4
)

// A view is a small parallel projection of the source in one pose. Coarse levels are fitted to
// views and judged by them.
type view struct {
	palette       []vmath.Affine // from bind space to pixels
	width, height int
	covered       []uint8  // by pixel: 0 or 1
	samples       []uint32 // by pixel: which of the gallery's it shows, or none
	area          int      // covered pixels
}

// A sample is what a covered pixel shows.
type sample struct {
	spot
	normal vmath.Vec3
	swatch uint32
	blur   float32
}

// A gallery is the source as seen from all round.
type gallery struct {
	source      *source
	views       []view
	samples     []sample
	swatchAreas []int     // pixels
	pixelSize   float32   // in model space
	fill        float32   // the mean area of a view, over the square of the model's largest extent
	seen        []float32 // by point: the share of views that show it
	outlined    []float32 // by point: the share of views that have it on the outline
	blurs       []float32 // by triangle
	looks       []look    // by sample; nil without scenery
	detail      contrast  // between neighbouring pixels
	canvas      canvas
}

// newGallery has no views if the source has no size.
func newGallery(s *source) *gallery {
	g := &gallery{
		source:      s,
		samples:     make([]sample, 0, viewCount*viewArea),
		swatchAreas: make([]int, s.swatchCount),
		pixelSize:   vmath.Sqrt(s.area / 6 / viewArea),
		seen:        make([]float32, len(s.positions)),
		outlined:    make([]float32, len(s.positions)),
	}
	g.blurs = make([]float32, s.triangleCount())
	for t := range g.blurs {
		g.blurs[t] = s.ownBlur(uint32(t))
	}
	posed := make([][]vmath.Vec3, min(len(s.poses), viewCount))
	for k := range posed {
		posed[k] = make([]vmath.Vec3, len(s.positions))
		s.pose(posed[k], s.poses[k])
		g.pixelSize = max(g.pixelSize, boundsOf(posed[k]).Size().Len()/viewExtent)
	}
	if !(g.pixelSize > 1e-18 && g.pixelSize < 1e18) {
		return g
	}
	for i := range viewCount {
		k := i % len(posed)
		g.addView(posed[k], s.poses[k], viewCamera(i, g.pixelSize))
		g.noteVisibility(&g.views[i])
	}
	if slices.ContainsFunc(s.partOf, func(part uint32) bool { return s.scenery[part] }) {
		g.noteDetail()
	}
	size := max(boundsOf(posed[0]).Size().Largest()/g.pixelSize, 1)
	g.fill = min(float32(len(g.samples))/viewCount/(size*size), 1)
	return g
}

// pose fills posed with the mesh's points.
func (m *mesh) pose(posed []vmath.Vec3, palette []vmath.Affine) {
	for i, p := range m.positions {
		posed[i] = skinPoint(p, &m.skins[i], palette)
	}
}

func boundsOf(points []vmath.Vec3) vmath.Box {
	box := vmath.EmptyBox
	for _, p := range points {
		if !(p.X >= box.Min.X && p.Y >= box.Min.Y && p.Z >= box.Min.Z && p.X <= box.Max.X && p.Y <= box.Max.Y && p.Z <= box.Max.Z) {
			box = box.Include(p)
		}
	}
	return box
}

// viewCamera spreads the views evenly above the model. A quarter look from the opposite side, which
// has the same outline. Each is rolled so that no straight edge of the model lines up with the pixels.
func viewCamera(i int, pixelSize float32) vmath.Affine {
	const goldenAngle = 2.399963
	y, turn := (float32(i)+0.5)/viewCount, goldenAngle*float32(i)+0.3
	ring := vmath.Sqrt(1 - y*y)
	forward := vmath.V3(ring*vmath.Cos(turn), -y, ring*vmath.Sin(turn))
	if i%4 == 2 {
		forward = forward.Neg()
	}
	rotation := vmath.LookRotation(forward, vmath.V3(0.3, 1, 0.2))
	return vmath.Transform{Rotation: rotation.Inverse(), Scale: vmath.One.Scale(1 / pixelSize)}.Affine()
}

func (g *gallery) addView(posed []vmath.Vec3, pose []vmath.Affine, camera vmath.Affine) {
	s, c := g.source, &g.canvas
	c.points = resize(c.points, len(posed))
	for i, p := range posed {
		c.points[i] = camera.Direction(p)
	}
	bounds := boundsOf(c.points)
	camera.Origin = vmath.V3(viewMargin, viewMargin, 0).Sub(bounds.Min)
	for i, p := range c.points {
		c.points[i] = p.Add(camera.Origin)
	}
	size := bounds.Size().Min(vmath.One.Scale(viewExtent))
	v := view{width: int(size.X) + 2*viewMargin, height: int(size.Y) + 2*viewMargin}
	for _, m := range pose {
		v.palette = append(v.palette, m.Mul(camera))
	}

	c.drawTriangles(s, &s.mesh, &v)
	v.covered, v.samples = make([]uint8, len(c.triangles)), make([]uint32, len(c.triangles))
	for pixel, t := range c.triangles {
		if v.samples[pixel] = none; t != none {
			at := spot{t, c.weightsAt(&s.mesh, &v, uint32(pixel))}
			v.covered[pixel], v.samples[pixel] = 1, uint32(len(g.samples))
			g.samples = append(g.samples, sample{at, s.normalAt(at), s.swatchOf(t), g.blurs[t]})
			g.swatchAreas[s.swatchOf(t)]++
			v.area++
		}
	}
	g.views = append(g.views, v)
}

// noteVisibility reads the canvas on which v has just been drawn.
func (g *gallery) noteVisibility(v *view) {
	c := &g.canvas
	for i, p := range c.points {
		pixel := v.pixelAt(p.X, p.Y)
		if p.Z < c.depths[pixel]+1.5 {
			g.seen[i] += 1 / viewCount
		}
		if pixel > v.width && v.covered[pixel-1]&v.covered[pixel+1]&v.covered[pixel-v.width]&v.covered[pixel+v.width] == 0 {
			g.outlined[i] += 1 / viewCount
		}
	}
}

// pixelAt gives the first pixel, which is empty, for a place on or beyond the rim.
func (v *view) pixelAt(x, y float32) int {
	if x >= 1 && y >= 1 && x < float32(v.width-1) && y < float32(v.height-1) {
		return int(y)*v.width + int(x)
	}
	return 0
}

func resize[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}
