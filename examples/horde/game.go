package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/model"
)

// game is what outlasts a scene. Its methods title, begin and resume set up the scenes.
type game struct {
	options                  options
	sounds                   sounds
	dancerData, dokkaebiData *model.Model
	muted                    bool
}

func newGame(o options) *game {
	return &game{
		options: o, sounds: newSounds(),
		dancerData: figure.New(figure.Style{Look: figure.Dancer}), dokkaebiData: figure.New(figure.Style{Look: figure.Dokkaebi}),
	}
}

func (g *game) title(s *madang.Scene) error {
	w, err := g.newWorld(s)
	if err == nil {
		w.showTitle(nil)
	}
	return err
}

// begin starts a new battle.
func (g *game) begin(s *madang.Scene) error {
	w, err := g.newWorld(s)
	if err != nil {
		return err
	}
	b, err := w.join(w.newBattle())
	if err != nil {
		return err
	}
	return w.showBattle(b, false)
}

// resume goes on from the saved game, or else back to the title, which says why.
func (g *game) resume(s *madang.Scene) error {
	w, err := g.newWorld(s)
	if err != nil {
		return err
	}
	b, err := w.load()
	if err != nil {
		w.showTitle(err)
		return nil
	}
	return w.showBattle(b, true)
}
