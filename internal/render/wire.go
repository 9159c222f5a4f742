package render

import (
	"math"

	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// slender is how many times longer than thick a wire is, at least.
const slender = 8

// wire is the axis of a straight, slender piece of a model, such as a pole or a rail.
//
// Below the width of a pixel such a piece misses the centres of whole runs of pixels. So its axis is
// drawn too, as a line that is as clear as the piece is thin. Where the piece shows, it hides the line.
type wire struct {
	ends   [2]vmath.Vec3 // in the default pose
	across [2]vmath.Vec3 // the piece's two widths
	uv     [2]vmath.Vec2
	color  uint32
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
func (g *geometry) addWire(w *wire) {
	at, bits := g.extrasStart+uint32(len(g.extras)), math.Float32bits
	g.indices = append(g.indices, 2*at, 2*at+1)
	g.extras = append(g.extras,
		vectorTexel(w.ends[0], bits(w.uv[0].X)), vectorTexel(w.ends[1], bits(w.uv[0].Y)),
		vectorTexel(w.across[0], bits(w.uv[1].X)), vectorTexel(w.across[1], bits(w.uv[1].Y)), gpu.Texel{w.color})
}

// ShowsWires reports whether an object with the shape and a world matrix has anything slender.
func (s *Shape) ShowsWires(world *vmath.Affine) bool {
	return s.Wired || stretched(world, s.Snug.Size())
}

// stretched reports whether a matrix makes a box of some size slender.
func stretched(m *vmath.Affine, size vmath.Vec3) bool {
	x, y, z := m.X.Dot(m.X)*size.X*size.X, m.Y.Dot(m.Y)*size.Y*size.Y, m.Z.Dot(m.Z)*size.Z*size.Z
	const squared = slender * slender
	return x > squared*y && x > squared*z || y > squared*x && y > squared*z || z > squared*x && z > squared*y
}
