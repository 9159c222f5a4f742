package ui_test

import (
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// menu is buttons of 40×20 in rows, which note when they are chosen.
type menu struct {
	*madangtest.Game
	t       *testing.T
	labels  []string
	columns int
	chosen  []string
	after   func(*ui.Canvas)
}

func openMenu(t *testing.T, columns int, labels ...string) *menu {
	m := &menu{t: t, labels: labels, columns: columns, after: func(*ui.Canvas) {}}
	draw := func(c *ui.Canvas) {
		for i, label := range m.labels {
			if c.Button(ui.Rect{X: float32(10 + i%m.columns*40), Y: float32(i / m.columns * 20), Width: 40, Height: 20}, label) {
				m.chosen = append(m.chosen, label)
			}
		}
		m.after(c)
	}
	m.Game = start(t, madang.Config{Width: 100, Height: 60}, &draw)
	m.Frames(1)
	return m
}

func (m *menu) expect(want string) {
	m.t.Helper()
	if got := strings.Join(m.chosen, " "); got != want {
		m.t.Errorf("chose %q, not %q", got, want)
	}
	m.chosen = nil
}

func (m *menu) tap(keys ...input.Key) {
	for _, key := range keys {
		m.Tap(key)
	}
}

func (m *menu) send(events ...input.Event) {
	for _, e := range events {
		m.Send(e)
		m.Frames(1)
	}
}

func TestButtonsByMouse(t *testing.T) {
	m := openMenu(t, 1, "a", "b", "c")
	m.Click(vmath.V2(20, 30))
	m.expect("b")
	m.Click(vmath.V2(80, 30))
	if m.expect(""); m.Scene().Canvas().MouseOver() {
		t.Error("the mouse is over nothing")
	}
	press, release := input.MouseButtonEvent(input.MouseLeft, true), input.MouseButtonEvent(input.MouseLeft, false)
	m.send(input.MouseMoveEvent(20, 10), press, input.MouseMoveEvent(20, 50), release)
	m.expect("")
	m.send(press, input.FocusEvent(false), input.FocusEvent(true))
	m.expect("")

	m.after = func(c *ui.Canvas) { c.Panel(ui.Rect{Width: 100, Height: 20}, c.Theme.Panel) }
	m.Frames(1)
	m.Click(vmath.V2(20, 10))
	if m.expect(""); !m.Scene().Canvas().MouseOver() {
		t.Error("the mouse is over a panel")
	}
}

func TestButtonsByKeyboard(t *testing.T) {
	m := openMenu(t, 2, "a", "b", "c", "d", "e", "f")
	m.tap(input.Enter, input.ArrowDown, input.Enter, input.ArrowRight, input.Enter, input.Tab, input.Enter)
	m.expect("a c d e")
	m.tap(input.ArrowDown, input.Enter, input.ArrowUp, input.Enter)
	m.expect("a e")
	m.Scene().Canvas().MouseOnly = true
	m.tap(input.Enter)
	m.expect("")
}

func TestTypingKeepsTheKeysFromButtons(t *testing.T) {
	m := openMenu(t, 1, "a", "b")
	m.after = func(*ui.Canvas) { m.Scene().Input().Text() }
	m.Frames(1)
	m.tap(input.Enter, input.NumpadEnter, input.ArrowDown, input.ArrowUp, input.ArrowDown, input.Tab, input.Tab)
	m.expect("")
	m.send(input.PadConnectEvent(0, true), input.PadButtonEvent(0, input.PadA, true))
	m.expect("a")
	m.after = func(*ui.Canvas) {}
	m.Frames(1)
	m.tap(input.Enter)
	m.expect("a")
}

func TestButtonsByGamepad(t *testing.T) {
	m := openMenu(t, 1, "a", "b", "c")
	choose := func() { m.send(input.PadButtonEvent(1, input.PadA, true), input.PadButtonEvent(1, input.PadA, false)) }
	m.send(input.PadConnectEvent(1, true), input.PadButtonEvent(1, input.PadUp, true), input.PadButtonEvent(1, input.PadUp, false))
	choose()
	m.send(input.PadAxisEvent(1, input.LeftY, -1))
	m.Frames(10)
	choose()
	m.Frames(15) // long enough to repeat once
	choose()
	m.expect("c a b")
}

func TestFocusFollowsTheMenu(t *testing.T) {
	m := openMenu(t, 1, "play", "sound:on", "quit")
	m.tap(input.ArrowDown)
	for _, test := range []struct{ labels, want string }{
		{"play sound:off quit", "sound:off"}, {"sound:off quit", "sound:off"}, {"yes no maybe", "yes"},
	} {
		m.labels = strings.Fields(test.labels)
		m.Frames(1)
		m.tap(input.Enter)
		m.expect(test.want)
	}
	// The key that opens a menu does not also choose from it.
	m.labels = nil
	m.Frames(1)
	m.labels = []string{"resume"}
	m.tap(input.Enter)
	m.expect("")
}
