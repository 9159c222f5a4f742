package anim

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Saved is all that an object is playing, for a clone, a reload or a scene file. It goes by names.
type Saved struct {
	SavedLayer
	Speed      *float32                     `json:"speed,omitzero"`
	Paused     bool                         `json:"paused,omitzero"`
	Layers     jsonfile.Members[SavedLayer] `json:"layers,omitzero"`
	Parameters jsonfile.Members[float32]    `json:"parameters,omitzero"`
	Triggers   []string                     `json:"triggers,omitempty"`
	Pose       []byte                       `json:"pose,omitempty"` // its own, as Tables.Own has it
}

// SavedLayer is the base or a layer over it.
type SavedLayer struct {
	SavedTrack
	Over  []SavedTrack `json:"over,omitempty"` // what it is fading in over, the newest first
	State string       `json:"state,omitzero"`
	// Stopped says that it plays nothing and is in no state, where it would otherwise start in the first.
	Stopped bool     `json:"stopped,omitzero"`
	Weight  *float32 `json:"weight,omitzero"`
}

// SavedTrack is a clip or a blend at some time.
type SavedTrack struct {
	Clip    *string    `json:"clip,omitzero"`
	Time    float32    `json:"time,omitzero"` // in seconds, or for a blend from 0 to 1
	Once    bool       `json:"once,omitzero"`
	At      [2]float32 `json:"at,omitzero"`      // the place of a blend that is fading out
	Returns bool       `json:"returns,omitzero"` // it fades out at its end
	Fade    float32    `json:"fade,omitzero"`    // in seconds
	Faded   float32    `json:"faded,omitzero"`   // how much of that has passed, from 0 to 1

	index    int     `json:"-"` // one more than the clip's, which tells clips of one name apart
	rounding float64 `json:"-"` // what Time lacks
}

// Save returns what an object is playing.
func (s *State) Save(slot uint32) Saved {
	graph, a := s.rig(slot).graph, s.actor(slot)
	saved := Saved{SavedLayer: s.saveLayer(slot, 0), Speed: unlessOne(s.speed(slot)), Paused: s.paused(slot)}
	if a == nil {
		return saved
	}
	for i := range graph.layers {
		if l := s.saveLayer(slot, i+1); l.Clip != nil || l.Over != nil || l.State != "" || l.Stopped || l.Weight != nil {
			saved.Layers = append(saved.Layers, jsonfile.Member[SavedLayer]{Name: graph.layers[i].name, Value: l})
		}
	}
	for i, name := range graph.parameters {
		if a.parameters[i] != 0 {
			saved.Parameters = append(saved.Parameters, jsonfile.Member[float32]{Name: name, Value: a.parameters[i]})
		}
	}
	for i, name := range graph.triggers {
		if a.triggers&(1<<i) != 0 {
			saved.Triggers = append(saved.Triggers, name)
		}
	}
	for _, texel := range s.own(slot) {
		for _, word := range texel {
			saved.Pose = binary.LittleEndian.AppendUint32(saved.Pose, word)
		}
	}
	return saved
}

func unlessOne(x float32) *float32 {
	if x == 1 {
		return nil
	}
	return new(x)
}

// Newest returns a layer's newest track and its state. It allocates nothing.
func (s *State) Newest(slot uint32, layer int) SavedLayer {
	l := SavedLayer{SavedTrack: s.saveTrack(s.rig(slot), s.head(slot, layer)), State: s.StateName(slot, layer)}
	l.At = [2]float32{} // the parameters say that
	return l
}

func (s *State) saveLayer(slot uint32, layer int) SavedLayer {
	g, t, l := s.rig(slot), s.head(slot, layer), s.Newest(slot, layer)
	l.Weight, l.Stopped = unlessOne(s.Weight(slot, layer)), l.Clip == nil && l.State == "" && g.graph.first[layer] != 0
	for t.weightAt(s.clock) < 1 {
		t = s.linked(t.from)
		l.Over = append(l.Over, s.saveTrack(g, t))
	}
	return l
}

