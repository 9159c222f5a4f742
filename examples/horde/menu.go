package main

import (
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var (
	ink   = vmath.Hex(0x120f22)
	paper = vmath.Hex(0xf5ead2)

	titleText   = ui.TextStyle{Size: 88, Bold: true, Color: gold, Align: ui.Center, Shadow: 4}
	headingText = ui.TextStyle{Size: 48, Bold: true, Color: gold, Align: ui.Center, Outline: 3, OutlineColor: ink}
	bodyText    = ui.TextStyle{Size: 19, Color: paper, Align: ui.Center, Wrap: true, Outline: 2, OutlineColor: ink}
)

func setTheme(c *ui.Canvas) {
	c.ReferenceHeight = 720
	rim := gold.Scale(0.45)
	c.Theme.Panel = ui.Style{Color: ink.WithAlpha(0.94), Radius: 10, Border: 2, BorderColor: rim, Shadow: 24}
	c.Theme.Button = ui.Style{Color: vmath.Hex(0x2a2444), Radius: 6, Border: 1, BorderColor: rim.Scale(0.4)}
	c.Theme.Focused = ui.Style{Color: vmath.Hex(0xb23a2c), BottomColor: vmath.Hex(0x862419), Radius: 6, Border: 2, BorderColor: gold}
	c.Theme.Pressed = ui.Style{Color: vmath.Hex(0x6e1d14), Radius: 6, Border: 2, BorderColor: gold}
	c.Theme.Label = ui.TextStyle{Size: 23, Bold: true, Color: paper, Align: ui.Center}
	c.Theme.Bar = ui.Style{Color: ink.WithAlpha(0.85), Radius: 6, Border: 2, BorderColor: rim}
}

const (
	itemHeight = 52
	itemGap    = 12
)

// menu is a column of buttons, for one frame.
type menu struct {
	*world
	rest ui.Rect
}

// dialog dims the screen, and returns the menu of a panel with room for a heading, a line and some items.
func (w *world) dialog(heading string, items float32) (m menu, line ui.Rect) {
	c := w.scene.Canvas()
	c.Fill(c.Screen(), ink.WithAlpha(0.6))
	panel := c.Screen().Place(ui.Center, 440, 168+items*(itemHeight+itemGap))
	c.Panel(panel, c.Theme.Panel)
	m = menu{w, panel.Inset(32)}
	c.Text(m.rest.CutTop(60, 0), headingText, heading)
	line = m.rest.CutTop(36, 20)
	return m, line
}

// item draws the next button, and reports whether it was chosen.
func (m *menu) item(label string) bool {
	chosen := m.scene.Canvas().Button(m.rest.CutTop(itemHeight, itemGap), label)
	if chosen {
		m.scene.Audio().Play(m.sounds.thud, audio.Options{Pitch: 2, Volume: 0.6})
	}
	return chosen
}

func (m *menu) soundItem() {
	label, other := "Sound: on", float32(0)
	if m.muted {
		label, other = "Sound: off", 1
	}
	if m.item(label) {
		m.muted = !m.muted
		m.scene.Audio().SetVolume(other)
	}
}

// notice is a message at the top of the screen.
type notice struct {
	text    string
	color   vmath.Color
	seconds float32
}

func (n *notice) tell(text string) { *n = notice{text, jade, 2.5} }

// fail also logs the message, from where it can be copied.
func (n *notice) fail(what string, err error) {
	*n = notice{what + ": " + err.Error(), blood, 12}
	log.Print(n.text)
}

func (n *notice) draw(s *madang.Scene) {
	if n.seconds <= 0 {
		return
	}
	n.seconds -= s.Time().UnscaledDelta
	c := s.Canvas()
	screen, style := c.Screen().Inset(14), c.Theme.Panel
	size := c.Measure(min(screen.Width-32, 540), bodyText, n.text)
	panel := screen.Place(ui.Top, size.X+34, size.Y+20)
	style.BorderColor = n.color
	c.Panel(panel, style)
	c.Text(panel.Inset(10), bodyText, n.text)
}
