package madang

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/light"
	"github.com/madang-engine/madang/vmath"
)

// Environment is the settings that all of a scene's cameras share. They may be changed at any time.
// Apart from AntiAliasing and the Effects, they touch only the sky and materials that are lit.
//
// Shadows, ShadowSize, AntiAliasing and the Effects are quality settings, and so the player's: a save leaves
// them out, and a load leaves them as they were set. [Scene.SetQuality] sets them all.
type Environment struct {
	// Zenith, Horizon and Ground are the sky's colours by day. It reddens as the sun sinks, and then darkens.
	Zenith, Horizon, Ground vmath.Color
	// Sky is a panorama that takes their place, and lights the scene; nil for none. It runs once round from
	// left to right, with +Z in its middle, and from the zenith down. It must be flat, and no render texture.
	Sky *Texture `json:"-"`
	// SkyRotation turns that picture about the Y axis, and SkyStrength scales its light.
	SkyRotation, SkyStrength float32
	// Ambient scales the light and the reflections that the sky gives; 0 for none.
	Ambient float32

	// Shadows says whether any light casts them.
	Shadows bool
	// ShadowDistance is how far from a camera they reach; nearer is sharper. With 0 it follows the
	// camera: a tenth of Far, 500 times Near or 8 times its height above the scene, whichever is most.
	ShadowDistance float32
	// ShadowSize is the texels along each of the four shadow maps, held between 64 and 4096.
	// Those of point and spot lights have half as many, and at most 1024.
	ShadowSize int

	// Fog is the density of the air: a surface 1/Fog metres away keeps 37% of its colour. 0 for none.
	Fog float32
	// FogColor takes the place of the horizon's colour in fog, as far as its alpha says.
	FogColor vmath.Color

	// OcclusionRadius is the metres within which surfaces keep the sky's light from each other; 0 for not at all.
	OcclusionRadius float32
	// Glow is the strength of bloom: 1 at first, and 0 for none.
	Glow float32
	// Grade changes the colours.
	Grade Grade `json:",omitzero"`

	// Exposure scales all light.
	Exposure float32
	// ToneMapping rolls bright colours off towards white. Without it they are cut off.
	ToneMapping bool
	// AntiAliasing smooths the edges in all that cameras draw. Without it there are no Effects either.
	AntiAliasing bool

	Effects `json:"-"`
}

func defaultEnvironment(q Quality) Environment {
	e := Environment{
		Zenith: vmath.RGB(0.16, 0.33, 0.72), Horizon: vmath.RGB(0.62, 0.72, 0.84), Ground: vmath.RGB(0.27, 0.26, 0.25),
		SkyStrength: 1, Ambient: 1, OcclusionRadius: 1.5, Glow: 1, Exposure: 1, ToneMapping: true,
	}
	q.applyTo(&e)
	return e
}

// Environment returns the settings of the sky, shadows, fog, tone mapping and anti-aliasing.
func (s *Scene) Environment() *Environment { return &s.stage.environment }

// under returns the lighting that e gives with a sun. With the zero Light it is an even day.
func (e *Environment) under(sun light.Light) light.Environment {
	height := -sun.Direction.Y
	if sun.Direction == (vmath.Vec3{}) {
		height = 1
	}
	ramp := func(from, to float32) float32 { return vmath.Smoothstep(from, to, height) }
	night, dusk := vmath.V3(0.03, 0.04, 0.06), 1-ramp(0, 0.35)
	daylight := night.Lerp(vmath.One, ramp(-0.2, 0.25))
	zenith := rgb(e.Zenith).Mul(daylight)
	horizon := rgb(e.Horizon).Mul(daylight).Mul(vmath.One.Lerp(vmath.V3(1.3, 0.85, 0.65), dusk*ramp(-0.25, 0)))
	glow := sun.Color.Mul(vmath.One.Scale(0.12).Lerp(vmath.V3(0.7, 0.26, 0.06), dusk)).Scale(ramp(-0.2, 0))

	// Light that has bounced about a scene is greyer than the sky, and without that shadows are too blue.
	mean := zenith.Lerp(horizon, 0.2).Add(glow.Scale(0.15))
	mean = mean.Lerp(vmath.One.Scale(mean.Dot(vmath.V3(0.2126, 0.7152, 0.0722))), 0.6)

	lighting := light.Environment{
		ToSun: sun.Direction.Neg(), SunColor: sun.Color, Exposure: e.Exposure, AmbientStrength: e.Ambient,
		SkyZenith: zenith, SkyHorizon: horizon, SkyGround: rgb(e.Ground).Mul(daylight), SkyGlow: glow, SkyMean: mean,
		FogDensity: max(e.Fog, 0), FogColor: rgb(e.FogColor), FogTint: e.FogColor.A,
	}
	if e.ToneMapping {
		lighting.ToneMapping = 1
	}
	return lighting
}

// shadowSize returns 0 for no shadows.
func (e *Environment) shadowSize(sun light.Light) int {
	if e.Shadows && sun.Color.Largest() > 0 {
		return min(max(e.ShadowSize, 64), 4096)
	}
	return 0
}

// lampShadows returns how many point and spot lights may have shadows, and the size of their maps.
func (e *Environment) lampShadows() (budget, size int) {
	if e.Shadows {
		budget = min(max(e.LightShadows, 0), 16)
	}
	return budget, min(max(e.ShadowSize/2, 64), 1024)
}

const skyRule = "an Environment's Sky must be a flat texture that no camera draws on"

func (t *Texture) suitsSky() bool {
	return t.target.depth == nil && t.target.color.Desc().Shape == gfx.Flat
}

// skyPicture returns none for a texture that has been released.
func (e *Environment) skyPicture(s *Scene) light.Picture {
	if e.Sky == nil {
		return light.Picture{}
	}
	if s.checkOwner(e.Sky.scene, "texture"); e.Sky.entry.Released {
		return light.Picture{}
	}
	if !e.Sky.suitsSky() {
		panic("madang: " + skyRule)
	}
	return light.Picture{Texture: e.Sky.target.color, Revision: e.Sky.revision, Rotation: e.SkyRotation, Strength: e.SkyStrength}
}
