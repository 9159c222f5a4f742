package sdl

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/race"
)

func TestMissingLibraryNamesPackage(t *testing.T) {
	if _, err := loadFrom([]string{"libSDL2-absent.so"}); err == nil || !strings.Contains(err.Error(), "install libsdl2-2.0-0") {
		t.Errorf("got %v", err)
	}
}

// virtualPads is a window that hears only SDL's virtual joysticks.
func virtualPads(t *testing.T) *window {
	runtime.LockOSThread()
	sdl, err := load()
	if err != nil {
		t.Fatal(err)
	}
	if sdl.initSubSystem(initGameController) != 0 {
		t.Fatal(sdl.getError())
	}
	t.Cleanup(func() { sdl.quitSubSystem(initGameController) })
	w := &window{sdl: sdl}
	if len(w.Poll(nil)) > 0 {
		t.Skip("a real gamepad is plugged in")
	}
	return w
}

func TestHotPlugging(t *testing.T) {
	w := virtualPads(t)
	var (
		attach    func(kind, axes, buttons, hats int32) int32
		detach    func(index int32)
		joystick  func(id int32) uintptr
		setButton func(joystick uintptr, button, pressed int32)
		setAxis   func(joystick uintptr, axis int32, value int16)
	)
	for name, function := range map[string]any{
		"SDL_JoystickAttachVirtual": &attach, "SDL_JoystickDetachVirtual": &detach, "SDL_JoystickFromInstanceID": &joystick,
		"SDL_JoystickSetVirtualButton": &setButton, "SDL_JoystickSetVirtualAxis": &setAxis,
	} {
		purego.RegisterLibFunc(function, w.sdl.handle, name)
	}
	expect := func(want platform.Event) {
		t.Helper()
		if got := w.Poll(w.Poll(nil)); !slices.Contains(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
	const gameController = 1
	plug := func() int32 { return attach(gameController, platform.PadAxes, platform.PadButtons, 0) }

	first := plug()
	expect(platform.Event{Kind: platform.PadAdded, Pad: 0})
	plug()
	expect(platform.Event{Kind: platform.PadAdded, Pad: 1})
	detach(first)
	expect(platform.Event{Kind: platform.PadRemoved, Pad: 0})

	second := joystick(w.pads[1].joystick) // it keeps its slot
	setButton(second, platform.PadY, 1)
	expect(platform.Event{Kind: platform.PadButton, Pad: 1, Code: platform.PadY, On: true})
	setAxis(second, platform.AxisLeftY, -32768)
	expect(platform.Event{Kind: platform.PadAxis, Pad: 1, Code: platform.AxisLeftY, X: 1})
	setAxis(second, platform.AxisRightTrigger, 32767)
	expect(platform.Event{Kind: platform.PadAxis, Pad: 1, Code: platform.AxisRightTrigger, X: 1})

	plug()
	expect(platform.Event{Kind: platform.PadAdded, Pad: 0})

	events, lean := make([]platform.Event, 0, 8), int16(0)
	setAxisBare, _ := purego.Dlsym(w.sdl.handle, "SDL_JoystickSetVirtualAxis")
	allocations := testing.AllocsPerRun(50, func() {
		lean += 500
		w.caller.call(setAxisBare, second, platform.AxisLeftX, uintptr(lean))
		events = w.Poll(events[:0])
	})
	if len(events) == 0 || allocations > 0 && !race.Enabled() {
		t.Errorf("polling a moving stick gave %d events with %v allocations", len(events), allocations)
	}
}
