package main

import (
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/ui"
)

type screen uint8

const (
	titleScreen screen = iota
	trialScreen
	playScreen
	pauseScreen
	settingsScreen
)

var endings = [...]struct{ heading, line string }{
	won:     {"Victory", "The flag is yours, and the fortress with it."},
	routed:  {"Defeat", "Too few are left to storm the walls."},
	tooLate: {"Defeat", "Dawn has come, and the dokkaebi still hold their flag."},
}

// showScreen runs whatever the player has in front of them.
func (g *game) showScreen() {
	c, clock := g.scene.Canvas(), g.scene.Time()
	_, _, rebinding := g.scene.Input().Rebinding()
	escape := g.scene.Input().Key(input.Escape) == input.Down && !c.KeysTaken() && !rebinding
	switch {
	case g.screen == trialScreen:
		g.runTrial()
	case g.screen == settingsScreen:
		g.showSettings(escape)
	case g.screen == titleScreen:
		g.showMenu("Siege", "Storm the dokkaebi's fortress, and hold its flag before dawn.", "Begin", false)
	case g.screen == pauseScreen:
		g.showMenu("Paused", "", "Resume", escape)
	case g.Outcome != undecided:
		g.showMenu(endings[g.Outcome].heading, endings[g.Outcome].line, "", false)
	default:
		g.drawHUD()
		g.steerCamera()
		g.command()
		if g.showOrders(); escape {
			g.screen = pauseScreen
		}
	}
	playing := g.screen == playScreen && g.Outcome == undecided
	g.scene.Window().ConfineCursor(playing && g.settings.EdgeScroll)
	if clock.Scale = 1; g.Begun && (g.screen == pauseScreen || g.screen == settingsScreen) {
		clock.Scale = 0
	} else if playing && g.player.hurried {
		clock.Scale = 3
	}
}

// showMenu is the title, the pause menu and the ending. Unless play is empty, it names a first button that goes to the battle.
func (g *game) showMenu(heading, line, play string, escape bool) {
	c := g.scene.Canvas()
	top := c.Screen().Place(ui.Top, 900, 130).Move(0, 110)
	c.Text(top.CutTop(90, 0), titleText, heading)
	c.Text(top, bodyText, line)
	count := 4
	if g.screen == pauseScreen {
		count = 6
	}
	rows := c.Menu(ui.Center, 300, count)
	if play != "" && g.button(&rows, play) || escape {
		g.screen, g.Begun = playScreen, true
	}
	if g.screen == pauseScreen && g.button(&rows, "Save") {
		g.save()
	}
	if g.button(&rows, "Load") {
		g.load()
	}
	if play != "Begin" && g.button(&rows, "New battle") {
		g.scene.Fail(g.newBattle())
	}
	if g.button(&rows, "Settings") {
		g.screen = settingsScreen
	}
	if g.button(&rows, "Quit") {
		g.scene.Quit()
	}
}

func (g *game) button(rows *ui.Layout, label string) bool {
	chosen := g.scene.Canvas().Button(rows.Next(), label)
	if chosen {
		g.scene.Audio().Play(g.sounds.thud, audio.Options{Pitch: 3, Volume: 0.4})
	}
	return chosen
}
