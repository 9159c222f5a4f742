package main

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
)

const settingsName = "madang-siege"

// settings are the game's own. The engine keeps them with the quality, the window's mode and the keys.
type settings struct {
	Soldiers   int // that the player has chosen, or 0 for Smooth
	Smooth     int // that this machine has been found to run smoothly, or 0
	Volume     float32
	EdgeScroll bool
}

var (
	keys = [...]struct {
		action string
		key    input.Key
	}{
		{"Forward", input.W}, {"Back", input.S}, {"Left", input.A}, {"Right", input.D}, {"Turn left", input.Q}, {"Turn right", input.E},
		{"Select all", input.Space}, {"Charge", input.F}, {"Halt", input.H}, {"Hurry", input.T},
	}
	armySizes = []int{0, 1000, 10_000, 100_000, 1_000_000}
	armyNames = []string{"Automatic", "1,000", "10,000", "100,000", "1,000,000"}
	qualities = []madang.Quality{madang.LowQuality, madang.MediumQuality, madang.HighQuality}

	qualityNames = []string{"Low", "Medium", "High"}
)

func (g *game) loadSettings() {
	in := g.scene.Input()
	for _, k := range keys {
		in.Bind(k.action, k.key)
	}
	in.BindAxis2D("pan", input.Arrows(),
		input.Cross{Up: input.Action("Forward"), Down: input.Action("Back"), Left: input.Action("Left"), Right: input.Action("Right")})
	in.BindAxis("turn", input.Pair{Negative: input.Action("Turn left"), Positive: input.Action("Turn right")})
	g.settings = settings{Volume: 0.8}
	if g.options.Seconds > 0 { // a measurement has the default look
		return
	}
	if err := g.scene.LoadSettings(settingsName, &g.settings); err != nil {
		g.notice.fail("The settings were not loaded", err)
	}
	for _, size := range [...]*int{&g.settings.Soldiers, &g.settings.Smooth} {
		if *size < leastSoldiers || *size > mostSoldiers {
			*size = 0
		}
	}
	g.scene.Audio().SetVolume(g.settings.Volume)
}

func (g *game) saveSettings() {
	if err := g.scene.SaveSettings(settingsName, &g.settings); err != nil {
		g.notice.fail("The settings were not saved", err)
	}
}

func (g *game) showSettings(escape bool) {
	s, c, own := g.scene, g.scene.Canvas(), &g.settings
	rows := c.Menu(ui.Center, 760, 10)
	pair := c.Row(rows.Next(), 2)
	if i := max(slices.Index(armySizes, own.Soldiers), 0); c.DropDown(pair.Next(), "Armies", &i, armyNames) {
		own.Soldiers, g.options.Soldiers = armySizes[i], 0
	}
	if i := slices.Index(qualities, s.Quality()); c.DropDown(pair.Next(), "Quality", &i, qualityNames) {
		s.SetQuality(qualities[i])
		own.Smooth = 0
	}
	if pair = c.Row(rows.Next(), 2); c.Slider(pair.Next(), "Volume", &own.Volume, 0, 1) {
		s.Audio().SetVolume(own.Volume)
	}
	c.Slider(pair.Next(), "Resolution", &s.Environment().RenderScale, 0.25, 1)
	pair = c.Row(rows.Next(), 2)
	if on := s.Window().Fullscreen(); c.Toggle(pair.Next(), "Full screen", &on) {
		s.Window().SetFullscreen(on)
	}
	c.Toggle(pair.Next(), "Scroll at the edges", &own.EdgeScroll)
	c.Text(rows.Next(), bodyText, "Keys")
	waitingFor, _, waiting := s.Input().Rebinding()
	for i, k := range keys {
		if i%2 == 0 {
			pair = c.Row(rows.Next(), 4)
		}
		label := g.keyFor(k.action)
		if waiting && waitingFor == k.action {
			label = "Press a key"
		}
		if c.Text(pair.Next().Inset(8), c.Theme.Text, k.action); g.button(&pair, label) {
			s.Input().Rebind(k.action, 0)
		}
	}
	if g.button(&rows, "Done") || escape {
		g.saveSettings()
		if g.screen = pauseScreen; !g.Begun {
			s.Fail(g.newBattle())
		}
	}
}

func (g *game) keyFor(action string) string {
	if bound := g.scene.Input().Bindings(action); len(bound) > 0 {
		return bound[0].String()
	}
	return "No key"
}
