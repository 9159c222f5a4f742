package physics

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

var (
	awakeColor     = vmath.Hex(0x40ff60)
	asleepColor    = vmath.Hex(0x8090a0)
	kinematicColor = vmath.Hex(0x40a0ff)
	contactColor   = vmath.Hex(0xff4030)
	jointColor     = vmath.Hex(0xffd020)
)

func (w *World) drawGizmos() {
	for _, n := range w.nodes.Values() {
		if f := n.fixture; f != nil && f.body.inPlay {
			w.drawFixture(f)
		}
		for _, l := range n.links {
			if l.ends[0].node == n {
				w.drawJoint(l)
			}
		}
	}
}

// drawFixture draws the shape that is simulated, where its object is shown.
func (w *World) drawFixture(f *fixture) {
	b, pen := f.body, w.scene.Gizmos(asleepColor)
	if !b.dynamic {
		pen.Color = kinematicColor
	} else if b.awake {
		pen.Color = awakeColor
	}
	shape, turn := f.local, b.shown.rotation
	shape.Center = b.shown.position.Add(turn.Rotate(shape.Center.Add(b.center)))
	for i, axis := range shape.Axes {
		shape.Axes[i] = turn.Rotate(axis)
	}
	for i := range shape.PartCount() {
		drawPart(pen, shape.Part(i))
	}
	pen.Color, pen.OnTop = contactColor, true
	for _, n := range f.neighbours {
		for i := 0; i < len(n.pair.manifolds) && n.pair.a == f && n.pair.touching; i++ {
			m := &n.pair.manifolds[i]
			for j := range m.count {
				at := n.pair.pointOf(m, j)
				pen.Line(at, at.Add(n.other.body.basis.apply(m.normal).Scale(0.15)))
			}
		}
	}
}

func drawPart(pen madang.Gizmos, part collide.Shape) {
	switch space := part.Space(); part.Kind {
	case collide.RoundKind:
		half := part.Axes[1].Scale(part.Half[1])
		pen.Capsule(part.Center.Sub(half), part.Center.Add(half), part.Radius)
	case collide.BoxKind:
		pen.BoxIn(space, vmath.BoxAround(vec{}, vmath.V3(part.Half[0], part.Half[1], part.Half[2])))
	case collide.HullKind:
		hull := part.Geometry.(*collide.Hull)
		for _, edge := range hull.Edges {
			pen.Line(space.Point(hull.Vertices[edge.Ends[0]]), space.Point(hull.Vertices[edge.Ends[1]]))
		}
	default:
		pen.Box(part.Bounds())
	}
}

// drawJoint draws a line from each object to its anchor, and the axis.
func (w *World) drawJoint(l *link) {
	pen := w.scene.Gizmos(jointColor)
	pen.OnTop = true
	var anchors [2]vec
	for i, e := range l.ends {
		if anchors[i] = e.anchor; e.node != nil {
			anchors[i] = e.node.object.World().Point(e.anchor)
			pen.Line(e.node.object.WorldPosition(), anchors[i])
		}
		pen.Sphere(anchors[i], 0.05)
	}
	if pen.Line(anchors[0], anchors[1]); l.settings.Kind != Fixed && l.settings.Kind != Distance {
		axis := l.ends[0].rotation.Mul(l.ends[0].node.object.WorldRotation()).Rotate(vmath.Forward).Scale(0.3)
		pen.Line(anchors[0].Sub(axis), anchors[0].Add(axis))
	}
}
