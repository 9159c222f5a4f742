package main

import (
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/capacity"
)

const (
	// trialGoal leaves a third of a 60 Hz frame for the fighting, which a trial does not get to.
	trialGoal = 11 * time.Millisecond
	// sluggishFrame is one so long that fewer pixels are worth more than a sharp picture.
	sluggishFrame = time.Second / 15
)

// trial sizes the armies to the machine, by starting ever larger battles.
type trial struct {
	search   capacity.Search
	frames   int // of the present battle
	lastTick time.Duration
	vsync    bool // as the player has it
}

func (g *game) beginTrial() error {
	g.trial = trial{search: capacity.Search{Least: leastSoldiers, Most: mostSoldiers, Goal: trialGoal}, vsync: g.scene.Window().VSync()}
	g.screen = trialScreen
	g.scene.Window().SetVSync(false)
	return g.try(leastSoldiers)
}

func (g *game) try(size int) error {
	if err := g.deploy(size); err != nil {
		return err
	}
	for i := range g.Regiments {
		if r := &g.Regiments[i]; r.Duty != onWall {
			r.send(g.field.onGround(r.Home.Add(r.Facing.Scale(12))))
		}
	}
	g.relayOrders(size)
	g.Begun, g.trial.frames = true, 0
	return nil
}

func (g *game) runTrial() {
	t, c, now := &g.trial, g.scene.Canvas(), madang.Now()
	c.Textf(c.Screen(), bodyText, "Finding how many this machine runs smoothly…\n%d", g.Size)
	frame := now - t.lastTick
	t.lastTick, t.frames = now, t.frames+1
	// The first frames upload the armies, which then take a moment to set off. A minimised window draws nothing.
	if width, _ := g.scene.Window().Size(); t.frames < 4 || g.Step < stepsInSecond/2 || width == 0 {
		return
	}
	if size := t.search.Next(g.Size, frame); t.search.Done {
		if g.settings.Smooth = size; t.search.Budget > sluggishFrame {
			g.scene.Environment().RenderScale = 0.5
		}
		g.scene.Window().SetVSync(t.vsync)
		g.saveSettings()
		g.scene.Fail(g.newBattle())
	} else if size != g.Size {
		g.scene.Fail(g.try(size))
	}
}
