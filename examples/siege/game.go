package main

import (
	"cmp"
	"os"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav"
)

const (
	sceneryLayer madang.Layer = iota
	attackerLayer
	defenderLayer
	debrisLayer // stones, rubble and ragdolls, which navigation leaves out
)

// game holds the parts of the program. All of it is one scene, in which battles come and go.
type game struct {
	*battle  // what a saved game holds, besides the soldiers
	options  options
	settings settings

	scene   *madang.Scene
	crowd   *nav.World
	art     art
	sounds  sounds
	effects effects
	field   *field
	army    *army
	arrows  arrows

	marching []nav.Agent // of the last order
	saved    os.FileInfo // by the last save

	screen screen
	player player
	notice notice
	trial  trial
}

func (g *game) setup(s *madang.Scene) (err error) {
	g.scene, g.crowd, g.sounds = s, nav.Of(s), newSounds()
	g.army = madang.SystemOf[army](s)
	g.army.game, g.arrows.game = g, g
	madang.DefineComponent(s, madang.ComponentKind[battle]{Name: "Battle", Validate: (*battle).validate})
	madang.Register[rubble](s, "Rubble")
	if g.art, err = newArt(s); err != nil {
		return err
	}
	g.effects = newEffects(s)
	g.loadSettings()
	setTheme(s.Canvas())
	s.Camera().Object().SetSaved(false)
	s.Sun().Object().SetSaved(false)
	lasting(s, "Game").Add(g)
	return g.newBattle()
}

// lasting makes an object that saved games neither hold nor replace.
func lasting(s *madang.Scene, name string) madang.GameObject {
	o := s.New(name)
	o.SetSaved(false)
	return o
}

// newBattle draws up fresh armies behind the title, unless their size has yet to be found.
func (g *game) newBattle() error {
	size := cmp.Or(g.options.Soldiers, g.settings.Soldiers, g.settings.Smooth)
	if size == 0 {
		return g.beginTrial()
	}
	g.screen = titleScreen
	return g.deploy(size)
}

// FixedTick moves the battle on, and the army's own comes after it. Neither depends on the frame rate or the camera.
func (g *game) FixedTick(madang.GameObject) {
	if !g.Begun {
		return
	}
	g.Step++
	for i := g.Step % stepsInSecond; i < len(g.Regiments); i += stepsInSecond {
		if r := &g.Regiments[i]; len(r.men) > 0 {
			g.survey(r)
			g.lead(r)
			g.stir(r)
		}
	}
	g.relayOrders(relayedInStep)
	g.arrows.strike()
	g.bombard()
	g.judge()
}

// Tick reads the player's input, and shows the battle.
func (g *game) Tick(madang.GameObject) {
	g.showScreen()
	g.notice.draw(g.scene)
	g.placeCamera()
	g.lightSky()
	g.arrows.show()
	g.showCatapults()
}
