package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
	"github.com/madang-engine/madang/vmath"
)

// costume is a model at a person's size, with its clips for standing and walking.
type costume struct {
	model       *madang.Model
	scale       float32
	stand, walk int // stand is -1 if it has no such clip
}

// marchers is the component that has each person's clip follow their speed.
type marchers struct {
	agents   []nav.Agent
	objects  []madang.GameObject
	costumes []costume
	worn     []uint16
	walking  []bool
	first    int // of this frame's share
	gait     func(int, *vmath.Transform)
}

// gaitFrames is the time in which everybody has a turn.
const gaitFrames = 20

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
	return costume{m, 1.8 / m.Data().NewPose().Bounds().Size().Largest(), named("idle"), max(named("walk"), 0)}, nil
}

// dress has the people drawn, and flies the camera along the near edge of their crowd.
func dress(s *madang.Scene, agents []nav.Agent, models []string) error {
	m := &marchers{agents: agents, worn: make([]uint16, len(agents)), walking: slices.Repeat([]bool{true}, len(agents))}
	for _, path := range models {
		c, err := loadCostume(s, path)
		if err != nil {
			return err
		}
		m.costumes = append(m.costumes, c)
	}
	dice, bounds := rand.New(rand.NewPCG(1, 2)), vmath.EmptyBox
	for i, a := range agents {
		o := a.Object()
		m.objects, m.worn[i], bounds = append(m.objects, o), uint16(dice.IntN(len(models))), bounds.Include(o.Position())
		c := &m.costumes[m.worn[i]]
		o.SetScale(vmath.One.Scale(c.scale))
		body := o.Animate(c.model)
		body.Start(c.walk, madang.Playback{})
		body.Seek(3 * dice.Float32())
		body.SetSpeed(0.9 + 0.2*dice.Float32())
	}
	m.gait = m.changeGait
	s.New("marchers").Add(m)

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

// Tick looks at a share of the people.
func (m *marchers) Tick(o madang.GameObject) {
	s := o.Scene()
	turn := s.Time().Frame % gaitFrames
	m.first = len(m.objects) * turn / gaitFrames
	s.Parallel(m.objects[m.first:len(m.objects)*(turn+1)/gaitFrames], m.gait)
}

func (m *marchers) changeGait(i int, _ *vmath.Transform) {
	i += m.first
	speed := m.agents[i].Velocity().Len()
	if walking := speed > 0.4 || m.walking[i] && speed > 0.15; walking != m.walking[i] {
		m.walking[i] = walking
		c := &m.costumes[m.worn[i]]
		switch body, _ := madang.Get[madang.ModelAnimator](m.objects[i]); {
		case c.stand < 0:
			body.SetPaused(!walking)
		case walking:
			body.Start(c.walk, madang.Playback{Fade: 0.25})
		default:
			body.Start(c.stand, madang.Playback{Fade: 0.25})
		}
	}
}
