package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
)

// doctorDrawCommand is the process in which `doctor --check` draws one scene, since a driver may crash or hang.
// It leaves two files in a folder, and its log on standard error.
type doctorDrawCommand struct {
	Backend string `arg:""`
	Scene   string `arg:""`
	Folder  string `arg:"" type:"existingdir"`
}

const drawnPicture, drawnFacts = "picture.png", "facts.json"

// drawing is what that process has found out. It is written once the device is open, and again at the end.
type drawing struct {
	Device   gfx.Info
	NoDriver bool
	Err      string
	Faults   int // that validation has reported
	Ended    bool
}

func (c *doctorDrawCommand) Run() error {
	i := slices.IndexFunc(checkScenes, func(s checkScene) bool { return s.name == c.Scene })
	if i < 0 {
		return fmt.Errorf("there is no scene %q", c.Scene)
	}
	var found drawing
	log := &faultCounter{Handler: slog.NewTextHandler(os.Stderr, nil)}
	if err := c.draw(checkScenes[i], slog.New(log), &found); err != nil {
		found.Err, found.NoDriver = err.Error(), errors.Is(err, gfx.ErrNoDriver)
	}
	found.Faults, found.Ended = int(log.faults.Load()), true
	return c.tell(found)
}

func (c *doctorDrawCommand) draw(scene checkScene, log *slog.Logger, found *drawing) error {
	game, err := scene.open(madang.Config{Backend: c.Backend, Logger: log, Debug: true})
	if err != nil { // as when Vulkan lacks its validation layer
		log.Info("trying again without validation", "error", err)
		if game, err = scene.open(madang.Config{Backend: c.Backend, Logger: log}); err != nil {
			return err
		}
	}
	defer game.Close()
	found.Device = game.Scene().Device().Info()
	if err := c.tell(*found); err != nil {
		return err
	}
	if err := drawCheckFrames(game); err != nil {
		return err
	}
	return game.SavePicture(filepath.Join(c.Folder, drawnPicture))
}

func (c *doctorDrawCommand) tell(found drawing) error {
	text, err := json.Marshal(found)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Folder, drawnFacts), text, 0o666)
}

// faultCounter counts the errors in a log, which is where validation reports.
type faultCounter struct {
	slog.Handler
	faults atomic.Int32
}

func (f *faultCounter) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelError {
		f.faults.Add(1)
	}
	return f.Handler.Handle(ctx, record)
}
