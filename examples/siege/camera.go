package main

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// view is where the player looks from: a distance back from a point on the ground.
type view struct {
	Focus                vmath.Vec3
	Yaw, Pitch, Distance float32
}

func (p *plan) openingView() view {
	return view{Focus: v3(0, 0, -p.gap/2), Pitch: 0.27, Distance: 60 + 2.6*p.pitch}
}

func (g *game) steerCamera() {
	in, v, delta := g.scene.Input(), &g.View, g.scene.Time().UnscaledDelta
	pan := in.Axis2D("pan")
	if width, height := g.scene.Window().Size(); g.settings.EdgeScroll && in.Focused() {
		edge := func(at float32, size int) float32 {
			return vmath.Clamp(at-float32(size-3), 0, 1) - vmath.Clamp(2-at, 0, 1)
		}
		pan = pan.Add(vmath.V2(edge(in.MousePosition().X, width), -edge(in.MousePosition().Y, height)))
	}
	v.Focus = v.Focus.Add(heading(v.Yaw).Scale(pan.Y).Add(heading(v.Yaw + turn/4).Scale(pan.X)).Scale((10 + v.Distance) * delta))
	v.Yaw += 1.6 * in.Axis("turn") * delta
	v.Distance *= float32(math.Pow(0.85, float64(in.Wheel().Y)))
	if in.Mouse(input.MouseMiddle).Held() {
		v.Yaw, v.Pitch = v.Yaw+0.005*in.MouseDelta().X, v.Pitch+0.005*in.MouseDelta().Y
	}
}

func (g *game) placeCamera() {
	v, f, camera := &g.View, g.field, g.scene.Camera()
	v.Focus, v.Pitch, v.Distance = f.onGround(v.Focus), vmath.Clamp(v.Pitch, 0.03, 1.4), vmath.Clamp(v.Distance, 5, 0.8*f.bounds.Size().Largest())
	focus := v.Focus.Add(v3(0, 1.5, 0))
	eye := focus.Add(heading(v.Yaw).Scale(-vmath.Cos(v.Pitch)).Add(v3(0, vmath.Sin(v.Pitch), 0)).Scale(v.Distance))
	eye.Y = max(eye.Y, f.land.Height(eye.X, eye.Z)+2)
	camera.LookAt(eye, focus)
	camera.FieldOfView, camera.Near, camera.Far = 0.8, v.Distance/30, 12_000
	g.scene.Environment().ShadowDistance = min(80+4*v.Distance, 1200)
	if camera.Tolerance = 1; g.scene.Quality() == madang.LowQuality {
		camera.Tolerance = 2.5
	}
	g.effects.eye = eye
}
