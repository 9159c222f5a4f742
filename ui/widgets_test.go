package ui_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/race"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// form is one of each widget, 300 wide, in rows that start every 50 pixels. It needs no device until it is drawn.
type form struct {
	t         *testing.T
	c         *ui.Canvas
	in        input.State
	clipboard string

	volume          float32
	on              bool
	quality         int
	name, town      string
	list            ui.List
	count           int
	first, rows     int
	chosen, entered int
}

func (f *form) Clipboard() string        { return f.clipboard }
func (f *form) SetClipboard(text string) { f.clipboard = text }

func (f *form) draw(c *ui.Canvas) {
	rows := c.Column(ui.Rect{Width: 300})
	c.Slider(rows.Next(), "Volume", &f.volume, 0, 2)
	c.Toggle(rows.Next(), "Shadows", &f.on)
	c.DropDown(rows.Next(), "Quality", &f.quality, []string{"Low", "Medium", "High"})
	if c.TextField(rows.Next(), "Name", &f.name) {
		f.entered++
	}
	c.TextField(rows.Next(), "Town", &f.town)
	f.rows = 0
	if c.List(rows.Span(3), &f.list, f.count, func(i int, r ui.Rect) {
		if f.rows++; f.rows == 1 {
			f.first = i
		}
		c.Textf(r, c.Theme.Text, "Regiment %d", i+1)
	}) {
		f.chosen++
	}
}

func openForm(t *testing.T) *form {
	f := &form{t: t, c: ui.NewCanvas(), count: 1_000_000_000}
	f.frame()
	return f
}

func (f *form) frame(events ...input.Event) {
	f.in.Advance(events)
	f.c.Begin(ui.Frame{Width: 300, Height: 400, Seconds: 0.05, Input: &f.in, Clipboard: f})
	f.draw(f.c)
}

// chord presses keys together.
func (f *form) chord(keys ...input.Key) {
	for _, pressed := range []bool{true, false} {
		var events []input.Event
		for _, key := range keys {
			events = append(events, input.KeyEvent(key, pressed))
		}
		f.frame(events...)
	}
}

func (f *form) tap(keys ...input.Key) {
	for _, key := range keys {
		f.chord(key)
	}
}

func (f *form) pad(buttons ...input.PadButton) {
	for _, b := range buttons {
		f.frame(input.PadButtonEvent(0, b, true))
		f.frame(input.PadButtonEvent(0, b, false))
	}
}

func (f *form) drag(x, y, toX, toY float32) {
	f.frame(input.MouseMoveEvent(x, y), input.MouseButtonEvent(input.MouseLeft, true))
	f.frame(input.MouseMoveEvent(toX, toY))
	f.frame(input.MouseButtonEvent(input.MouseLeft, false))
}

func (f *form) click(x, y float32) { f.drag(x, y, x, y) }

func (f *form) write(text string) { f.frame(input.TextEvents(text)...) }

func same[T comparable](f *form, got, want T) {
	f.t.Helper()
	if got != want {
		f.t.Errorf("got %#v, not %#v", got, want)
	}
}

func TestWidgetsShareTheFocus(t *testing.T) {
	f := openForm(t)
	f.tap(input.ArrowRight, input.ArrowRight, input.ArrowLeft, input.ArrowDown, input.Enter, input.Tab, input.Enter, input.ArrowDown)
	same(f, f.volume, 0.1)
	same(f, f.on, true)
	same(f, f.c.KeysTaken(), true)
	f.tap(input.Escape)
	same(f, f.quality, 0)
	f.pad(input.PadA, input.PadDown, input.PadDown, input.PadDown, input.PadA)
	same(f, f.quality, 2)
	f.pad(input.PadDown, input.PadA, input.PadDown, input.PadDown, input.PadDown, input.PadA)
	same(f, f.c.KeysTaken(), false)
	same(f, [2]int{f.list.Selected, f.chosen}, [2]int{1, 1})
	f.tap(input.End)
	same(f, [2]int{f.first + f.rows, f.rows}, [2]int{f.count, 4})
	f.tap(input.ArrowDown, input.ArrowRight) // past the end, and round to the slider
	same(f, f.volume, 0.2)
}

