package madang

import (
	"reflect"
	"slices"

	"github.com/madang-engine/madang/internal/flat"
)

// scripts holds a scene's components and the order in which they run: layer by layer, root by root,
// a parent before its children. The order changes only between frames, so whatever a Tick does to
// the tree, no other Tick is skipped or doubled. Objects without components cost nothing here.
type scripts struct {
	sets     [][]*script // by node.scripts; set 0 stays empty
	freeSets []uint32
	checked  map[reflect.Type]bool

	layers    [LayerCount]schedule
	unstarted []*script
	added     []*script // since the last ordering
	shuffled  bool      // an object that was ordered may have moved
	listed    int
	removed   int

	branches []branch
	branchOf []int32 // by slot
	byAge    flat.Sorter
}

// schedule lists the components under one layer's roots, once for each kind of call.
type schedule struct {
	fixed []call[FixedTicker]
	tick  []call[Ticker]
	final []call[FinalTicker]
	draw  []call[Drawer]

	events []call[AnimationListener]
	roots  []call[*RootMotion]

	lastJoined uint64 // of the last root listed
}

type call[T Component] struct {
	*script
	target T
}

// branch is an object with components, or an ancestor of one. Links index scripts.branches; 0 is none.
type branch struct {
	slot                     uint32
	parent, firstChild, next int32
}

func newScripts() scripts {
	return scripts{sets: make([][]*script, 1), checked: map[reflect.Type]bool{}}
}

func (all *scripts) add(n *node, sc *script) {
	if n.scripts == 0 {
		if last := len(all.freeSets) - 1; last >= 0 {
			n.scripts, all.freeSets = all.freeSets[last], all.freeSets[:last]
		} else {
			n.scripts, all.sets = uint32(len(all.sets)), append(all.sets, nil)
		}
	}
	all.sets[n.scripts] = append(all.sets[n.scripts], sc)
	switch sc.component.(type) {
	case Starter, FixedTicker, Ticker, FinalTicker, Drawer, AnimationListener:
		all.added = append(all.added, sc)
	default:
		sc.started = true
	}
}

func (all *scripts) remove(n *node, sc *script) {
	sc.removed = true
	all.removed++
	set := &all.sets[n.scripts]
	if *set = slices.DeleteFunc(*set, func(other *script) bool { return other == sc }); len(*set) == 0 {
		all.freeSets, n.scripts = append(all.freeSets, n.scripts), 0
	}
}

// removeAll goes from the last set to the first, so that the camera and the sun that a scene began
// with outlast the game's own components, and again for any that an OnDestroy has added. It gives up
// on a component that always spawns its own kind: the last of them go with the scene, untold.
func (all *scripts) removeAll() {
	const maxRounds = 8 // few, as each round may double their number
	for round := 0; round < maxRounds && len(all.freeSets) < len(all.sets)-1; round++ {
		for i := len(all.sets) - 1; i > 0; i-- {
			if set := all.sets[i]; len(set) > 0 {
				set[0].object.removeComponents()
			}
		}
	}
}

// moved notes that an object has changed its place in the tree.
func (all *scripts) moved(n *node) {
	all.shuffled = all.shuffled || n.flags&ordered != 0
}

// orderScripts brings the schedules up to date. Trees that are new since the last frame come last
// in their layers, so spawning only appends; any other change orders everything again.
func (s *Scene) orderScripts() {
	all := &s.scripts
	if len(all.added) == 0 && !all.shuffled && all.removed <= all.listed/2 {
		return
	}
	all.branches, all.branchOf = append(all.branches[:0], branch{}), flat.Grow(all.branchOf, len(s.nodes))
	for _, sc := range all.added {
		if !sc.removed {
			s.addBranch(sc.object.slot)
		}
	}
	clear(all.added)
	all.added = all.added[:0]
	if all.shuffled || all.removed > all.listed/2 {
		all.startAgain()
		for _, set := range all.sets {
			if len(set) > 0 {
				s.addBranch(set[0].object.slot)
			}
		}
	}
	s.listBranches()
	all.shuffled = false
}

func (all *scripts) startAgain() {
	for i := range all.layers {
		l := &all.layers[i]
		l.fixed, l.tick, l.final, l.draw = emptied(l.fixed), emptied(l.tick), emptied(l.final), emptied(l.draw)
		l.events, l.roots = emptied(l.events), emptied(l.roots)
	}
	all.unstarted, all.listed, all.removed = emptied(all.unstarted), 0, 0
}

