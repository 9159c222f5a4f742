package native_test

import (
	"image"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/platform/library"
	"github.com/madang-engine/madang/internal/xtest"
)

// cursorImage is XFixesCursorImage: where the server has the cursor, and what it looks like.
type cursorImage struct {
	x, y                      int16
	width, height, hotX, hotY uint16
	_                         uintptr
	pixels                    *uintptr
}

func watchCursor(t *testing.T, display string) func() (cursorImage, uint32) {
	fixes, _, err := library.Open("libXfixes.so.3")
	if err != nil {
		t.Fatal(err)
	}
	var (
		connect    func(string) uintptr
		disconnect func(uintptr)
		get        func(uintptr) *cursorImage
		free       func(unsafe.Pointer)
	)
	for name, f := range map[string]any{"XOpenDisplay": &connect, "XCloseDisplay": &disconnect, "XFixesGetCursorImage": &get, "XFree": &free} {
		purego.RegisterLibFunc(f, fixes, name)
	}
	connection := connect(display)
	t.Cleanup(func() { disconnect(connection) })
	return func() (cursorImage, uint32) {
		cursor := get(connection)
		defer free(unsafe.Pointer(cursor))
		return *cursor, uint32(*cursor.pixels)
	}
}

func TestCursorClipboardAndSize(t *testing.T) {
	onBothSystems(t, func(t *testing.T, _, probe string) {
		s := open(t, "us", probe)
		cursor := watchCursor(t, s.Name())
		s.window.MoveMouse(100, 50)
		s.Expect("position {100 50}\n")
		orange := func() bool {
			c, color := cursor()
			return c.width == 24 && c.height == 20 && c.hotX == 3 && c.hotY == 5 && color == 0xFFFF8000
		}
		s.obey("cursor")
		xtest.Eventually(t, "the game's cursor", func() bool { s.MoveMouseBy(0, 1); s.MoveMouseBy(0, -1); return orange() })

		escapes := func() bool {
			s.MoveMouseBy(400, 0)
			c, _ := cursor()
			return !image.Pt(int(c.x), int(c.y)).In(s.window.Bounds())
		}
		s.obey("confine")
		time.Sleep(200 * time.Millisecond) // Wine grabs the pointer some time after it is asked to
		if escapes() || !orange() {
			t.Error("a confined cursor has left the window, or lost its picture")
		}
		s.Expect("position {319 ")
		s.obey("release")
		xtest.Eventually(t, "a free cursor", escapes)
		s.window.MoveMouse(100, 50)
		s.obey("arrow")
		xtest.Eventually(t, "the arrow", func() bool { return !orange() })

		s.obey("copy")
		if out := s.obey("paste"); !strings.Contains(out, `clipboard "마당 100%s\n😀"`) {
			t.Errorf("pasted %s", out)
		}
		for _, command := range []string{"grow", "borderless", "bordered"} {
			s.obey(command)
			xtest.Eventually(t, "400×260 after "+command, func() bool { return s.Window("^Probe").Bounds().Size() == image.Pt(400, 260) })
		}
		if !strings.Contains(s.Output(), "size 400 260\n") {
			t.Errorf("the new size was not reported:\n%s", s.Output())
		}
	})
}
