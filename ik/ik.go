// Package ik bends a character after its clips have posed it: it turns bones, looks at things,
// reaches for them, and plants feet on the ground.
//
//	ik.Add(hero, &ik.Feet{})
//	ik.Add(hero, &ik.Look{Target: enemy})
//
// It works on the CPU in every frame, so it is for the hundreds near the camera and not for the crowd.
package ik

import (
	"fmt"
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/permodel"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func init() { madang.DefineEverywhere(defineAll) }

// Add puts a component on an animated object, and returns it. Components take effect in the
// order in which they were added, so add Feet, which moves the hips, first.
func Add[C *Bone | *Look | *Reach | *Feet](o madang.GameObject, c C) C {
	o.Add(c)
	return c
}

// Pose returns what an object will show in this frame, for a FinalTick to change. The first call in a
// frame fills it from the clips, with World up to date. In a frame with no call, the object goes back to its clips.
//
// It panics unless the object has a ModelAnimator with a model, and inside Parallel.
func Pose(o madang.GameObject) *model.Pose {
	p := in(o.Scene()).open(o)
	if p == nil {
		panic(fmt.Sprintf("ik: Pose needs an object with a ModelAnimator and a model, which %q lacks", o.Name()))
	}
	return p.pose
}

// Held is a stored component that makes an object keep the pose that it has been given, as a ragdoll
// does. What this package would do to it is left undone.
type Held struct{}

// poser is the system that hands the frame's poses to their objects.
type poser struct {
	posed     *madang.Table[*posed]
	held      *madang.Table[Held]
	humanoids permodel.Cache[humanoid]
	hits      []madang.Hit
	weights   []float32
}

// posed is an object that was posed in this frame or the last.
type posed struct {
	data   *model.Model
	pose   *model.Pose
	clips  []vmath.Transform // the pose before it was changed
	opened bool              // in this frame
	warned map[string]bool
}

type humanoid struct {
	*model.Humanoid
	err error
}

func in(s *madang.Scene) *poser { return madang.SystemOf[poser](s) }

func (p *poser) Start(s *madang.Scene) {
	p.posed, p.held = madang.NewTable[*posed](s, nil), madang.NewTable[Held](s, nil)
}

func defineAll(s *madang.Scene) {
	define[Bone](s, "ik.Bone")
	define[Look](s, "ik.Look")
	define[Reach](s, "ik.Reach")
	define[Feet](s, "ik.Feet")
	madang.DefineComponent(s, madang.ComponentKind[Held]{
		Name:   "ik.Held",
		Attach: func(_ *Held, o madang.GameObject) { in(o.Scene()).held.Set(o, Held{}) },
		Detach: func(_ *Held, o madang.GameObject) { in(o.Scene()).held.Remove(o); in(o.Scene()).watch(o) },
		Store: &madang.Store[Held]{Read: func(o madang.GameObject) (Held, bool) {
			p, found := madang.FindSystem[poser](o.Scene())
			return Held{}, found && p.held.Get(o) != nil
		}},
	})
}

// define has an object watched when it loses a component, as a clone has a pose that this system never gave it.
func define[T any](s *madang.Scene, name string) {
	madang.DefineComponent(s, madang.ComponentKind[T]{
		Name:   name,
		Attach: func(_ *T, o madang.GameObject) { in(o.Scene()) }, // now, so that it runs in the component's first frame
		Detach: func(_ *T, o madang.GameObject) { in(o.Scene()).watch(o) },
	})
}

// watch has an object go back to its clips at the end of the frame, unless it is posed by then.
func (p *poser) watch(o madang.GameObject) {
	if o.Alive() && p.posed.Get(o) == nil {
		p.posed.Set(o, new(posed))
	}
}

// open returns nil unless the object is animated.
func (p *poser) open(o madang.GameObject) *posed {
	r, shows := madang.Get[madang.ModelAnimator](o)
	if !shows || r.Model() == nil {
		return nil
	}
	p.watch(o)
	own := *p.posed.Get(o)
	if data := r.Model().Data(); own.data != data {
		*own = posed{data: data, pose: data.NewPose(), clips: make([]vmath.Transform, len(data.Nodes))}
	}
	if !own.opened {
		own.opened = true
		r.ClipPose(own.clips)
		copy(own.pose.Local, own.clips)
		own.pose.Update()
	}
	return own
}

// Order puts it after the components, and after other systems that may call Pose.
func (*poser) Order() int { return 1000 }

func (p *poser) FinalTick(*madang.Scene) {
	for o, row := range p.posed.All() {
		own := *row
		r, shows := madang.Get[madang.ModelAnimator](o)
		switch {
		case !shows || r.Model() == nil || p.held.Get(o) != nil:
		case own.opened && own.data == r.Model().Data():
			if err := r.SetPose(own.pose.Local, p.weigh(own)); err != nil {
				own.warn(o, err)
			}
		default:
			r.ClearPose()
		}
		if !own.opened {
			p.posed.Remove(o)
		}
		own.opened = false
	}
}

// weigh leaves the bones that have not been changed to their clips.
func (p *poser) weigh(own *posed) []float32 {
	p.weights = p.weights[:0]
	for node, local := range own.pose.Local {
		if p.weights = append(p.weights, 0); local != own.clips[node] {
			p.weights[node] = 1
		}
	}
	return p.weights
}

// job is what a component needs to do its work.
type job struct {
	*posed
	poser  *poser
	object madang.GameObject
}

// begin reports whether there is anything to pose.
func begin(o madang.GameObject) (job, bool) {
	j := job{poser: in(o.Scene()), object: o}
	if j.poser.held.Get(o) == nil {
		j.posed = j.poser.open(o)
	}
	return j, j.posed != nil
}

// warn logs a fault once. It is no panic, because a file or a reloaded model may have caused it.
func (p *posed) warn(o madang.GameObject, err error) {
	if p.warned == nil {
		p.warned = map[string]bool{}
	}
	if text := err.Error(); !p.warned[text] {
		p.warned[text] = true
		o.Scene().Logger().Warn(fmt.Sprintf("ik: %q: %s", o.Name(), text))
	}
}

// bone warns if it returns None.
func (j job) bone(name string) int {
	node := j.data.Node(name)
	if node == model.None {
		j.warn(j.object, fmt.Errorf("its model has no bone %q", name))
	}
	return node
}

func (j job) humanoid() humanoid {
	return j.poser.humanoids.Get(j.data, func(m *model.Model) (h humanoid) {
		h.Humanoid, h.err = m.Humanoid()
		return h
	})
}

// place returns, in the model's space, a point of a target's, or of the world if the target is zero.
// There is none if both are zero, or once the target is destroyed.
func (j job) place(target madang.GameObject, point vmath.Vec3) (_ vmath.Vec3, exists bool) {
	if target.Alive() {
		point = target.World().Point(point)
	} else if target != (madang.GameObject{}) || point == (vmath.Vec3{}) {
		return point, false
	}
	point = j.object.World().Inverse().Point(point)
	return point, vmath.Finite(point.Len())
}

// strength is the opposite of a component's Slack.
func strength(slack float32) float32 {
	if !(slack < 1) {
		return 0
	}
	return 1 - max(slack, 0)
}

// ease returns the share of its way that this frame takes something which covers nine tenths in some seconds.
func (j job) ease(seconds float32) float32 {
	return 1 - float32(math.Pow(0.1, float64(j.object.Scene().Time().Delta/seconds)))
}
