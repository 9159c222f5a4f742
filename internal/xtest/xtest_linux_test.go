package xtest_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang/internal/xtest"
)

func TestScreenshotShowsWindow(t *testing.T) {
	display := xtest.Start(t)
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	if err != nil {
		t.Fatal(err)
	}
	var (
		open   func(name string) uintptr
		root   func(connection uintptr) uintptr
		create func(connection, parent uintptr, x, y, width, height, border int32, borderColor, background uintptr) uintptr
		name   func(connection, window uintptr, title string)
		show   func(connection, window uintptr)
		flush  func(connection uintptr)
		leave  func(connection uintptr)
	)
	for symbol, function := range map[string]any{
		"XOpenDisplay": &open, "XDefaultRootWindow": &root, "XCreateSimpleWindow": &create,
		"XStoreName": &name, "XMapWindow": &show, "XFlush": &flush, "XCloseDisplay": &leave,
	} {
		purego.RegisterLibFunc(function, xlib, symbol)
	}
	connection := open(display.Name())
	defer leave(connection)
	id := create(connection, root(connection), 30, 20, 64, 48, 0, 0, 0xFF8020)
	name(connection, id, "Orange")
	show(connection, id)
	flush(connection)

	orange := color.RGBA{0xFF, 0x80, 0x20, 0xFF}
	picture := display.Window("Orange").Screenshot()
	if picture.Bounds() != image.Rect(0, 0, 64, 48) || picture.At(0, 0) != orange || picture.At(63, 47) != orange {
		t.Errorf("the window is %v, with corners %v and %v", picture.Bounds(), picture.At(0, 0), picture.At(63, 47))
	}
	if screen := display.Screenshot(); screen.At(30, 20) != orange || screen.At(29, 20) == orange || screen.At(30, 19) == orange {
		t.Error("the window's corner is not at 30, 20 on the screen")
	}
}
