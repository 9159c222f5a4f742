package madang

import (
	"container/list"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
)

// ComponentKind is all that the engine needs to know of a type of component besides its methods. Every
// field may be left out. The engine's own components are described in the same way.
//
// Saves and loads call Default on any core. They do the same with the Validate, the Read, the Enabled and the
// marshalling methods of a stored kind, which must therefore change nothing but the value that they are given.
type ComponentKind[T any] struct {
	// Name is what files and the overlay call it. Without one it cannot be saved. See [Register] for
	// what a file can hold.
	Name string
	// Default returns the value that a file's fields are laid over. Without it that is the zero T.
	Default func() T
	// Validate refuses a value on its way into or out of a file. beside points to each component of
	// its object, the stored ones too.
	Validate func(c *T, beside []Component) error

	// Attach runs as soon as the component is on an object: from Add, Clone, a load or a spawn.
	Attach func(c *T, o GameObject)
	// Detach runs as it comes off, before its OnDestroy, whether or not it has started.
	Detach func(c *T, o GameObject)
	// Clone runs on a copy that [GameObject.Clone] has made, before Attach, to mend its unexported fields.
	Clone func(c *T)
	// Moved runs when the object has moved in the world, and once after Attach. Activated runs when it
	// has become active or inactive. They come in batches, as a [Table]'s listener is told.
	Moved, Activated func(c *T, o GameObject)
	// Inspect gives the overlay the lines to show in place of the exported fields. For a pointer it shows
	// what that points to, so pass the address of a field to allocate nothing.
	Inspect func(c *T, show func(name string, value any))
	// Listed has the scene keep these components in order of age, for [Listed]. Files keep that order.
	Listed bool

	// Store is for a component that a [System] keeps, where the engine keeps nothing.
	Store *Store[T]

	file scenefile.Kind // its Member and its form in files, where the format gives it its own
}

// Store says how to reach a kind of component that is plain data in a [System]'s [Table]. An object has at
// most one, and it gets no ticks. Add takes it by value and hands it to Attach, and Remove calls Detach,
// which must both be there. When its object is destroyed, it is the table's listener that is told.
type Store[T any] struct {
	// Read returns an object's value, if it has one. It is asked of any object of any scene, inside Parallel
	// too, so it should go through [FindSystem].
	Read func(o GameObject) (T, bool)
	// Enabled and SetEnabled serve the methods of GameObject, clones and files. Without them the component is always on.
	Enabled    func(o GameObject) bool
	SetEnabled func(o GameObject, enabled bool)
	// Handles are types through which a game works the component. Get finds each, and Components lists
	// the first that the object has in place of the value.
	Handles []Handle

	glance func(GameObject) T // for Inspect, if Read may allocate
}

// Handle describes a type that stands for a stored component by holding its object, as ModelAnimator does.
// In a component's fields, such a value is cloned and saved as a GameObject is.
type Handle struct {
	sample Component                          // of the type
	typed  any                                // func(GameObject) (H, bool), which allocates nothing
	boxed  func(GameObject) (Component, bool) // the same
	has    func(GameObject) bool
	field  scenefile.Field
}

// HandleOf describes a handle. on returns the one for an object, even if that has no such component, and whether it has.
func HandleOf[H interface{ Object() GameObject }](on func(o GameObject) (H, bool)) Handle {
	return handleOf(on)
}

func handleOf[H any](on func(GameObject) (H, bool)) Handle {
	has := func(o GameObject) bool {
		_, found := on(o)
		return found
	}
	return Handle{sample: *new(H), has: has, field: scenefile.FieldOf[H](), typed: on, boxed: func(o GameObject) (Component, bool) { return on(o) }}
}

// kind is a ComponentKind whose T is known only to its functions. Each takes a *T, and may be nil.
type kind struct {
	scenefile.Kind
	attach, detach   func(Component, GameObject)
	moved, activated func(Component, GameObject)
	inspect          func(c Component, show func(string, any))
	listed           bool

	read       func(GameObject) Component // nil unless it is stored
	glance     func(GameObject) Component // the same for the overlay, in memory that it uses again
	enabled    func(GameObject) bool
	setEnabled func(GameObject, bool)
	shown      []Handle // what Components chooses from
}

// kinds is the kinds of component and of asset that a game knows.
type kinds struct {
	*scenefile.Kinds
	byType  map[reflect.Type]*kind // by *T, and if it is stored, by T and by each handle
	stored  []*kind
	handles []Handle // all that Get can find of those
}

func builtInKinds(g *Game) *kinds {
	all := &kinds{byType: map[reflect.Type]*kind{}, Kinds: scenefile.NewKinds(scenefile.FieldOf[GameObject](),
		jsonfile.Names[Clear]("sky", "color", "depth", "nothing"),
		jsonfile.Names[LightKind]("directional", "point", "spot"),
		jsonfile.Names[Domain](scenefile.DomainNames...),
	)}
	defineBuiltInAssets(all, g)
	define(all, rendererKind())
	define(all, colliderKind())
	define(all, cameraKind())
	define(all, lightKind())
	define(all, rootMotionKind())
	define(all, ComponentKind[tickFunc]{Validate: func(*tickFunc, []Component) error {
		return errors.New("a function from OnTick cannot be saved; use a registered component, or call SetSaved(false)")
	}})
	return all
}

