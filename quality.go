package madang

import (
	"fmt"
	"slices"
	"strings"
)

// Quality is a preset of all the settings that are the player's.
type Quality uint8

// The presets.
const (
	AutoQuality Quality = iota // LowQuality on a software driver, and HighQuality on a GPU
	LowQuality
	MediumQuality
	HighQuality
)

var qualityNames = []string{"auto", "low", "medium", "high"}

// String returns "auto", "low", "medium" or "high".
func (q Quality) String() string {
	if q > HighQuality {
		return fmt.Sprintf("Quality(%d)", uint8(q))
	}
	return qualityNames[q]
}

// MarshalText returns what String does, for a game's file of settings.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText takes what String returns, in either case.
func (q *Quality) UnmarshalText(text []byte) error {
	i := slices.Index(qualityNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("there is no quality %q; there are %s", text, strings.Join(qualityNames, ", "))
	}
	*q = Quality(i)
	return nil
}

// Effects is the part of an [Environment] that trades looks for speed. It is the player's, so no scene file holds it.
//
// Effects need AntiAliasing, and leave alone a game with RawColor and a camera whose layers hold nothing lit.
type Effects struct {
	// Temporal makes anti-aliasing a mean over the last frames, which also calms what is finer than a pixel.
	Temporal bool
	// AmbientOcclusion darkens corners, as far as the scene's OcclusionRadius.
	AmbientOcclusion bool
	// Bloom lets what is brighter than white glow, as strongly as the scene's Glow says.
	Bloom bool
	// DarkAdaptation suits the picture to a dim sky, as at night or with little Ambient: dark colours keep
	// their hues and show no bands, and less light is needed to glow.
	DarkAdaptation bool
	// DeferredLighting lights the standard materials once a pixel, and shades a crowd's small triangles in compute
	// shaders. The picture is all but the same. It takes more memory, and on a GPU much less time.
	DeferredLighting bool
	// RenderScale is the share of the window's width and height at which the world is drawn, before it is
	// scaled up. It is held between 0.25 and 1, and 0 means 1.
	RenderScale float32
	// FarShadows lets the sun's shadows reach two or three times as far, if ShadowDistance is 0.
	FarShadows bool
	// LightShadows is the most point and spot lights that cast shadows at once, up to 16. It also bounds
	// the work that they get in a frame, so a very large scene has fewer.
	LightShadows int
}

var presets = [...]Effects{
	LowQuality:    {RenderScale: 1},
	MediumQuality: {RenderScale: 0.75, Temporal: true, Bloom: true, DarkAdaptation: true, FarShadows: true, LightShadows: 4, DeferredLighting: true},
	HighQuality:   {RenderScale: 1, Temporal: true, Bloom: true, DarkAdaptation: true, AmbientOcclusion: true, FarShadows: true, LightShadows: 8, DeferredLighting: true},
}

func (e *Effects) scale() float32 {
	if e.RenderScale > 0 {
		return min(max(e.RenderScale, 0.25), 1)
	}
	return 1
}

// applyTo sets all that is the player's.
func (q Quality) applyTo(e *Environment) {
	e.Shadows, e.ShadowSize, e.AntiAliasing, e.Effects = true, 1024, true, presets[q]
}

// Quality returns the preset that was last chosen, which is never AutoQuality.
func (s *Scene) Quality() Quality {
	s.checkOpen()
	return s.game.quality
}

// SetQuality gives the player's settings in the [Environment] the values of a preset, after which each can still
// be changed by itself. Later scenes start with that preset too. It panics for a value that is no preset.
func (s *Scene) SetQuality(q Quality) {
	if s.check(); q > HighQuality {
		panic(fmt.Sprintf("madang: SetQuality takes AutoQuality, LowQuality, MediumQuality or HighQuality, and not %v", q))
	}
	s.game.chooseQuality(q)
	s.game.quality.applyTo(s.Environment())
	s.assets.level.quality.choose()
}

func (g *Game) chooseQuality(q Quality) {
	switch {
	case q != AutoQuality:
		g.quality = q
	case g.device.Info().Software:
		g.quality = LowQuality
	default:
		g.quality = HighQuality
	}
}
