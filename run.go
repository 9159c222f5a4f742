package madang

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
)

// The errors that a program can act on, to be tested with errors.Is.
var (
	ErrNoDisplay   = platform.ErrNoDisplay
	ErrNoDriver    = gfx.ErrNoDriver
	ErrDeviceLost  = gfx.ErrDeviceLost
	ErrOutOfMemory = gfx.ErrOutOfMemory
)

// Run opens a window, has setup fill the first scene, and runs frames until the window is closed or
// the scene quits. Call it from main.
//
// A Windows program that has no console also shows the error, or a panic, in a message box.
//
// With MADANG_CAPTURE=out.png it opens no window: it runs MADANG_FRAMES frames of 1/60 s, one by
// default, and saves the last.
func Run(config Config, setup func(*Scene) error) (err error) {
	if path := os.Getenv("MADANG_CAPTURE"); path != "" {
		return capture(config, setup, path)
	}
	if !config.Headless && native.LacksConsole() {
		defer func() {
			if value := recover(); value != nil {
				native.Alert(config.title(), fmt.Sprint("panic: ", value))
				panic(value)
			} else if err != nil {
				native.Alert(config.title(), err.Error())
			}
		}()
	}
	g, err := Open(config, setup)
	if err != nil {
		return err
	}
	defer g.Close()
	for last, due := Now(), Now(); !g.Done(); {
		now := Now()
		if err := g.Step((now - last).Seconds()); err != nil {
			return err
		}
		if last = now; g.switched {
			last = Now() // loading a scene is not part of its time
		}
		// Counting from when the frame was due keeps late wake-ups from adding up to a rate below the cap.
		shortest := g.window.shortestFrame()
		if due += shortest; due < now+shortest/2 {
			due = now + shortest
		}
		time.Sleep(due - Now())
	}
	return g.finish()
}

// finish ends the scene, and returns the error that an OnDestroy may have given to Fail.
func (g *Game) finish() error {
	g.endScene()
	return g.err
}

func capture(config Config, setup func(*Scene) error, path string) error {
	frames, err := strconv.Atoi(cmp.Or(os.Getenv("MADANG_FRAMES"), "1"))
	if err != nil || frames < 1 {
		return fmt.Errorf("MADANG_FRAMES is %q; it must be a number of frames, at least 1", os.Getenv("MADANG_FRAMES"))
	}
	config.Headless = true
	g, err := Open(config, setup)
	if err != nil {
		return err
	}
	defer g.Close()
	for ; frames > 0 && !g.Done(); frames-- {
		if err := g.Step(1.0 / 60); err != nil {
			return err
		}
	}
	g.fail(g.SavePicture(path))
	return g.finish()
}
