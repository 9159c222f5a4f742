// Package light holds what lights a view: the sun and the sky, and the other lights, which it lists by cluster.
package light

import (
	"embed"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run ../../shader/records
//go:generate go run ../../shader/build -include ../include lights.hlsl sky.hlsl panorama.hlsl deferred.hlsl

//go:embed *.shader
var bundles embed.FS

var (
	lightsProgram   = gpu.Embedded(bundles, "lights.shader")
	skyProgram      = gpu.Embedded(bundles, "sky.shader")
	panoramaProgram = gpu.Embedded(bundles, "panorama.shader")
	deferredProgram = gpu.Embedded(bundles, "deferred.shader")
)

// daylight is the least light from the sky to which the eye need not adapt. The default sky gives 0.4.
const daylight = 0.3

// Environment is the sun, the sky and fog.
//
//hlsl:cbuffer ../include/madang/records/environment.hlsli SceneEnvironment
type Environment struct {
	ToSun              vmath.Vec3
	Exposure           float32
	SunColor           vmath.Vec3 // what a white, matt surface that faces the sun shows
	ToneMapping        uint32
	SkyZenith          vmath.Vec3
	AmbientStrength    float32
	SkyHorizon         vmath.Vec3
	FogDensity         float32
	SkyGround          vmath.Vec3
	FogTint            float32    // how much of FogColor replaces the horizon's
	SkyGlow            vmath.Vec3 // around the sun
	SkyPictureStrength float32    // 0 without a picture
	SkyMean            vmath.Vec3 // the light from above, on a level surface
	SkyPictureCos      float32
	FogColor           vmath.Vec3
	SkyPictureSin      float32
	SkyHorizonX        vmath.Vec3 // what the horizon gains towards +X
	SkyPictureWidth    float32
	SkyHorizonZ        vmath.Vec3
	Adaptation         float32 // of the eye to the dark, from 0 to 1
}

// Sky holds the environment, and draws the sky. It comes after the opaque queue, so that only the
// pixels which show it pay for it.
type Sky struct {
	Adapts bool // the eye does, to the next environment

	gpu         *gpu.Context
	environment *gfx.Constants[Environment]
	panorama    *panorama
}

// NewSky returns the pass.
func NewSky(c *gpu.Context) *Sky {
	return &Sky{gpu: c, environment: gpu.NewConstants[Environment](c), panorama: newPanorama(c)}
}

// Set sets the environment of the views that follow. A picture with a Texture takes the place of its sky.
func (s *Sky) Set(e Environment, p Picture) {
	if s.panorama.follow(p); p.Texture != nil {
		s.panorama.replaceSky(&e, p)
	}
	if light := e.Exposure * e.AmbientStrength * e.SkyMean.Dot(vmath.V3(0.2126, 0.7152, 0.0722)); s.Adapts && light < daylight {
		e.Adaptation = min(1-light/daylight, 0.85) // a little of the curve's foot keeps a night from looking milky
	}
	s.environment.Set(&e)
}

// Bind binds what environment.hlsli and lighting.hlsli read of it.
func (s *Sky) Bind(*render.View) {
	s.gpu.Device.Bind("SceneEnvironment", s.environment)
	s.panorama.bindLight()
}

// Draw does nothing in a view without a sky.
func (s *Sky) Draw(v *render.View) {
	if !v.Sky {
		return
	}
	pixel := "PSSky"
	if v.Use(); s.panorama.source != nil {
		pixel = "PSSkyPicture"
		s.panorama.bindSource()
	}
	s.gpu.DrawScreen(skyProgram, pixel, gfx.Blend{}, gfx.Depth{Compare: gfx.LessEqual, NoWrite: true})
}
