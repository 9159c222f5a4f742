// Package headless is a window that nobody sees, for tests and for rendering to files.
package headless

import (
	"image"

	"github.com/madang-engine/madang/internal/platform"
)

// Window has a size and no surface. Its only events are those it is sent.
type Window struct {
	width, height int
	queue         []platform.Event
	clipboard     string
}

// Open returns a window of the given size, at one pixel to a point.
func Open(options platform.Options) *Window {
	return &Window{width: options.Width, height: options.Height}
}

// Send queues events for the next Poll. A Resize among them changes the size when it is polled.
func (w *Window) Send(events ...platform.Event) { w.queue = append(w.queue, events...) }

// Poll appends the events sent since the last call.
func (w *Window) Poll(events []platform.Event) []platform.Event {
	for _, e := range w.queue {
		if e.Kind == platform.Resize {
			w.width, w.height = e.Width, e.Height
		}
	}
	events = append(events, w.queue...)
	w.queue = w.queue[:0]
	return events
}

// Size is the size in pixels.
func (w *Window) Size() (width, height int) { return w.width, w.height }

// Scale is 1.
func (*Window) Scale() float32 { return 1 }

// SetTitle does nothing.
func (*Window) SetTitle(string) {}

// SetFullscreen does nothing.
func (*Window) SetFullscreen(bool) {}

// SetBorderless does nothing.
func (*Window) SetBorderless(bool) {}

// SetSize sends a Resize.
func (w *Window) SetSize(width, height int) {
	w.Send(platform.Event{Kind: platform.Resize, Width: width, Height: height})
}

// ConfineCursor does nothing.
func (*Window) ConfineCursor(bool) {}

// SetCursor does nothing.
func (*Window) SetCursor(*image.NRGBA, image.Point) error { return nil }

// Clipboard is the window's own, and not the system's.
func (w *Window) Clipboard() string { return w.clipboard }

// SetClipboard sets what Clipboard returns.
func (w *Window) SetClipboard(text string) { w.clipboard = text }

// CaptureCursor does nothing.
func (*Window) CaptureCursor(bool) {}

// SetTextInput does nothing.
func (*Window) SetTextInput(platform.TextInput) {}

// Surface is nil.
func (*Window) Surface() *platform.Surface { return nil }

// Close does nothing.
func (*Window) Close() {}
