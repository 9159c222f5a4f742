package madang

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// Component is a pointer to a value of your own type. The engine calls whichever methods of
// Starter, FixedTicker, Ticker, FinalTicker, Drawer, Destroyer, TriggerEnterer, TriggerStayer,
// TriggerExiter and AnimationListener it has; it may have none.
type Component interface{}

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

// builtin is a component of the engine's that the scene keeps track of.
type builtin interface {
	attach(sc *script)
	detach()
}

// script is one component on one object.
type script struct {
	component Component
	object    GameObject
	disabled  bool
	started   bool
	removed   bool
	heard     eventCursor // of an AnimationListener
}

// live reports whether the component is due its calls.
func (sc *script) live() bool {
	return !sc.removed && !sc.disabled && sc.object.scene.nodes[sc.object.slot].flags&inactive == 0
}

// Add puts a component on o. It starts, and then ticks, from the next frame that begins.
// Add panics if c is not a pointer, or has a method such as Tick with the wrong signature.
func (o GameObject) Add(c Component) {
	n, s := o.node(), o.scene
	s.scripts.checkType(reflect.TypeOf(c))
	if reflect.ValueOf(c).IsNil() {
		panic(fmt.Sprintf("madang: the component is a nil %T", c))
	}
	sc := &script{component: c, object: o}
	if b, ok := c.(builtin); ok {
		b.attach(sc)
	}
	s.scripts.add(n, sc)
	s.colliderChanged(o.slot)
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

// Get returns the first of o's components that is a T: a pointer type, an interface, or one of
// MeshRenderer, ModelRenderer and ModelAnimator.
func Get[T Component](o GameObject) (_ T, found bool) {
	for _, sc := range o.scripts() {
		if c, ok := sc.component.(T); ok {
			return c, true
		}
	}
	var c T
	switch handle := Component(&c).(type) {
	case *MeshRenderer:
		handle.object, found = o, o.node().renderer == meshRenderer
	case *ModelRenderer:
		handle.object, found = o, o.node().renderer == modelRenderer
	case *ModelAnimator:
		handle.object, found = o, o.node().renderer == modelAnimator
	}
	if !found {
		return *new(T), false
	}
	return c, true
}

// Components appends o's components, other than its render component, in the order they were added.
func (o GameObject) Components(components []Component) []Component {
	for _, sc := range o.scripts() {
		components = append(components, sc.component)
	}
	return components
}

// Enabled reports whether a component of o's is switched on. It panics if c is not on o.
func (o GameObject) Enabled(c Component) bool { return !o.script(c).disabled }

// SetEnabled switches a component of o's on or off. While off it gets no call but OnDestroy.
// It panics if c is not on o.
func (o GameObject) SetEnabled(c Component, enabled bool) { o.script(c).disabled = !enabled }

// Remove takes a component off o and calls its OnDestroy. It panics if c is not on o.
func (o GameObject) Remove(c Component) { o.remove(o.script(c)) }

func (o GameObject) remove(sc *script) {
	o.scene.scripts.remove(o.node(), sc)
	o.scene.colliderChanged(o.slot)
	if b, ok := sc.component.(builtin); ok {
		b.detach()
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

func (o GameObject) scripts() []*script { return o.scene.scripts.sets[o.node().scripts] }

func (o GameObject) script(c Component) *script {
	scripts := o.scripts()
	i := slices.IndexFunc(scripts, func(sc *script) bool { return sc.component == c })
	if i < 0 {
		panic(fmt.Sprintf("madang: this %T is not on %q", c, o.Name()))
	}
	return scripts[i]
}

// checkType catches the mistakes that would otherwise leave a component silently idle.
func (all *scripts) checkType(t reflect.Type) {
	if all.checked[t] {
		return
	}
	if t == nil || t.Kind() != reflect.Pointer {
		panic(fmt.Sprintf("madang: a component must be a pointer, not %v", t))
	}
	for _, hook := range []reflect.Type{
		reflect.TypeFor[Starter](), reflect.TypeFor[FixedTicker](), reflect.TypeFor[Ticker](),
		reflect.TypeFor[FinalTicker](), reflect.TypeFor[Drawer](), reflect.TypeFor[Destroyer](),
		reflect.TypeFor[TriggerEnterer](), reflect.TypeFor[TriggerStayer](), reflect.TypeFor[TriggerExiter](),
		reflect.TypeFor[AnimationListener](),
	} {
		want := hook.Method(0)
		if _, has := t.MethodByName(want.Name); has && !t.Implements(hook) {
			panic(fmt.Sprintf("madang: method %s of %v must be a %v", want.Name, t, want.Type))
		}
	}
	all.checked[t] = true
}