func emptied[T any](items []T) []T {
	clear(items)
	return items[:0]
}

// addBranch adds an object and those of its ancestors that are not there yet.
func (s *Scene) addBranch(slot uint32) {
	all := &s.scripts
	for child := int32(0); slot != 0; slot = s.nodes[slot].parent {
		index := all.branchOf[slot]
		known := index != 0
		if !known {
			index = int32(len(all.branches))
			all.branches, all.branchOf[slot] = append(all.branches, branch{slot: slot}), index
		}
		if child != 0 {
			all.branches[child].parent = index
		}
		if known {
			return
		}
		if n := &s.nodes[slot]; n.flags&ordered != 0 || n.parent == 0 && n.joined < all.layers[n.layer].lastJoined {
			all.shuffled = true
		}
		child = index
	}
}

// listBranches walks the branches depth first and schedules their components.
func (s *Scene) listBranches() {
	all, branches := &s.scripts, s.scripts.branches
	all.byAge.Keys = all.byAge.Keys[:0]
	for i := 1; i < len(branches); i++ {
		all.byAge.Keys = append(all.byAge.Keys, flat.Key{Order: s.nodes[branches[i].slot].joined, Index: uint32(i)})
		all.branchOf[branches[i].slot] = 0
	}
	all.byAge.Sort()
	for _, key := range slices.Backward(all.byAge.Keys) {
		i := int32(key.Index)
		parent := &branches[branches[i].parent]
		branches[i].next, parent.firstChild = parent.firstChild, i
	}
	var layer *schedule
	for i := branches[0].firstChild; i != 0; {
		n := &s.nodes[branches[i].slot]
		n.flags |= ordered
		if n.parent == 0 {
			layer = &all.layers[n.layer]
			layer.lastJoined = n.joined
		}
		for _, sc := range all.sets[n.scripts] {
			all.list(layer, sc)
		}
		if branches[i].firstChild != 0 {
			i = branches[i].firstChild
			continue
		}
		for i != 0 && branches[i].next == 0 {
			i = branches[i].parent
		}
		i = branches[i].next
	}
}

// list spells each assertion out, because Go caches the answer only where the interface is named.
func (all *scripts) list(l *schedule, sc *script) {
	if c, ok := sc.component.(FixedTicker); ok {
		l.fixed = append(l.fixed, call[FixedTicker]{sc, c})
	}
	if c, ok := sc.component.(Ticker); ok {
		l.tick = append(l.tick, call[Ticker]{sc, c})
	}
	if c, ok := sc.component.(FinalTicker); ok {
		l.final = append(l.final, call[FinalTicker]{sc, c})
	}
	if c, ok := sc.component.(Drawer); ok {
		l.draw = append(l.draw, call[Drawer]{sc, c})
	}
	if c, ok := sc.component.(AnimationListener); ok {
		l.events = append(l.events, call[AnimationListener]{sc, c})
	}
	if c, ok := sc.component.(*RootMotion); ok {
		l.roots = append(l.roots, call[*RootMotion]{sc, c})
	}
	if !sc.started {
		all.unstarted = append(all.unstarted, sc)
	}
	all.listed++
}

// start starts the components that are live for the first time.
func (all *scripts) start() {
	for _, sc := range all.unstarted {
		if sc.live() {
			sc.started = true
			if starter, ok := sc.component.(Starter); ok {
				starter.Start(sc.object)
			}
		}
	}
	all.unstarted = slices.DeleteFunc(all.unstarted, func(sc *script) bool { return sc.started || sc.removed })
}

func run[T Component](calls []call[T], method func(T, GameObject)) {
	for _, c := range calls {
		if c.started && c.live() {
			method(c.target, c.object)
		}
	}
}

// tick runs one frame of game code.
func (s *Scene) tick() {
	all := &s.scripts
	s.orderScripts()
	all.start()
	s.sendAnimationEvents()
	for range s.time.fixedSteps {
		s.time.Delta = s.time.FixedStep
		for i := range all.layers {
			run(all.layers[i].fixed, FixedTicker.FixedTick)
		}
	}
	s.time.Delta = s.time.frameDelta
	for i := range all.layers {
		run(all.layers[i].tick, Ticker.Tick)
	}
	s.updateTriggers()
	for i := range all.layers {
		run(all.layers[i].final, FinalTicker.FinalTick)
	}
}
