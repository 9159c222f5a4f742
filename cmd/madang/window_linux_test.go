package main

import (
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/xtest"
)

// TestTheProgram builds the command once, and uses it as a person does.
func TestTheProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: builds the command")
	}
	program := xtest.Build(t, "linux", ".")
	for name, test := range map[string]func(*testing.T, string){
		"demo in a window": demoInAWindow, "view in a window": viewInAWindow, "no display": withNoDisplay, "no driver": withNoDriver,
	} {
		t.Run(name, func(t *testing.T) { test(t, program) })
	}
}

func quitInSilence(t *testing.T, display *xtest.Display, running *xtest.Program) {
	t.Helper()
	display.Tap("Escape")
	if err := running.Wait(); err != nil || running.Output() != "" {
		t.Errorf("it ended with %v, and printed %q", err, running.Output())
	}
}

func demoInAWindow(t *testing.T, program string) {
	display := xtest.Start(t)
	running := display.Run("MADANG_DEBUG=1", program, "demo", "--size", "320x180")
	window := display.Window("^Madang$")
	window.Focus()
	for _, size := range []image.Point{{320, 180}, {500, 200}, {150, 300}} {
		window.Resize(size.X, size.Y)
		xtest.Eventually(t, "sky and ground to fill the window", func() bool {
			shot := window.Screenshot()
			// Any one pixel may have a character, a flag or a shadow on it for as long as the test waits.
			sky, ground := false, false
			for x := size.X * 2 / 3; x < size.X; x++ {
				above, below := shot.RGBAAt(x, size.Y/4), shot.RGBAAt(x, size.Y-size.Y/12)
				sky, ground = sky || above.B > max(above.R, 150), ground || below.R > below.B
			}
			return shot.Rect.Size() == size && sky && ground
		})
	}
	quitInSilence(t, display, running)
}

func viewInAWindow(t *testing.T, program string) {
	display := xtest.Start(t)
	running := display.Run("MADANG_DEBUG=1", program, "view", writeSquares(t, t.TempDir(), 0.01), "--size", "320x180")
	window := display.Window("^squares.gltf")
	window.Focus()
	widthBecomes := func(what string, wanted func(width int) bool) {
		xtest.Eventually(t, what, func() bool { return wanted(area(window.Screenshot(), red).Dx()) })
	}
	widthBecomes("the model", func(width int) bool { return width > 80 })
	display.Tap("Right") // to the default pose
	window.MoveMouse(160, 90)
	for range 8 {
		display.Click(5)
	}
	widthBecomes("the camera to back away", func(width int) bool { return 0 < width && width < 50 })
	display.Tap("f")
	widthBecomes("the model to fit again", func(width int) bool { return width > 80 })
	display.ButtonDown(1)
	xtest.Eventually(t, "the camera to go behind the squares, where they do not show", func() bool {
		display.MoveMouseBy(20, 0)
		return area(window.Screenshot(), red).Empty()
	})
	display.ButtonUp(1)
	quitInSilence(t, display, running)
}

// runWith runs the program in a folder, with no display and with more environment.
func runWith(dir string, environment []string, words ...string) (stdout, stderr string, failed bool) {
	var out, errs strings.Builder
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Stdout, command.Stderr = dir, &out, &errs
	command.Env = append(append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="), environment...)
	_, failed = errors.AsType[*exec.ExitError](command.Run())
	return out.String(), errs.String(), failed
}

func withNoDisplay(t *testing.T, program string) {
	dir := t.TempDir()
	picture := filepath.Join(dir, "madang-demo.png")
	if out, errs, failed := runWith(dir, nil, program, "demo", "--count", "5", "--size", "64x36"); failed || out != "wrote "+picture+"\n" {
		t.Fatalf("demo printed %q and %q", out, errs)
	}
	readPicture(t, picture)
	_, errs, failed := runWith(dir, nil, program, "view", writeSquares(t, dir, 1))
	if !failed || strings.Count(errs, "\n") != 1 || !strings.Contains(errs, "madang render") {
		t.Errorf("view printed %q", errs)
	}
}

func withNoDriver(t *testing.T, program string) {
	dir := t.TempDir()
	bare := []string{"VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json", "PATH=" + dir, "XDG_CACHE_HOME=" + dir}
	out, _, failed := runWith(dir, bare, program, "doctor")
	for _, remedy := range []string{"mesa-vulkan-drivers", "glslang-tools", "vkd3d-compiler", "assimp-utils", "go.dev"} {
		if !failed || !strings.Contains(out, remedy) {
			t.Errorf("doctor did not fail and name %s:\n%s", remedy, out)
		}
	}
	if _, errs, failed := runWith(dir, bare, program, "demo"); !failed || !strings.Contains(errs, "mesa-vulkan-drivers") {
		t.Errorf("demo printed %q", errs)
	}
}