func (s *State) saveTrack(g *Rig, t *Track) (saved SavedTrack) {
	if weight := t.weightAt(s.clock); weight < 1 {
		saved.Fade, saved.Faded = t.fadeSeconds(), float32(weight)
	}
	if saved.Returns = t.clip&trackReturns != 0; saved.Returns {
		saved.Fade = t.fadeSeconds()
	}
	time := t.phaseAt(s.clock)
	if b := s.blendOf(t); b >= 0 {
		saved.Clip = &g.graph.blends[b].name
		for _, p := range s.strands(g, t) {
			saved.At[0], saved.At[1] = saved.At[0]+p.share*p.at.X, saved.At[1]+p.share*p.at.Y
		}
	} else if c := g.clipOf(t); c.source != nil {
		saved.Clip, saved.index, time = &c.source.Name, c.number, time*float64(c.duration)
	} else {
		return saved
	}
	saved.Time, saved.rounding, saved.Once = float32(time), time-float64(float32(time)), t.clip&trackLoops == 0
	return saved
}

// motionOf finds what a saved track played, or else the default pose.
func (g *Rig) motionOf(graph *Graph, t *SavedTrack) (int, error) {
	if t.Clip == nil {
		return model.None, nil
	}
	if 0 < t.index && t.index < len(g.clips) && g.clips[t.index].source.Name == *t.Clip {
		return t.index - 1, nil
	}
	motion, err := g.motionIn(graph, *t.Clip)
	if err != nil {
		return model.None, err
	}
	return motion, nil
}

// Restore has an object that has just been bound play what was saved, less what its model no longer has.
// A layer of which nothing was saved starts in its first state.
func (s *State) Restore(slot uint32, saved *Saved) {
	g := s.rig(slot)
	if saved.Speed != nil {
		s.SetSpeed(slot, *saved.Speed)
	}
	for _, p := range saved.Parameters {
		if i, err := g.graph.Parameter(p.Name); err == nil {
			s.act(slot).parameters[i] = p.Value
		}
	}
	for _, name := range saved.Triggers {
		if i, err := g.graph.Trigger(name); err == nil {
			s.act(slot).triggers |= 1 << i
		}
	}
	s.restoreLayer(slot, 0, saved.SavedLayer)
	for i := range g.graph.layers {
		s.restoreLayer(slot, i+1, saved.Layers.Get(g.graph.layers[i].name))
	}
	if saved.Paused {
		s.SetPaused(slot, true)
	}
	if g.checkPose(saved.Pose) == nil && len(saved.Pose) > 0 {
		texels := s.takeOwn(slot, len(saved.Pose)/16)
		for i := range 4 * len(texels) {
			texels[i/4][i%4] = binary.LittleEndian.Uint32(saved.Pose[4*i:])
		}
	}
	if s.actor(slot) != nil {
		s.settle(slot, 0)
	}
}

func (s *State) restoreLayer(slot uint32, layer int, saved SavedLayer) {
	graph := s.rig(slot).graph
	if saved.Weight != nil && layer > 0 {
		s.SetWeight(slot, layer, *saved.Weight)
	}
	state := int(graph.first[layer]) - 1
	if saved.Clip != nil || saved.Over != nil || saved.Stopped {
		state = -1
	}
	if saved.State != "" {
		if i, err := graph.State(saved.State); err == nil && graph.states[i].layer == layer {
			state = i
		}
	}
	if saved.Clip == nil && saved.Over == nil {
		if state >= 0 {
			s.enter(slot, state, 0)
		}
		return
	}
	for i := len(saved.Over) - 1; i >= 0; i-- {
		s.restoreTrack(slot, layer, &saved.Over[i], i < len(saved.Over)-1, true)
	}
	if s.restoreTrack(slot, layer, &saved.SavedTrack, len(saved.Over) > 0, false); state >= 0 {
		s.act(slot).states[layer] = uint16(state + 1)
	}
}

