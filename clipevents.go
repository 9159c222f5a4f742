package madang

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
)

// AnimationEvent is a name at a time in a clip.
type AnimationEvent struct {
	Name string
	Clip string
	Time float32 // in seconds
}

// AnimationListener is a component that wants a call each time that its object's clip passes an event.
// The calls come in order, before the frame's ticks. During a cross-fade only the new clip has events,
// and in a blend only the clip with the largest share. Each layer has its own.
type AnimationListener interface {
	OnAnimationEvent(o GameObject, event AnimationEvent)
}

// AddEvent puts an event in a clip, for every object that plays it. A repeat does nothing.
// It panics if the model has no such clip, or the time is not from 0 to the clip's duration.
func (m *Model) AddEvent(clip string, seconds float32, name string) {
	given(m, "model").scene.check()
	duration := m.Data().Clips[m.clipNamed(clip)].Duration
	if !(0 <= seconds && seconds <= duration+1e-4) {
		panic(fmt.Sprintf("madang: clip %q lasts %v s, and so cannot have event %q at %v s", clip, duration, name, seconds))
	}
	origin := fromSetup
	if m.scene.assets.level.setUp {
		origin = fromProgram
	}
	m.addEvent(AnimationEvent{name, clip, min(seconds, duration)}, origin)
}

// eventOrigin says how long an event lasts, from the shortest to the longest.
type eventOrigin uint8

const (
	fromFile    eventOrigin = iota // until the next load
	fromProgram                    // until a game is restored that was saved without it
	fromSetup
)

func (m *Model) addEvent(event AnimationEvent, origin eventOrigin) {
	if m.events == nil {
		m.events, m.origins = map[string][]AnimationEvent{}, map[AnimationEvent]eventOrigin{}
	}
	had, known := m.origins[event]
	if m.origins[event] = max(had, origin); !known {
		events := m.events[event.Clip]
		later := sort.Search(len(events), func(i int) bool { return events[i].Time > event.Time })
		m.events[event.Clip] = slices.Insert(events, later, event)
	}
}

// replaceEvents gives m a scene file's events in place of those of earlier files.
func (m *Model) replaceEvents(listed []AnimationEvent, complete bool) {
	had, origins := m.Events(), m.origins
	m.events, m.origins = nil, nil
	for _, event := range listed {
		m.addEvent(event, origins[event])
	}
	for _, event := range had {
		if origin := origins[event]; origin == fromSetup || origin == fromProgram && !complete {
			m.addEvent(event, origin)
		}
	}
}

// Events returns what AddEvent has added, by the clip's name and then by time.
func (m *Model) Events() (events []AnimationEvent) {
	for _, clip := range slices.Sorted(maps.Keys(given(m, "model").events)) {
		events = append(events, m.events[clip]...)
	}
	return events
}

// playheads follows the clips of the objects that have an AnimationListener or a RootMotion.
type playheads struct {
	clock    float64            // of the frame before
	followed map[uint32]float64 // by slot: a later one, for objects whose clips have changed by themselves since
	follower anim.Follower
	due      []dueEvent
	sent     int        // of those
	owed     []dueEvent // in the next frame, to listeners that were saved before they had them
}

func (p *playheads) since(slot uint32) float64 {
	if len(p.followed) == 0 {
		return p.clock
	}
	return max(p.clock, p.followed[slot])
}

type dueEvent struct {
	call[AnimationListener]
	event AnimationEvent
	layer int
}

func (due *dueEvent) stands() bool { return !due.heard.cut.Has(due.layer) }

// hearing is how far a component has heard each layer of its object.
type hearing struct {
	base   eventCursor
	layers *[motion.MaxLayers]eventCursor
	cut    anim.LayerSet // those that a call has started afresh in this frame
}

// eventCursor is how far a component has heard a clip. A track's own phase will not do,
// since each change of speed rounds it, which could repeat or skip an event.
type eventCursor struct {
	phase float64
	set   bool // false until the clip has moved since it started or jumped
}

