package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const (
	// slender is how many times longer than thick a wire is, at least; vertex.hlsl has the same.
	slender = 8
	// The CPU lists the objects whose wires are drawn, so it takes only small batches. In a crowd of
	// poles the gaps average out.
	wiredMembers = 1024
	// mostWires bounds the wires of a scene, in which an object counts as at least objectWires.
	mostWires, objectWires = 1 << 16, 16
)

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
		for _, part := range section.parts {
			p := &parts[part]
			if p.Mode != model.Triangles {
				continue
			}
			finder := newWireFinder(p, rest)
			shells := finder.shells(p.Indices)
			for _, w := range finder.wires(shells) {
				g.addWire(&w)
				s.wired = true
			}
			if s.wired || len(parts) > 1 || len(shells) != 1 {
				continue
			}
			for _, axis := range [...]vmath.Vec3{vmath.Right, vmath.Up, vmath.Forward} {
				if w, ratio := shells[0].wireAlong(axis, p); ratio > 0 {
					g.addWire(&w)
				}
			}
		}
		section.wires = indexRange{uint32(first), uint32(len(g.indices) - first)}
	}
}

// addWire appends a line, each of whose indices is twice the wire's texel, plus the end.
func (g *geometry) addWire(w *wire) {
	at, bits := g.extrasStart+uint32(len(g.extras)), math.Float32bits
	g.indices = append(g.indices, 2*at, 2*at+1)
	g.extras = append(g.extras,
		vectorTexel(w.ends[0], bits(w.uv[0].X)), vectorTexel(w.ends[1], bits(w.uv[0].Y)),
		vectorTexel(w.across[0], bits(w.uv[1].X)), vectorTexel(w.across[1], bits(w.uv[1].Y)), texel{w.color})
}

// addWires lists a draw's wires, if they can be drawn. Only the standard shaders are known to heed a vertex's alpha.
func (l *layout) addWires(d draw, b *batch) {
	count := l.wireCount + b.count*max(int(d.section.wires.count/2), objectWires)
	if d.section.wires.count > 0 && d.domain == Opaque && d.material.shader.builtIn && b.Form != Animator && !b.customized &&
		b.count <= wiredMembers && count <= mostWires {
		l.wires, l.wireCount = append(l.wires, d), count
	}
}

// drawWires comes when all that is opaque lies behind them.
func (r *Renderer) drawWires() {
	r.order = r.order[:0]
	for i := range r.layout.wires {
		d := &r.layout.wires[i]
		b, first := &r.batches[d.batch], len(r.order)
		if b.finest <= b.coarsest {
			for slot := range r.visible(b) {
				if b.Shape.wired || stretched(&r.world.Matrices.Items[slot], b.Shape.Snug.Size()) {
					r.order = append(r.order, slot)
				}
			}
		}
		d.wired = len(r.order) - first
	}
	if len(r.order) == 0 {
		return
	}
	r.begun(PassTransparent)
	if r.wireSlots.set(r, gfx.Bytes(r.order)); r.err != nil {
		return
	}
	r.setTarget()
	r.bindScene()
	r.device.SetVertexBuffer(0, r.wireSlots.Buffer)
	first := 0
	for _, d := range r.layout.wires {
		shape, m := r.batches[d.batch].Shape, d.material
		if d.wired > 0 && m.bind(r.view.Target.Color) && r.setPipeline(m.running(), variant{domain: Transparent, mode: model.Lines, wires: true}) {
			r.device.Bind("Vertices", shape.vertices)
			r.device.SetIndexBuffer(shape.indices)
			r.device.DrawIndexedInstanced(int(d.section.wires.count), d.wired, int(d.section.wires.first), 0, first)
		}
		first += d.wired
	}
}

// stretched reports whether a matrix makes a box of some size slender.
func stretched(m *vmath.Affine, size vmath.Vec3) bool {
	x, y, z := m.X.Dot(m.X)*size.X*size.X, m.Y.Dot(m.Y)*size.Y*size.Y, m.Z.Dot(m.Z)*size.Z*size.Z
	const squared = slender * slender
	return x > squared*y && x > squared*z || y > squared*x && y > squared*z || z > squared*x && z > squared*y
}
