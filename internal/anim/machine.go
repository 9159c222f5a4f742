package anim

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// machine is a graph's states. Transitions are looked at only when something that they read changes.
type machine struct {
	states   []state
	triggers []string
	first    [Layers]uint16 // one more than a state's index, as in an actor
}

type state struct {
	name    string
	layer   int
	motion  int
	once    bool
	exits   []transition
	awaited uint32 // the triggers of those
	timed   bool   // one of those waits for the end
}

type transition struct {
	to      int
	when    []condition
	trigger uint32 // one bit, or none
	atEnd   bool
	fade    float32
}

type condition struct {
	parameter           int
	value               float32
	below, equal, above bool // which of those it lets pass
}

// State returns the index of a state.
func (m *machine) State(name string) (int, error) {
	return find("state", name, m.states, func(s *state) string { return s.name })
}

// Trigger returns the index of a trigger.
func (m *machine) Trigger(name string) (int, error) { return find("trigger", name, m.triggers, itself) }

func (g *Rig) addMachine(graph *Graph, source *motion.Graph) error {
	for i, from := range source.States {
		st := state{name: from.Name, motion: model.None, once: from.Once}
		var err error
		if st.layer, err = graph.Layer(from.Layer); err == nil && from.Clip != "" {
			st.motion, err = g.motionIn(graph, from.Clip)
		}
		if err != nil {
			return fmt.Errorf("state %q: %w", from.Name, ofModel(err))
		}
		if graph.states = append(graph.states, st); graph.first[st.layer] == 0 {
			graph.first[st.layer] = uint16(i + 1)
		}
	}
	for _, t := range source.Transitions {
		if err := graph.addTransition(&t); err != nil {
			return fmt.Errorf("the transition from %q to %q: %w", t.From, t.To, err)
		}
	}
	return nil
}

func (graph *Graph) addTransition(source *motion.Transition) (err error) {
	t, from := transition{atEnd: source.AtEnd, fade: source.Fade}, -1
	if t.to, err = graph.State(source.To); err == nil && source.From != "" {
		from, err = graph.State(source.From)
	}
	switch {
	case err != nil:
		return fmt.Errorf("the graph %w", err)
	case from >= 0 && graph.states[from].layer != graph.states[t.to].layer:
		return errors.New("its states are on different layers")
	case !(t.fade >= 0) || !vmath.Finite(t.fade):
		return fmt.Errorf("it cannot fade for %v seconds", t.fade)
	case source.When == "" && source.Trigger == "" && !source.AtEnd:
		return errors.New("it needs When, Trigger or AtEnd")
	}
	if t.when, err = graph.parseConditions(source.When); err != nil {
		return err
	}
	if source.Trigger != "" {
		if !slices.Contains(graph.triggers, source.Trigger) {
			graph.triggers = append(graph.triggers, source.Trigger)
		}
		if len(graph.triggers) > motion.MaxTriggers {
			return fmt.Errorf("there are more than %d triggers", motion.MaxTriggers)
		}
		t.trigger = 1 << slices.Index(graph.triggers, source.Trigger)
	}
	for i := range graph.states {
		if st := &graph.states[i]; i == from || from < 0 && st.layer == graph.states[t.to].layer && (i != t.to || t.trigger != 0) {
			st.exits, st.awaited, st.timed = append(st.exits, t), st.awaited|t.trigger, st.timed || t.atEnd
		}
	}
	return nil
}

func (graph *Graph) parseConditions(text string) (all []condition, err error) {
	if text == "" {
		return nil, nil
	}
	for clause := range strings.SplitSeq(text, "&&") {
		start, end := strings.IndexAny(clause, "<=>!"), strings.LastIndexAny(clause, "<=>!")+1
		value, err := strconv.ParseFloat(strings.TrimSpace(clause[end:]), 32)
		if start < 0 || err != nil || !vmath.Finite(float32(value)) || !slices.Contains([]string{"<", "<=", "==", "!=", ">=", ">"}, clause[start:end]) {
			return nil, fmt.Errorf("%q is not a comparison such as \"speed > 0.1\"", clause)
		}
		sign := clause[start:end]
		c := condition{value: float32(value), below: sign[0] == '<' || sign == "!=", above: sign[0] == '>' || sign == "!=", equal: len(sign) == 2 && sign != "!="}
		if c.parameter, err = graph.Parameter(strings.TrimSpace(clause[:start])); err != nil {
			return nil, fmt.Errorf("the graph %w", err)
		}
		all = append(all, c)
	}
	return all, nil
}