func (h *hearing) on(layer int) *eventCursor {
	if layer == 0 {
		return &h.base
	}
	if h.layers == nil {
		h.layers = new([motion.MaxLayers]eventCursor)
	}
	return &h.layers[layer-1]
}

func (h *hearing) forget(layers anim.LayerSet) {
	for layer := range anim.Layers {
		if layers.Has(layer) && (layer == 0 || h.layers != nil) {
			*h.on(layer) = eventCursor{}
		}
	}
}

func (h *hearing) save(saved *scenefile.State) {
	if h.base.set {
		saved.Hear().Heard = new(h.base.phase)
	}
	for i := 0; h.layers != nil && i < len(h.layers); i++ {
		if h.layers[i].set {
			layers := &saved.Hear().Layers
			*layers = append(*layers, make([]*float64, i+1-len(*layers))...)
			(*layers)[i] = new(h.layers[i].phase)
		}
	}
}

func (h *hearing) restore(saved *scenefile.State) {
	if saved.Hearing == nil {
		return
	}
	if saved.Heard != nil {
		h.base = eventCursor{*saved.Heard, true}
	}
	for i, phase := range saved.Layers {
		if phase != nil && i < motion.MaxLayers {
			*h.on(i + 1) = eventCursor{*phase, true}
		}
	}
}

// restartClips runs after a call has started some of an object's layers, or had them jump to another time.
func (o GameObject) restartClips(layers anim.LayerSet) {
	if layers == 0 {
		return
	}
	for _, sc := range o.scripts() {
		sc.heard.forget(layers)
		sc.heard.cut |= layers
	}
}

// rehear has listeners start afresh on each layer that is no longer where they have heard it to.
func (s *Scene) rehear(sc *script) {
	for layer := range anim.Layers {
		if layer == 0 || sc.heard.layers != nil {
			if c := sc.heard.on(layer); c.set && !samePhase(c.phase, s.anim.Playback(sc.object.slot, layer).Phase) {
				*c, sc.heard.cut = eventCursor{}, sc.heard.cut|1<<layer
			}
		}
	}
}

// samePhase reports whether two phases are one place in a clip, but for rounding and whole loops.
func samePhase(a, b float64) bool { return math.Abs(math.Remainder(a-b, 1)) < 1e-3 }

// unsent returns, by listener, the events that have been passed and not yet sent.
func (p *playheads) unsent() map[*script][]scenefile.Event {
	events := map[*script][]scenefile.Event{}
	for _, due := range slices.Concat(p.due[p.sent:], p.owed) {
		if !due.removed && due.stands() {
			events[due.script] = append(events[due.script], scenefile.Event(due.event))
		}
	}
	return events
}

// resumeHearing puts a loaded component's cursors where they were saved, unless a person has changed a clip's time since.
func resumeHearing(sc *script, saved *scenefile.State) {
	s := sc.object.scene
	if s.animatedModel(sc) == nil {
		return
	}
	sc.heard.restore(saved)
	s.rehear(sc)
	if listener, listens := sc.component.(AnimationListener); listens && sc.heard.cut == 0 && saved.Hearing != nil {
		for _, event := range saved.Due {
			s.playheads.owed = append(s.playheads.owed, dueEvent{call[AnimationListener]{sc, listener}, AnimationEvent(event), 0})
		}
	}
}

// followClips advances the clips to the frame's time, before game code can change what is playing.
func (s *Scene) followClips() {
	p := &s.playheads
	if p.followed == nil {
		p.followed, p.follower = map[uint32]float64{}, anim.Follower{Before: s.followObject, After: s.hearAfresh}
	}
	s.scripts.order()
	for _, due := range p.owed {
		if due.stands() {
			p.due = append(p.due, due)
		}
	}
	p.owed = emptied(p.owed)
	for i := range s.scripts.layers {
		for _, root := range s.scripts.layers[i].roots {
			root.target.travel = model.Travel{}
		}
	}
	s.anim.Advance(s.time.Total, p.follower)
	for i := range s.scripts.layers {
		for _, listener := range s.scripts.layers[i].events {
			s.findEvents(listener)
		}
		for _, root := range s.scripts.layers[i].roots {
			root.target.measure(s, root.script, p.since(root.object.slot))
		}
	}
	p.clock = s.time.Total
	clear(p.followed)
}

