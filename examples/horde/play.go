package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/input"
)

// endingTime is how long the end of a battle shows before its menu, so that no one chooses from it by accident.
const endingTime = 2

// playScreen is the component around a battle: its camera, clock, HUD and menus.
type playScreen struct {
	*world
	battle  *battle
	minimap *minimap
	notice  notice
	music   audio.Voice
	paused  bool
	ended   float32 // seconds ago
}

func (w *world) showBattle(b *battle, paused bool) error {
	minimap, err := newMinimap(w)
	if err != nil {
		return err
	}
	p := &playScreen{world: w, battle: b, minimap: minimap, paused: paused}
	p.setClock()
	addLamp(w.scene, v3(0, 0.8, cameraDistance-2.5), 14)
	w.scene.New("Play").Add(p)
	return nil
}

// FinalTick comes after the hero's Tick, so the button that closes a menu does not also move him.
func (p *playScreen) FinalTick(madang.GameObject) {
	s, in, b := p.scene, p.scene.Input(), p.battle
	if !p.paused && p.ended < endingTime {
		b.Camera.steer(s)
	}
	b.Camera.follow(s, b.hero.position(), p.effects.shake)
	p.minimap.update(b)
	b.drawHUD(p.minimap)

	switch {
	case b.over():
		p.ending()
	case p.paused:
		p.paused = in.Action("pause") != input.Down && in.Action("back") != input.Down
		p.pauseMenu()
	default:
		p.paused = in.Action("pause") == input.Down || !in.Focused()
	}
	if !p.music.Playing() && !p.battle.over() {
		p.music = s.Audio().Play(p.sounds.battle, audio.Options{Loop: true, Volume: 0.5, FadeIn: 0.5})
	}
	p.music.SetPaused(p.paused)
	p.notice.draw(s)
	p.setClock()
}

// setClock stops time for the pause menu, and nearly stops it as a blow lands.
func (p *playScreen) setClock() {
	clock := p.scene.Time()
	p.effects.hitStop -= clock.UnscaledDelta
	switch {
	case p.paused:
		clock.Scale = 0
	case p.effects.hitStop > 0:
		clock.Scale = 0.1
	default:
		clock.Scale = 1
	}
	p.scene.Window().CaptureCursor(!p.paused && p.ended < endingTime)
}

func (p *playScreen) pauseMenu() {
	m, line := p.dialog("Paused", 5)
	p.scene.Canvas().Textf(line, bodyText, "Wave %d of %d", p.battle.Wave, p.battle.Waves)
	if m.item("Resume") {
		p.paused = false
	}
	if m.item("Save") {
		if err := p.battle.save(); err != nil {
			p.notice.fail("Could not save", err)
		} else {
			p.notice.tell("Saved")
		}
	}
	p.loadItem(&m)
	m.soundItem()
	p.titleItem(&m)
}

func (p *playScreen) ending() {
	if p.ended == 0 {
		p.music.FadeOut(1)
		p.scene.Audio().Play(p.sounds.gong, audio.Options{Pitch: 0.7 + float32(p.battle.hero.Health)/maxHealth})
	}
	p.paused = false
	if p.ended += p.scene.Time().UnscaledDelta; p.ended < endingTime {
		return
	}
	heading := "Overrun"
	if p.battle.won() {
		heading = "The yard is held"
	}
	m, line := p.dialog(heading, 3)
	seconds := int(p.battle.Seconds)
	p.scene.Canvas().Textf(line, bodyText, "%d of %d defeated in %d:%02d", p.battle.Kills, p.battle.Horde, seconds/60, seconds%60)
	if m.item("Play again") {
		p.scene.Switch(p.begin)
	}
	p.loadItem(&m)
	p.titleItem(&m)
}

// loadItem lets go of the present battle only once the saved one stands beside it.
func (p *playScreen) loadItem(m *menu) {
	if !m.item("Load") {
		return
	}
	loaded, err := p.load()
	if err != nil {
		p.notice.fail("Could not load", err)
		return
	}
	p.battle.root.Destroy()
	p.battle, p.paused, p.ended = loaded, true, 0
	p.notice.tell("Loaded")
}

func (p *playScreen) titleItem(m *menu) {
	if m.item("Quit to title") {
		p.scene.Switch(p.title)
	}
}
