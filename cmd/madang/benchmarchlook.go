package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// costume is a model at a person's size, with a blend that goes from standing to walking.
type costume struct {
	model *madang.Model
	scale float32
}

// walkingPace is the metres a second at which a costume's walk shows in full.
const walkingPace = 1.2

func loadCostume(s *madang.Scene, path string) (costume, error) {
	m, err := s.LoadModel(path)
	if err != nil {
		return costume{}, err
	} else if len(m.Clips()) == 0 {
		return costume{}, fmt.Errorf("%s has no clip to walk with", path)
	}
	// Of several, the shortest name is the plainest: Idle rather than Sit_Floor_Idle.
	named := func(word string) int {
		best := -1
		for i, clip := range m.Clips() {
			if strings.Contains(strings.ToLower(clip), word) && (best < 0 || len(clip) < len(m.Clips()[best])) {
				best = i
			}
		}
		return best
	}
	gait := motion.Blend{Name: blendName, X: "speed", Points: []motion.Point{{Clip: m.Clips()[max(named("walk"), 0)], X: walkingPace}}}
	if idle := named("idle"); idle >= 0 {
		gait.Points = append(gait.Points, motion.Point{Clip: m.Clips()[idle]})
	}
	err = m.SetGraph(motion.Graph{Parameters: []string{"speed"}, Blends: []motion.Blend{gait}})
	return costume{m, 1.8 / m.Data().NewPose().Bounds().Size().Largest()}, err
}

// dress has the people drawn, and flies the camera along the near edge of their crowd.
func dress(s *madang.Scene, agents []nav.Agent, models []string) error {
	var costumes []costume
	for _, path := range models {
		c, err := loadCostume(s, path)
		if err != nil {
			return err
		}
		costumes = append(costumes, c)
	}
	dice, bounds := rand.New(rand.NewPCG(1, 2)), vmath.EmptyBox
	for _, a := range agents {
		o, c := a.Object(), costumes[dice.IntN(len(costumes))]
		bounds = bounds.Include(o.Position())
		o.SetScale(vmath.One.Scale(c.scale))
		body := o.Animate(c.model)
		body.Play(blendName)
		body.Seek(3 * dice.Float32())
		body.SetSpeed(0.9 + 0.2*dice.Float32())
		o.Add(nav.Gait{Parameter: "speed"})
	}

	camera, width := s.Camera(), bounds.Size().X
	camera.Far = 2*bounds.Size().Largest() + 200
	camera.Object().OnTick(func(madang.GameObject) {
		// It goes at 5 m/s, and turns back where the crowd ends.
		along := float32(math.Mod(5*s.Time().Total+1.5*float64(width), 2*float64(width)+1e-3))
		x := bounds.Min.X + vmath.Abs(along-width)
		camera.LookAt(vmath.V3(x, bounds.Center().Y+25, bounds.Min.Z-10), vmath.V3(x, bounds.Center().Y, bounds.Min.Z+60))
	})
	return nil
}
