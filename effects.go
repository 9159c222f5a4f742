package madang

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/render/post"
	"github.com/madang-engine/madang/vmath"
)

// Grade changes the colours of the sky and of all that is lit, before they are tone mapped. The zero Grade leaves them alone.
type Grade struct {
	// These run from -1 to 1.
	Warmth     float32 // towards blue or orange
	Tint       float32 // towards green or magenta
	Contrast   float32 // about middle grey
	Saturation float32 // -1 leaves only greys

	// Darks and Lights multiply the dark and the bright parts of the picture, each as far as its alpha says.
	Darks, Lights vmath.Color
	// Vignette is the share of their light that the corners lose, from 0 to 1.
	Vignette float32
}

func (g *Grade) forPass() post.Grade {
	if *g == (Grade{}) {
		return post.Grade{}
	}
	warmth, tint := within(g.Warmth, -1, 1), within(g.Tint, -1, 1)
	balance := vmath.V3(1+0.35*warmth, 1-0.25*tint, 1-0.45*warmth)
	balance = balance.Scale(1 / balance.Dot(vmath.V3(0.2126, 0.7152, 0.0722)))
	filter := func(c vmath.Color) vmath.Vec3 {
		return vmath.One.Lerp(vmath.V3(within(c.R, 0, 16), within(c.G, 0, 16), within(c.B, 0, 16)), within(c.A, 0, 1)).Mul(balance)
	}
	return post.Grade{
		Darks: filter(g.Darks), Lights: filter(g.Lights), Contrast: 0.5 * within(g.Contrast, -1, 1),
		Saturation: 1 + within(g.Saturation, -1, 1), Vignette: within(g.Vignette, 0, 1),
	}
}

// within holds x in a range that includes 0, which is also what NaN becomes.
func within(x, low, high float32) float32 {
	if x > 0 || x < 0 {
		return min(max(x, low), high)
	}
	return 0
}

// Cut says that c's next picture has nothing to do with its last, so that temporal anti-aliasing starts afresh.
// That notices a jump by itself; Cut is for a view that changes little, or a world that is swapped before it.
func (c *Camera) Cut() {
	c.owner().scene.check()
	c.take.Cut = true
}

// effectPasses is the passes that a camera's effects are made by.
type effectPasses struct {
	occlusion *post.Occlusion
	temporal  *post.Temporal
	bloom     *post.Bloom
	toneMap   *post.ToneMap
	reclaim   bool // the camera that is drawing has a game's pass between temporal and toneMap
}

func newEffectPasses(c *gpu.Context) effectPasses {
	bloom := post.NewBloom(c)
	return effectPasses{occlusion: post.NewOcclusion(c), temporal: post.NewTemporal(c), bloom: bloom, toneMap: post.NewToneMap(c, bloom)}
}

func (p *effectPasses) reclaimPicture(v *render.View) {
	if p.reclaim {
		p.toneMap.Reclaim(v)
	}
}

// takesEffects reports whether a camera starts a picture of something lit, in a game that wants more than its materials' own pixels.
func (s *Scene) takesEffects(c *Camera) bool {
	return s.stage.environment.AntiAliasing && !s.game.config.RawColor && c.Clear <= ClearToColor && s.renderer.AnyLit(uint32(c.Layers))
}

// planEffects says which of a frame's cameras are smoothed over time, and shares the render scale out: those
// scale their own pictures up, and the others leave that to the magnifier.
func (s *Scene) planEffects(queue []*Camera) {
	e := &s.stage.environment
	_, height := s.game.window.Size()
	for i, c := range queue {
		c.stretchedRows, c.scale = c.rows, 1
		if c.temporal = false; !e.Temporal && e.scale() == 1 || !s.takesEffects(c) {
			continue
		}
		c.temporal = e.Temporal && !c.sharesDepths(queue[i+1:])
		switch {
		case c.Target != nil:
		case c.temporal && !s.runsPassAfter(c, temporalPass, ""):
			c.scale = e.scale()
		default:
			c.stretchedRows = min(cmp.Or(c.rows, height), max(int(e.scale()*float32(height)), 1))
		}
	}
}

// sharesDepths reports whether the next camera to draw over c draws among what c drew, and so needs depths that hold still.
func (c *Camera) sharesDepths(later []*Camera) bool {
	i := slices.IndexFunc(later, func(next *Camera) bool { return next.drawsOver(c) })
	return i >= 0 && later[i].Clear == ClearNothing
}

// runsPassAfter reports whether a camera runs a game's pass after one of the engine's, and before another if that is named.
func (s *Scene) runsPassAfter(c *Camera, first, last string) bool {
	after := false
	for _, e := range s.renderer.Passes() {
		switch p := addedAs(e); {
		case p != nil && after && p.runsFor(c):
			return true
		case p == nil && e.Name == last:
			return false
		case p == nil && e.Name == first:
			after = true
		}
	}
	return false
}

// beginEffects sets the passes up for a camera, and changes its view to suit them. It reports whether they smooth its edges.
func (s *Scene) beginEffects(c *Camera, view *render.ViewDesc) (smoothed bool) {
	e, p := &s.stage.environment, &s.stage.effects
	p.occlusion.Radius, p.bloom.Strength, p.toneMap.Grade = 0, 0, post.Grade{}
	if (e.AmbientOcclusion || e.Bloom) && s.takesEffects(c) {
		if e.AmbientOcclusion && e.Ambient > 0 {
			p.occlusion.Radius = within(e.OcclusionRadius, 0, farthest)
		}
		if e.Bloom {
			p.bloom.Strength = 0.3 * within(e.Glow, 0, 100)
		}
	}
	if e.Grade != (Grade{}) && (view.Sky || s.renderer.AnyLit(view.Layers)) {
		p.toneMap.Grade = e.Grade.forPass()
	}
	view.Defers = e.DeferredLighting && s.takesEffects(c)
	view.KeepsLight = view.KeepsLight || view.Defers || c.temporal || p.occlusion.Radius > 0 || p.bloom.Strength > 0 || p.toneMap.Grade != post.Grade{}
	p.reclaim = c.temporal && s.runsPassAfter(c, temporalPass, toneMapPass)
	return c.temporal && p.temporal.Begin(view, &c.take, c.scale)
}
