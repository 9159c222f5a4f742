package input_test

import (
	"fmt"
	"testing"

	"github.com/madang-engine/madang/input"
)

func TestRebind(t *testing.T) {
	for want, c := range map[string]struct {
		index          int
		press, release input.Event
	}{
		"[J PadA]":                {0, input.KeyEvent(input.J, true), input.KeyEvent(input.J, false)},
		"[Space PadA MouseRight]": {7, input.MouseButtonEvent(input.MouseRight, true), input.MouseButtonEvent(input.MouseRight, false)},
		"[Space PadLeftTrigger]":  {1, input.PadAxisEvent(2, input.LeftTrigger, 0.9), input.PadAxisEvent(2, input.LeftTrigger, 0)},
		"[PadA Space]":            {0, input.PadButtonEvent(1, input.PadA, true), input.PadButtonEvent(1, input.PadA, false)},
	} {
		var in input.State
		in.Bind("jump", input.Space, input.PadA)
		in.BindAxis("rise", input.Pair{Positive: input.Action("jump")})
		enter := input.KeyEvent(input.Enter, true)
		in.Advance([]input.Event{enter})
		in.Rebind("jump", c.index)
		in.Advance([]input.Event{enter, c.press})
		if got := fmt.Sprint(in.Bindings("jump")); got != want || in.Captured() == nil {
			t.Errorf("bound %s, not %s", got, want)
		}
		if in.Advance([]input.Event{c.press}); in.Action("jump") != input.None || in.Captured() != nil {
			t.Errorf("%s: the captured press, or its repeat, has reached the game", want)
		}
		if in.Advance([]input.Event{c.release, c.press}); in.Action("jump") != input.Down || in.Axis("rise") != 1 {
			t.Errorf("%s: the next press does nothing", want)
		}
	}
}

func TestRebindIsCancelled(t *testing.T) {
	for _, e := range []input.Event{input.KeyEvent(input.Escape, true), input.FocusEvent(false)} {
		var in input.State
		in.Bind("jump", input.Space)
		in.Bind("duck")
		in.Bind("jump", input.Space)
		in.Rebind("jump", 0)
		in.Advance([]input.Event{e})
		if _, _, waiting := in.Rebinding(); waiting || in.Key(input.Escape).Held() || fmt.Sprint(in.Actions(), in.Bindings("jump")) != "[jump duck] [Space]" {
			t.Errorf("after %+v: waiting %v, %v", e, waiting, in.Bindings("jump"))
		}
	}
}

func TestParseControl(t *testing.T) {
	for _, want := range []input.Control{input.A, input.RightSuper, input.Key(135), input.MouseForward, input.PadRightTrigger} {
		if got, err := input.ParseControl(want.String()); got != want {
			t.Errorf("%v parses as %v (%v)", want, got, err)
		}
	}
	for _, name := range []string{"", "Spcae", "MouseButton(9)", "PadButton(99)", "LeftX"} {
		if got, err := input.ParseControl(name); err == nil {
			t.Errorf("%q parses as %v", name, got)
		}
	}
}
