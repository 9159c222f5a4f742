package main

import (
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// hintTime is how long the controls show at the start of a battle.
const hintTime = 15

func (b *battle) drawHUD(minimap *minimap) {
	c, h, prompts := b.scene.Canvas(), b.hero, promptsFor(b.scene.Input())
	if h.Grace > 0 {
		c.Fill(c.Screen(), blood.WithAlpha(0.1*h.Grace/graceTime))
	}
	screen := c.Screen().Inset(24)

	bars, small := screen.Place(ui.TopLeft, 320, 100), ui.TextStyle{Size: 17, Bold: true, Color: paper, Align: ui.Left, Outline: 2}
	health := bars.CutTop(30, 8)
	c.Bar(health, float32(h.Health)/maxHealth, blood)
	c.Textf(health.Move(12, 0), small, "%d", h.Health)
	c.Bar(bars.CutTop(16, 6), float32(h.Charge)/maxCharge, gold)
	if h.Charge >= maxCharge {
		small.Size, small.Color = 22, gold.Lerp(paper, vmath.Abs(vmath.Sin(5*b.Seconds)))
		c.Text(bars.CutTop(28, 0), small, prompts.thunder)
	}

	score, right := screen.Place(ui.TopRight, 300, 100), headingText
	right.Align = ui.Right
	c.Textf(score.CutTop(50, 0), right, "%d", b.Kills)
	right.Size, right.Color = 19, paper
	c.Textf(score.CutTop(28, 0), right, "Wave %d of %d  ·  %d left", b.Wave, b.Waves, b.through(b.Wave)-b.Kills)

	if b.Rest > 0 {
		banner := titleText
		banner.Color = gold.WithAlpha(min(2*b.Rest, 1))
		c.Textf(screen.Place(ui.Top, 600, 110).Move(0, 90), banner, "Wave %d", b.Wave)
	}
	if b.Seconds < hintTime {
		hint := screen.Place(ui.BottomLeft, screen.Width-minimapSize-24, 50)
		c.Text(hint, bodyText, prompts.all)
	}
	minimap.draw(c, screen.Place(ui.BottomRight, minimapSize, minimapSize))
}
