package madang

import (
	"math"

	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/vmath"
)

// Gizmos draws lines one pixel wide in the world, for this frame alone. Each camera draws all that it
// sees of them in one call.
type Gizmos struct {
	Color vmath.Color
	Layer Layer
	OnTop bool // show through what is in front

	scene *Scene
}

// Gizmos returns a pen of a colour, on layer 0.
func (s *Scene) Gizmos(color vmath.Color) Gizmos { return Gizmos{Color: color, scene: s} }

// Line draws a line between two points.
func (g Gizmos) Line(from, to vmath.Vec3) {
	if g.scene == nil {
		panic("madang: use of the zero Gizmos; get a pen from Scene.Gizmos")
	}
	g.scene.check()
	g.scene.canvas.lines.Add(sketch.LineEnd{Position: from, Color: g.Color, Layers: uint32(g.Layer.Mask()), OnTop: oneIf(g.OnTop)}, to)
}

// Box draws the edges of a box, unless it is empty.
func (g Gizmos) Box(box vmath.Box) { g.BoxIn(vmath.Identity, box) }

// BoxIn is Box for one that is given in another space, such as an object's World.
func (g Gizmos) BoxIn(space vmath.Affine, box vmath.Box) {
	if box.Empty() {
		return
	}
	var corners [8]vmath.Vec3
	for i := range corners {
		corners[i] = space.Point(box.Min.Add(box.Size().Mul(vmath.V3(float32(i&1), float32(i>>1&1), float32(i>>2)))))
		for axis := 1; axis <= i; axis *= 2 {
			if i&axis != 0 {
				g.Line(corners[i-axis], corners[i])
			}
		}
	}
}

// Sphere draws three circles round a point.
func (g Gizmos) Sphere(center vmath.Vec3, radius float32) { g.Capsule(center, center, radius) }

// Capsule draws the outline of all that is within a radius of the line from a to b.
func (g Gizmos) Capsule(a, b vmath.Vec3, radius float32) {
	along := vmath.Up
	if a != b {
		along = b.Sub(a).Normalize()
	}
	other := vmath.Forward
	if vmath.Abs(along.Z) > 0.9 {
		other = vmath.Up
	}
	x := along.Cross(other).Normalize().Scale(radius)
	z, y := x.Cross(along), along.Scale(radius)
	for _, side := range [...]vmath.Vec3{x, z} {
		g.halfCircle(a, side, y.Neg())
		g.halfCircle(b, side, y)
	}
	g.halfCircle(a, x, z)
	g.halfCircle(a, x, z.Neg())
	if a != b {
		g.halfCircle(b, x, z)
		g.halfCircle(b, x, z.Neg())
		for _, side := range [...]vmath.Vec3{x, z, x.Neg(), z.Neg()} {
			g.Line(a.Add(side), b.Add(side))
		}
	}
}

// halfCircle goes from center+start through center+middle.
func (g Gizmos) halfCircle(center, start, middle vmath.Vec3) {
	const segments = 16
	from := center.Add(start)
	for i := range segments {
		angle := math.Pi * float32(i+1) / segments
		to := center.Add(start.Scale(vmath.Cos(angle))).Add(middle.Scale(vmath.Sin(angle)))
		g.Line(from, to)
		from = to
	}
}
