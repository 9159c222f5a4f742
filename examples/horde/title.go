package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// titleScreen is the component of the first menu, which stands over a dance in the yard.
type titleScreen struct {
	*world
	notice notice
}

// showTitle takes the reason why a saved game did not load, or nil.
func (w *world) showTitle(failure error) {
	t := &titleScreen{world: w}
	if failure != nil {
		t.notice.fail("Could not load", failure)
	}
	w.scene.New("Title").Add(t)

	dancer := w.scene.New("Dancer")
	dancer.SetEuler(v3(0, turn/2+0.4, 0))
	dancer.Animate(w.dancer).Play("Dance")
	addLamp(w.scene, v3(1, 1.2, 1.5), 7)
	for i := range min(w.options.Horde, 150) {
		// They stand as a sunflower's seeds do, over the half of the yard that is behind him.
		at := heading(float32(i*89%144)/144*turn/2 - turn/4).Scale(4 + vmath.Sqrt(float32(i)))
		o := w.scene.New("Dokkaebi")
		o.SetPosition(w.yard.inside(at, imp.radius()))
		o.LookAt(v3(0, 0, -3))
		body := o.Animate(w.dokkaebi)
		body.Play("Dance")
		body.Seek(at.Len() / 4)
	}
	w.scene.Window().CaptureCursor(false)
	w.scene.Audio().Play(w.sounds.calm, audio.Options{Loop: true, Volume: 0.6, FadeIn: 1})
}

// Tick sways the camera and runs the menu.
func (t *titleScreen) Tick(madang.GameObject) {
	s, c := t.scene, t.scene.Canvas()
	sway := vmath.Sin(float32(s.Time().Total) / 6)
	s.Camera().LookAt(v3(-1.2+0.7*sway, 1.5, -4), v3(-1.5, 1.9, 2))

	column := ui.Rect{Width: 460, Height: c.Screen().Height}
	c.Fill(column, ink.WithAlpha(0.82))
	c.Fill(column.Place(ui.Right, 2, column.Height), gold.Scale(0.5))
	column = column.Place(ui.Center, 360, 460)
	c.Text(column.CutTop(104, 0), titleText, "HORDE")
	c.Text(column.CutTop(70, 34), bodyText, "The dokkaebi have come with the dusk.\nHold the courtyard.")

	m := menu{t.world, column}
	if m.item("New game") {
		s.Switch(t.begin)
	}
	if m.item("Continue") {
		s.Switch(t.resume)
	}
	m.soundItem()
	if m.item("Quit") {
		s.Quit()
	}
	t.notice.draw(s)
}
