package madang

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// View is what a Pass draws: one camera's picture, or one of its shadow maps. It lasts until Draw returns.
//
// When Draw begins, the target and viewport are set, all that the engine's HLSL headers declare is
// bound, and so is Transform, for an object at the origin. The pass need not put anything back.
type View struct {
	Camera *Camera // that is drawing
	Device *gfx.Device
	First  bool // Camera is this frame's first, so work that is due once a frame belongs here

	// These are the light's in a shadow map.
	View, Projection, ViewProjection vmath.Mat4

	Viewport gfx.Viewport
	// Target is what is set: nothing at AtCompute, only Depth at AtShadow, and only Color at AtPost.
	Target gfx.Target
	// KeepsLight says that the target holds light which is yet to be tone mapped, marked by an alpha of 0.
	KeepsLight bool
	// Slab is what a pass at AmongTransparent draws in this call.
	Slab Slab

	scene *Scene
	view  *render.View
}

// Slab is the depths along a camera's axis from Near up to Far. A camera's slabs meet without gaps,
// from math.MaxFloat32 down to its negative.
type Slab struct{ Near, Far float32 }

// Farthest reports whether s is a camera's first, which is where work that is due once a camera belongs.
func (s Slab) Farthest() bool { return s.Far == math.MaxFloat32 }

func (v *View) begin(s *Scene, view *render.View, place render.Place) {
	st := &s.stage
	*v = View{
		Camera: st.camera, Device: s.game.device, First: st.camera == st.first,
		View: view.View, Projection: view.Projection, ViewProjection: view.ViewProjection,
		Viewport: view.Viewport, scene: s, view: view,
		KeepsLight: view.KeepsLight, Slab: Slab{view.SlabNear, view.SlabFar},
	}
	switch place {
	case render.AtCompute:
	case render.AtPost:
		v.Target.Color = view.Target.Color
	default:
		v.Target = gfx.Target{Color: view.Target.Color, Depth: view.Target.Depth, DepthLevel: view.Target.DepthLevel}
	}
	view.Bind()
	st.reader.Bind()
	v.SetWorld(vmath.Identity.Mat4())
	if place == render.AtPost {
		v.ReadColor()
		v.ReadDepth()
	}
	v.SetTarget()
}

func (v *View) end() { v.view = nil }

func (v *View) check() {
	if given(v, "view").view == nil {
		panic("madang: a View can be used only in the Draw that it was given to")
	}
	v.scene.check()
}

// SetTarget sets the view's target and viewport again, for a pass that has drawn elsewhere.
func (v *View) SetTarget() {
	v.check()
	if v.Device.SetTarget(v.Target); v.Target != (gfx.Target{}) {
		v.Device.SetViewport(v.Viewport)
	}
}

// SetWorld binds Transform for an object with a world matrix, as gfx.ColorPipeline needs.
func (v *View) SetWorld(world vmath.Mat4) {
	v.check()
	v.scene.bindTransform(world, v.view)
}

// BindMaterial binds a material's cbuffers, textures and samplers by their names, for a shader of the pass's
// own that declares them as the material's does. It reports false if the material cannot be drawn.
func (v *View) BindMaterial(m *Material) bool {
	v.check()
	return given(m, "material").in(v.scene).Bind(v.view)
}

// ReadColor returns a copy of the picture so far, which it binds as SceneColor. At AtPost that has been
// done already. The copy is of the whole target, and lasts until the next is made.
// It panics at AtCompute and AtShadow.
func (v *View) ReadColor() *gfx.Texture {
	v.checkPicture()
	defer v.SetTarget()
	return v.scene.stage.reader.Color(v.view)
}

// ReadDepth is ReadColor for the depths, which it binds as SceneDepth. At AtPost it needs no copy.
func (v *View) ReadDepth() *gfx.Texture {
	v.checkPicture()
	defer v.SetTarget()
	return v.scene.stage.reader.Depth(v.view, v.Target.Depth != nil)
}

func (v *View) checkPicture() {
	if v.check(); v.Target.Color == nil {
		panic("madang: a pass at AtCompute or AtShadow has no picture to read")
	}
}

// DrawScreen covers the viewport, at the far plane, with a pipeline whose vertex shader is VSScreen of madang/screen.hlsli.
func (v *View) DrawScreen(pipeline *gfx.Pipeline) {
	v.check()
	v.Device.SetPipeline(pipeline)
	v.Device.Draw(3, 0)
}
