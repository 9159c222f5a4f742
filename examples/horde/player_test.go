package main

import (
	"path/filepath"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/examples/internal/flagtest"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// The places of the menus' items, from the top.
const (
	titleNew, titleContinue, titleSound, titleQuit           = 0, 1, 2, 3
	pauseResume, pauseSave, pauseLoad, pauseSound, pauseQuit = 0, 1, 2, 3, 4
	endAgain, endLoad, endQuit                               = 0, 1, 2
)

// player plays the game by its controls alone. It looks at the components, and changes none.
type player struct {
	*madangtest.Game
	t    testing.TB
	save string
}

var parse = flagtest.Parse[options]

// launch starts the game with a command line. Its window is minimised but for look, which spares the drawing.
func launch(t testing.TB, args ...string) *player {
	t.Helper()
	save := "--save=" + filepath.Join(t.TempDir(), "games", "save.json")
	o, err := parse(t, append([]string{"--quality=low", "--width=320", "--height=180", save}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	p := &player{madangtest.Start(t, o.config(), newGame(o).title), t, o.Save}
	p.Send(input.ResizeEvent(0, 0))
	return p
}

// look shows the window while something is done.
func (p *player) look(meanwhile func()) {
	p.Send(input.ResizeEvent(320, 180))
	p.Frames(1)
	meanwhile()
	p.Send(input.ResizeEvent(0, 0))
}

// choose takes an item of a menu whose first has the focus.
func (p *player) choose(item int) {
	p.look(func() {
		for range item {
			p.Tap(input.ArrowDown)
		}
		p.Tap(input.Enter)
	})
}

// pauseAnd opens the pause menu afresh, and takes an item.
func (p *player) pauseAnd(item int) {
	if p.screen().paused {
		p.Tap(input.Escape)
	}
	p.Tap(input.Escape)
	p.choose(item)
}

func component[T madang.Component](p *player, object string) T {
	p.t.Helper()
	o, found := p.Scene().Find(object)
	if !found {
		p.t.Fatalf("the scene has no %s", object)
	}
	c, _ := madang.Get[T](o)
	return c
}

func (p *player) title() *titleScreen { p.t.Helper(); return component[*titleScreen](p, "Title") }
func (p *player) screen() *playScreen { p.t.Helper(); return component[*playScreen](p, "Play") }
func (p *player) battle() *battle     { p.t.Helper(); return p.screen().battle }

func (p *player) wait(seconds float64) { p.Frames(int(seconds / madangtest.FrameTime)) }

// fight holds the slash key, and calls down thunder when it can, until something has happened.
func (p *player) fight(seconds float64, done func() bool) {
	p.t.Helper()
	h := p.battle().hero
	p.Press(input.J)
	p.Until(seconds, func() bool {
		if h.Charge == maxCharge {
			p.Tap(input.K)
		}
		return done()
	})
	p.Release(input.J)
}

func (p *player) tapPad(button input.PadButton) {
	p.Send(input.PadButtonEvent(0, button, true), input.PadButtonEvent(0, button, false))
	p.Frames(2)
}

// lean pushes a pad's left stick towards a direction in the world.
func (p *player) lean(b *battle, direction vmath.Vec3) {
	stick := vmath.AxisAngle(vmath.Up, -b.Camera.Yaw).Rotate(level(direction).Normalize())
	p.Send(input.PadAxisEvent(0, input.LeftX, stick.X), input.PadAxisEvent(0, input.LeftY, stick.Z))
}

func (p *player) expect(ok bool, format string, args ...any) {
	p.t.Helper()
	if !ok {
		p.t.Fatalf(format, args...)
	}
}
