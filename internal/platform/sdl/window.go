//go:build linux || darwin

package sdl

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/library"
)

const (
	windowResizable         = 0x20
	windowMinimized         = 0x40
	windowMaximized         = 0x80
	windowFullscreenDesktop = 0x1001
	windowAllowHighDPI      = 0x2000
	windowVulkan            = 0x10000000
	positionCentered        = 0x2FFF0000
)

type window struct {
	sdl     *functions
	handle  uintptr
	surface platform.Surface

	width, height int
	// SDL's unit is a point on Wayland and macOS, and a pixel on X11.
	density      float32 // pixels in a unit
	unitsInPoint float32
	captured     bool
	cursor       uintptr // the game's own, if it has one
	text         platform.TextInput
	composing    bool
	pads         [platform.MaxPads]pad

	caller caller
	event  event
	field  rect
}

var errUnnamedDisplay = fmt.Errorf("%w: neither DISPLAY nor WAYLAND_DISPLAY names one", platform.ErrNoDisplay)

// Open shows a window that Vulkan can present to. The caller must have locked its goroutine to
// its thread, which on macOS must be the main one.
func Open(options platform.Options) (platform.Window, error) {
	sdl, err := load()
	unnamed := runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("SDL_VIDEODRIVER") == ""
	switch {
	case err != nil && unnamed:
		return nil, fmt.Errorf("%w; also %w", errUnnamedDisplay, err)
	case err != nil:
		return nil, err
	case unnamed && os.Getenv("XDG_RUNTIME_DIR") == "": // no login session; Wayland's library would print an error
		return nil, errUnnamedDisplay
	}
	if sdl.initSubSystem(initVideo) != 0 {
		return nil, fmt.Errorf("%w: %s", platform.ErrNoDisplay, sdl.getError())
	}
	w := &window{sdl: sdl, density: 1, unitsInPoint: 1}
	if err := w.create(options, library.Vulkan(runtime.GOOS)); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *window) create(options platform.Options, vulkanPaths []string) error {
	switch w.sdl.getCurrentVideoDriver() {
	case "offscreen", "dummy", "evdev": // what SDL falls back on when it finds no screen
		return errUnnamedDisplay
	case "x11":
		w.unitsInPoint = x11Scale()
	}
	if err := w.loadVulkan(vulkanPaths); err != nil {
		return fmt.Errorf("%w: %w; install libvulkan1 and mesa-vulkan-drivers, or molten-vk on macOS", platform.ErrNoDriver, err)
	}
	flags := uint32(windowVulkan | windowResizable | windowAllowHighDPI)
	if options.Fullscreen {
		flags |= windowFullscreenDesktop
	}
	width, height := w.fit(options.Width, options.Height, 0)
	if w.handle = w.sdl.createWindow(options.Title, positionCentered, positionCentered, width, height, flags); w.handle == 0 {
		return fmt.Errorf("open a Vulkan window: %s", w.sdl.getError())
	}
	var names [8]*byte
	count := uint32(len(names))
	if !w.sdl.vulkanGetInstanceExtensions(w.handle, &count, &names[0]) {
		return fmt.Errorf("list the window's Vulkan extensions: %s", w.sdl.getError())
	}
	for _, name := range names[:count] {
		w.surface.VulkanExtensions = append(w.surface.VulkanExtensions, unix.BytePtrToString(name))
	}
	w.surface.CreateVulkan = w.createSurface
	w.sdl.initSubSystem(initGameController) // on failure there are no pads, and the game still runs
	w.sdl.stopTextInput()                   // SDL2 starts with it on
	w.measure()
	return nil
}

// loadVulkan gives SDL the library that the driver will find. SDL's own search misses Homebrew's.
func (w *window) loadVulkan(paths []string) error {
	_, path, err := library.Open(paths...)
	if err == nil && w.sdl.vulkanLoadLibrary(path) != 0 {
		err = errors.New(w.sdl.getError())
	}
	return err
}

// fit turns points into SDL's units. A scale does not push the window past the screen.
func (w *window) fit(width, height int, display int32) (across, down int32) {
	var screen rect
	w.sdl.getDisplayUsableBounds(display, &screen)
	units := func(points int, room int32) int32 {
		return min(int32(float32(points)*w.unitsInPoint+0.5), max(room, int32(points)))
	}
	return units(width, screen.width), units(height, screen.height)
}

func (w *window) createSurface(instance uintptr) (uint64, error) {
	var surface uint64
	if !w.sdl.vulkanCreateSurface(w.handle, instance, &surface) {
		return 0, fmt.Errorf("create the window's Vulkan surface: %s", w.sdl.getError())
	}
	return surface, nil
}

// measure reads the size and scale, and reports whether the size changed.
func (w *window) measure() bool {
	var width, height, units int32
	if w.sdl.getWindowFlags(w.handle)&windowMinimized == 0 {
		w.sdl.vulkanGetDrawableSize(w.handle, &width, &height)
		w.sdl.getWindowSize(w.handle, &units, nil)
		w.density = float32(width) / float32(units)
	}
	changed := int(width) != w.width || int(height) != w.height
	w.width, w.height = int(width), int(height)
	return changed
}

func (w *window) Size() (width, height int) { return w.width, w.height }

func (w *window) Scale() float32 { return w.density * w.unitsInPoint }

func (w *window) SetTitle(title string) { w.sdl.setWindowTitle(w.handle, title) }

func (w *window) SetFullscreen(on bool) {
	var flags uint32
	if on {
		flags = windowFullscreenDesktop
	}
	w.sdl.setWindowFullscreen(w.handle, flags)
}

func (w *window) SetBorderless(on bool) { w.sdl.setWindowBordered(w.handle, !on) }

func (w *window) SetSize(width, height int) {
	if w.sdl.getWindowFlags(w.handle)&windowMaximized != 0 {
		w.sdl.restoreWindow(w.handle)
	}
	display := max(w.sdl.getWindowDisplayIndex(w.handle), 0)
	across, down := w.fit(width, height, display)
	w.sdl.setWindowSize(w.handle, across, down)
	w.sdl.setWindowPosition(w.handle, positionCentered|display, positionCentered|display)
}

func (w *window) CaptureCursor(on bool) {
	if on != w.captured && w.sdl.setRelativeMouseMode(on) == 0 {
		w.captured = on
	}
}

func (w *window) Surface() *platform.Surface { return &w.surface }

func (w *window) Close() {
	if w.handle != 0 {
		w.CaptureCursor(false)
		w.useCursor(0)
		w.sdl.destroyWindow(w.handle)
		w.handle = 0
	}
	w.sdl.quitSubSystem(initVideo | initGameController) // closes the pads too
}