func TestWidgetsByMouse(t *testing.T) {
	f := openForm(t)
	f.volume = 7
	f.click(30, 20)
	same(f, f.volume, 7)
	f.drag(170, 20, 220, 70)
	same(f, f.volume, 1)
	same(f, f.on, false)
	f.click(200, 120)
	f.click(200, 205) // the second option, which lies over a field
	same(f, f.quality, 1)
	f.click(200, 120)
	f.click(200, 70) // only closes it
	same(f, f.on || f.c.KeysTaken(), false)
	f.frame(input.MouseMoveEvent(100, 300), input.WheelEvent(0, -2))
	f.click(100, 300)
	same(f, [3]int{f.first, f.list.Selected, f.chosen}, [3]int{6, 7, 1})
	f.drag(289, 260, 289, 900)
	same(f, [3]int{f.first + f.rows, f.list.Selected, f.chosen}, [3]int{f.count, 7, 1})
	for _, f.count = range []int{2, 0, -1} {
		f.click(100, 370)
		same(f, [2]int{f.rows, f.chosen}, [2]int{max(f.count, 0), 1})
	}
	f.count, f.list.Selected, f.list.RowHeight = 100, 50, float32(math.NaN())
	f.frame()
	same(f, f.first, 47)
}

func TestTextField(t *testing.T) {
	f := openForm(t)
	f.click(200, 170)
	f.write("one two e\u0301👩‍👩‍👧")
	f.tap(input.Backspace, input.Backspace, input.Backspace)
	same(f, f.name, "one two")
	f.chord(input.LeftControl, input.LeftShift, input.ArrowLeft)
	f.chord(input.LeftControl, input.X)
	f.tap(input.Home, input.Delete)
	f.chord(input.LeftControl, input.V)
	same(f, f.name, "twone ")
	f.drag(2, 170, 290, 170)
	f.write("ab cd")
	f.click(12, 170)
	f.click(12, 170)
	f.chord(input.LeftControl, input.C)
	same(f, f.clipboard, "ab")
	f.frame(input.CompositionEvent("하"))
	same(f, f.name, " cd")
	f.frame(append(input.TextEvents("한"), input.CompositionEvent("그"))...)
	f.click(200, 220) // keeps the unfinished syllable, in this field alone
	f.clipboard = "a\r\nb\x07" + strings.Repeat("é", 3000)
	f.chord(input.LeftControl, input.V)
	same(f, f.name, "한그 cd")
	same(f, f.town, "a b"+strings.Repeat("é", 2046))
	f.town = "x"
	f.write("y")
	f.chord(input.LeftShift, input.Tab)
	f.write("שלום")
	f.tap(input.ArrowRight, input.Delete, input.Enter)
	same(f, f.name+f.town, "שלוxy")
	same(f, f.entered, 1)
	same(f, f.c.KeysTaken(), false)
}

func TestAnyInputLeavesWidgetsSound(t *testing.T) {
	keys := []input.Key{
		input.Tab, input.Enter, input.Escape, input.ArrowLeft, input.ArrowRight, input.ArrowUp, input.ArrowDown,
		input.Home, input.End, input.PageDown, input.Backspace, input.Delete, input.A, input.X, input.V,
	}
	texts := rapid.SampledFrom([]string{"", "a b", "e\u0301", "\u1112\u1161\u11ab", "\u0958\u0344", "שלום 12", "ffi\u200d"})
	f := openForm(t)
	rapid.Check(t, func(t *rapid.T) {
		f.c.Begin(ui.Frame{})
		f.name, f.town, f.clipboard, f.count = texts.Draw(t, "name"), "", "", rapid.IntRange(0, 9).Draw(t, "rows")
		f.click(200, 170)
		for range 20 {
			switch rapid.IntRange(0, 5).Draw(t, "act") {
			case 0:
				f.write(texts.Draw(t, "typed"))
			case 1:
				f.frame(input.CompositionEvent(texts.Draw(t, "composed")))
			case 2:
				f.drag(rapid.Float32Range(0, 300).Draw(t, "x"), rapid.Float32Range(0, 400).Draw(t, "y"), 40, 170)
			default:
				held := rapid.SampledFrom([]input.Key{input.F1, input.LeftShift, input.LeftControl}).Draw(t, "held")
				f.chord(held, rapid.SampledFrom(keys).Draw(t, "key"))
			}
			if !utf8.ValidString(f.name+"|"+f.town) || !(f.volume >= 0 && f.volume <= 2) || uint(f.quality) > 2 || f.list.Selected > max(f.count-1, 0) {
				t.Fatalf("name %q, town %q, volume %v, quality %d, row %d", f.name, f.town, f.volume, f.quality, f.list.Selected)
			}
		}
	})
}

