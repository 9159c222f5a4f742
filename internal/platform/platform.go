// Package platform is what the engine needs from an operating system: a window, its events,
// gamepads and sound output.
package platform

import (
	"errors"
	"image"
)

// ErrNoDisplay means that there is no screen to open a window on.
var ErrNoDisplay = errors.New("no display to open a window on")

// ErrNoDriver means that nothing can draw. A window that is made for Vulkan finds that out first.
var ErrNoDriver = errors.New("no graphics driver")

// ErrNoSpeaker means that there is no device to play sound on.
var ErrNoSpeaker = errors.New("no sound device")

// Window is a place to show frames and a source of events. Its methods belong to the thread that opened it.
type Window interface {
	// Poll appends the events since the last call. It never waits.
	Poll(events []Event) []Event
	// Size is the drawable area in pixels; zero while minimised.
	Size() (width, height int)
	// Scale is pixels per point: 1 on an ordinary display, 2 on a dense one.
	Scale() float32
	SetTitle(title string)
	SetFullscreen(on bool)
	// SetBorderless takes the frame off, or puts it back, and keeps the drawable area. It is not called in full screen.
	SetBorderless(on bool)
	// SetSize asks for a drawable area in points. It is not called in full screen.
	SetSize(width, height int)
	// ConfineCursor keeps the visible cursor in the window while that has focus.
	ConfineCursor(on bool)
	// SetCursor gives the cursor a picture with packed rows and its corner at zero, or with nil the system's arrow.
	SetCursor(picture *image.NRGBA, hot image.Point) error
	// Clipboard is the text on the clipboard, if there is any.
	Clipboard() string
	SetClipboard(text string)
	// CaptureCursor hides the cursor and keeps it in the window; motion still arrives.
	CaptureCursor(on bool)
	// SetTextInput says what the game wants of text, which at first is nothing. Call it in each frame.
	SetTextInput(TextInput)
	// Surface is what a driver presents to, or nil where there is nothing to show frames on.
	Surface() *Surface
	Close()
}

// TextInput is what a game wants of the system's input method.
type TextInput struct {
	On     bool            // while it is off, Text events may stop and no input method takes the keys
	Inline bool            // the game shows the composition, so the system need not
	Field  image.Rectangle // in pixels; the candidates go beside it
}

// Options describes a window to open. Its size is in points.
type Options struct {
	Title         string
	Width, Height int
	Fullscreen    bool
}

// Surface names a window to a driver.
type Surface struct {
	// HWND and HInstance are set on Windows, where each driver makes its own surface from them.
	HWND, HInstance uintptr
	// VulkanExtensions and CreateVulkan are set elsewhere.
	VulkanExtensions []string
	CreateVulkan     func(instance uintptr) (surface uint64, err error)
}

// SampleRate is the number of frames a second that a Speaker plays.
const SampleRate = 48000

// Fill writes the next sound into all of samples: left and right in turn, from -1 to 1.
// A Speaker calls it from a goroutine of its own.
type Fill func(samples []float32)

// Speaker plays what its Fill writes, on the system's default sound device.
type Speaker interface {
	// Close stops the sound. Fill is not called after it returns.
	Close()
}
