package madang

import (
	"fmt"
	"image"
	"image/draw"
	"strings"
	"time"

	"github.com/madang-engine/madang/gfx"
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
	borderless bool
	nextSize   image.Point // asked for in full screen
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
	was := w.fullscreen
	w.fullscreen = on
	if w.native.SetFullscreen(on); was && !on {
		w.native.SetBorderless(w.borderless)
		if size := w.nextSize; size.X > 0 {
			w.SetSize(size.X, size.Y)
		}
	}
}

// Borderless reports whether the window goes without a title bar and border when it is not in full screen.
func (w *Window) Borderless() bool { return w.borderless }

// SetBorderless takes the window's title bar and border off, or puts them back.
func (w *Window) SetBorderless(on bool) {
	w.check()
	if w.borderless = on; !w.fullscreen {
		w.native.SetBorderless(on)
	}
}

// SetSize asks for a size in points, and centres the window. Size tells what the system has granted, a frame
// or so later. In full screen it is the size to go back to. It panics for a size that Config would refuse.
func (w *Window) SetSize(width, height int) {
	if w.check(); min(width, height) < 1 || max(width, height) > gfx.MaxTextureSize {
		panic(fmt.Sprintf("madang: SetSize was given %d×%d; each side must be from 1 to %d", width, height, gfx.MaxTextureSize))
	}
	if w.nextSize = image.Pt(width, height); !w.fullscreen {
		w.nextSize = image.Point{}
		w.native.SetSize(width, height)
	}
}

// VSync reports whether frames wait for the display.
func (w *Window) VSync() bool { return w.vsync }

// MaxFPS returns the cap on the frame rate, or 0 if there is none.
func (w *Window) MaxFPS() int { return w.maxFPS }

// SetVSync says whether frames wait for the display.
func (w *Window) SetVSync(on bool) { w.vsync = on }

// SetMaxFPS caps the frame rate of Run; 0 lifts the cap.
func (w *Window) SetMaxFPS(fps int) { w.maxFPS = fps }

// CaptureCursor hides the cursor and keeps it in the window, or frees it. The mouse's delta still arrives.
func (w *Window) CaptureCursor(on bool) {
	w.check()
	w.native.CaptureCursor(on)
}

// ConfineCursor keeps the visible cursor in the window while that has focus, as scrolling at the edges needs, or frees it.
func (w *Window) ConfineCursor(on bool) {
	w.check()
	w.native.ConfineCursor(on)
}

const largestCursor = 256

// SetCursor gives the cursor a picture of up to 256×256 pixels, which points with the pixel hot, counted
// from its top left. A nil picture brings back the system's arrow.
func (w *Window) SetCursor(picture image.Image, hot image.Point) error {
	if w.check(); picture == nil {
		return w.native.SetCursor(nil, hot)
	}
	size := picture.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > largestCursor {
		return fmt.Errorf("the cursor is %d×%d; each side must be from 1 to %d", size.X, size.Y, largestCursor)
	}
	if !hot.In(image.Rectangle{Max: size}) {
		return fmt.Errorf("the cursor points with %v, which is outside its %d×%d pixels", hot, size.X, size.Y)
	}
	packed := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(packed, packed.Rect, picture, picture.Bounds().Min, draw.Src)
	for i := 0; i < len(packed.Pix); i += 4 {
		if packed.Pix[i+3] == 0 { // some systems would add its colour to the screen
			clear(packed.Pix[i : i+3])
		}
	}
	return w.native.SetCursor(packed, hot)
}

// Clipboard returns the text on the system's clipboard, if there is any. A headless game has a clipboard of its own.
func (w *Window) Clipboard() string {
	w.check()
	return strings.ToValidUTF8(w.native.Clipboard(), "\uFFFD")
}

// SetClipboard puts text on the clipboard, without any NUL, at which the system would end it.
func (w *Window) SetClipboard(text string) {
	w.check()
	w.native.SetClipboard(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD"))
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