func (t *transition) open(a *actor, ended bool) bool {
	for _, c := range t.when {
		if x := a.parameters[c.parameter]; !(c.below && x < c.value || c.equal && x == c.value || c.above && x > c.value) {
			return false
		}
	}
	return a.triggers&t.trigger == t.trigger && (ended || !t.atEnd)
}

// LayerSet has a bit for each layer. Calls that may take transitions return the layers that started afresh.
type LayerSet uint8

// Has reports whether a layer is in the set.
func (l LayerSet) Has(layer int) bool { return l&(1<<layer) != 0 }

// Begin puts an object that has just been bound in the first state of each layer that has any.
func (s *State) Begin(slot uint32) {
	graph := s.rig(slot).graph
	if len(graph.states) == 0 {
		return
	}
	for _, first := range graph.first {
		if first != 0 {
			s.enter(slot, int(first-1), 0)
		}
	}
	s.settle(slot, 0)
}

// Enter puts an object in a state, whatever the transitions say. It ends a pause.
func (s *State) Enter(slot uint32, state int, fade float32) LayerSet {
	s.unpause(slot)
	return s.enter(slot, state, fade) | s.settle(slot, 0)
}

func (s *State) enter(slot uint32, index int, fade float32) LayerSet {
	a, st := s.act(slot), &s.rig(slot).graph.states[index]
	s.start(slot, st.layer, Start{Motion: st.motion, Once: st.once, Fade: fade})
	a.states[st.layer] = uint16(index + 1)
	return 1 << st.layer
}

// StateName returns the name of the state that a layer is in, if it is in any.
func (s *State) StateName(slot uint32, layer int) string {
	if a := s.actor(slot); a != nil && a.states[layer] != 0 {
		return s.rig(slot).graph.states[a.states[layer]-1].name
	}
	return ""
}

// Parameter returns one of an object's parameters.
func (s *State) Parameter(slot uint32, index int) float32 {
	if a := s.actor(slot); a != nil {
		return a.parameters[index]
	}
	return 0
}

// SetParameter sets one, moves the blends that read it, and takes any transition that it opens.
func (s *State) SetParameter(slot uint32, index int, value float32) LayerSet {
	if s.Parameter(slot, index) == value {
		return 0
	}
	a, g := s.act(slot), s.rig(slot)
	a.parameters[index] = value
	for layer := range g.graph.LayerCount() {
		if i := s.blendOf(s.head(slot, layer)); i >= 0 && (g.graph.blends[i].x == index || g.graph.blends[i].y == index) {
			b, t := &g.graph.blends[i], s.editHead(slot, layer)
			s.retime(slot, t, func(t *Track) { b.place(t, b.valueFor(a)) })
		}
	}
	if len(g.graph.states) == 0 {
		s.setAlarm(slot)
		return 0
	}
	return s.settle(slot, 0)
}

// Trigger takes any transition that waits for a trigger. It stays set for as long as a present state has such a transition.
func (s *State) Trigger(slot uint32, index int) LayerSet {
	s.act(slot).triggers |= 1 << index
	return s.settle(slot, 0)
}