func TestLayouts(t *testing.T) {
	f := openForm(t)
	rows := f.c.Menu(ui.TopLeft, 260, 3)
	cells := f.c.Row(rows.Span(2), 4)
	same(f, cells.Span(3), ui.Rect{X: 40, Y: 40, Width: 162.5, Height: 90})
	same(f, cells.Next(), ui.Rect{X: 212.5, Y: 40, Width: 47.5, Height: 90})
	same(f, rows.Next(), ui.Rect{X: 40, Y: 140, Width: 220, Height: 40})
}

func TestWidgetsInAGame(t *testing.T) {
	f := &form{t: t, count: 1000, name: "Gate"}
	draw := f.draw
	g := start(t, madang.Config{Width: 300, Height: 400}, &draw)
	g.Frames(1)
	steady := func(what string) {
		g.Frames(3)
		if count := g.Allocations(); count > 0 && !race.Enabled() {
			t.Errorf("%s: a frame allocates %d times", what, count)
		}
	}
	g.Click(vmath.V2(200, 120))
	steady("an open drop-down")
	g.Tap(input.Escape)
	g.Tap(input.Tab)
	steady("a selection")
	g.Press(input.LeftControl)
	g.Tap(input.C)
	g.Release(input.LeftControl)
	same(f, g.Scene().Window().Clipboard(), "Gate")
	g.Send(input.CompositionEvent("ka"))
	steady("a composition")
	g.Send(input.CompositionEvent(""))
	g.Tap(input.ArrowDown) // the field's, and not the focus's
	g.Tap(input.Enter)
	same(f, f.entered, 1)
}

func TestGalleryOfWidgets(t *testing.T) {
	g, paint := painter(t, madang.Config{Width: 760, Height: 400})
	g.Scene().Camera().Background = vmath.Hex(0x6f9bb8)
	volume, on, off, quality, name, town, list := float32(0.7), true, false, 1, "Hold the gate", "", ui.List{Selected: 40, RowHeight: 32}
	paint(func(c *ui.Canvas) {
		rows := c.Menu(ui.Left, 370, 6)
		c.Slider(rows.Next(), "Volume", &volume, 0, 1)
		c.Toggle(rows.Next(), "Shadows", &on)
		c.DropDown(rows.Next(), "Quality", &quality, []string{"Low", "Medium", "High"})
		c.Toggle(rows.Next(), "Full screen", &off)
		c.TextField(rows.Next(), "Town", &town)
		cells := c.Row(rows.Next(), 2)
		c.Button(cells.Next(), "Save")
		c.Button(cells.Next(), "Back")
		rows = c.Menu(ui.Right, 330, 6)
		c.TextField(rows.Next(), "Name", &name)
		c.List(rows.Span(5), &list, 100, func(i int, r ui.Rect) { c.Textf(r, c.Theme.Text, "Regiment %d", i+1) })
	})
	g.Click(vmath.V2(700, 75))
	g.Press(input.LeftControl, input.LeftShift)
	g.Tap(input.ArrowLeft)
	g.ExpectPicture("testdata/widgets.png")
	g.Click(vmath.V2(300, 175))
	g.Frames(1)
	g.ExpectPicture("testdata/dropdown.png")
}
