package render

import (
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Lighting is what lights a frame.
type Lighting struct {
	Environment    Environment
	Lights         []Light // other than the sun
	ShadowSize     int     // texels along a cascade; 0 for no shadows
	ShadowDistance float32 // 0 to follow the view
}

// Environment is the cbuffer of environment.hlsli.
type Environment struct {
	ToSun           vmath.Vec3
	Exposure        float32
	SunColor        vmath.Vec3
	ToneMapping     uint32
	SkyZenith       vmath.Vec3
	AmbientStrength float32
	SkyHorizon      vmath.Vec3
	FogDensity      float32
	SkyGround       vmath.Vec3
	FogTint         float32
	SkyGlow         vmath.Vec3
	_               float32
	SkyMean         vmath.Vec3
	_               float32
	FogColor        vmath.Vec3
}

// lighter holds what the headers under lighting.hlsli read.
type lighter struct {
	lighting    Lighting
	environment *gfx.Constants[Environment]
	cascades
	clusters
}

func (r *Renderer) startLighting() {
	r.environment = newConstants[Environment](r)
	r.startCascades()
	r.startClusters()
}

// SetLighting sets what lights the views that follow. The lights must not change until they are drawn.
func (r *Renderer) SetLighting(l *Lighting) {
	r.lighting = *l
	r.environment.Set(&l.Environment)
}

// light prepares what the materials in sight ask for, and no more. It leaves the view begun.
func (r *Renderer) light(v *View) {
	r.begin(v)
	if r.anyInSight(func(s *Shader) bool { return s.readsShadows }) && r.drawShadows(v) {
		r.begin(v)
	}
	if r.anyInSight(func(s *Shader) bool { return s.readsLights }) {
		r.listLights()
	}
}

// anyInSight reports whether the view may draw anything with a shader of some kind.
func (r *Renderer) anyInSight(wanted func(*Shader) bool) bool {
	inSight := func(d draw) bool {
		b := &r.batches[d.batch]
		if d.material.shader == nil || !wanted(d.material.shader) || !r.view.sees(b) {
			return false
		}
		if b.count > fewMembers {
			return true
		}
		for slot := range r.visible(b) {
			if _, _, inside := r.measure(b, slot); inside {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(r.layout.draws, inSight) || slices.ContainsFunc(r.layout.transparent, inSight)
}

func (r *Renderer) bindLighting() {
	d, shadows := r.device, r.shadowMap
	if shadows == nil || r.view.shadow {
		shadows = r.noShadows
	}
	d.Bind("SceneEnvironment", r.environment)
	d.Bind("SunCascades", r.cascadeLayout)
	d.Bind("SunShadowMap", shadows)
	d.Bind("SunShadowSampler", r.shadowSampler)
	d.Bind("SceneLightGrid", r.lightGrid)
	d.Bind("SceneLights", r.lightTable.Buffer)
	d.Bind("SceneLightClusters", r.lightClusters.Buffer)
	d.Bind("SceneLightLists", r.lightLists.Buffer)
}

// drawSky comes after the opaque queue, so that only the pixels which show it pay for it.
func (r *Renderer) drawSky() {
	r.begun(PassSky)
	r.bindScene()
	r.drawScreen("sky", "PSSky", gfx.Blend{}, gfx.Depth{Compare: gfx.LessEqual, NoWrite: true})
}
