package madang

import "github.com/madang-engine/madang/internal/goroutine"

const (
	goroutineRule = "madang: a scene belongs to one goroutine, and another is using it; load in the background with Preload"
	endedRule     = "madang: use of a scene that has ended, or of something that was in it"
)

// given returns a pointer that a program has handed over, and panics if it is nil.
func given[T any](pointer *T, kind string) *T {
	if pointer == nil {
		panic("madang: the " + kind + " is nil")
	}
	return pointer
}

// hold keeps the game for the calling goroutine until End, while it runs the program's code.
func (g *Game) hold() *goroutine.Turn { return mustHave(g.turn.Hold()) }

// check is Scene.check for what outlasts a scene.
func (g *Game) check() {
	if g.scene != nil {
		g.scene.check()
	}
}

// take is check for a call that changes assets. It also keeps other goroutines out until End, so
// that the next frame of a headless game cannot begin in the middle of the call.
func (s *Scene) take() *goroutine.Turn {
	if given(s, "scene").closed || s.world.Editing {
		s.check()
	}
	return mustHave(s.game.turn.Take())
}

func mustHave(turn *goroutine.Turn, ok bool) *goroutine.Turn {
	if !ok {
		panic(goroutineRule)
	}
	return turn
}

// checkGoroutine panics while another goroutine has the game, unless that is running Parallel.
func (s *Scene) checkGoroutine() {
	if given(s, "scene").game.turn.Others() && !s.world.Editing {
		panic(goroutineRule)
	}
}

// owner returns the object that one of the engine's components is on, and panics if there is none.
func owner(o GameObject, kind string) GameObject {
	if o == (GameObject{}) {
		panic("madang: this " + kind + " is on no object; find it again after a Load, Restore, Switch or Destroy")
	}
	return o
}
