package input_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

type frame = []input.Event

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want vmath.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-3) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestPhases(t *testing.T) {
	away, back := input.FocusEvent(false), input.FocusEvent(true)
	for device, d := range map[string]struct {
		press, release input.Event
		control        input.Control
		phase          func(*input.State) input.Phase
	}{
		"key": {input.KeyEvent(input.W, true), input.KeyEvent(input.W, false), input.W,
			func(s *input.State) input.Phase { return s.Key(input.W) }},
		"mouse": {input.MouseButtonEvent(input.MouseRight, true), input.MouseButtonEvent(input.MouseRight, false), input.MouseRight,
			func(s *input.State) input.Phase { return s.Mouse(input.MouseRight) }},
		"pad": {input.PadButtonEvent(2, input.PadA, true), input.PadButtonEvent(2, input.PadA, false), input.PadA,
			func(s *input.State) input.Phase { return s.Pad(2).Button(input.PadA) }},
		"trigger": {input.PadAxisEvent(0, input.RightTrigger, 0.9), input.PadAxisEvent(0, input.RightTrigger, 0), input.PadRightTrigger,
			func(s *input.State) input.Phase { return s.Pad(0).Button(input.PadRightTrigger) }},
	} {
		on, off := d.press, d.release
		for name, c := range map[string]struct {
			frames []frame
			want   string
		}{
			"hold":                  {[]frame{{}, {on}, {}, {}, {off}, {}}, "[None Down Press Press Up None]"},
			"tap within a frame":    {[]frame{{on, off}, {}, {}}, "[Down Up None]"},
			"lift within a frame":   {[]frame{{on}, {off, on}, {}, {}}, "[Down Up Down Press]"},
			"taps in two frames":    {[]frame{{on, off}, {on, off}, {}, {}, {}}, "[Down Up Down Up None]"},
			"auto-repeat":           {[]frame{{on}, {on, on}, {off}}, "[Down Press Up]"},
			"stray release":         {[]frame{{off}, {}}, "[None None]"},
			"released while away":   {[]frame{{on}, {away}, {}, {back}, {on}}, "[Down Up None None Down]"},
			"pressed while away":    {[]frame{{away, on}, {back}, {off}}, "[None None None]"},
			"pressed as focus goes": {[]frame{{on, away}, {}, {}}, "[Down Up None]"},
		} {
			var s input.State
			s.Bind("act", d.control)
			var got []input.Phase
			for _, events := range c.frames {
				s.Advance(events)
				got = append(got, d.phase(&s))
				equal(t, device+", "+name+": the action", s.Action("act"), d.phase(&s))
			}
			equal(t, device+", "+name, fmt.Sprintf("%v", got), c.want)
		}
	}
}

// Whatever a key does, its phases follow in order, every press shows, and it catches up within three frames.
func TestRandomKeying(t *testing.T) {
	next := map[input.Phase][]input.Phase{
		input.None: {input.None, input.Down}, input.Up: {input.None, input.Down},
		input.Down: {input.Press, input.Up}, input.Press: {input.Press, input.Up},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var s input.State
		pressed, everPressed, everDown := false, false, false
		for i := range 13 {
			var events frame
			for n := random.IntN(6); n > 0 && i < 10; n-- {
				pressed = random.IntN(2) == 0
				everPressed = everPressed || pressed
				events = append(events, input.KeyEvent(input.Q, pressed))
			}
			before := s.Key(input.Q)
			s.Advance(events)
			if !slices.Contains(next[before], s.Key(input.Q)) {
				t.Fatalf("%v followed %v", s.Key(input.Q), before)
			}
			everDown = everDown || s.Key(input.Q) == input.Down
			equal(t, "whether a press showed", everDown, everPressed)
		}
		equal(t, "held", s.Key(input.Q).Held(), pressed)
	}
}

func TestMouse(t *testing.T) {
	var s input.State
	s.Advance(frame{input.MouseMoveEvent(100, 50), input.MouseMoveEvent(103, 46), input.WheelEvent(0, 1), input.WheelEvent(0.5, 1)})
	near(t, "position", s.MousePosition(), vmath.V2(103, 46))
	near(t, "delta", s.MouseDelta(), vmath.V2(3, -4))
	near(t, "wheel", s.Wheel(), vmath.V2(0.5, 2))

	s.Advance(frame{input.MouseDeltaEvent(5, 6)})
	near(t, "captured position", s.MousePosition(), vmath.V2(103, 46))
	near(t, "captured delta", s.MouseDelta(), vmath.V2(5, 6))
	near(t, "still wheel", s.Wheel(), vmath.Vec2{})
	s.Advance(frame{input.MouseMoveEvent(10, 10)})
	near(t, "delta on being freed", s.MouseDelta(), vmath.Vec2{})

	s.Advance(frame{input.FocusEvent(false), input.MouseMoveEvent(70, 80), input.MouseMoveEvent(71, 81), input.WheelEvent(0, 1)})
	near(t, "position without focus", s.MousePosition(), vmath.V2(10, 10))
	near(t, "motion without focus", s.MouseDelta().Add(s.Wheel()), vmath.Vec2{})
	s.Advance(frame{input.FocusEvent(true)})
	near(t, "position when focus returns", s.MousePosition(), vmath.V2(71, 81))
}