// Register lets scene and prefab files hold components of type *T, under a name. It lasts for the
// game, through every Switch, and a repeat does nothing. It is [DefineComponent] with only a name.
//
// T's exported fields are saved, as JSON. They may hold GameObjects, render components, pointers to
// registered components, and assets such as a *Model, a *Texture or one from [DefineAsset]. Any other
// field, such as an unexported one, a function or an interface, must have the tag `json:"-"`. It is
// zero after a load, so set it in Start.
//
// Register panics if a field would be lost unmarked, or if the name or the type is taken. That includes
// a type with a marshalling method and none to unmarshal, and fields beside an embedded type, such as
// time.Time, whose method would speak for the whole struct.
func Register[T any](s *Scene, name string) {
	mustBeNamed[T](name)
	DefineComponent(s, ComponentKind[T]{Name: name})
}

func mustBeNamed[T any](name string) {
	if name == "" {
		panic(fmt.Sprintf("madang: %v needs a name that no other component has, not %q", reflect.TypeFor[*T](), name))
	}
}

// DefineComponent describes the components of type *T, or of T if they are stored. Call it before the
// first is added or loaded. It lasts for the game, through every Switch, and a repeat does nothing.
//
// It panics if the name or the type is taken, or if a file would lose one of T's fields.
func DefineComponent[T any](s *Scene, kind ComponentKind[T]) {
	s.check()
	define(s.game.kinds, kind)
}

// everywhere is what DefineEverywhere has been given.
var everywhere []func(*Scene)

// DefineEverywhere has a function run before the setup of every scene of every game, to define kinds of
// component and of asset. A package calls it from init, so any program that imports the package can load its files.
func DefineEverywhere(define func(s *Scene)) {
	if define == nil {
		panic("madang: the function given to DefineEverywhere is nil")
	}
	everywhere = append(everywhere, define)
}

func define[T any](all *kinds, described ComponentKind[T]) {
	k := erase(described)
	var handles []scenefile.Field
	if store := described.Store; store != nil {
		switch {
		case store.Read == nil || k.attach == nil || k.detach == nil:
			panic(fmt.Sprintf("madang: %v is stored, and so needs Read, Attach and Detach", k.Type.Elem()))
		case k.moved != nil || k.activated != nil || k.listed:
			panic(fmt.Sprintf("madang: %v is stored, so its Table does the work of Moved, Activated and Listed", k.Type.Elem()))
		}
		for _, h := range store.Handles {
			handles = append(handles, h.field)
		}
		k.shown = append(slices.Clone(store.Handles), handleOf(store.Read))
	}
	added, err := all.Define(&k.Kind, scenefile.FieldOf[*T](), handles...)
	if mustDefine(err); !added {
		return
	}
	if all.byType[k.Type] = k; k.Stored {
		all.stored, all.handles = append(all.stored, k), append(all.handles, k.shown...)
	}
	for _, h := range k.shown {
		all.byType[h.field.Type] = k
	}
}

func mustDefine(err error) {
	if err != nil {
		panic("madang: " + err.Error())
	}
}

func erase[T any](described ComponentKind[T]) *kind {
	hook := func(typed func(*T, GameObject)) func(Component, GameObject) {
		if typed == nil {
			return nil
		}
		return func(c Component, o GameObject) { typed(c.(*T), o) }
	}
	k := &kind{
		Kind: described.file, listed: described.Listed,
		attach: hook(described.Attach), detach: hook(described.Detach), moved: hook(described.Moved), activated: hook(described.Activated),
	}
	k.Name, k.Type, k.Stored, k.New = described.Name, reflect.TypeFor[*T](), described.Store != nil, func() Component { return new(T) }
	if described.Default != nil {
		k.New = func() Component { return new(described.Default()) }
	}
	if described.Validate != nil {
		k.Validate = func(c Component, beside []Component) error { return described.Validate(c.(*T), beside) }
	}
	if described.Clone != nil {
		k.Clone = func(c Component) { described.Clone(c.(*T)) }
	}
	if described.Inspect != nil {
		k.inspect = func(c Component, show func(string, any)) { described.Inspect(c.(*T), show) }
	}
	if store := described.Store; store != nil {
		k.enabled, k.setEnabled = store.Enabled, store.SetEnabled
		var seen T
		k.glance = func(o GameObject) Component {
			if store.glance != nil {
				seen = store.glance(o)
			} else {
				seen, _ = store.Read(o)
			}
			return &seen
		}
		k.read = func(o GameObject) Component {
			if value, found := store.Read(o); found {
				return new(value)
			}
			return nil
		}
	}
	return k
}

// Listed yields the components of a kind that is [ComponentKind.Listed], from the oldest, with their
// objects. The loop may change the scene freely: one that leaves before its turn is not yielded, nor is one that enters.
func Listed[T any](s *Scene) iter.Seq2[GameObject, *T] {
	return func(yield func(GameObject, *T) bool) {
		listed, last := s.listOf(reflect.TypeFor[*T]()), s.scripts.listings
		for e := listed.Front(); e != nil; {
			sc := e.Value.(*script)
			if !sc.removed && sc.age <= last && !yield(sc.object, sc.component.(*T)) {
				return
			}
			if e = sc.listing; !sc.removed {
				e = e.Next()
			}
		}
	}
}

// noComponents is the list of each kind until a scene has one of it.
var noComponents list.List

func (s *Scene) listOf(pointer reflect.Type) *list.List {
	s.checkOpen()
	if k := s.game.kinds.byType[pointer]; k == nil || !k.listed {
		panic(fmt.Sprintf("madang: %v has not been defined as Listed", pointer.Elem()))
	} else if s.scripts.lists[k] != nil {
		return s.scripts.lists[k]
	}
	return &noComponents
}
