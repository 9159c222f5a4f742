package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/motion"
)

// SetGraph gives a model its blends, layers and states, in place of any that it had. Objects that animate
// it keep all that the new graph still names. On an error, such as a name that the model lacks, nothing changes.
func (m *Model) SetGraph(graph motion.Graph) error {
	s := given(m, "model").scene
	defer s.take().End()
	s.checkNotDrawing()
	made, err := m.shape.Rig.NewGraph(&graph)
	if err != nil {
		return fmt.Errorf("the graph of model %q: %w", m.entry.Name, err)
	}
	m.setGraph(new(graph.Clone()), made)
	return nil
}

// Graph returns a copy of what SetGraph has set.
func (m *Model) Graph() motion.Graph {
	if given(m, "model").graph == nil {
		return motion.Graph{}
	}
	return m.graph.Clone()
}

// HasParameter reports whether the model's graph has a parameter.
func (m *Model) HasParameter(name string) bool {
	_, err := given(m, "model").shape.Rig.Graph().Parameter(name)
	return err == nil
}

func (m *Model) setGraph(source *motion.Graph, made *anim.Graph) {
	s, rig := m.scene, m.shape.Rig
	if m.graph = source; m.index == 0 {
		return
	}
	playing := map[uint32]anim.Saved{}
	slots := s.renderer.Showing(m.shape)
	for _, slot := range slots {
		if s.renderer.Form(slot) == render.Animator {
			playing[slot] = s.anim.Save(slot)
			s.anim.Bind(slot, rig)
		}
	}
	s.anim.SetGraph(rig, made)
	for _, slot := range slots {
		if saved, animated := playing[slot]; animated {
			resume(s.object(slot), &saved)
			findBonesAgain(&s.world, slot, m.shape.Model, m.shape.Model)
		}
	}
}

// fitGraph gives a model's new shape the graph that it had.
func (m *Model) fitGraph() {
	if m.graph == nil {
		return
	}
	if made, err := m.shape.Rig.NewGraph(m.graph); err != nil {
		m.scene.game.config.Logger.Warn(fmt.Sprintf("%s goes on without its graph: %v", m.entry.Name, err))
	} else {
		m.scene.anim.SetGraph(m.shape.Rig, made)
	}
}

// resume has an object that has just been given its model play what was saved.
func resume(o GameObject, saved *anim.Saved) {
	o.scene.anim.Restore(o.slot, saved)
	for _, sc := range o.scripts() {
		o.scene.rehear(sc)
	}
}

// Parameter returns one of this object's parameters.
func (a ModelAnimator) Parameter(name string) float32 {
	return a.object.scene.anim.Parameter(a.object.slot, a.found(a.rig().Graph().Parameter(name)))
}

// Set sets one of this object's parameters. The blends that read it follow at once, in step, and any
// transition that it opens is taken. It panics if the value is not finite.
func (a ModelAnimator) Set(parameter string, value float32) {
	checkFinite(value, "parameter")
	state, slot := a.change()
	a.object.restartClips(state.SetParameter(slot, a.found(state.Rig(slot).Graph().Parameter(parameter)), value))
}

// Trigger takes the transitions that wait for a trigger. If one waits for more, such as the end of its
// clip, the trigger stays set while the object is in that state. Otherwise it is forgotten.
func (a ModelAnimator) Trigger(name string) {
	state, slot := a.change()
	a.object.restartClips(state.Trigger(slot, a.found(state.Rig(slot).Graph().Trigger(name))))
}

// Enter fades into a state, on its layer, whatever the transitions say. It ends a pause.
func (a ModelAnimator) Enter(state string, fade float32) {
	all, slot := a.change()
	a.object.restartClips(all.Enter(slot, a.found(all.Rig(slot).Graph().State(state)), fade))
}

// State returns the name of the state that the base layer is in. It is empty once Play or the like has taken over.
func (a ModelAnimator) State() string { return a.base().State() }
