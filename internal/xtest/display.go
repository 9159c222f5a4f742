// Package xtest runs programs in real windows on a private X server, works their keyboard and mouse,
// and looks at the screen. A Windows program runs there under Wine.
//
// Every function fails its test when it cannot do its work, and skips it when a tool is not installed.
package xtest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// The size of the screen in pixels.
const (
	ScreenWidth  = 1600
	ScreenHeight = 900
)

// patience is how long anything may take. It is generous, since only a failing test waits it out.
const patience = 90 * time.Second

// Display is an X server with no window manager. Keys go by the names xdotool gives them
// ("w", "space", "alt+F4"), or by X key code.
type Display struct {
	t          testing.TB
	name       string
	folder     string // holds the server's frame buffer
	wineScript string
}

// Start starts a server that ends with the test.
func Start(t testing.TB) *Display {
	t.Helper()
	need(t, "Xvfb", "xvfb")
	need(t, "xdotool", "xdotool")
	d := &Display{t: t, folder: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", d.folder,
		"-screen", "0", fmt.Sprintf("%dx%dx24", ScreenWidth, ScreenHeight))
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // so that it removes its socket
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d.name = ":" + strings.TrimSpace(number)
	return d
}

// Name is the value of DISPLAY that reaches the server.
func (d *Display) Name() string { return d.name }

// KeyDown presses a key and leaves it held.
func (d *Display) KeyDown(key string) { d.xdotool("keydown", key) }

// KeyUp releases a key.
func (d *Display) KeyUp(key string) { d.xdotool("keyup", key) }

// Tap presses and releases a key at once.
func (d *Display) Tap(key string) { d.xdotool("key", "--delay", "0", key) }

// Type types text that the layout has keys for.
func (d *Display) Type(text string) { d.xdotool("type", "--", text) }

// MoveMouseBy moves the mouse right and down.
func (d *Display) MoveMouseBy(x, y int) {
	d.xdotool("mousemove_relative", "--", fmt.Sprint(x), fmt.Sprint(y))
}

// ButtonDown presses a mouse button: 1 is left, 2 middle, 3 right, 8 back and 9 forward.
func (d *Display) ButtonDown(button int) { d.xdotool("mousedown", fmt.Sprint(button)) }

// ButtonUp releases a mouse button.
func (d *Display) ButtonUp(button int) { d.xdotool("mouseup", fmt.Sprint(button)) }

// Click presses and releases a mouse button. Buttons 4 to 7 turn the wheel up, down, left and right.
func (d *Display) Click(button int) { d.xdotool("click", fmt.Sprint(button)) }

// Unfocus takes the focus from whichever window has it.
func (d *Display) Unfocus() {
	root := d.xdotool("search", "--maxdepth", "0", "--name", "")
	d.xdotool("windowfocus", root)
}

// SetLayout changes the keyboard's layout, as to "fr" or "kr".
func (d *Display) SetLayout(layout string) {
	d.t.Helper()
	need(d.t, "setxkbmap", "x11-xkb-utils")
	d.Tap("Shift_L") // the server resets the layout when it first hears from xdotool's keyboard
	d.output("setxkbmap", layout)
}

func (d *Display) xdotool(args ...string) string { return d.output("xdotool", args...) }

func (d *Display) output(name string, args ...string) string {
	d.t.Helper()
	out, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *Display) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WAYLAND_DISPLAY=") })
	command.Env = append(command.Env, "DISPLAY="+d.name, "SDL_VIDEODRIVER=x11")
	return command
}

// Eventually waits until done reports true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func need(t testing.TB, program, debianPackage string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is missing: install %s", program, debianPackage)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
