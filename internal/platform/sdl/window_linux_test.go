package sdl

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/library"
	"github.com/madang-engine/madang/internal/xtest"
)

func startDisplay(t *testing.T) *xtest.Display {
	runtime.LockOSThread()
	display := xtest.Start(t)
	t.Setenv("DISPLAY", display.Name())
	t.Setenv("SDL_VIDEODRIVER", "x11")
	return display
}

func openWindow(t *testing.T, width, height int) *window {
	w, err := Open(platform.Options{Title: "Test", Width: width, Height: height})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Poll(nil)
	return w.(*window)
}

func function[F any](sdl *functions, name string) (f F) {
	purego.RegisterLibFunc(&f, sdl.handle, name)
	return f
}

func TestTheInputMethodIsOffUntilTextIsWanted(t *testing.T) {
	startDisplay(t)
	w := openWindow(t, 64, 64)
	for _, on := range []bool{false, true, false} {
		w.SetTextInput(platform.TextInput{On: on})
		if active := function[func() bool](w.sdl, "SDL_IsTextInputActive")(); active != on {
			t.Errorf("text is wanted: %v; SDL's text input is active: %v", on, active)
		}
	}
}

func TestCandidatesAreAtTheField(t *testing.T) {
	var got []rect
	w := &window{density: 2, sdl: &functions{
		setTextInputRect: purego.NewCallback(func(r *rect) { got = append(got, *r) }), startTextInput: func() {},
	}}
	for _, top := range []int{40, 40, 90} {
		w.SetTextInput(platform.TextInput{On: true, Field: image.Rect(10, top, 210, top+20)})
	}
	if want := []rect{{5, 20, 100, 10}, {5, 45, 100, 10}}; !slices.Equal(got, want) {
		t.Errorf("SDL was given %v, want %v", got, want)
	}
}

func TestComposition(t *testing.T) {
	sdl, err := load()
	if err != nil {
		t.Fatal(err)
	}
	w := &window{sdl: sdl}
	short, long := &event{kind: eventTextEditing}, &event{kind: eventLongTextEditing}
	copy(short.body[:], "마당")
	*(*[2]int32)(unsafe.Add(unsafe.Pointer(short), 44)) = [2]int32{1, 0} // the offsets of SDL_events.h
	sentence := strings.Repeat("にわ", 10)
	*(*uintptr)(unsafe.Add(unsafe.Pointer(long), 16)) = function[func(string) uintptr](sdl, "SDL_strdup")(sentence)
	*(*[2]int32)(unsafe.Add(unsafe.Pointer(long), 24)) = [2]int32{-1, -1}
	backspace := &event{kind: eventKeyDown}
	body[keyBody](backspace).scancode = usageBackspace
	for _, c := range []struct {
		event *event
		want  platform.Event
	}{
		{short, platform.Event{Kind: platform.Compose, Composition: "마당", Caret: 3}},
		{long, platform.Event{Kind: platform.Compose, Composition: sentence, Caret: 60}},
		{backspace, platform.Event{}},
		{&event{kind: eventTextEditing}, platform.Event{Kind: platform.Compose}},
		{backspace, platform.Event{Kind: platform.Key, Code: usageBackspace, On: true}},
	} {
		if got := w.translate(c.event); got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}

func TestScaleOnX11(t *testing.T) {
	for _, c := range []struct {
		dpi          string
		points, want image.Point
		scale        float32
	}{
		{"192", image.Pt(320, 240), image.Pt(640, 480), 2},
		{"144.0", image.Pt(1280, 720), image.Pt(xtest.ScreenWidth, xtest.ScreenHeight), 1.5},
		{"NaN", image.Pt(320, 240), image.Pt(320, 240), 1},
	} {
		t.Run(c.dpi, func(t *testing.T) {
			display := startDisplay(t)
			set := exec.Command("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t"+c.dpi+"\n")
			if out, err := set.CombinedOutput(); err != nil {
				t.Fatalf("xprop, of x11-utils: %v %s", err, out)
			}
			w := openWindow(t, c.points.X, c.points.Y)
			if got := image.Pt(w.Size()); got != c.want || w.Scale() != c.scale {
				t.Errorf("got %v at a scale of %v", got, w.Scale())
			}
			display.Window("^Test").MoveMouse(100, 50)
			xtest.Eventually(t, "the cursor's place in pixels", func() bool {
				return slices.Contains(w.Poll(nil), platform.Event{Kind: platform.MouseMove, X: 100, Y: 50})
			})
		})
	}
}

func TestSDL3IsToldNotToHideWaylandsScale(t *testing.T) {
	const hint = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY"
	t.Setenv(hint, "1")
	sdl, err := load()
	if err != nil {
		t.Fatal(err)
	}
	if got := function[func(string) string](sdl, "SDL_GetHint")(hint); got != "0" {
		t.Errorf("the hint is %q", got)
	}
}

// A link to this system's loader stands in for Homebrew's, which is off the search path.
func TestSDLIsGivenTheVulkanThatWasFound(t *testing.T) {
	const homebrew = "/opt/homebrew/lib/libvulkan.1.dylib"
	paths := library.Vulkan("darwin")
	if !slices.Contains(paths, homebrew) {
		t.Fatalf("macOS is searched in %q", paths)
	}
	startDisplay(t)
	sdl, err := load()
	if err != nil || sdl.initSubSystem(initVideo) != 0 {
		t.Fatal("SDL did not start:", err)
	}
	w, options := &window{sdl: sdl, unitsInPoint: 1}, platform.Options{Width: 64, Height: 64}
	defer w.Close()
	if err := w.create(options, paths); !errors.Is(err, platform.ErrNoDriver) {
		t.Errorf("with no Vulkan, got %v", err)
	}

	link, given, loadLibrary := filepath.Join(t.TempDir(), filepath.Base(homebrew)), "", sdl.vulkanLoadLibrary
	_, _, err = library.Open(library.Vulkan("linux")...)
	maps, _ := os.ReadFile("/proc/self/maps")
	if err := errors.Join(err, os.Symlink(string(regexp.MustCompile(`/\S*/libvulkan\.so\S*`).Find(maps)), link)); err != nil {
		t.Fatal(err)
	}
	paths[slices.Index(paths, homebrew)] = link
	sdl.vulkanLoadLibrary = func(path string) int32 { given = path; return loadLibrary(path) }
	if err := w.create(options, paths); err != nil || given != link {
		t.Errorf("got %v, after SDL was given %q", err, given)
	}
}
