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
	if err == nil {
		g.saved, err = os.Stat(path)
	}
	if g.notice.tell("Saved"); err != nil {
		g.notice.fail("The battle was not saved", err)
	}
}

// load keeps the running battle if the file is missing, damaged or no siege.
func (g *game) load() {
	path, err := g.options.savePath()
	var aside string
	if err == nil && g.Begun && !g.isOwnSave(path) { // only a load can tell that a sound scene is of something else
		if aside, err = temporaryName(); err == nil {
			defer os.Remove(aside)
			err = g.scene.Save(aside)
		}
	}
	if err == nil {
		err = g.scene.Restore(path)
	}
	if screen := g.screen; err != nil {
		g.notice.fail("The battle was not loaded", err)
	} else if err = g.resume(); err != nil {
		if aside != "" && g.scene.Restore(aside) == nil && g.resume() == nil {
			g.screen = screen
		} else {
			g.scene.Fail(g.newBattle())
		}
		g.notice.fail(path+" is no siege", err)
	}
}

// isOwnSave reports whether a file is as this run of the game left it.
func (g *game) isOwnSave(path string) bool {
	now, err := os.Stat(path)
	return err == nil && g.saved != nil && os.SameFile(now, g.saved) && now.ModTime().Equal(g.saved.ModTime()) && now.Size() == g.saved.Size()
}

// temporaryName makes an empty file for a compressed scene.
func temporaryName() (string, error) {
	file, err := os.CreateTemp("", "siege-*.json.zst")
	if err != nil {
		return "", err
	}
	return file.Name(), file.Close()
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
