package render

import (
	"cmp"
	"image"
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// ViewDesc says what a view sees, and where it is drawn.
type ViewDesc struct {
	View, Projection vmath.Mat4
	Position         vmath.Vec3 // which View takes to the origin
	Near, Far        float32
	Layers           uint32
	// Tolerance is the error in pixels that levels of detail and baked poses may show; 0 draws everything in full.
	Tolerance float32

	Target   gfx.Target // with what to clear, which keeps to the viewport
	Viewport gfx.Viewport
	Sky      bool            // behind the opaque queue
	Smooth   image.Rectangle // the part of the target to anti-alias at the end
	Shadow   bool            // depth alone, of what casts shadows
	Viewer   *View           // of a shadow: the camera's view that it is for
	Keep     *Keep           // of a sun's shadow that may be kept from frame to frame

	Lit        bool // a pass may read the shadows and lights, whatever the materials do
	KeepsLight bool // the passes draw on a floating-point target until it is tone mapped
	Defers     bool // if it keeps light, the standard materials are lit once a pixel, after they are drawn

	// For a view whose frames are averaged.
	Motion  *gfx.Texture // on which the opaque and mask queues say what has moved; see motion.hlsli
	MipBias float32      // for materials' textures, whose detail the mean can show
	Phase   int          // differs from frame to frame, for passes that take a few samples of many
}

// Keep says where a sun's shadow map lies. Its address tells that map from others.
type Keep struct {
	ToSun vmath.Vec3
	Cube  vmath.Vec4 // the centre, and one over the side
}

// View is what passes draw: a camera's part of a frame, or a cascade of its shadows.
type View struct {
	ViewDesc
	ViewProjection vmath.Mat4
	Frustum        vmath.Frustum
	Levels         []Levels     // by batch
	Output         *gfx.Texture // on which the picture ends up, whichever the passes draw on
	SlabNear       float32      // the depths that a pass among the transparent queue has to draw now
	SlabFar        float32
	Shift          image.Point // from where the picture lies on Target.Color to the viewport, after a post pass has moved it

	renderer   *Renderer
	camera     *gfx.Constants[cameraConstants]
	clearColor *gfx.Constants[vmath.Color]
}

// cameraConstants is the view that is being drawn.
//
//hlsl:cbuffer include/madang/camera.hlsli Camera
type cameraConstants struct {
	View, Projection, ViewProjection vmath.Mat4
	CameraPosition                   vmath.Vec3
	Time                             float32 // scaled seconds since the scene began, starting again every hour
	ViewportOrigin, ViewportSize     vmath.Vec2
	KeepsLight                       uint32 // 1 if the target holds light for a later pass to tone map; see output.hlsli
}

// NewView returns a view that lasts as long as r, to be aimed anew in each frame.
func (r *Renderer) NewView() *View {
	return &View{renderer: r, camera: gpu.NewConstants[cameraConstants](r.GPU), clearColor: gpu.NewConstants[vmath.Color](r.GPU)}
}

// Aim makes v ready to draw. It comes after the frame's Upload.
func (v *View) Aim(desc *ViewDesc) {
	v.ViewDesc, v.ViewProjection = *desc, desc.View.Mul(desc.Projection)
	if v.Frustum = vmath.FrustumOf(v.ViewProjection); v.SunShadow() {
		v.Frustum[4] = vmath.Vec4{}
	}
	v.Output, v.Shift = v.Target.Color, image.Point{}
	v.SlabNear, v.SlabFar = -math.MaxFloat32, math.MaxFloat32
	v.narrowLevels()
	constants := cameraConstants{
		View: v.View, Projection: v.Projection, ViewProjection: v.ViewProjection,
		CameraPosition: v.Position, Time: float32(math.Mod(v.renderer.Animation.Clock(), 3600)),
		ViewportOrigin: vmath.V2(float32(v.Viewport.X), float32(v.Viewport.Y)),
		ViewportSize:   vmath.V2(float32(v.Viewport.Width), float32(v.Viewport.Height)),
	}
	if v.KeepsLight {
		constants.KeepsLight = 1
	}
	v.camera.Set(&constants)
}

// SunShadow reports whether v is a shadow that also holds what lies before its near plane.
func (v *View) SunShadow() bool { return v.Shadow && v.Projection[3].W != 0 }

// Use sets the target and binds the scene.
func (v *View) Use() {
	v.SetTarget()
	v.Bind()
}

// SetTarget sets the target, without clearing it, and the viewport.
func (v *View) SetTarget() {
	device, target := v.renderer.GPU.Device, v.Target
	target.ClearColor, target.ClearDepth = false, false
	device.SetTarget(target)
	device.SetViewport(v.Viewport)
}

// Bind binds all that the engine's HLSL headers declare. Others may have used the names since the last call.
func (v *View) Bind() {
	r, d := v.renderer, v.renderer.GPU.Device
	v.BindCamera()
	d.Bind("Worlds", r.worlds.Buffer)
	d.Bind("WorldsBefore", r.worldsBefore.Buffer)
	d.Bind("Instances", r.instanceCopy.Buffer)
	d.Bind("Tables", r.tableCopy.Buffer)
	for _, e := range r.passes {
		if p, ok := e.Pass.(Binder); ok {
			p.Bind(v)
		}
	}
}

// BindCamera binds the part of that which UseDraw may replace.
func (v *View) BindCamera() { v.renderer.GPU.Device.Bind("Camera", v.camera) }

// Clear wipes what the view's Target asks for.
func (v *View) Clear() {
	c, t := v.renderer.GPU, v.Target
	if width, height := t.Depth.Size(); v.Viewport == (gfx.Viewport{Width: width, Height: height}) {
		c.Device.SetTarget(t)
		return
	}
	if v.SetTarget(); !t.ClearColor && !t.ClearDepth {
		return
	}
	v.clearColor.Set(&t.ClearTo)
	c.Device.Bind("Clearing", v.clearColor)
	c.DrawScreen(clearProgram, "PSClear", gfx.Blend{NoColor: !t.ClearColor}, gfx.Depth{Compare: gfx.Always, NoWrite: !t.ClearDepth})
}

// Time counts what follows towards a part of a pass. A shadow's view is timed as a whole.
func (v *View) Time(part string) {
	if !v.Shadow {
		v.renderer.Profiler.Begin(part)
	}
}

// UseDraw binds a draw's geometry, material and pipeline, and reports whether it can go ahead.
func (v *View) UseDraw(d *Draw, feed Feed) bool {
	b, m := &v.renderer.Batches[d.Batch], d.Material
	if !v.CanDraw(d, feed) || v.needsMaterial(d) && !m.Bind(v) {
		return false
	}
	if v.Shadow {
		v.BindCamera()
	}
	if device := v.renderer.GPU.Device; m.shader.displaces() {
		// A vertex function sees the camera's view in a shadow too, and so gives the same shape there.
		device.Bind("Camera", cmp.Or(v.Viewer, v).camera)
		device.Bind("DrawnView", v.camera)
	}
	b.Shape.bind(v.renderer.GPU.Device)
	return m.running().use(v.renderer.GPU, variant{
		domain: d.Domain, mode: d.Section.mode, doubleSided: m.doubleSided, mirrored: b.Mirrored,
		rich: b.Rich(), feed: feed, shadow: v.Shadow, keepsLight: v.KeepsLight && d.Domain == Transparent,
		moving: v.Target.More[0].Texture != nil,
		lamp:   v.Shadow && !v.SunShadow(), fullLighting: v.renderer.FullLighting && !v.Shadow,
		deferred: v.Target.More[FinishTarget].Texture != nil && m.running().defers(),
	})
}

// UseWires is UseDraw for the wires of a draw.
func (v *View) UseWires(d *Draw) bool {
	v.renderer.Batches[d.Batch].Shape.bind(v.renderer.GPU.Device)
	return d.Material.Bind(v) && d.Material.Standard() && d.Material.running().use(v.renderer.GPU, variant{domain: Transparent, mode: model.Lines, wires: true, keepsLight: v.KeepsLight, fullLighting: v.renderer.FullLighting})
}
