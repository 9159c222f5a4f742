package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// View is one camera's part of a frame.
type View struct {
	View, Projection vmath.Mat4
	Position         vmath.Vec3 // which View takes to the origin
	Near, Far        float32
	Layers           uint32
	// Tolerance is the error in pixels that levels of detail and baked poses may show; 0 draws everything in full.
	Tolerance float32

	Target   gfx.Target // with what to clear, which keeps to the viewport
	Viewport gfx.Viewport
	Sky      bool // behind the opaque queue

	shadow bool // depth alone, of what casts shadows, also from before the near plane
}

// viewer is the state of the view that is being drawn.
type viewer struct {
	view           View
	viewProjection vmath.Mat4
	frustum        vmath.Frustum
	camera         *gfx.Constants[cameraConstants]
	clearColor     *gfx.Constants[vmath.Color]
}

type cameraConstants struct {
	View, Projection, ViewProjection vmath.Mat4
	CameraPosition                   vmath.Vec3
	Time                             float32
	ViewportOrigin, ViewportSize     vmath.Vec2
}

func (r *Renderer) newViewer() viewer {
	return viewer{camera: newConstants[cameraConstants](r), clearColor: newConstants[vmath.Color](r)}
}

// DrawOpaque clears a view and draws its shadows, its opaque and mask queues, its sky and its wires. It leaves the target and viewport set.
func (r *Renderer) DrawOpaque(v *View) {
	r.light(v)
	r.begun(PassOpaque)
	r.clear()
	if r.drawQueues(); v.Sky {
		r.drawSky()
	}
	r.drawWires()
}

func (r *Renderer) begin(v *View) {
	r.view, r.viewProjection = *v, v.View.Mul(v.Projection)
	r.frustum = vmath.FrustumOf(r.viewProjection)
	if v.shadow {
		r.frustum[4] = vmath.Vec4{}
	}
	r.camera.Set(&cameraConstants{
		View: v.View, Projection: v.Projection, ViewProjection: r.viewProjection,
		CameraPosition: v.Position, Time: float32(math.Mod(r.anim.Clock(), 3600)),
		ViewportOrigin: vmath.V2(float32(v.Viewport.X), float32(v.Viewport.Y)),
		ViewportSize:   vmath.V2(float32(v.Viewport.Width), float32(v.Viewport.Height)),
	})
}

// setTarget sets the view's target without clearing it.
func (r *Renderer) setTarget() {
	target := r.view.Target
	target.ClearColor, target.ClearDepth = false, false
	r.device.SetTarget(target)
	r.device.SetViewport(r.view.Viewport)
}

func (r *Renderer) clear() {
	t := r.view.Target
	if width, height := t.Depth.Size(); r.view.Viewport == (gfx.Viewport{Width: width, Height: height}) {
		r.device.SetTarget(t)
		return
	}
	r.setTarget()
	if !t.ClearColor && !t.ClearDepth {
		return
	}
	r.clearColor.Set(&t.ClearTo)
	r.device.Bind("Clearing", r.clearColor)
	r.drawScreen("clear", "PSClear", gfx.Blend{NoColor: !t.ClearColor}, gfx.Depth{Compare: gfx.Always, NoWrite: !t.ClearDepth})
}

// drawScreen runs a pixel shader over the viewport, at the far plane.
func (r *Renderer) drawScreen(file, name string, blend gfx.Blend, depth gfx.Depth) {
	pipeline := r.pipeline(gfx.PipelineDesc{Vertex: entry(file, "VSScreen"), Pixel: entry(file, name), Blend: blend, Depth: depth})
	if r.err == nil {
		r.device.SetPipeline(pipeline)
		r.device.Draw(3, 0)
	}
}

// bindScene binds what every draw of objects reads. Others may have used the names since.
func (r *Renderer) bindScene() {
	d := r.device
	d.Bind("Camera", r.camera)
	d.Bind("Worlds", r.worlds.Buffer)
	d.Bind("Instances", r.instances.Buffer)
	d.Bind("Tables", r.tableCopy.Buffer)
	d.Bind("Poses", r.poses.Buffer)
	d.Bind("Placed", r.placed.Buffer)
	r.bindLighting()
}

// pixelsPerMetre is the size on the target of a metre whose clip w is 1.
func (v *View) pixelsPerMetre() float32 {
	return max(vmath.Abs(v.Projection[0].X)*float32(v.Viewport.Width), vmath.Abs(v.Projection[1].Y)*float32(v.Viewport.Height)) / 2
}

// sees reports whether the view takes any interest in a batch.
func (v *View) sees(b *batch) bool { return v.Layers&(1<<b.Layer) != 0 && (!v.shadow || !b.NoShadow) }

// measure returns whether an object may be in the frustum, and the most and the fewest pixels that
// cull.hlsl could find in a unit of its model.
func (r *Renderer) measure(b *batch, slot uint32) (most, fewest float32, inside bool) {
	box, world := b.Shape.Bounds, &r.world.Matrices.Items[slot]
	if b.Form == Animator {
		box = vmath.BoxAround(vmath.Vec3{}, vmath.One.Scale(b.Shape.Rig.Reach()))
	}
	if box = box.Transform(*world); r.frustum.Excludes(box) {
		return 0, 0, false
	}
	m := &r.viewProjection
	away := vmath.V3(m[0].W, m[1].W, m[2].W)
	depth, spread := box.Center().Dot(away)+m[3].W, box.Size().Dot(away.Abs())/2
	pixels := world.Scale().Largest() * r.view.pixelsPerMetre()
	return 1.01 * pixels / max(depth-spread, 1e-6), 0.99 * pixels / max(depth+spread, 1e-6), true
}

// useShape binds a draw's geometry, material and pipeline, and reports whether it can go ahead.
func (r *Renderer) useShape(d *draw, survivors bool) bool {
	b, m := &r.batches[d.batch], d.material
	if m.shader == nil || (!r.view.shadow || d.domain == Mask) && !m.bind(r.view.Target.Color) {
		return false
	}
	r.device.Bind("Vertices", b.Shape.vertices)
	r.device.SetIndexBuffer(b.Shape.indices)
	return r.setPipeline(m.running(), variant{
		domain: d.domain, mode: d.section.mode, doubleSided: m.doubleSided, mirrored: b.mirrored,
		rich: b.rich(), survivors: survivors, shadow: r.view.shadow,
	})
}
