package shadow

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/light"
	"github.com/madang-engine/madang/vmath"
)

const (
	// widestCone is the largest angle from its axis that one map serves. A wider spot light gets a cube.
	widestCone = math.Pi / 3
	// faceMargin is the texels at a map's edge that are there for the filter and the offset.
	faceMargin = 4
	// smallestFace is the fewest texels along a map that a lamp uses.
	smallestFace = 64
	// farthestLamp bounds the range of a shadow.
	farthestLamp = 1e5
)

// cubeAxes is in the order of LampShadow, in lighting.hlsli.
var cubeAxes = [light.Faces]vmath.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}

// unshadowed puts every point before all casters. It stands in for a face that has not been drawn.
var unshadowed = vmath.Mat4{3: {W: 1}}

// face is one of a lamp's maps.
type face struct {
	drawn uint64  // in which frame; 0 for never
	stamp uint64  // of what it held then
	texel float32 // its width at a metre
	shows bool
}

// dueFace is a face that is out of date.
type dueFace struct {
	lamp, face int
	stamp      uint64
	urgency    float32
}

// lens is the way in which a lamp's faces look out.
type lens struct {
	light     *light.Light
	faces     int
	slope     float32 // of a face's sides
	near, far float32
}

// lensOf also fits the size of a lamp's maps to it.
func (l *Lamps) lensOf(p *lamp) lens {
	shining := p.light
	far := min(shining.Range, farthestLamp)
	n := lens{light: shining, faces: light.Faces, slope: 1, near: max(min(far/100, 0.1), far/1e5), far: far}
	if shining.OuterAngle > 0 && shining.OuterAngle <= widestCone {
		n.faces, n.slope = 1, float32(math.Tan(float64(max(shining.OuterAngle, 1e-3))))
	}
	p.resize(n.slope*far*p.detail+2*faceMargin, l.Size)
	n.slope /= 1 - 2*faceMargin/float32(p.size)
	return n
}

// resize gives a lamp at least the texels that are wanted, or all. Those make one about a pixel wide at half
// the light's range, and fewer let its casters be coarser too. It shrinks late, so as not to go to and fro.
func (p *lamp) resize(wanted float32, whole int) {
	size := float32(whole)
	for size/math.Sqrt2 >= max(wanted, smallestFace) {
		size /= math.Sqrt2
	}
	if border := (whole - int(size)) / 2; whole-2*border > p.size || 1.6*wanted < float32(p.size) {
		p.size = whole - 2*border
	}
}

func (n *lens) placed(face int) vmath.Affine {
	axis := cubeAxes[face]
	if n.faces == 1 {
		axis = n.light.Direction
	}
	return vmath.Transform{Position: n.light.Position, Rotation: vmath.LookRotation(axis, vmath.Up), Scale: vmath.One}.Affine()
}

func (n *lens) matrices(face int) (view, projection vmath.Mat4) {
	return n.placed(face).Inverse().Mat4(), vmath.Perspective(2*float32(math.Atan(float64(n.slope))), 1, n.near, n.far)
}

// bounds holds all that a face sees.
func (n *lens) bounds(face int) vmath.Box {
	side := n.slope * n.far
	return vmath.Box{Min: vmath.V3(-side, -side, 0), Max: vmath.V3(side, side, n.far)}.Transform(n.placed(face))
}

// ready reports whether all the faces that show have been drawn.
func (p *lamp) ready() bool {
	return !slices.ContainsFunc(p.faces[:], func(f face) bool { return f.shows && f.drawn == 0 })
}

// coarsest returns the largest texel of the faces that show, some of which may be waiting to be drawn at a new size.
func (p *lamp) coarsest() (texel float32) {
	for _, f := range p.faces {
		if f.shows {
			texel = max(texel, f.texel)
		}
	}
	return texel
}

// drawFaces draws at most so many, those first that have waited longest and matter most.
func (l *Lamps) drawFaces(v *render.View, most int) {
	region := vmath.EmptyBox
	for i := range l.lamps {
		if p := &l.lamps[i]; p.holder != nil {
			region = region.Union(p.light.Bounds())
		}
	}
	if region.Empty() {
		return
	}
	l.survey.Take(l.renderer, region)
	if slices.ContainsFunc(l.renderer.Passes(), func(e *render.Entry) bool { return e.Place == render.AtShadow && e.Name != PassName }) {
		l.survey.Unknown = math.MaxUint32 // a game's own pass may draw anything
	}
	tolerance := min(2*v.Tolerance, shadowTolerance)
	l.due = l.due[:0]
	for i := range l.lamps {
		if l.lamps[i].holder != nil {
			l.findDue(i, tolerance)
		}
	}
	slices.SortStableFunc(l.due, func(a, b dueFace) int { return cmp.Compare(b.urgency, a.urgency) })
	for _, due := range l.due[:min(most, len(l.due))] {
		p := &l.lamps[due.lamp]
		n, border := l.lensOf(p), (l.Size-p.size)/2
		view, projection := n.matrices(due.face)
		l.view.Aim(&render.ViewDesc{
			View: view, Projection: projection, Position: p.light.Position, Near: n.near, Far: n.far,
			Layers: p.layers, Tolerance: tolerance, Viewport: gfx.Viewport{X: border, Y: border, Width: p.size, Height: p.size}, Shadow: true, Viewer: v,
			Target: gfx.Target{Depth: l.maps, DepthLevel: gfx.Level{Layer: due.lamp*light.Faces + due.face}, ClearDepth: true},
		})
		l.renderer.GPU.Device.SetTarget(l.view.Target) // which clears the border too
		l.renderer.Draw(l.view)
		// A face keeps the matrix that it was drawn with, so one that waits is late and not askew.
		f, share := &p.faces[due.face], float32(p.size)/float32(l.Size)
		f.drawn, f.stamp, f.texel = l.frame, due.stamp, 2*n.slope/float32(p.size)
		p.shadow.ToFace[due.face] = l.view.ViewProjection.Mul(vmath.Mat4{{X: share}, {Y: share}, {Z: 1}, {W: 1}})
	}
}

// findDue lists the faces of a lamp that show and are out of date.
func (l *Lamps) findDue(index int, tolerance float32) {
	p := &l.lamps[index]
	n, reached := l.lensOf(p), p.light.Bounds()
	if p.shadow.FaceCount != float32(n.faces) {
		p.faces = [light.Faces]face{}
		for i := range p.shadow.ToFace {
			p.shadow.ToFace[i] = unshadowed
		}
	}
	p.shadow.FirstLayer, p.shadow.FaceCount = float32(index*light.Faces), float32(n.faces)
	for i := range n.faces {
		f, box := &p.faces[i], n.bounds(i)
		if f.shows = slices.ContainsFunc(l.Viewers, func(v Viewer) bool { return !v.Frustum.Excludes(box) }); !f.shows {
			continue
		}
		view, projection := n.matrices(i)
		toFace := view.Mul(projection)
		stamp, frustum := render.Stamp(toFace)+render.Stamp(tolerance), vmath.FrustumOf(toFace)
		for _, c := range l.survey.Casters {
			if p.layers&(1<<c.Layer) != 0 && c.Box.Overlaps(reached) && !frustum.Excludes(c.Box) {
				stamp += c.Stamp
			}
		}
		if l.survey.Unknown&p.layers != 0 {
			stamp += l.frame
		}
		if f.drawn == 0 || f.stamp != stamp {
			l.due = append(l.due, dueFace{index, i, stamp, float32(l.frame-f.drawn) * power(p.weight, 0.25)})
		}
	}
}
