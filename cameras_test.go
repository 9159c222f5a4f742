package madang_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/vmath"
)

func TestCameras(t *testing.T) {
	g, _ := startGame(t)
	another := func(s *madang.Scene) *madang.Camera { return frontCamera(s.New("camera").AddCamera()) }
	inNewScene(t, g, "priority, then age, then nothing", func(t *testing.T, s *madang.Scene) {
		first, second := s.Camera(), another(s)
		first.Background, second.Background = pureRed, pureGreen
		for _, step := range []struct {
			change func()
			want   uint32
		}{
			{func() {}, 0x00ff00},
			{func() { first.Priority = 1 }, 0xff0000},
			{func() { first.Object().SetEnabled(first, false) }, 0x00ff00},
			{func() { second.Object().SetActive(false) }, 0},
			{func() { first.Object().Destroy(); second.Object().SetActive(true) }, 0x00ff00},
			{func() { expectEqual(t, "the main camera", s.Camera(), second); second.Object().Destroy() }, 0},
		} {
			step.change()
			g.Frames(1)
			expectColorAt(t, g, 0, 0, step.want)
		}
	})
	inNewScene(t, g, "a viewport has its own aspect, and clears only itself", func(t *testing.T, s *madang.Scene) {
		s.Camera().Background = pureBlue
		inset := another(s)
		inset.Viewport, inset.Background, inset.Height = madang.Rect{X: 0.5, Width: 0.75, Height: 0.25}, pureGreen, 2
		placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), 0, 0, 0)
		g.Frames(1)
		for point, want := range map[vmath.Vec2]uint32{
			{}: 0xff0000, {X: -2, Y: 3}: 0x0000ff, {X: 2, Y: 1.5}: 0x0000ff,
			{X: 2, Y: 3}: 0xff0000, {X: 2.3, Y: 3.3}: 0xff0000, {X: 2.7, Y: 3}: 0x00ff00, {X: 2, Y: 3.7}: 0x00ff00,
		} {
			expectColorAt(t, g, point.X, point.Y, want)
		}
	})
	inNewScene(t, g, "clear modes and masks", func(t *testing.T, s *madang.Scene) {
		quad := newQuad(s)
		placeMesh(s, quad, newUnlit(s, madang.Opaque, pureRed), 0, 0, 0)
		behind := placeMesh(s, quad, newUnlit(s, madang.Opaque, pureGreen), 0, 0, 1).Object()
		behind.SetScale(vmath.V3(3, 3, 1))
		behind.SetLayer(31)
		s.Camera().Layers, s.Camera().Background = madang.AllLayers.Without(31), pureBlue
		over := another(s)
		over.Layers, over.Background = madang.Layer(31).Mask(), vmath.White
		for _, height := range []float32{1, 0.99} { // a part of the target is cleared another way
			for mode, want := range map[madang.Clear][2]uint32{
				madang.ClearToColor: {0x00ff00, 0xffffff}, madang.ClearDepth: {0x00ff00, 0x0000ff}, madang.ClearNothing: {0xff0000, 0x0000ff},
			} {
				over.Clear, over.Viewport.Height = mode, height
				g.Frames(1)
				expectColorAt(t, g, 0, 0, want[0])
				expectColorAt(t, g, 1, 0, 0x00ff00)
				expectColorAt(t, g, 3, 0, want[1])
			}
		}
		over.Clear, over.Layers = madang.ClearDepth, madang.NoLayers
		g.Frames(1)
		expectColorAt(t, g, 1, 0, 0x0000ff)
	})
	inNewScene(t, g, "a render texture shows the same frame, upright, without the screen that shows it", func(t *testing.T, s *madang.Scene) {
		quad, texture, material := newQuad(s), must(s.NewRenderTexture(32, 32)), newUnlit(s, madang.Opaque, vmath.White)
		material.SetTexture("BaseColorMap", texture)
		placeMesh(s, quad, material, 0, 0, 0).Object().SetScale(vmath.V3(4, 4, 1))
		placeMesh(s, quad, newUnlit(s, madang.Opaque, pureRed), -3, 3, 0).Object().SetScale(vmath.V3(2, 2, 1))
		monitor := another(s)
		monitor.Target, monitor.Priority, monitor.Background = texture, -1, pureBlue
		for range 2 {
			g.Frames(1)
			expectColorAt(t, g, -1.5, 1.5, 0xff0000)
			expectColorAt(t, g, -1.5, -1.5, 0x0000ff)
			expectColorAt(t, g, -0.75, 0.75, 0x0000ff)
			expectColorAt(t, g, 3, 0, 0)
		}
	})
	inNewScene(t, g, "Ray and ToScreen agree with the picture", func(t *testing.T, s *madang.Scene) {
		c, point := s.Camera(), vmath.V3(1, 2, 3)
		rig := s.New("rig")
		rig.SetTransform(vmath.Transform{Rotation: vmath.Euler(vmath.One), Scale: vmath.V3(-3, 3, 3)})
		check(c.Object().SetParent(rig))
		c.LookAt(vmath.V3(-2, 3, -4), vmath.V3(0, 0, 3))
		c.Viewport = madang.Rect{X: 0.25, Y: 0.125, Width: 0.75, Height: 0.625}
		placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, pureRed), point.X, point.Y, point.Z)
		for _, c.Orthographic = range []bool{false, true} {
			g.Frames(1)
			pixel, inFront := c.ToScreen(point)
			g.ExpectColor(int(pixel.X), int(pixel.Y), 0xff0000)
			ray := c.Ray(pixel)
			expectNear(t, "the ray", ray.At(ray.Origin.Distance(point)), point)
			_, behind := c.ToScreen(ray.At(-1))
			expectEqual(t, "in front", inFront && !behind, true)
		}
		c.Orthographic, c.FieldOfView = false, 60
		expectPanic(t, "radians", func() { c.Projection() })
		c.FieldOfView = 1
	})
	inNewScene(t, g, "perspective, near and far", func(t *testing.T, s *madang.Scene) {
		c, quad, red := s.Camera(), newQuad(s), newUnlit(s, madang.Opaque, pureRed)
		c.Orthographic, c.FieldOfView, c.Near, c.Far = false, math.Pi/2, 1, 5
		placeMesh(s, quad, red, 1, 0, -8)
		placeMesh(s, quad, red, -0.5, 0, -9.5)
		placeMesh(s, quad, red, 0, 3, -4)
		g.Frames(1)
		for x, want := range map[float32]uint32{0.8: 0, 1.2: 0xff0000, 2.8: 0xff0000, 3.2: 0, -2: 0} {
			expectColorAt(t, g, x, 0, want)
		}
		expectColorAt(t, g, 0, 2, 0)
	})
	inNewScene(t, g, "a Drawer draws for each camera, between the opaque and the transparent", func(t *testing.T, s *madang.Scene) {
		o, quad := s.New("drawer"), newQuad(s)
		o.SetTransform(vmath.Transform{Position: vmath.V3(0, 2, 0), Rotation: vmath.NoRotation, Scale: vmath.V3(6, 1, 1)})
		o.SetLayer(3)
		d := &cameraDrawer{}
		o.Add(d)
		placeMesh(s, quad, newUnlit(s, madang.Opaque, pureRed), -2, 2, -1)
		placeMesh(s, quad, newUnlit(s, madang.Transparent, pureBlue.WithAlpha(0.5)), 2, 2, -1)
		blind := another(s)
		blind.Clear, blind.Layers = madang.ClearNothing, madang.NoLayers
		g.Frames(1)
		expectColorAt(t, g, -2, 2, 0xff0000)
		expectColorAt(t, g, 0, 2, 0x008000)
		expectColorAt(t, g, 2, 2, 0x004080)
		expectColorAt(t, g, 0, 0, 0)
		expectEqual(t, "the cameras", fmt.Sprint(d.cameras), "[Camera]")
		if !race.Enabled() {
			d.cameras = make([]string, 0, 100)
			expectEqual(t, "the allocations in a frame", g.Allocations(), 0)
		}

		arm := s.New("arm").Animate(must(s.NewModel(poseArm())))
		g.Frames(1)
		d.meddle = func() {
			for _, misuse := range []func(){
				func() { s.New("new") }, o.Destroy, func() { o.SetActive(false) }, func() { _ = o.SetParent(arm.Object()) },
				func() { arm.Play("Slide") }, func() { arm.SetEnabled(false) }, func() { arm.SetHidden("Hand", true) }, arm.Remove,
				func() { arm.Object().SetLayer(1) }, func() { s.Reserve(1000) },
			} {
				expectPanic(t, "Draw must not", misuse)
			}
		}
		g.Frames(1)
		d.meddle = nil
		expectEqual(t, "the layer after that", arm.Object().Layer(), 0)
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
	check(err)
	d.pipeline = must(device.Pipeline(gfx.ColorPipeline()))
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
