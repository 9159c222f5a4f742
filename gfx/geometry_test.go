package gfx_test

import (
	"math"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

func TestShapes(t *testing.T) {
	type vertex struct {
		gfx.NormalVertex
		Tangent vmath.Vec3
	}
	for name, c := range map[string]struct {
		shape gfx.Geometry[vertex]
		area  float32
		reach vmath.Vec3
	}{
		"rectangle": {gfx.RectangleGeometry[vertex](2, 3), 6, vmath.V3(1, 1.5, 0)},
		"plane":     {gfx.PlaneGeometry[vertex](2, 4, 3, 0), 8, vmath.V3(1, 0, 2)},
		"cube":      {gfx.CubeGeometry[vertex](2), 24, vmath.V3(1, 1, 1)},
		"sphere":    {gfx.SphereGeometry[vertex](2, 64), 16 * math.Pi, vmath.V3(2, 2, 2)},
		"capsule":   {gfx.CapsuleGeometry[vertex](1, 5, 64), 10 * math.Pi, vmath.V3(1, 2.5, 1)},
	} {
		var area float32
		var reach vmath.Vec3
		for i := 0; i < len(c.shape.Indices); i += 3 {
			v := c.shape.Vertices
			p, q, r := v[c.shape.Indices[i]], v[c.shape.Indices[i+1]], v[c.shape.Indices[i+2]]
			front := q.Position.Sub(p.Position).Cross(r.Position.Sub(p.Position))
			area += front.Len() / 2
			reach = reach.Max(p.Position.Abs()).Max(q.Position.Abs()).Max(r.Position.Abs())
			if front.Normalize().Dot(p.Normal) < 0.99 || p.Normal.Dot(p.Position) < 0 {
				t.Fatalf("%s: triangle %d is not clockwise from outside", name, i/3)
			}
			if a, b := q.UV.Sub(p.UV), r.UV.Sub(p.UV); a.X*b.Y-a.Y*b.X <= 0 || max(r.UV.X, r.UV.Y) > 1.0001 {
				t.Fatalf("%s: triangle %d has a mirrored or repeated texture", name, i/3)
			} else if along := q.Position.Sub(p.Position).Scale(b.Y).Sub(r.Position.Sub(p.Position).Scale(a.Y)); along.Normalize().Dot(p.Tangent) < 0.9 {
				t.Fatalf("%s: triangle %d has a tangent that does not follow U", name, i/3)
			}
		}
		if vmath.Abs(area/c.area-1) > 0.01 || reach.Distance(c.reach) > 1e-4 {
			t.Errorf("%s: area %v and reach %v, want %v and %v", name, area, reach, c.area, c.reach)
		}
	}
	wantPanic(t, "needs a POSITION", func() { gfx.CubeGeometry[struct{ UV vmath.Vec2 }](1) })
}
