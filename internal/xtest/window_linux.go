package xtest

import (
	"strconv"
	"strings"

	"github.com/ebitengine/purego"
)

// Window waits for a visible window whose title matches a regular expression.
func (d *Display) Window(title string) Window {
	d.t.Helper()
	var ids []string
	Eventually(d.t, "a window called "+title, func() bool {
		out, _ := d.command("xdotool", "search", "--onlyvisible", "--name", title).Output() // fails until there is one
		ids = strings.Fields(string(out))
		return len(ids) > 0
	})
	w := Window{d, ids[0]}
	if d.wineScript != "" {
		w.markAsShown()
	}
	return w
}

// markAsShown sets the window's WM_STATE, as a window manager would. Until then Wine takes the window
// to be still appearing, and passes no change of size on to the program. xprop cannot write that type.
func (w Window) markAsShown() {
	t := w.display.t
	t.Helper()
	var (
		open   func(name string) uintptr
		atom   func(connection uintptr, name string, onlyIfExists bool) uintptr
		change func(connection, window, property, kind uintptr, bits, mode int32, data *[2]int, count int32)
		finish func(connection uintptr)
	)
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	check(t, err)
	purego.RegisterLibFunc(&open, xlib, "XOpenDisplay")
	purego.RegisterLibFunc(&atom, xlib, "XInternAtom")
	purego.RegisterLibFunc(&change, xlib, "XChangeProperty")
	purego.RegisterLibFunc(&finish, xlib, "XCloseDisplay")

	id, err := strconv.Atoi(w.id)
	check(t, err)
	connection := open(w.display.name)
	if connection == 0 {
		t.Fatalf("cannot open the display %s", w.display.name)
	}
	defer finish(connection)
	const replace, normalState, noIcon = 0, 1, 0
	state := atom(connection, "WM_STATE", false)
	change(connection, uintptr(id), state, state, 32, replace, &[2]int{normalState, noIcon}, 2)
}
