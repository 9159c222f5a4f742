package main

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/madang-engine/madang/examples/internal/flagtest"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

const width, height = 320, 180

var (
	titleMenu = []string{"Begin", "Load", "Settings", "Quit"}
	pauseMenu = []string{"Resume", "Save", "Load", "New battle", "Settings", "Quit"}
	endMenu   = []string{"Load", "New battle", "Settings", "Quit"}
)

// buttonAt returns the pixel in the middle of a menu's button.
func buttonAt(menu []string, label string) vmath.Vec2 {
	theme := ui.NewCanvas().Theme
	rows := float32(slices.Index(menu, label)) - float32(len(menu)-1)/2
	return vmath.V2(width/2, height/2+rows*(theme.RowHeight+theme.Gap)*height/720)
}

// tester plays the game by its controls alone. It looks at the game's state, and changes none.
type tester struct {
	*game
	run *madangtest.Game
	t   testing.TB
}

var parse = flagtest.Parse[options]

func launch(t testing.TB, args ...string) *tester {
	t.Helper()
	save := "--save=" + filepath.Join(t.TempDir(), "games", "battle.json.zst")
	o, err := parse(t, append([]string{"--width=320", "--height=180", save}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	g := &game{options: o}
	return &tester{g, madangtest.Start(t, o.config(), g.setup), t}
}

func (p *tester) expect(holds bool, format string, arguments ...any) {
	if p.t.Helper(); !holds {
		p.t.Fatalf(format, arguments...)
	}
}

// unseen runs frames with no camera drawing, which is most of their cost here. The interface still works.
func (p *tester) unseen(frames func()) {
	camera := p.scene.Camera()
	layers := camera.Layers
	camera.Layers = 0
	frames()
	camera.Layers = layers
}

func (p *tester) choose(menu []string, label string) {
	p.unseen(func() {
		p.run.Frames(1)
		p.run.Click(buttonAt(menu, label))
	})
}

func (p *tester) tap(key input.Key) { p.unseen(func() { p.run.Tap(key) }) }

func (p *tester) pixel(point vmath.Vec3) vmath.Vec2 {
	p.t.Helper()
	pixel, ahead := p.scene.Camera().ToScreen(point)
	p.expect(ahead && pixel.X >= 0 && pixel.X < width && pixel.Y >= 0 && pixel.Y < height, "%v is out of sight, at %v", point, pixel)
	return pixel
}

func (p *tester) drag(from, to vmath.Vec2) {
	p.unseen(func() {
		for _, event := range []input.Event{
			input.MouseMoveEvent(from.X, from.Y), input.MouseButtonEvent(input.MouseLeft, true), input.MouseMoveEvent(to.X, to.Y), input.MouseButtonEvent(input.MouseLeft, false),
		} {
			p.run.Send(event)
			p.run.Frames(1)
		}
	})
}

// rightClick draws its frame, as a camera picks only what it sees.
func (p *tester) rightClick(point vmath.Vec3) {
	at := p.pixel(point)
	p.run.Send(input.MouseMoveEvent(at.X, at.Y), input.MouseButtonEvent(input.MouseRight, true), input.MouseButtonEvent(input.MouseRight, false))
	p.run.Frames(1)
}

// lookAt clicks on a place in the minimap.
func (p *tester) lookAt(point vmath.Vec3) {
	const middle, side = 12 + 95, 190 - 12
	off := point.Sub(p.field.bounds.Center()).Scale(side / p.field.bounds.Size().Largest())
	pixel := vmath.V2(1280-middle+off.X, 720-middle-off.Z).Scale(height / 720.0)
	p.drag(pixel, pixel)
}

// until lets the battle run in long frames, with the window minimised.
func (p *tester) until(what string, seconds int, done func() bool) {
	p.t.Helper()
	p.run.Send(input.ResizeEvent(0, 0))
	for frames := 0; !done(); frames++ {
		p.expect(frames < 4*seconds, "still waiting for %s after %d s, with %v alive", what, seconds, p.alive)
		if err := p.run.Step(0.25); err != nil {
			p.t.Fatal(err)
		}
	}
	p.run.Send(input.ResizeEvent(width, height))
}

func (p *tester) wait(seconds int) {
	end := p.Step + seconds*stepsInSecond
	p.until("time to pass", seconds+1, func() bool { return p.Step >= end })
}

// charge sends the whole army in.
func (p *tester) charge() {
	p.tap(input.Space)
	p.tap(input.F)
}

func (p *tester) over() bool { return p.Outcome != undecided }

// man is what a saved game must keep of a soldier.
type man struct {
	regiment int32
	health   int8
	at       vmath.Vec3
}

func (p *tester) men() (all []man) {
	for o, s := range p.army.table.All() {
		if s.Health > 0 {
			all = append(all, man{s.Regiment, s.Health, o.Position()})
		}
	}
	slices.SortStableFunc(all, func(a, b man) int { return int(a.regiment - b.regiment) })
	return all
}
