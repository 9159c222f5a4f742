package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/madang-engine/madang"
)

func (g *game) save() {
	path, err := g.options.savePath()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		err = g.scene.Save(path)
	}
	if g.notice.tell("Saved"); err != nil {
		g.notice.fail("The battle was not saved", err)
	}
}

// load leaves the running battle alone if the file is missing or damaged.
func (g *game) load() {
	path, err := g.options.savePath()
	if err == nil {
		err = g.scene.Restore(path)
	}
	if err != nil {
		g.notice.fail("The battle was not loaded", err)
	} else if err = g.resume(); err != nil { // a sound scene, but of something else
		g.notice.fail(path+" is no siege", err)
		g.scene.Fail(g.newBattle())
	}
}

// resume goes on with the battle that a load has brought.
func (g *game) resume() error {
	var b *battle
	for _, o := range g.scene.Roots(nil, sceneryLayer) {
		if b, _ = madang.Get[*battle](o); b != nil {
			break
		}
	}
	if b == nil {
		return errors.New("it has no battle")
	}
	g.battle, g.screen = b, pauseScreen
	if err := g.layField(b.Size); err != nil {
		return err
	}
	g.notice.tell("Loaded")
	return g.join()
}
