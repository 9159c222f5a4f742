package main

import (
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

var (
	ink   = vmath.Hex(0x14161f)
	paper = vmath.Hex(0xf5ead2)

	titleText = ui.TextStyle{Size: 72, Bold: true, Color: gold, Align: ui.Center, Outline: 3, OutlineColor: ink, Shadow: 4}
	bodyText  = ui.TextStyle{Size: 20, Color: paper, Align: ui.Center, Wrap: true, Outline: 2, OutlineColor: ink}
	smallText = ui.TextStyle{Size: 15, Bold: true, Color: paper, Align: ui.Center, Outline: 1.5, OutlineColor: ink}
)

func setTheme(c *ui.Canvas) {
	c.ReferenceHeight = 720
	rim := gold.Lerp(ink, 0.6)
	c.Theme.Panel = ui.Style{Color: ink.WithAlpha(0.93), Radius: 8, Border: 1.5, BorderColor: rim, Shadow: 14}
	c.Theme.Button = ui.Style{Color: vmath.Hex(0x272c3c), Radius: 5}
	c.Theme.Focused = ui.Style{Color: vmath.Hex(0x2a5aa6), Radius: 5, Border: 2, BorderColor: gold}
	c.Theme.Pressed = ui.Style{Color: vmath.Hex(0x1c3c70), Radius: 5, Border: 2, BorderColor: gold}
	c.Theme.Bar = ui.Style{Color: ink, Radius: 4, Border: 1, BorderColor: rim}
	c.Theme.Accent, c.Theme.Label.Color, c.Theme.Text.Color = gold, paper, paper
}

func (g *game) drawHUD() {
	c, f := g.scene.Canvas(), g.field
	screen := c.Screen().Inset(12)
	top := screen.Place(ui.Top, 600, 40)
	c.Panel(top, c.Theme.Panel)
	cells := c.Row(top.Inset(9), 3)
	ours, clock, theirs := cells.Next(), cells.Next(), cells.Next()
	c.Bar(ours, float32(g.alive[attackers])/float32(f.attackers), sideColors[attackers])
	c.Bar(theirs, float32(g.alive[defenders])/float32(f.soldiers-f.attackers), sideColors[defenders])
	c.Textf(ours, smallText, "%d", g.alive[attackers])
	c.Textf(theirs, smallText, "%d", g.alive[defenders])
	left := max(int(f.dawn-g.seconds()), 0)
	c.Textf(clock, smallText, "Dawn in %d:%02d", left/60, left%60)
	if flag := top.Place(ui.Bottom, 260, 22).Move(0, 30); g.Held > 0 {
		c.Bar(flag, g.Held, gold.Lerp(ink, 0.4))
		c.Text(flag, smallText, "Taking the flag")
	}
	g.drawMinimap(screen.Place(ui.BottomRight, 190, 190))
	if g.options.Seconds == 0 {
		g.drawHelp(screen.Place(ui.BottomLeft, 900, 44))
	}
}

func (g *game) drawHelp(r ui.Rect) {
	c, key, style := g.scene.Canvas(), g.keyFor, smallText
	style.Align = ui.Left
	c.Text(r.CutTop(22, 0), style, "Drag  select     Right-click the ground  march     Right-click a wall  catapults     Wheel  zoom")
	c.Textf(r, style, "%s  select all     %s  charge     %s  halt     %s  hurry     Esc  menu", key("Select all"), key("Charge"), key("Halt"), key("Hurry"))
}

// notice is a message under the top of the screen.
type notice struct {
	text    string
	seconds float32
}

func (n *notice) tell(text string) { *n = notice{text, 3} }

// fail also logs the message, from where it can be copied.
func (n *notice) fail(what string, err error) {
	*n = notice{what + ": " + err.Error(), 12}
	log.Print(n.text)
}

func (n *notice) draw(s *madang.Scene) {
	if n.seconds -= s.Time().UnscaledDelta; n.seconds > 0 {
		s.Canvas().Text(s.Canvas().Screen().Place(ui.Top, 900, 60).Move(0, 72), bodyText, n.text)
	}
}