func (s *State) restoreTrack(slot uint32, layer int, saved *SavedTrack, fading, older bool) {
	g := s.rig(slot)
	motion, _ := g.motionOf(g.graph, saved)
	s.start(slot, layer, Start{Motion: motion, Once: saved.Once || motion == model.None, Fade: saved.Fade, Returns: saved.Returns && layer > 0})
	t, phase := s.editHead(slot, layer), float64(saved.Time)+saved.rounding
	if b := s.blendOf(t); b < 0 && t.rate == 0 && g.clipOf(t).duration <= 0 {
		phase = 0
	} else if b < 0 {
		phase /= float64(g.clipOf(t).duration)
	} else if older {
		s.retime(slot, t, func(t *Track) { g.graph.blends[b].place(t, vmath.V2(saved.At[0], saved.At[1])) })
	}
	if !fading {
		s.dropOlder(t)
	}
	t.anchor(s.clock, t.confine(phase), float64(saved.Faded))
}

// Check returns an error if a file's animator names what a rig would lack with some graph, or makes no sense.
func (saved *Saved) Check(name string, g *Rig, graph *Graph) error {
	if err := saved.check(name, g, graph, 0); err != nil {
		return err
	}
	for i := range saved.Layers {
		key, l := saved.Layers[i].Name, &saved.Layers[i].Value
		layer, err := graph.Layer(key)
		if err = ofModel(err); err == nil {
			err = l.check(name, g, graph, layer)
		}
		if err != nil {
			return jsonfile.In(err, "layers", key)
		}
	}
	for _, p := range saved.Parameters {
		if _, err := graph.Parameter(p.Name); err != nil {
			return jsonfile.In(ofModel(err), "parameters", p.Name)
		}
	}
	for _, name := range saved.Triggers {
		if _, err := graph.Trigger(name); err != nil {
			return jsonfile.In(ofModel(err), "triggers")
		}
	}
	return jsonfile.In(g.checkPose(saved.Pose), "pose")
}

func (l *SavedLayer) check(name string, g *Rig, graph *Graph, layer int) error {
	if l.Weight != nil && !(0 <= *l.Weight && *l.Weight <= 1) {
		return jsonfile.In(errors.New("it must be from 0 to 1"), "weight")
	}
	if l.State != "" {
		if i, err := graph.State(l.State); err != nil || graph.states[i].layer != layer {
			return jsonfile.In(fmt.Errorf("the model has no state %q on this layer", l.State), "state")
		}
	}
	for i := range l.Over {
		if _, err := g.motionOf(graph, &l.Over[i]); err != nil {
			return jsonfile.In(fmt.Errorf("%s %w", name, err), "over", fmt.Sprint(i), "clip")
		}
	}
	if _, err := g.motionOf(graph, &l.SavedTrack); err != nil {
		return jsonfile.In(fmt.Errorf("%s %w", name, err), "clip")
	}
	return nil
}

func (g *Rig) checkPose(pose []byte) error {
	if len(pose) == 0 {
		return nil
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(pose[4*i:]) }
	if len(pose) < 16*ownHead || len(pose) != 16*g.ownSize(word(7)) {
		return errors.New("it is not one of this model's")
	}
	for i := range len(pose) / 4 {
		if (i < 7 || i/4 >= ownHead+len(g.model.Nodes)) && !vmath.Finite(math.Float32frombits(word(i))) {
			return errors.New("it has a number that is not finite")
		}
	}
	return nil
}

// Ambiguous returns an error if a file could not tell one of the clips from another of the same name.
func (saved *Saved) Ambiguous(data *model.Model) error {
	err := saved.ambiguous(data)
	for i := range saved.Layers {
		err = cmp.Or(err, saved.Layers[i].Value.ambiguous(data))
	}
	return err
}

func (t *SavedTrack) ambiguous(data *model.Model) error {
	if t.index > 0 && data.Clip(*t.Clip) != t.index-1 {
		return fmt.Errorf("has more than one clip named %q", *t.Clip)
	}
	return nil
}
