package render

import (
	"unsafe"

	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// slenderRatio is how many times longer than thick a wire is, at least.
//
//hlsl:const include/madang/records/shape.hlsli
const slenderRatio = 8

// wireRecord is the axis of a straight, slender piece of a model, such as a pole or a rail.
//
// Below the width of a pixel such a piece misses the centres of whole runs of pixels. So its axis is
// drawn too, as a line that is as clear as the piece is thin. Where the piece shows, it hides the line.
//
//hlsl:record include/madang/records/shape.hlsli
type wireRecord struct {
	from    vmath.Vec3 // in the default pose
	color   uint32
	to      vmath.Vec3
	_       uint32
	wide    vmath.Vec3 // one of the piece's widths
	_       uint32
	deep    vmath.Vec3 // the other
	_       uint32
	uv, uv2 vmath.Vec2
}

// packWires adds each section's wires to the geometry. A shape of one stout piece gets a wire along
// each axis, since a pole is often a stretched cube.
func (s *Shape) packWires(g *geometry, parts []model.Primitive, rest []vmath.Affine) {
	for i := range s.sections {
		section, first := &s.sections[i], len(g.indices)
		for _, part := range section.Parts {
			p := &parts[part]
			if p.Mode != model.Triangles {
				continue
			}
			finder := newWireFinder(p, rest)
			shells := finder.shells(p.Indices)
			for _, w := range finder.wires(shells) {
				g.addWire(&w)
				s.Wired = true
			}
			if s.Wired || len(parts) > 1 || len(shells) != 1 {
				continue
			}
			for _, axis := range [...]vmath.Vec3{vmath.Right, vmath.Up, vmath.Forward} {
				if w, ratio := shells[0].wireAlong(axis, p); ratio > 0 {
					g.addWire(&w)
				}
			}
		}
		section.Wires = Range{uint32(first), uint32(len(g.indices) - first)}
	}
}

// addWire appends a line, each of whose indices is twice the wire's texel, plus the end.
func (g *geometry) addWire(w *wireRecord) {
	at := g.extrasStart + uint32(len(g.extras))
	g.indices = append(g.indices, 2*at, 2*at+1)
	g.extras = append(g.extras, unsafe.Slice((*gpu.Texel)(unsafe.Pointer(w)), unsafe.Sizeof(*w)/gpu.TexelSize)...)
}

// ShowsWires reports whether an object with the shape and a world matrix has anything slender.
func (s *Shape) ShowsWires(world *vmath.Affine) bool {
	return s.Wired || stretched(world, s.Snug.Size())
}

// stretched reports whether a matrix makes a box of some size slender.
func stretched(m *vmath.Affine, size vmath.Vec3) bool {
	x, y, z := m.X.Dot(m.X)*size.X*size.X, m.Y.Dot(m.Y)*size.Y*size.Y, m.Z.Dot(m.Z)*size.Z*size.Z
	const squared = slenderRatio * slenderRatio
	return x > squared*y && x > squared*z || y > squared*x && y > squared*z || z > squared*x && z > squared*y
}
