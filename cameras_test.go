package madang_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

func TestCameras(t *testing.T) {
	g, _ := coreStart(t)
	another := func(s *madang.Scene) *madang.Camera { return coreCamera(s.New("camera").AddCamera()) }
	coreCase(t, g, "priority, then age, then nothing", func(t *testing.T, s *madang.Scene) {
		first, second := s.Camera(), another(s)
		first.Background, second.Background = coreRed, coreGreen
		for _, step := range []struct {
			change func()
			want   uint32
		}{
			{func() {}, 0x00ff00},
			{func() { first.Priority = 1 }, 0xff0000},
			{func() { first.Object().SetEnabled(first, false) }, 0x00ff00},
			{func() { second.Object().SetActive(false) }, 0},
			{func() { first.Object().Destroy(); second.Object().SetActive(true) }, 0x00ff00},
			{func() { coreEqual(t, "the main camera", s.Camera(), second); second.Object().Destroy() }, 0},
		} {
			step.change()
			g.Frames(1)
			coreExpect(t, g, 0, 0, step.want)
		}
	})
	coreCase(t, g, "a viewport has its own aspect, and clears only itself", func(t *testing.T, s *madang.Scene) {
		s.Camera().Background = coreBlue
		inset := another(s)
		inset.Viewport, inset.Background, inset.Height = madang.Rect{X: 0.5, Width: 0.75, Height: 0.25}, coreGreen, 2
		corePlace(s, coreQuad(s), coreUnlit(s, madang.Opaque, coreRed), 0, 0, 0)
		g.Frames(1)
		for point, want := range map[vmath.Vec2]uint32{
			{}: 0xff0000, {X: -2, Y: 3}: 0x0000ff, {X: 2, Y: 1.5}: 0x0000ff,
			{X: 2, Y: 3}: 0xff0000, {X: 2.3, Y: 3.3}: 0xff0000, {X: 2.7, Y: 3}: 0x00ff00, {X: 2, Y: 3.7}: 0x00ff00,
		} {
			coreExpect(t, g, point.X, point.Y, want)
		}
	})
	coreCase(t, g, "clear modes and masks", func(t *testing.T, s *madang.Scene) {
		quad := coreQuad(s)
		corePlace(s, quad, coreUnlit(s, madang.Opaque, coreRed), 0, 0, 0)
		behind := corePlace(s, quad, coreUnlit(s, madang.Opaque, coreGreen), 0, 0, 1).Object()
		behind.SetScale(vmath.V3(3, 3, 1))
		behind.SetLayer(31)
		s.Camera().Layers, s.Camera().Background = madang.AllLayers.Without(31), coreBlue
		over := another(s)
		over.Layers, over.Background = madang.Layer(31).Mask(), vmath.White
		for _, height := range []float32{1, 0.99} { // a part of the target is cleared another way
			for mode, want := range map[madang.Clear][2]uint32{
				madang.ClearToColor: {0x00ff00, 0xffffff}, madang.ClearDepth: {0x00ff00, 0x0000ff}, madang.ClearNothing: {0xff0000, 0x0000ff},
			} {
				over.Clear, over.Viewport.Height = mode, height
				g.Frames(1)
				coreExpect(t, g, 0, 0, want[0])
				coreExpect(t, g, 1, 0, 0x00ff00)
				coreExpect(t, g, 3, 0, want[1])
			}
		}
		over.Clear, over.Layers = madang.ClearDepth, madang.NoLayers
		g.Frames(1)
		coreExpect(t, g, 1, 0, 0x0000ff)
	})
	coreCase(t, g, "a render texture shows the same frame, upright, without the screen that shows it", func(t *testing.T, s *madang.Scene) {
		quad, texture, material := coreQuad(s), coreMust(s.NewRenderTexture(32, 32)), coreUnlit(s, madang.Opaque, vmath.White)
		material.SetTexture("BaseColorMap", texture)
		corePlace(s, quad, material, 0, 0, 0).Object().SetScale(vmath.V3(4, 4, 1))
		corePlace(s, quad, coreUnlit(s, madang.Opaque, coreRed), -3, 3, 0).Object().SetScale(vmath.V3(2, 2, 1))
		monitor := another(s)
		monitor.Target, monitor.Priority, monitor.Background = texture, -1, coreBlue
		for range 2 {
			g.Frames(1)
			coreExpect(t, g, -1.5, 1.5, 0xff0000)
			coreExpect(t, g, -1.5, -1.5, 0x0000ff)
			coreExpect(t, g, -0.75, 0.75, 0x0000ff)
			coreExpect(t, g, 3, 0, 0)
		}
	})
	coreCase(t, g, "Ray and ToScreen agree with the picture", func(t *testing.T, s *madang.Scene) {
		c, point := s.Camera(), vmath.V3(1, 2, 3)
		rig := s.New("rig")
		rig.SetTransform(vmath.Transform{Rotation: vmath.Euler(vmath.One), Scale: vmath.V3(-3, 3, 3)})
		coreCheck(c.Object().SetParent(rig))
		c.LookAt(vmath.V3(-2, 3, -4), vmath.V3(0, 0, 3))
		c.Viewport = madang.Rect{X: 0.25, Y: 0.125, Width: 0.75, Height: 0.625}
		corePlace(s, coreQuad(s), coreUnlit(s, madang.Opaque, coreRed), point.X, point.Y, point.Z)
		for _, c.Orthographic = range []bool{false, true} {
			g.Frames(1)
			pixel, inFront := c.ToScreen(point)
			g.ExpectColor(int(pixel.X), int(pixel.Y), 0xff0000)
			ray := c.Ray(pixel)
			coreNear(t, "the ray", ray.At(ray.Origin.Distance(point)), point)
			_, behind := c.ToScreen(ray.At(-1))
			coreEqual(t, "in front", inFront && !behind, true)
		}
		c.Orthographic, c.FieldOfView = false, 60
		corePanics(t, "radians", func() { c.Projection() })
		c.FieldOfView = 1
	})
	coreCase(t, g, "perspective, near and far", func(t *testing.T, s *madang.Scene) {
		c, quad, red := s.Camera(), coreQuad(s), coreUnlit(s, madang.Opaque, coreRed)
		c.Orthographic, c.FieldOfView, c.Near, c.Far = false, math.Pi/2, 1, 5
		corePlace(s, quad, red, 1, 0, -8)
		corePlace(s, quad, red, -0.5, 0, -9.5)
		corePlace(s, quad, red, 0, 3, -4)
		g.Frames(1)
		for x, want := range map[float32]uint32{0.8: 0, 1.2: 0xff0000, 2.8: 0xff0000, 3.2: 0, -2: 0} {
			coreExpect(t, g, x, 0, want)
		}
		coreExpect(t, g, 0, 2, 0)
	})
	coreCase(t, g, "a Drawer draws for each camera, between the opaque and the transparent", func(t *testing.T, s *madang.Scene) {
		o, quad := s.New("drawer"), coreQuad(s)
		o.SetTransform(vmath.Transform{Position: vmath.V3(0, 2, 0), Rotation: vmath.NoRotation, Scale: vmath.V3(6, 1, 1)})
		o.SetLayer(3)
		d := &cameraDrawer{}
		o.Add(d)
		corePlace(s, quad, coreUnlit(s, madang.Opaque, coreRed), -2, 2, -1)
		corePlace(s, quad, coreUnlit(s, madang.Transparent, coreBlue.WithAlpha(0.5)), 2, 2, -1)
		blind := another(s)
		blind.Clear, blind.Layers = madang.ClearNothing, madang.NoLayers
		g.Frames(1)
		coreExpect(t, g, -2, 2, 0xff0000)
		coreExpect(t, g, 0, 2, 0x008000)
		coreExpect(t, g, 2, 2, 0x004080)
		coreExpect(t, g, 0, 0, 0)
		coreEqual(t, "the cameras", fmt.Sprint(d.cameras), "[Camera]")
		if !coreRace() {
			d.cameras = make([]string, 0, 100)
			coreEqual(t, "the allocations in a frame", g.Allocations(), 0)
		}

		arm := s.New("arm").Animate(coreMust(s.NewModel(poseArm())))
		g.Frames(1)
		d.meddle = func() {
			for _, misuse := range []func(){
				func() { s.New("new") }, o.Destroy, func() { o.SetActive(false) }, func() { _ = o.SetParent(arm.Object()) },
				func() { arm.Play("Slide") }, func() { arm.SetEnabled(false) }, func() { arm.SetHidden("Hand", true) }, arm.Remove,
				func() { arm.Object().SetLayer(1) }, func() { s.Reserve(1000) },
			} {
				corePanics(t, "Draw must not", misuse)
			}
		}
		g.Frames(1)
		d.meddle = nil
		coreEqual(t, "the layer after that", arm.Object().Layer(), 0)
	})
}

// cameraDrawer draws a dark green square with package gfx.
type cameraDrawer struct {
	pipeline          *gfx.Pipeline
	vertices, indices *gfx.Buffer
	cameras           []string
	meddle            func()
}

func (d *cameraDrawer) Start(o madang.GameObject) {
	device, square := o.Scene().Device(), gfx.RectangleGeometry[gfx.ColorVertex](1, 1)
	for i := range square.Vertices {
		square.Vertices[i].Color = vmath.RGB(0, 0.5, 0)
	}
	var err error
	d.vertices, d.indices, err = square.Upload(device)
	coreCheck(err)
	d.pipeline = coreMust(device.Pipeline(gfx.ColorPipeline()))
}

func (d *cameraDrawer) Draw(_ madang.GameObject, device *gfx.Device, camera *madang.Camera) {
	if d.cameras = append(d.cameras, camera.Object().Name()); d.meddle != nil {
		d.meddle()
	}
	device.SetPipeline(d.pipeline)
	device.SetVertexBuffer(0, d.vertices)
	device.SetIndexBuffer(d.indices)
	device.DrawIndexed(6, 0, 0)
}

func (d *cameraDrawer) OnDestroy(madang.GameObject) {
	d.vertices.Release()
	d.indices.Release()
}
