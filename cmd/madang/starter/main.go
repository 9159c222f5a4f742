// A small game: gather every persimmon in the yard.
package main

import (
	"embed"
	"log"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
)

// The assets go into the program, so the game ships as one file.
//
//go:embed assets
var assets embed.FS

var config = madang.Config{Title: "Persimmons", Assets: assets}

func main() {
	if err := madang.Run(config, setup); err != nil {
		log.Fatal(err)
	}
}

func setup(s *madang.Scene) error {
	in := s.Input()
	in.BindAxis2D("run", input.WASD(), input.Arrows(), input.LeftStick)
	in.Bind("restart", input.R, input.PadStart)
	in.Bind("quit", input.Escape)

	fruit, err := buildYard(s)
	if err != nil {
		return err
	}
	player, err := addHero(s, fruit)
	if err != nil {
		return err
	}
	s.New("hud").Add(&hud{hero: player})
	return nil
}
