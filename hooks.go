package madang

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

var componentHooks = []reflect.Type{
	reflect.TypeFor[Starter](), reflect.TypeFor[FixedTicker](), reflect.TypeFor[Ticker](),
	reflect.TypeFor[FinalTicker](), reflect.TypeFor[Drawer](), reflect.TypeFor[Destroyer](),
	reflect.TypeFor[TriggerEnterer](), reflect.TypeFor[TriggerStayer](), reflect.TypeFor[TriggerExiter](),
	reflect.TypeFor[AnimationListener](),
}

// foreignHooks has what other engines call some of the hooks.
var foreignHooks = map[string][]string{
	"Start":     {"Awake", "BeginPlay"},
	"FixedTick": {"FixedUpdate", "PhysicsProcess"},
	"Tick":      {"Update"},
	"FinalTick": {"LateUpdate", "FinalUpdate", "LateTick"},
}

// checkHooks catches the mistakes that would otherwise leave a component or a system silently idle:
// a hook with another signature, and a method that seems meant as one.
func (s *Scene) checkHooks(t reflect.Type, hooks []reflect.Type) {
	for _, hook := range hooks {
		want := hook.Method(0)
		if _, has := t.MethodByName(want.Name); has && !t.Implements(hook) {
			panic(fmt.Sprintf("madang: method %s of %v must be a %v", want.Name, t, want.Type))
		}
	}
	idle := !slices.ContainsFunc(hooks, t.Implements)
	for method := range t.Methods() {
		for _, hook := range hooks {
			want := hook.Method(0)
			name, right := strings.TrimPrefix(method.Name, "On"), strings.TrimPrefix(want.Name, "On")
			misspelt := strings.EqualFold(name, right)
			if t.Implements(hook) || method.Type.NumOut() > 0 || !misspelt && !slices.Contains(foreignHooks[want.Name], name) {
				continue
			}
			mistake := fmt.Sprintf("the engine never calls %s of %v; for that, name it %s and make it a %v", method.Name, t, want.Name, want.Type)
			// A game may well call an Update of its own, so only what can hardly be meant is refused.
			switch fits := reflect.Zero(t).Method(method.Index).Type() == want.Type; {
			case fits && (idle || strings.EqualFold(method.Name, want.Name)):
				panic("madang: " + mistake)
			case fits || idle:
				s.game.config.Logger.Warn(mistake)
			}
		}
	}
}

func (s *Scene) checkComponentType(t reflect.Type) {
	if s.scripts.checked[t] {
		return
	}
	if t == nil || t.Kind() != reflect.Pointer {
		panic(fmt.Sprintf("madang: a component must be a pointer, not %v", t))
	}
	s.checkHooks(t, componentHooks)
	s.scripts.checked[t] = true
}