// followObject catches up with an object whose clips are about to change by themselves, part of the way through a frame.
func (s *Scene) followObject(slot uint32) {
	scripts := s.scripts.on(slot)
	for _, sc := range scripts {
		if listener, listens := sc.component.(AnimationListener); listens {
			s.findEvents(call[AnimationListener]{sc, listener})
		}
		if root, moves := sc.component.(*RootMotion); moves {
			root.measure(s, sc, s.playheads.since(slot))
		}
	}
	if len(scripts) > 0 {
		s.playheads.followed[slot] = s.anim.Clock()
	}
}

func (s *Scene) hearAfresh(slot uint32, started anim.LayerSet) {
	for _, sc := range s.scripts.on(slot) {
		sc.heard.forget(started)
	}
}

// animatedModel returns the model that a component's object animates, or nil.
func (s *Scene) animatedModel(sc *script) *Model {
	if slot := sc.object.slot; !sc.removed && s.renderer.Form(slot) == render.Animator {
		return s.modelOf(slot)
	}
	return nil
}

func (s *Scene) findEvents(listener call[AnimationListener]) {
	m, slot := s.animatedModel(listener.script), listener.object.slot
	if listener.heard.cut = 0; m == nil {
		return
	}
	for layer := range m.shape.Rig.Graph().LayerCount() {
		played := s.anim.Leading(slot, layer, s.playheads.since(slot))
		if played.Clip == model.None {
			continue
		}
		clip, cursor, silent := &m.Data().Clips[played.Clip], listener.heard.on(layer), s.anim.Weight(slot, layer) == 0
		cursor.phase += played.Shift
		cursor.pass(played, m.events[clip.Name], float64(clip.Duration), func(event AnimationEvent) {
			if !silent {
				s.playheads.due = append(s.playheads.due, dueEvent{listener, event, layer})
			}
		})
		cursor.phase -= played.Shift
	}
}

// pass moves the cursor over a stretch of a clip, and yields the events on the way.
func (c *eventCursor) pass(played anim.Stretch, events []AnimationEvent, duration float64, yield func(AnimationEvent)) {
	if duration <= anim.ShortestClip {
		for i := 0; i < len(events) && !c.set; i++ {
			yield(events[i])
		}
		c.set = true
		return
	}
	if played.From == played.To {
		return
	}
	// Backwards play is forwards play in a mirror.
	backwards := played.To < played.From
	mirror := func(phase float64) float64 {
		if backwards {
			return 1 - phase
		}
		return phase
	}
	from, to := mirror(played.From), mirror(played.To)
	slack := 2e-6 + 1e-4*(to-from) // for a sum of frame times that falls just short
	lap, after := math.Floor(from+slack), from-slack
	if c.set {
		if after = mirror(c.phase); played.Loops {
			after += math.Round(from - after)
		}
		lap = math.Floor(after)
	}
	if to += slack; !played.Loops {
		lap, to = 0, min(to, 1)
	}
	for ; lap <= to && (played.Loops || lap == 0) && len(events) > 0; lap++ {
		for i := range events {
			if backwards {
				i = len(events) - 1 - i
			}
			if at := lap + mirror(float64(events[i].Time)/duration); after < at && at <= to {
				yield(events[i])
			}
		}
	}
	*c = eventCursor{mirror(max(after, to)), true}
}

// sendAnimationEvents leaves out the rest of a clip's events once a call has started another.
func (s *Scene) sendAnimationEvents() {
	for _, due := range s.playheads.due {
		if s.playheads.sent++; due.started && due.live() && due.stands() {
			due.target.OnAnimationEvent(due.object, due.event)
		}
	}
	s.playheads.due, s.playheads.sent = emptied(s.playheads.due), 0
}