func TestText(t *testing.T) {
	var s input.State
	s.Advance(append(input.TextEvents("마당 🦊"), input.KeyEvent(input.Backspace, true)))
	equal(t, "wanted before reading", s.WantsText(), false)
	typed := s.Text()
	equal(t, "wanted after reading", s.WantsText(), true)
	s.Advance(append(input.TextEvents("x"), input.KeyEvent(input.Backspace, true)))
	equal(t, "kept text", typed, "마당 🦊")
	equal(t, "wanted in a new frame", s.WantsText(), false)
	equal(t, "repeated", s.Repeated(input.Backspace), true)
	s.Advance(nil)
	equal(t, "text", s.Text(), "")
	equal(t, "repeated", s.Repeated(input.Backspace), false)
}

func lean(x, y float32) frame {
	return frame{input.PadAxisEvent(1, input.LeftX, x), input.PadAxisEvent(1, input.LeftY, y)}
}

func TestPad(t *testing.T) {
	var s input.State
	pad := s.Pad(1)
	s.Advance(frame{input.PadConnectEvent(1, true), input.PadButtonEvent(1, input.PadB, true)})
	equal(t, "connected", pad.Connected(), true)
	for raw, want := range map[vmath.Vec2]vmath.Vec2{
		{X: 0.15, Y: -0.15}: {}, {X: 0.62}: {X: 0.5}, {X: 0.6, Y: 0.8}: {X: 0.6, Y: 0.8}, {X: -1, Y: 1}: {X: -0.707, Y: 0.707},
	} {
		s.Advance(lean(raw.X, raw.Y))
		near(t, fmt.Sprint("a stick at ", raw), pad.Stick(input.LeftStick), want)
	}
	pad.SetDeadZone(0)
	s.Advance(lean(0.1, 0))
	equal(t, "no dead zone", pad.Axis(input.LeftX), 0.1)

	s.Advance(append(frame{input.FocusEvent(false)}, lean(0, 1)...))
	near(t, "a stick without focus", pad.Stick(input.LeftStick), vmath.Vec2{})
	s.Advance(frame{input.FocusEvent(true), input.PadButtonEvent(1, input.PadB, true)})
	near(t, "a stick when focus returns", pad.Stick(input.LeftStick), vmath.V2(0, 1))

	s.Advance(frame{input.PadConnectEvent(1, false)})
	equal(t, "connected", pad.Connected(), false)
	equal(t, "an unplugged button", pad.Button(input.PadB), input.Up)
	near(t, "an unplugged stick", pad.Stick(input.LeftStick), vmath.Vec2{})

	for i, depth := range []float32{0.45, 0.55, 0.45, 0.35} {
		s.Advance(frame{input.PadAxisEvent(1, input.LeftTrigger, depth)})
		equal(t, "a wavering trigger", pad.Button(input.PadLeftTrigger), input.Phase(i))
	}
}

func bound() *input.State {
	s := new(input.State)
	s.Bind("jump", input.Space, input.PadA)
	s.BindAxis("turn", input.Pair{Negative: input.Q, Positive: input.E}, input.LeftX, input.Scaled{Axis: input.MouseX, By: 0.1})
	s.BindAxis2D("move", input.WASD(), input.Arrows(), input.DPad(), input.LeftStick)
	return s
}

func TestBindings(t *testing.T) {
	s := bound()
	for i, e := range (frame{input.KeyEvent(input.Space, true), input.PadButtonEvent(3, input.PadA, true),
		input.KeyEvent(input.Space, false), input.PadButtonEvent(3, input.PadA, false)}) {
		s.Advance(frame{e})
		equal(t, "an action passed from key to pad", s.Action("jump"), []input.Phase{input.Down, input.Press, input.Press, input.Up}[i])
	}
	s.Bind("jump", input.J)
	s.Advance(frame{input.KeyEvent(input.Space, true)})
	equal(t, "a rebound action", s.Action("jump"), input.None)

	s.Advance(append(lean(0.62, 0), input.KeyEvent(input.Q, true), input.KeyEvent(input.W, true), input.KeyEvent(input.A, true)))
	equal(t, "key against stick", s.Axis("turn"), -1)
	near(t, "a diagonal", s.Axis2D("move"), vmath.V2(-0.707, 0.707))
	s.Advance(frame{input.MouseDeltaEvent(30, 0), input.KeyEvent(input.S, true), input.KeyEvent(input.D, true)})
	equal(t, "the mouse", s.Axis("turn"), 3)
	near(t, "the stick, once the keys cancel out", s.Axis2D("move"), vmath.V2(0.5, 0))
}

func TestMisspeltNamePanics(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, `"jmup"`) || !strings.Contains(message, `"jump"`) {
			t.Errorf("the panic says %s", message)
		}
	}()
	bound().Action("jmup")
}

func busyFrame() func() {
	s, events := bound(), append(lean(0.5, 0.5), input.KeyEvent(input.W, true), input.MouseMoveEvent(1, 2))
	return func() {
		s.Advance(events)
		_, _, _, _ = s.Action("jump"), s.Axis("turn"), s.Axis2D("move"), s.Text()
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	equal(t, "the count of allocations", testing.AllocsPerRun(100, busyFrame()), 0)
}

func BenchmarkFrame(b *testing.B) {
	frame := busyFrame()
	for b.Loop() {
		frame()
	}
}
