package madang

import (
	"fmt"
	"reflect"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/world"
)

// Component is a pointer to a value of your own type. The engine calls whichever methods of
// Starter, FixedTicker, Ticker, FinalTicker, Drawer, Destroyer, TriggerEnterer, TriggerStayer,
// TriggerExiter and AnimationListener it has; it may have none. A [ComponentKind] tells it more,
// and can make a component of plain data that a [System] stores.
type Component = any

// Starter is a component that wants a call before its first tick.
type Starter interface{ Start(o GameObject) }

// FixedTicker is a component that runs once for each fixed step, before any Tick of the frame.
type FixedTicker interface{ FixedTick(o GameObject) }

// Ticker is a component that runs once a frame.
type Ticker interface{ Tick(o GameObject) }

// FinalTicker is a component that runs once a frame, after every Tick.
type FinalTicker interface{ FinalTick(o GameObject) }

// Drawer is a component that draws with package gfx, once for each camera that sees its object's
// layer, after the opaque and mask queues and before the transparent one. The camera's target and
// viewport are set, and the object's gfx.Transform is bound as "Transform".
type Drawer interface {
	Draw(o GameObject, device *gfx.Device, camera *Camera)
}

// Destroyer is a component that wants a call when it is removed, its object is destroyed or its scene ends.
type Destroyer interface{ OnDestroy(o GameObject) }

// Add puts a component on o. It starts, and then ticks, from the next frame that begins.
//
// Add panics if c is neither a pointer nor the value of a stored kind, such as a Collider, or if it has
// a method that would never be called: Tick with the wrong signature, Finaltick, or Update and no other.
func (o GameObject) Add(c Component) {
	o.change()
	s, t := o.scene, reflect.TypeOf(c)
	k := s.game.kinds.byType[t]
	switch {
	case k == nil || k.read == nil:
		if s.checkComponentType(t); reflect.ValueOf(c).IsNil() {
			panic(fmt.Sprintf("madang: the component is a nil %T", c))
		}
		o.attach(script{component: c, kind: k})
	case t == k.Type.Elem():
		pointer := reflect.New(t)
		pointer.Elem().Set(reflect.ValueOf(c))
		o.attach(script{component: pointer.Interface(), kind: k})
	default:
		panic(fmt.Sprintf("madang: Add cannot take a %v; a %s is stored, and so is added by value", t, k.Name))
	}
}

// attach takes a pointer to the component, also for a stored kind, for which it returns nil.
func (o GameObject) attach(like script) (sc *script) {
	k := like.kind
	if like.object = o; k == nil || k.read == nil {
		sc = new(like)
		o.scene.scripts.add(sc)
	}
	if o.scene.world.Note(world.Altered, o.slot); k != nil && k.attach != nil {
		k.attach(like.component, o)
	}
	return sc
}

// OnTick adds a component that calls tick once a frame, and returns it.
func (o GameObject) OnTick(tick func(o GameObject)) Component {
	if tick == nil {
		panic("madang: the function given to OnTick is nil")
	}
	c := &tickFunc{tick}
	o.Add(c)
	return c
}

type tickFunc struct{ tick func(GameObject) }

func (t *tickFunc) Tick(o GameObject) { t.tick(o) }

// Get returns the first of o's components that is a T: a pointer type, an interface, or the value or
// a handle of a stored kind, such as Collider or ModelAnimator.
func Get[T Component](o GameObject) (_ T, found bool) {
	for _, sc := range o.scripts() {
		if c, ok := sc.component.(T); ok {
			return c, true
		}
	}
	return stored[T](o, o.scene.game.kinds.handles)
}

// stored returns the first of some handles that is a T and that o has.
func stored[T Component](o GameObject, handles []Handle) (_ T, found bool) {
	for i := range handles {
		h := &handles[i]
		if on, exact := h.typed.(func(GameObject) (T, bool)); exact {
			if c, found := on(o); found {
				return c, true
			}
		} else if _, fits := h.sample.(T); fits {
			if c, found := h.boxed(o); found {
				return c.(T), true
			}
		}
	}
	return *new(T), false
}

// GetAll appends each of o's components that is a T, in the order of Components.
func GetAll[T Component](components []T, o GameObject) []T {
	for _, sc := range o.scripts() {
		if c, ok := sc.component.(T); ok {
			components = append(components, c)
		}
	}
	for _, k := range o.scene.game.kinds.stored {
		if c, found := stored[T](o, k.shown); found {
			components = append(components, c)
		}
	}
	return components
}

// Components appends o's components: the pointers in the order they were added, and then those that
// are stored, such as its render component and its Collider.
func (o GameObject) Components(components []Component) []Component { return GetAll(components, o) }

// Enabled reports whether a component of o's is switched on. It panics if c is not on o.
func (o GameObject) Enabled(c Component) bool {
	sc, k := o.find(c)
	if sc != nil {
		return !sc.disabled
	}
	return k.enabled == nil || k.enabled(o)
}

// SetEnabled switches a component of o's on or off. While off it gets no call but OnDestroy.
// It panics if c is not on o, or is of a stored kind that has no switch.
func (o GameObject) SetEnabled(c Component, enabled bool) {
	o.change()
	switch sc, k := o.find(c); {
	case sc != nil:
		sc.disabled = !enabled
	case k.setEnabled != nil:
		k.setEnabled(o, enabled)
	default:
		panic(fmt.Sprintf("madang: a %T cannot be switched off", c))
	}
}

// Running reports whether a pointer component is due its calls: it is on o, switched on and started,
// and o is alive and active. A system asks before it calls a component's methods. It never panics.
func (o GameObject) Running(c Component) bool {
	if !o.Alive() {
		return false
	}
	sc := o.script(c)
	return sc != nil && sc.started && sc.live()
}

// Remove takes a component off o and calls its OnDestroy. It panics if c is not on o.
func (o GameObject) Remove(c Component) {
	w := o.change()
	if sc, k := o.find(c); sc != nil {
		o.remove(sc)
	} else {
		w.Note(world.Altered, o.slot)
		k.detach(k.read(o), o)
	}
}

func (o GameObject) remove(sc *script) {
	o.scene.scripts.remove(sc)
	if o.scene.world.Note(world.Altered, o.slot); sc.kind != nil && sc.kind.detach != nil {
		sc.kind.detach(sc.component, o)
	}
	if d, ok := sc.component.(Destroyer); ok {
		d.OnDestroy(o)
	}
}

// removeComponents goes from the last to the first, so each OnDestroy can still Get those added before it.
// It removes no more than there were, so the caller must look again for any that an OnDestroy has added.
func (o GameObject) removeComponents() {
	for left := len(o.scripts()); left > 0 && o.Alive() && len(o.scripts()) > 0; left-- {
		o.remove(o.scripts()[len(o.scripts())-1])
	}
}

func (o GameObject) scripts() []*script {
	o.read()
	return o.scene.scripts.on(o.slot)
}

func (o GameObject) script(c Component) *script {
	for _, sc := range o.scripts() {
		if sc.component == c {
			return sc
		}
	}
	return nil
}

// find returns a pointer component's script, or a stored one's kind. It panics if c is not on o.
func (o GameObject) find(c Component) (*script, *kind) {
	if sc := o.script(c); sc != nil {
		return sc, nil
	}
	if k := o.scene.game.kinds.byType[reflect.TypeOf(c)]; k != nil && k.read != nil && k.read(o) != nil {
		return nil, k
	}
	panic(fmt.Sprintf("madang: this %T is not on %q", c, o.Name()))
}
