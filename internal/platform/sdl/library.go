//go:build linux || darwin

// Package sdl is the window, gamepads and sound output of Linux and macOS, through the system's SDL2.
// SDL has one event queue, so a process has one window at a time. Open and close the window and the
// speaker from the same goroutine.
package sdl

import (
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform/library"
)

// Subsystems.
const (
	initAudio          = 0x10
	initVideo          = 0x20
	initGameController = 0x2000
)

// functions are those of SDL2. Those called in every frame are bare addresses for a caller,
// because a bound function allocates.
type functions struct {
	handle uintptr

	pollEvent, setTextInputRect, queueAudio, getQueuedAudioSize uintptr

	setHint                        func(name, value string) int32
	setHintWithPriority            func(name, value string, priority int32) int32
	free                           func(memory *byte)
	getDisplayUsableBounds         func(display int32, bounds *rect) int32
	vulkanLoadLibrary              func(path string) int32
	initSubSystem                  func(flags uint32) int32
	quitSubSystem                  func(flags uint32)
	getError                       func() string
	getCurrentVideoDriver          func() string
	createWindow                   func(title string, x, y, width, height int32, flags uint32) uintptr
	destroyWindow                  func(window uintptr)
	getWindowFlags                 func(window uintptr) uint32
	getWindowSize                  func(window uintptr, width, height *int32)
	setWindowTitle                 func(window uintptr, title string)
	setWindowFullscreen            func(window uintptr, flags uint32) int32
	setRelativeMouseMode           func(on bool) int32
	setWindowSize                  func(window uintptr, width, height int32)
	setWindowBordered              func(window uintptr, on bool)
	restoreWindow                  func(window uintptr)
	getWindowDisplayIndex          func(window uintptr) int32
	setWindowPosition              func(window uintptr, x, y int32)
	setWindowMouseGrab             func(window uintptr, on bool)
	createRGBSurfaceWithFormatFrom func(pixels *byte, width, height, depth, pitch int32, format uint32) uintptr
	freeSurface                    func(surface uintptr)
	createColorCursor              func(surface uintptr, x, y int32) uintptr
	setCursor                      func(cursor uintptr)
	freeCursor                     func(cursor uintptr)
	getClipboardText               func() *byte
	setClipboardText               func(text string) int32
	startTextInput                 func()
	stopTextInput                  func()
	vulkanGetDrawableSize          func(window uintptr, width, height *int32)
	vulkanGetInstanceExtensions    func(window uintptr, count *uint32, names **byte) bool
	vulkanCreateSurface            func(window, instance uintptr, surface *uint64) bool
	gameControllerOpen             func(index int32) uintptr
	gameControllerClose            func(controller uintptr)
	joystickGetDeviceInstanceID    func(index int32) int32
	openAudioDevice                func(name *byte, capture int32, desired, obtained *audioSpec, changes int32) uint32
	pauseAudioDevice               func(device uint32, pause int32)
	closeAudioDevice               func(device uint32)
}

func load() (*functions, error) { return loadFrom(library.SDL(runtime.GOOS)) }

func loadFrom(paths []string) (*functions, error) {
	handle, _, err := library.Open(paths...)
	if err != nil {
		return nil, fmt.Errorf("SDL2 is missing: install libsdl2-2.0-0 (Debian, Ubuntu), SDL2 (Fedora), "+
			"sdl2-compat (Arch) or sdl2 (Homebrew): %w", err)
	}
	return bind(handle)
}

