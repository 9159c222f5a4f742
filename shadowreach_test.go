package madang_test

import (
	"fmt"
	"testing"

	"github.com/madang-engine/madang/vmath"
)

func TestShadowsReachTheGroundFromAHighCamera(t *testing.T) {
	st := newShadowStudio(t)
	camera, caster := st.scene.Camera(), st.add(st.matt, vmath.Vec3{}, 1).Object()
	camera.Orthographic, camera.Far = false, 1000
	st.floor.Object().SetScale(vmath.One.Scale(4000))
	for _, height := range []float32{90, 300, 800} {
		camera.Object().SetPosition(vmath.V3(0, height, 0))
		caster.SetTransform(vmath.Transform{Position: vmath.V3(-height/3, height/3, 0), Rotation: vmath.NoRotation, Scale: vmath.One.Scale(height / 4)})
		st.shoot()
		st.expectShadow(fmt.Sprint("from ", height), vmath.Vec3{}, height/4)
	}
}

func TestShadowsFadeOutSlowly(t *testing.T) {
	st := newShadowStudio(t)
	camera := st.scene.Camera()
	camera.Orthographic, camera.Far = false, 1000
	camera.LookAt(vmath.V3(0, 30, 0), vmath.V3(0, 0, 100))
	st.floor.Object().SetScale(vmath.One.Scale(4000))
	st.add(st.matt, vmath.V3(-100, 100, 0), 2000) // a roof over it all
	for far, reach := range map[bool]float32{false: 240, true: 480} {
		st.settings.FarShadows = far
		st.shoot()
		shown := func(share float32) float32 { return st.at(vmath.V3(0, 0, share*reach)).X / shadowSunlit }
		if near, middle, beyond := shown(0.4), shown(0.75), shown(1.3); near > 0.02 || middle < 0.2 || middle > 0.8 || beyond < 0.9 {
			t.Errorf("with a reach of %g m the floor shows %.2f, %.2f and %.2f of the sun", reach, near, middle, beyond)
		}
	}
}