// settle takes transitions until none is open. Some layers may have just come to the end of a lap.
func (s *State) settle(slot uint32, lapped LayerSet) (started LayerSet) {
	a, graph := s.actor(slot), s.rig(slot).graph
	for range max(len(graph.states), 1) { // transitions that lead round in a circle would go on for ever
		var taken LayerSet
		var spent, awaited uint32
		for layer := range graph.LayerCount() {
			if a.states[layer] == 0 {
				continue
			}
			st := &graph.states[a.states[layer]-1]
			ended := st.timed && (lapped.Has(layer) || s.head(slot, layer).ended(s.clock, a.speed))
			for i := range st.exits {
				if t := &st.exits[i]; t.open(a, ended) {
					taken, spent, st = taken|s.enter(slot, t.to, t.fade), spent|t.trigger, &graph.states[t.to]
					break
				}
			}
			awaited |= st.awaited
		}
		if a.triggers, started, lapped = a.triggers&awaited&^spent, started|taken, 0; taken == 0 {
			break
		}
	}
	s.setAlarm(slot)
	return started
}

// ended reports whether a track stands at its end. One with no length always does, unless it is only its speed that is 0.
func (t *Track) ended(clock float64, speed float32) bool {
	if t.rate == 0 && speed != 0 {
		return true
	}
	return t.clip&trackLoops == 0 && (speed >= 0 && t.progress(clock) >= 1-Slack || speed < 0 && t.progress(clock) <= Slack)
}

// nextEnd returns the clock at which a track next comes to an end, if it ever does.
func (t *Track) nextEnd(clock float64) float64 {
	if t.rate == 0 || t.clip&trackPaused != 0 {
		return math.Inf(1)
	}
	rate, progress := float64(t.rate), t.progress(clock)
	if rate < 0 {
		rate, progress = -rate, 1-progress
	}
	left := 1 - progress
	if t.clip&trackLoops != 0 {
		left = math.Floor(progress+Slack/2+1e-9) + 1 - progress // a lap that has just ended must not end again
	}
	return clock + max(left-Slack/2, 0)/rate
}

// timedEnd is nextEnd for a layer on which something may then happen.
func (s *State) timedEnd(slot uint32, a *actor, layer int) float64 {
	t, exits := s.head(slot, layer), []transition(nil)
	if a.states[layer] != 0 {
		if st := &s.rig(slot).graph.states[a.states[layer]-1]; st.timed {
			exits = st.exits
		}
	}
	switch returns := t.clip&trackReturns != 0; {
	case !returns && exits == nil:
	case !t.ended(s.clock, a.speed):
		return t.nextEnd(s.clock)
	case returns || slices.ContainsFunc(exits, func(exit transition) bool { return exit.open(a, true) }):
		return s.clock
	}
	return math.Inf(1)
}

// setAlarm comes after each change to an object's tracks.
func (s *State) setAlarm(slot uint32) {
	a := s.actor(slot)
	if a == nil {
		return
	}
	due := math.Inf(1)
	for layer := range s.rig(slot).graph.LayerCount() {
		due = min(due, s.timedEnd(slot, a, layer))
	}
	s.setDue(slot, due)
}

// Follower hears of the changes that Advance makes. During its calls the clock is at the change.
type Follower struct {
	Before func(slot uint32)
	After  func(slot uint32, started LayerSet)
}

// Advance sets the clock, and makes the changes that clips' ends call for on the way, each at its very time.
func (s *State) Advance(clock float64, follower Follower) {
	const mostChanges = 64 // of one object in a frame; the rest wait for the next
	last := s.clock
	for slot, due := range s.dueBy(clock) {
		s.clock = last
		for i := 0; i < mostChanges && *due <= clock; i++ {
			s.ring(slot, max(*due, s.clock), follower)
		}
	}
	s.SetClock(clock)
}

// ring takes the clock on to an object's alarm.
func (s *State) ring(slot uint32, due float64, follower Follower) {
	a, graph := s.actor(slot), s.rig(slot).graph
	var ended, started LayerSet
	for layer := range graph.LayerCount() {
		if s.timedEnd(slot, a, layer) <= due+1e-9 {
			ended |= 1 << layer
		}
	}
	s.clock = due
	follower.Before(slot)
	for layer := range graph.LayerCount() {
		if t := s.head(slot, layer); ended.Has(layer) && t.clip&trackReturns != 0 {
			s.start(slot, layer, Start{Motion: model.None, Fade: t.fadeSeconds()})
			started |= 1 << layer
		}
	}
	follower.After(slot, started|s.settle(slot, ended))
}
