package render

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// shell is a connected piece of a primitive.
type shell struct {
	points    []vmath.Vec3 // in the default pose
	triangles []uint32
	area      float32
}

// wireFinder looks for the wires of one primitive.
type wireFinder struct {
	*model.Primitive
	points []vmath.Vec3 // by vertex, in the default pose
	same   []uint32
}

func newWireFinder(p *model.Primitive, rest []vmath.Affine) wireFinder {
	f := wireFinder{p, make([]vmath.Vec3, len(p.Positions)), lod.SamePosition(*p)}
	for v, position := range p.Positions {
		f.points[v] = rest[p.Influences[0][v].Joints[0]].Point(position)
	}
	return f
}

// measure returns a triangle's area, and the square of its longest side.
func (f *wireFinder) measure(t []uint32) (area, longest float32) {
	a, b, c := f.points[t[1]].Sub(f.points[t[0]]), f.points[t[2]].Sub(f.points[t[1]]), f.points[t[0]].Sub(f.points[t[2]])
	return a.Cross(b).Len() / 2, max(a.Dot(a), b.Dot(b), c.Dot(c))
}

// shells sorts triangles into the pieces that they form.
func (f *wireFinder) shells(triangles []uint32) (shells []shell) {
	group := slices.Clone(f.same)
	find := func(v uint32) uint32 {
		for group[v] != v {
			group[v] = group[group[v]]
			v = group[v]
		}
		return v
	}
	for i, v := range triangles {
		group[find(v)] = find(triangles[i-i%3])
	}
	numbers, taken := make([]int32, len(group)), make([]bool, len(group)) // numbers are plus one
	for t := range slices.Chunk(triangles, 3) {
		root := find(t[0])
		if numbers[root] == 0 {
			shells = append(shells, shell{})
			numbers[root] = int32(len(shells))
		}
		s := &shells[numbers[root]-1]
		area, _ := f.measure(t)
		s.area, s.triangles = s.area+area, append(s.triangles, t...)
		for _, v := range t {
			if !taken[f.same[v]] {
				taken[f.same[v]], s.points = true, append(s.points, f.points[v])
			}
		}
	}
	return shells
}

// wires returns those of the shells that are slender, and those that the others' long triangles form,
// as where a post is joined to its lamp.
func (f *wireFinder) wires(shells []shell) (wires []wireRecord) {
	take := func(s *shell) bool {
		w, ratio := s.wireAlong(s.longAxis(), f.Primitive)
		if ratio > slenderRatio {
			wires = append(wires, w)
		}
		return ratio > slenderRatio
	}
	var needles []uint32
	for _, s := range shells {
		if take(&s) {
			continue
		}
		for t := range slices.Chunk(s.triangles, 3) {
			if area, longest := f.measure(t); longest > 2*slenderRatio*area {
				needles = append(needles, t...)
			}
		}
	}
	for _, s := range f.shells(needles) {
		take(&s)
	}
	return wires
}

// longAxis returns the direction in which a slender shell's points spread most.
func (s *shell) longAxis() vmath.Vec3 {
	var mean, axis vmath.Vec3
	for _, p := range s.points {
		if p = p.Sub(s.points[0]); p.Dot(p) > axis.Dot(axis) {
			axis = p
		}
		mean = mean.Add(p)
	}
	mean = s.points[0].Add(mean.Scale(1 / float32(len(s.points))))
	for range 2 {
		guess := axis.Normalize()
		axis = vmath.Vec3{}
		for _, p := range s.points {
			axis = axis.Add(p.Sub(mean).Scale(p.Sub(mean).Dot(guess)))
		}
	}
	return axis.Normalize()
}

// wireAlong returns a shell's wire in a direction, and how many times longer than thick it is.
// That is 0 unless the shell wraps the wire closely, which a bent pipe or a ribbon does not.
func (s *shell) wireAlong(axis vmath.Vec3, p *model.Primitive) (w wireRecord, ratio float32) {
	u := axis.Cross(vmath.Right)
	if vmath.Abs(axis.X) > 0.7 {
		u = axis.Cross(vmath.Up)
	}
	u = u.Normalize()
	v, box := axis.Cross(u), vmath.EmptyBox
	for _, point := range s.points {
		box = box.Include(vmath.V3(point.Dot(u), point.Dot(v), point.Dot(axis)))
	}
	size, middle := box.Size(), u.Scale(box.Center().X).Add(v.Scale(box.Center().Y))
	thickness := max(size.X, size.Y)
	if !(s.area > 1.8*size.Z*thickness && min(size.X, size.Y) > 0) {
		return w, 0
	}
	w = wireRecord{
		from: middle.Add(axis.Scale(box.Min.Z)), to: middle.Add(axis.Scale(box.Max.Z)),
		wide: u.Scale(size.X), deep: v.Scale(size.Y), color: math.MaxUint32,
	}
	t := s.triangles[len(s.triangles)/6*3:] // any one of them gives the colour
	for set, uv := range [...]*vmath.Vec2{&w.uv, &w.uv2} {
		if uvs := p.UVs[set]; uvs != nil {
			*uv = uvs[t[0]].Add(uvs[t[1]]).Add(uvs[t[2]]).Scale(1.0 / 3)
		}
	}
	if p.Colors != nil {
		w.color = packColor(p.Colors[t[0]])
	}
	return w, size.Z / thickness
}
