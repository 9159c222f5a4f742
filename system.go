package madang

import (
	"cmp"
	"reflect"
	"slices"
)

// System is a type of your own of which a scene has one, and that does the work of many objects at
// once, usually with their data in a [Table]. The scene calls whichever of these methods it has:
//
//	Start(s *Scene)     // at once, when SystemOf makes it
//	FixedTick(s *Scene) // in each fixed step
//	Tick(s *Scene)      // once a frame
//	FinalTick(s *Scene) // once a frame, after every Tick
//	OnDestroy(s *Scene) // when the scene ends, after the components' OnDestroy
//	Order() int         // its place in each phase
//
// In each phase, systems run from the lowest Order to the highest, and equal ones by the name of their
// type. Those below 0 run before the components, and the others, as by default, after them.
type System interface{}

type (
	systemStarter     interface{ Start(s *Scene) }
	systemFixedTicker interface{ FixedTick(s *Scene) }
	systemTicker      interface{ Tick(s *Scene) }
	systemFinalTicker interface{ FinalTick(s *Scene) }
	systemDestroyer   interface{ OnDestroy(s *Scene) }
	systemOrderer     interface{ Order() int }
)

var systemHooks = []reflect.Type{
	reflect.TypeFor[systemStarter](), reflect.TypeFor[systemFixedTicker](), reflect.TypeFor[systemTicker](),
	reflect.TypeFor[systemFinalTicker](), reflect.TypeFor[systemDestroyer](), reflect.TypeFor[systemOrderer](),
}

// systems is those of one scene.
type systems struct {
	all           []System // from the oldest
	before, after []System // the components; made again between frames, so that a phase can add to all
}

// SystemOf returns the scene's system of type T. The first call makes it from the zero T and calls its
// Start; it runs from the next frame that begins, and outlasts Load and Restore.
//
// It panics if T has a method that would never be called, as [GameObject.Add] does for a component.
func SystemOf[T System](s *Scene) *T {
	system, found := FindSystem[T](s)
	if !found {
		system = new(T)
		s.addSystem(system)
	}
	return system
}

// FindSystem is SystemOf for reading: it makes nothing, and so is safe inside Parallel.
func FindSystem[T System](s *Scene) (_ *T, found bool) {
	for _, system := range given(s, "scene").systems.all {
		if own, is := system.(*T); is {
			return own, true
		}
	}
	return nil, false
}

func (s *Scene) addSystem(system System) {
	s.check()
	s.checkHooks(reflect.TypeOf(system), systemHooks)
	s.systems.all = append(s.systems.all, system)
	if starter, ok := system.(systemStarter); ok {
		starter.Start(s)
	}
}

func orderOf(system System) int {
	if orderer, ok := system.(systemOrderer); ok {
		return orderer.Order()
	}
	return 0
}

func (all *systems) order() {
	if len(all.before)+len(all.after) == len(all.all) {
		return
	}
	sorted := slices.SortedStableFunc(slices.Values(all.all), func(a, b System) int {
		return cmp.Or(cmp.Compare(orderOf(a), orderOf(b)), cmp.Compare(reflect.TypeOf(a).String(), reflect.TypeOf(b).String()))
	})
	early, _ := slices.BinarySearchFunc(sorted, 0, func(system System, order int) int { return cmp.Compare(orderOf(system), order) })
	all.before, all.after = sorted[:early], sorted[early:]
}

func runSystems[T System](s *Scene, systems []System, method func(T, *Scene)) {
	for _, system := range systems {
		if target, ok := system.(T); ok {
			s.tellTables()
			method(target, s)
		}
	}
}

// closeSystems goes from the newest, which may use the older ones.
func (s *Scene) closeSystems() {
	for i := len(s.systems.all) - 1; i >= 0; i-- {
		runSystems(s, s.systems.all[i:i+1], systemDestroyer.OnDestroy)
	}
}
