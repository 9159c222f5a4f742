package madang

import (
	"container/list"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/world"
)

// script is one pointer component on one object.
type script struct {
	component Component
	kind      *kind // nil if it has not been defined
	object    GameObject
	listing   *list.Element // if its kind is listed; once it is removed, the one that came next
	age       uint64        // among all that have been listed
	disabled  bool
	started   bool
	removed   bool
	heard     hearing // of an AnimationListener
}

// live reports whether the component is due its calls, once it has started.
func (sc *script) live() bool {
	return !sc.removed && !sc.disabled && !sc.object.scene.world.Flags[sc.object.slot].Has(world.Inactive)
}

// scripts holds a scene's pointer components and the order in which they run: layer by layer, root by
// root, a parent before its children. The order changes only between frames, so whatever a Tick does to
// the tree, no other Tick is skipped or doubled. Objects without components cost nothing here.
type scripts struct {
	world    *world.World
	sets     *Table[[]*script]
	spare    [][]*script      // empty sets, kept for their memory
	watching *Table[struct{}] // objects that have had a component whose kind has Moved or Activated
	audience []*script
	lists    map[*kind]*list.List
	listings uint64 // so far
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

func (s *Scene) startScripts() {
	s.scripts = scripts{
		world: &s.world, sets: NewTable[[]*script](s, nil), watching: NewTable(s, s.scripts.passOn),
		lists: map[*kind]*list.List{}, checked: map[reflect.Type]bool{},
	}
}

// on returns an object's components.
func (all *scripts) on(slot uint32) []*script {
	if set := all.sets.at(slot); set != nil {
		return *set
	}
	return nil
}

func (all *scripts) add(sc *script) {
	set := all.on(sc.object.slot)
	if last := len(all.spare) - 1; set == nil && last >= 0 {
		set, all.spare = all.spare[last], all.spare[:last]
	}
	all.sets.Set(sc.object, append(set, sc))
	switch sc.component.(type) {
	case Starter, FixedTicker, Ticker, FinalTicker, Drawer, AnimationListener:
		all.added = append(all.added, sc)
	default:
		sc.started = true
	}
	k := sc.kind
	if k != nil && (k.moved != nil || k.activated != nil) {
		all.watching.Set(sc.object, struct{}{})
	}
	if k != nil && k.listed {
		if all.lists[k] == nil {
			all.lists[k] = list.New()
		}
		all.listings++
		sc.listing, sc.age = all.lists[k].PushBack(sc), all.listings
	}
}

func (all *scripts) remove(sc *script) {
	sc.removed = true
	all.removed++
	if own := sc.listing; own != nil {
		sc.listing = own.Next()
		all.lists[sc.kind].Remove(own)
	}
	set := all.sets.at(sc.object.slot)
	if *set = slices.DeleteFunc(*set, func(other *script) bool { return other == sc }); len(*set) == 0 {
		all.spare = append(all.spare, *set)
		all.sets.Remove(sc.object)
	}
}

// removeAll goes from the last object to the first, so that the camera and the sun that a scene began
// with outlast the game's own components, and again for any that an OnDestroy has added. It gives up
// on a component that always spawns its own kind: the last of them go with the scene, untold.
func (all *scripts) removeAll() {
	const maxRounds = 8 // few, as each round may double their number
	for round := 0; round < maxRounds && all.sets.Len() > 0; round++ {
		objects := all.sets.Objects(nil)
		slices.SortFunc(objects, GameObject.Compare)
		for _, o := range slices.Backward(objects) {
			if o.Alive() {
				o.removeComponents()
			}
		}
	}
}

// passOn tells the components whose kinds want to know what has happened to their objects.
func (all *scripts) passOn(changes *Changes[struct{}]) {
	tell := func(objects []GameObject, hook func(*kind) func(Component, GameObject)) {
		for _, o := range objects {
			all.audience = append(all.audience, all.on(o.slot)...) // a call may remove components
			for _, sc := range all.audience {
				if sc.object == o && !sc.removed && sc.kind != nil && hook(sc.kind) != nil {
					hook(sc.kind)(sc.component, o)
				}
			}
			all.audience = emptied(all.audience)
		}
	}
	tell(changes.Activated, func(k *kind) func(Component, GameObject) { return k.activated })
	tell(changes.Moved, func(k *kind) func(Component, GameObject) { return k.moved })
}

// moved notes that an object has changed its place in the tree.
func (all *scripts) moved(slot uint32) {
	all.shuffled = all.shuffled || all.world.Flags[slot].Has(world.Ordered)
}

// order brings the schedules up to date. Trees that are new since the last frame come last
// in their layers, so spawning only appends; any other change orders everything again.
func (all *scripts) order() {
	if len(all.added) == 0 && !all.shuffled && all.removed <= all.listed/2 {
		return
	}
	all.branches, all.branchOf = append(all.branches[:0], branch{}), flat.Grow(all.branchOf, len(all.world.Nodes))
	for _, sc := range all.added {
		if !sc.removed {
			all.addBranch(sc.object.slot)
		}
	}
	clear(all.added)
	all.added = all.added[:0]
	if all.shuffled || all.removed > all.listed/2 {
		all.startAgain()
		for _, slot := range all.sets.rows.Slots {
			all.addBranch(slot)
		}
	}
	all.listBranches()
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
func (all *scripts) addBranch(slot uint32) {
	w := all.world
	for child := int32(0); slot != 0; slot = w.Nodes[slot].Parent {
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
		if n := &w.Nodes[slot]; w.Flags[slot].Has(world.Ordered) || n.Parent == 0 && n.Joined < all.layers[w.Layers[slot]].lastJoined {
			all.shuffled = true
		}
		child = index
	}
}

// listBranches walks the branches depth first and schedules their components.
func (all *scripts) listBranches() {
	w, branches := all.world, all.branches
	all.byAge.Keys = all.byAge.Keys[:0]
	for i := 1; i < len(branches); i++ {
		all.byAge.Keys = append(all.byAge.Keys, flat.Key{Order: w.Nodes[branches[i].slot].Joined, Index: uint32(i)})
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
		slot := branches[i].slot
		w.Flags[slot] |= world.Ordered
		if n := &w.Nodes[slot]; n.Parent == 0 {
			layer = &all.layers[w.Layers[slot]]
			layer.lastJoined = n.Joined
		}
		for _, sc := range all.on(slot) {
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

// runPhase calls one method of the systems, and has runLayer call the components of each layer.
func runPhase[S System](s *Scene, ofSystem func(S, *Scene), runLayer func(*schedule)) {
	runSystems(s, s.systems.before, ofSystem)
	s.tellTables()
	for i := range s.scripts.layers {
		runLayer(&s.scripts.layers[i])
	}
	runSystems(s, s.systems.after, ofSystem)
}

// runCalls is small enough to be inlined, so that method costs no second call.
func runCalls[C Component](calls []call[C], method func(C, GameObject)) {
	for _, c := range calls {
		if c.started && c.live() {
			method(c.target, c.object)
		}
	}
}

// tick runs one frame of game code.
func (s *Scene) tick() {
	s.scripts.order()
	s.systems.order()
	s.scripts.start()
	s.sendAnimationEvents()
	for range s.time.fixedSteps {
		s.time.Delta = s.time.FixedStep
		runPhase(s, systemFixedTicker.FixedTick, func(l *schedule) { runCalls(l.fixed, FixedTicker.FixedTick) })
	}
	s.time.Delta = s.time.frameDelta
	runPhase(s, systemTicker.Tick, func(l *schedule) { runCalls(l.tick, Ticker.Tick) })
	runPhase(s, systemFinalTicker.FinalTick, func(l *schedule) { runCalls(l.final, FinalTicker.FinalTick) })
	s.tellTables()
}
