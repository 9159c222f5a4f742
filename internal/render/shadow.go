package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const (
	cascadeCount = 4
	// cascadeMargin is the texels at a cascade's edge that shadows.hlsli leaves unused, and one for snapping.
	cascadeMargin = 5
	// shadowTolerance is the error in texels that a caster may show. It is within the offset of shadows.hlsli.
	shadowTolerance = 1
)

// cascades holds the sun's shadow maps, which each view draws afresh.
type cascades struct {
	cascadeLayout        *gfx.Constants[cascadeConstants]
	shadowMap, noShadows *gfx.Texture
	shadowSampler        *gfx.Sampler
}

type cascadeConstants struct {
	ToSunSpace                   vmath.Mat4
	CascadeX, CascadeY, CascadeZ vmath.Vec4
	CascadeScale                 vmath.Vec4
	ShadowMapSize                float32
	ShadowEnd, ShadowFade        float32
}

func (r *Renderer) startCascades() {
	r.cascadeLayout, r.noShadows = newConstants[cascadeConstants](r), r.newShadowMap(1)
	r.owned = append(r.owned, r.noShadows)
	r.shadowSampler = r.newSampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp, NoMips: true, Comparison: true, Compare: gfx.LessEqual})
}

func (r *Renderer) newShadowMap(size int) *gfx.Texture {
	t, err := r.device.NewTexture(gfx.TextureDesc{
		Width: size, Height: size, Layers: cascadeCount, Shape: gfx.Array, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead,
	})
	r.fail(err)
	return t
}

// fitShadowMap reports whether there are to be shadows.
func (r *Renderer) fitShadowMap() bool {
	size := r.lighting.ShadowSize
	if r.shadowMap != nil && r.shadowMap.Desc().Width != size {
		r.shadowMap.Release()
		r.shadowMap = nil
	}
	if r.shadowMap == nil && size > 0 {
		r.shadowMap = r.newShadowMap(size)
	}
	return r.shadowMap != nil
}

// drawShadows draws the cascades of a view, and reports whether there are any.
//
// A cascade is a cube around the sphere that holds a slice of the view. So its size does not change
// as the camera turns, and as it moves only by whole texels, the edges of shadows stand still.
func (r *Renderer) drawShadows(v *View) bool {
	if !r.fitShadowMap() {
		r.cascadeLayout.Set(&cascadeConstants{ShadowMapSize: 1})
		return false
	}
	r.options.Profiler.Begin(PassShadows)
	size, depths := r.lighting.ShadowSize, v.cascadeDepths(r.lighting.ShadowDistance)
	turn := vmath.LookRotation(r.lighting.Environment.ToSun.Neg(), vmath.Up).Inverse()
	toSunSpace := vmath.Transform{Rotation: turn, Scale: vmath.One}.Affine()
	forward := vmath.V3(v.View[0].Z, v.View[1].Z, v.View[2].Z)
	eye, fromEye := toSunSpace.Point(v.Position), toSunSpace
	fromEye.Origin = eye.Neg()

	var cubes vmath.Mat4 // a row each: the centre, and one over the side
	for i := range cubes {
		depth, radius := v.sphereAround(depths[i], depths[i+1])
		texel := 2 * radius / float32(size-2*cascadeMargin)
		snap := func(x float32) float32 { return float32(math.Round(float64(x/texel))) * texel }
		center, side := toSunSpace.Point(v.Position.Add(forward.Scale(depth))), texel*float32(size)
		center.X, center.Y = snap(center.X), snap(center.Y)
		cubes[i] = center.Vec4(1 / side)

		toCube := vmath.Identity
		toCube.Origin = eye.Sub(center)
		r.begin(&View{
			View: fromEye.Mat4(), Projection: toCube.Mat4().Mul(vmath.Orthographic(side, side, -side/2, side/2)), Position: v.Position,
			Layers: v.Layers, Tolerance: min(2*v.Tolerance, shadowTolerance), Viewport: gfx.Viewport{Width: size, Height: size},
			Target: gfx.Target{Depth: r.shadowMap, DepthLevel: gfx.Level{Layer: i}, ClearDepth: true}, shadow: true,
		})
		r.clear()
		r.drawQueues()
	}
	cubes = cubes.Transpose()
	r.cascadeLayout.Set(&cascadeConstants{
		ToSunSpace: toSunSpace.Mat4(), CascadeX: cubes[0], CascadeY: cubes[1], CascadeZ: cubes[2], CascadeScale: cubes[3],
		ShadowMapSize: float32(size), ShadowEnd: depths[cascadeCount], ShadowFade: v.shadowFade(depths[cascadeCount]),
	})
	return true
}

// shadowFade makes shadows fade over their last fifth, unless nothing shows beyond them anyway.
func (v *View) shadowFade(end float32) float32 {
	if end >= v.Far {
		return 1000 / (end - v.Near)
	}
	return 5 / (end - v.Near)
}

// cascadeDepths divides the depths that get shadows. Without a distance it goes by the camera's
// planes, which are all that tells of the scale of a scene. A Far that is set out of the way tells nothing.
func (v *View) cascadeDepths(distance float32) (depths [cascadeCount + 1]float32) {
	orthographic := v.Projection[3].W != 0
	far := v.Far
	if far >= 1e6*max(v.Near, 1) {
		far = 1000
	}
	switch {
	case distance > 0:
	case orthographic:
		distance = max(20/v.Projection[1].Y, far/10)
	default:
		distance = max(500*v.Near, far/10)
	}
	end := min(max(distance, v.Near+distance/2), v.Far)
	depths[0], depths[cascadeCount] = v.Near, end
	for i := cascadeCount - 1; i > 0; i-- {
		if orthographic {
			depths[i] = vmath.Lerp(v.Near, end, float32(i)/cascadeCount)
		} else {
			// Little is ever close to the near plane, so the first cascade spans more than its share.
			depths[i] = depths[i+1] / min(float32(math.Pow(float64(end/v.Near), 1/5.5)), 5)
		}
	}
	return depths
}

// sphereAround returns the smallest sphere that holds the view between two depths. Its centre is on the view's axis.
func (v *View) sphereAround(near, far float32) (depth, radius float32) {
	p := &v.Projection
	diagonal := vmath.V2(1/p[0].X, 1/p[1].Y).Len()
	a, b := diagonal*(near*p[2].W+p[3].W), diagonal*(far*p[2].W+p[3].W)
	depth = min((near+far)/2+(b*b-a*a)/(2*(far-near)), far)
	return depth, vmath.V2(far-depth, b).Len()
}
