// Package shadow draws the shadows of the sun, and of point and spot lights.
package shadow

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../shader/records

// PassName is that of all the engine's passes that draw shadows.
const PassName = "shadows"

const (
	cascadeCount = 4
	// cascadeMargin is the texels at a cascade's edge that shadows.hlsli leaves unused, and one for snapping.
	cascadeMargin = 5
	// firstKept is the nearest cascade that is kept from frame to frame. Those before it hold little, and move much.
	firstKept = 2
	// keptSteps is the steps along its side by which such a one follows the camera, as each costs a whole map.
	keptSteps = 32
	// shadowTolerance is the error in texels that a caster may show. It is within the offset of shadows.hlsli.
	shadowTolerance = 1
)

// cascadeConstants says where the cascades lie.
//
//hlsl:cbuffer ../include/madang/records/cascades.hlsli SunCascades
type cascadeConstants struct {
	ToSunSpace                   vmath.Mat4
	CascadeX, CascadeY, CascadeZ vmath.Vec4 // the centres, in sun space
	CascadeScale                 vmath.Vec4 // one over a cube's side
	ShadowMapSize                float32
	ShadowEnd                    float32 // the distance from the camera at which shadows have faded away
	ShadowFade                   float32 // how fast they do; 0 without shadows
}

// Cascades draws the sun's shadow maps, for each view that needs them. Each cascade is a view of
// its own, for the passes at render.AtShadow. Those may keep the far ones of a frame's first view.
type Cascades struct {
	ToSun    vmath.Vec3
	Size     int     // texels along a cascade; 0 for no shadows
	Distance float32 // 0 to follow the view
	Far      bool    // and then to reach further

	renderer             *render.Renderer
	views                [cascadeCount]*render.View
	keeps                [cascadeCount]render.Keep
	drawn                bool // in this frame
	layout               *gfx.Constants[cascadeConstants]
	shadowMap, noShadows *gfx.Texture
	sampler              *gfx.Sampler
}

// New returns the pass.
func New(renderer *render.Renderer) *Cascades {
	g := renderer.GPU
	c := &Cascades{renderer: renderer, layout: gpu.NewConstants[cascadeConstants](g)}
	for i := range c.views {
		c.views[i] = renderer.NewView()
	}
	c.noShadows = c.newShadowMap(1)
	c.sampler = g.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp, NoMips: true, Comparison: true, Compare: gfx.LessEqual})
	g.Own(c)
	return c
}

// Release frees the maps.
func (c *Cascades) Release() {
	c.shadowMap.Release()
	c.noShadows.Release()
}

// Prepare starts a frame.
func (c *Cascades) Prepare() { c.drawn = false }

// Bind binds what shadows.hlsli reads.
func (c *Cascades) Bind(v *render.View) {
	d, shadows := c.renderer.GPU.Device, c.shadowMap
	if shadows == nil || v.Shadow {
		shadows = c.noShadows
	}
	d.Bind("SunCascades", c.layout)
	d.Bind("SunShadowMap", shadows)
	d.Bind("SunShadowSampler", c.sampler)
}

func (c *Cascades) newShadowMap(size int) *gfx.Texture {
	t, err := c.renderer.GPU.Device.NewTexture(gfx.TextureDesc{
		Width: size, Height: size, Layers: cascadeCount, Shape: gfx.Array, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead,
	})
	c.renderer.GPU.Fail(err)
	return t
}

// fitShadowMap reports whether there are to be shadows.
func (c *Cascades) fitShadowMap() bool {
	size := c.Size
	if c.shadowMap != nil && c.shadowMap.Desc().Width != size {
		c.shadowMap.Release()
		c.shadowMap = nil
	}
	if c.shadowMap == nil && size > 0 {
		c.shadowMap = c.newShadowMap(size)
	}
	return c.shadowMap != nil
}

// Draw draws the cascades of a view, if anything in sight takes shadows.
//
// A cascade is a cube around the sphere that holds a slice of the view. So its size does not change
// as the camera turns, and as it moves only by whole texels, the edges of shadows stand still.
func (c *Cascades) Draw(v *render.View) {
	if !v.Reads("SunShadowMap") || !c.fitShadowMap() {
		c.layout.Set(&cascadeConstants{ShadowMapSize: 1})
		return
	}
	size, reach := c.Size, c.reachIn(v)
	turn := vmath.LookRotation(c.ToSun.Neg(), vmath.Up).Inverse()
	toSunSpace := vmath.Transform{Rotation: turn, Scale: vmath.One}.Affine()
	forward := vmath.V3(v.View[0].Z, v.View[1].Z, v.View[2].Z)
	eye, fromEye := toSunSpace.Point(v.Position), toSunSpace
	fromEye.Origin = eye.Neg()

	var cubes vmath.Mat4 // a row each: the centre, and one over the side
	for i := range cubes {
		depth, radius := sphereAround(v, reach.depths[i], reach.depths[i+1])
		step := 1 // in texels
		if i >= firstKept {
			step = size / keptSteps
		}
		texel := 2 * radius / float32(size-2*cascadeMargin-(step-1))
		snap := func(x float32) float32 {
			return float32(math.Round(float64(x/texel)/float64(step))*float64(step)) * texel
		}
		center, side := toSunSpace.Point(v.Position.Add(forward.Scale(depth))), texel*float32(size)
		if center.X, center.Y = snap(center.X), snap(center.Y); i >= firstKept {
			center.Z = snap(center.Z)
		}
		cubes[i] = center.Vec4(1 / side)
		var keep *render.Keep
		if i >= firstKept && !c.drawn {
			keep, c.keeps[i] = &c.keeps[i], render.Keep{ToSun: c.ToSun, Cube: cubes[i]}
		}

		toCube := vmath.Identity
		toCube.Origin = eye.Sub(center)
		cascade := c.views[i]
		cascade.Aim(&render.ViewDesc{
			View: fromEye.Mat4(), Projection: toCube.Mat4().Mul(vmath.Orthographic(side, side, -side/2, side/2)), Position: v.Position,
			Layers: v.Layers, Tolerance: min(2*v.Tolerance, shadowTolerance), Viewport: gfx.Viewport{Width: size, Height: size},
			Target: gfx.Target{Depth: c.shadowMap, DepthLevel: gfx.Level{Layer: i}, ClearDepth: true}, Shadow: true, Viewer: v, Keep: keep,
		})
		cascade.Clear()
		c.renderer.Draw(cascade)
	}
	cubes, c.drawn = cubes.Transpose(), true
	c.layout.Set(&cascadeConstants{
		ToSunSpace: toSunSpace.Mat4(), CascadeX: cubes[0], CascadeY: cubes[1], CascadeZ: cubes[2], CascadeScale: cubes[3],
		ShadowMapSize: float32(size), ShadowEnd: reach.end, ShadowFade: reach.fade,
	})
}

// sphereAround returns the smallest sphere that holds the view between two depths. Its centre is on the view's axis.
func sphereAround(v *render.View, near, far float32) (depth, radius float32) {
	p := &v.Projection
	diagonal := vmath.V2(1/p[0].X, 1/p[1].Y).Len()
	a, b := diagonal*(near*p[2].W+p[3].W), diagonal*(far*p[2].W+p[3].W)
	depth = min((near+far)/2+(b*b-a*a)/(2*(far-near)), far)
	return depth, vmath.V2(far-depth, b).Len()
}
