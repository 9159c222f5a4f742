package main

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

const (
	sceneryLayer madang.Layer = iota
	propLayer                 // scenery so low that the camera need not avoid it
	heroLayer
	foeLayer
	pickupLayer
	mapLayer // what the minimap's camera sees, and no other
)

// The events in the Attack clip.
const (
	impact    = "impact"
	recovered = "recovered" // the next blow may begin
)

// world is what a scene has that a saved game does not: the yard, the models and the effects.
type world struct {
	*game
	scene            *madang.Scene
	quality          quality
	dancer, dokkaebi *madang.Model
	yard             *yard
	crowd            *nav.World
	effects          *effects
	dice             *rand.Rand
}

func (g *game) newWorld(s *madang.Scene) (w *world, err error) {
	w = &world{game: g, scene: s, quality: setQuality(s, g.options.Quality), dice: rand.New(rand.NewPCG(1, 2))}
	if w.dancer, err = s.NewModel(g.dancerData); err != nil {
		return nil, err
	}
	if w.dokkaebi, err = s.NewModel(g.dokkaebiData); err != nil {
		return nil, err
	}
	w.dancer.AddEvent("Attack", figure.AttackImpact, impact)
	w.dancer.AddEvent("Attack", 0.75, recovered)
	w.dokkaebi.AddEvent("Attack", figure.AttackImpact, impact)

	shapes := newKit(s)
	w.yard, w.effects = newYard(s, shapes), newEffects(s, shapes)
	w.crowd = nav.Of(s)
	inside := vmath.BoxAround(vmath.Vec3{}, v3(yardEdge-1, 0, yardEdge-1))
	if err := w.crowd.Bake(nav.Settings{Radius: imp.radius(), Bounds: inside}); err != nil {
		return nil, err
	}
	dusk(s)
	registerComponents(s)
	s.Camera().Layers = madang.AllLayers.Without(mapLayer)
	bindControls(s.Input())
	setTheme(s.Canvas())
	return w, nil
}

// between returns a random number.
func (w *world) between(low, high float32) float32 { return vmath.Lerp(low, high, w.dice.Float32()) }

// play sounds a little different each time, so that a hundred blows are not one blow a hundred times.
func (w *world) play(sound *audio.Sound, at vmath.Vec3) {
	w.scene.Audio().PlayAt(sound, at, audio.Options{Pitch: w.between(0.85, 1.15), Near: 10})
}

// ease returns the share of the way to its goal that something goes in dt, whatever the frame rate.
func ease(rate, dt float32) float32 { return 1 - float32(math.Exp(float64(-rate*dt))) }

// loop fades into a clip, unless it is playing already.
func loop(body madang.ModelAnimator, clip string, speed float32) {
	if !body.Playing(clip) {
		body.SetSpeed(speed)
		body.CrossFade(clip, 0.18)
	}
}

// once fades into a clip that plays one time.
func once(body madang.ModelAnimator, clip string, speed float32) {
	body.SetSpeed(speed)
	body.CrossFadeOnce(clip, 0.07)
}
