package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
)

// hud shows the score, and restarts or ends the game.
type hud struct{ hero *hero }

func (h *hud) Tick(o madang.GameObject) {
	s := o.Scene()
	c, style := s.Canvas(), ui.TextStyle{Size: 28, Bold: true, Outline: 2}
	screen := c.Screen().Inset(24)
	restart := s.Input().Action("restart") == input.Down
	if h.hero.left > 0 {
		c.Textf(screen, style, "Persimmons left: %d", h.hero.left)
	} else {
		c.Text(screen, style, "You have them all!")
		restart = c.Button(screen.Place(ui.Bottom, 220, 52), "Play again") || restart
	}
	if restart {
		s.Switch(setup)
	}
	if s.Input().Action("quit") == input.Down {
		s.Quit()
	}
}