func bind(handle uintptr) (*functions, error) {
	l := &functions{handle: handle}
	var newEnough uintptr
	for name, target := range map[string]any{
		"SDL_GetTicks64":                     &newEnough, // came in 2.0.18, with the wheel's fractions
		"SDL_PollEvent":                      &l.pollEvent,
		"SDL_QueueAudio":                     &l.queueAudio,
		"SDL_GetQueuedAudioSize":             &l.getQueuedAudioSize,
		"SDL_SetHint":                        &l.setHint,
		"SDL_SetHintWithPriority":            &l.setHintWithPriority,
		"SDL_free":                           &l.free,
		"SDL_GetDisplayUsableBounds":         &l.getDisplayUsableBounds,
		"SDL_SetTextInputRect":               &l.setTextInputRect,
		"SDL_Vulkan_LoadLibrary":             &l.vulkanLoadLibrary,
		"SDL_InitSubSystem":                  &l.initSubSystem,
		"SDL_QuitSubSystem":                  &l.quitSubSystem,
		"SDL_GetError":                       &l.getError,
		"SDL_GetCurrentVideoDriver":          &l.getCurrentVideoDriver,
		"SDL_CreateWindow":                   &l.createWindow,
		"SDL_DestroyWindow":                  &l.destroyWindow,
		"SDL_GetWindowFlags":                 &l.getWindowFlags,
		"SDL_GetWindowSize":                  &l.getWindowSize,
		"SDL_SetWindowTitle":                 &l.setWindowTitle,
		"SDL_SetWindowFullscreen":            &l.setWindowFullscreen,
		"SDL_SetRelativeMouseMode":           &l.setRelativeMouseMode,
		"SDL_SetWindowSize":                  &l.setWindowSize,
		"SDL_SetWindowBordered":              &l.setWindowBordered,
		"SDL_RestoreWindow":                  &l.restoreWindow,
		"SDL_GetWindowDisplayIndex":          &l.getWindowDisplayIndex,
		"SDL_SetWindowPosition":              &l.setWindowPosition,
		"SDL_SetWindowMouseGrab":             &l.setWindowMouseGrab,
		"SDL_CreateRGBSurfaceWithFormatFrom": &l.createRGBSurfaceWithFormatFrom,
		"SDL_FreeSurface":                    &l.freeSurface,
		"SDL_CreateColorCursor":              &l.createColorCursor,
		"SDL_SetCursor":                      &l.setCursor,
		"SDL_FreeCursor":                     &l.freeCursor,
		"SDL_GetClipboardText":               &l.getClipboardText,
		"SDL_SetClipboardText":               &l.setClipboardText,
		"SDL_StartTextInput":                 &l.startTextInput,
		"SDL_StopTextInput":                  &l.stopTextInput,
		"SDL_Vulkan_GetDrawableSize":         &l.vulkanGetDrawableSize,
		"SDL_Vulkan_GetInstanceExtensions":   &l.vulkanGetInstanceExtensions,
		"SDL_Vulkan_CreateSurface":           &l.vulkanCreateSurface,
		"SDL_GameControllerOpen":             &l.gameControllerOpen,
		"SDL_GameControllerClose":            &l.gameControllerClose,
		"SDL_JoystickGetDeviceInstanceID":    &l.joystickGetDeviceInstanceID,
		"SDL_OpenAudioDevice":                &l.openAudioDevice,
		"SDL_PauseAudioDevice":               &l.pauseAudioDevice,
		"SDL_CloseAudioDevice":               &l.closeAudioDevice,
	} {
		address, err := purego.Dlsym(handle, name)
		if err != nil {
			return nil, fmt.Errorf("SDL2 is too old: install 2.0.18 or later: %w", err)
		}
		if bare, ok := target.(*uintptr); ok {
			*bare = address
		} else {
			purego.RegisterFunc(target, address)
		}
	}
	l.setHint("SDL_NO_SIGNAL_HANDLERS", "1")                 // Ctrl+C belongs to the Go program
	l.setHint("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")   // so that a stick's place is known when focus returns
	l.setHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")   // buttons go by place, on Nintendo's pads too
	l.setHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")           // the click that brings focus counts, as on Windows
	l.setHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0") // a window must not switch off the desktop's effects
	l.setHint("SDL_IME_SHOW_UI", "1")                        // the input method shows its own candidates
	l.setHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1")          // or a composition is cut at 31 bytes
	// sdl2-compat, or a user's setting for older games, would hide the desktop's scale.
	const override = 2
	l.setHintWithPriority("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", override)
	return l, nil
}

// rect is SDL_Rect.
type rect struct{ x, y, width, height int32 }

// caller calls C functions without allocating. It must live on the heap, as must all that its arguments point to.
type caller struct{ args [3]uintptr }

func (c *caller) call(function uintptr, args ...uintptr) int32 {
	result, _, _ := purego.SyscallN(function, c.args[:copy(c.args[:], args)]...)
	return int32(result)
}
