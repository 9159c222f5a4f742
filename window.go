package madang

import (
	"fmt"
	"time"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/headless"
	"github.com/madang-engine/madang/internal/platform/native"
)

// Window is where a game shows. It outlasts scenes.
type Window struct {
	native   platform.Window
	headless *headless.Window // the same, in a headless game
	check    func()           // before a change, which the system takes from one thread alone

	title      string
	fpsInTitle bool
	fullscreen bool
	vsync      bool
	maxFPS     int
}

func openWindow(c Config) (w Window, err error) {
	w = Window{title: c.Title, fpsInTitle: c.ShowFPS, fullscreen: c.Fullscreen, vsync: !c.NoVSync, maxFPS: c.MaxFPS}
	options := platform.Options{Title: c.Title, Width: c.Width, Height: c.Height, Fullscreen: c.Fullscreen}
	if c.Headless {
		w.headless = headless.Open(options)
		w.native = w.headless
	} else {
		w.native, err = native.Open(options)
	}
	return w, err
}

// Size returns the size in pixels, which is zero while the window is minimised.
func (w *Window) Size() (width, height int) { return w.native.Size() }

// Scale returns the pixels in a point: 1 on an ordinary display, 2 on a dense one.
func (w *Window) Scale() float32 { return w.native.Scale() }

// SetTitle sets the title.
func (w *Window) SetTitle(title string) {
	w.check()
	w.title = title
	w.native.SetTitle(title)
}

// ShowFPS says whether the title ends with the frames of the last second.
func (w *Window) ShowFPS(show bool) {
	w.check()
	w.fpsInTitle = show
	w.native.SetTitle(w.title)
}

func (w *Window) showFPS(fps int) {
	if w.fpsInTitle {
		w.native.SetTitle(fmt.Sprintf("%s - %d FPS", w.title, fps))
	}
}

// Fullscreen reports whether the window covers its display.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetFullscreen makes the window cover its display, without borders, or puts it back.
func (w *Window) SetFullscreen(on bool) {
	w.check()
	w.fullscreen = on
	w.native.SetFullscreen(on)
}

// SetVSync says whether frames wait for the display.
func (w *Window) SetVSync(on bool) { w.vsync = on }

// SetMaxFPS caps the frame rate of Run; 0 lifts the cap.
func (w *Window) SetMaxFPS(fps int) { w.maxFPS = fps }

// CaptureCursor hides the cursor and keeps it in the window, or frees it. The mouse's delta still arrives.
func (w *Window) CaptureCursor(on bool) {
	w.check()
	w.native.CaptureCursor(on)
}

// shortestFrame also holds a minimised game back, since then no display does.
func (w *Window) shortestFrame() time.Duration {
	var shortest time.Duration
	if w.maxFPS > 0 {
		shortest = time.Second / time.Duration(w.maxFPS)
	}
	if width, height := w.Size(); width == 0 || height == 0 {
		return max(shortest, time.Second/60)
	}
	return shortest
}
