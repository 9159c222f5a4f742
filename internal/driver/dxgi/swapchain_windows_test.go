package dxgi_test

import (
	"errors"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/d3d11"
	"github.com/madang-engine/madang/internal/driver/d3d12"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
)

var (
	user32         = windows.NewLazySystemDLL("user32.dll")
	showWindow     = user32.NewProc("ShowWindow")
	moveWindow     = user32.NewProc("MoveWindow")
	clientToScreen = user32.NewProc("ClientToScreen")
	getDC          = user32.NewProc("GetDC")
	releaseDC      = user32.NewProc("ReleaseDC")
	getPixel       = windows.NewLazySystemDLL("gdi32.dll").NewProc("GetPixel")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onScreen returns the colour that the screen shows at a point of a window.
func onScreen(window uintptr, x, y int) [3]byte {
	point := [2]int32{int32(x), int32(y)}
	_, _, _ = clientToScreen.Call(window, uintptr(unsafe.Pointer(&point)))
	screen, _, _ := getDC.Call(0)
	color, _, _ := getPixel.Call(screen, uintptr(point[0]), uintptr(point[1]))
	_, _, _ = releaseDC.Call(0, screen)
	return [3]byte{byte(color), byte(color >> 8), byte(color >> 16)}
}

// showQuarters presents a picture with a colour in each quarter until the screen shows it.
func showQuarters(t *testing.T, d driver.Device, w platform.Window, format driver.Format, vsync bool, shade byte) {
	t.Helper()
	w.Poll(nil)
	width, height := w.Size()
	colorAt := func(x, y int) [3]byte { return [3]byte{byte(40 + 2*x/width*100), byte(60 + 2*y/height*100), shade} }
	var pixels []byte
	for i := range width * height {
		c := colorAt(i%width, i/width)
		pixels = append(pixels, c[0], c[1], c[2], 128) // alpha must not show
	}
	texture, err := d.NewTexture(driver.TextureDesc{Width: width, Height: height, Layers: 1, Mips: 1, Format: format})
	must(t, err)
	defer texture.Release()
	d.Write(driver.Region{Resource: texture}, pixels)

	deadline := time.Now().Add(20 * time.Second)
	// Either side of the centre, where a stretched picture would be wrong.
	for _, p := range [][2]int{{width/2 - 2, height/2 - 2}, {width/2 + 2, height/2 - 2}, {width/2 + 2, height/2 + 2}} {
		for {
			w.Poll(nil)
			must(t, d.Submit(driver.Present{Texture: texture, VSync: vsync}))
			got, want := onScreen(w.Surface().HWND, p[0], p[1]), colorAt(p[0], p[1])
			if got == want {
				break
			}
			if time.Now().After(deadline) {
				t.Fatalf("at %v of %d×%d the screen shows %v, want %v", p, width, height, got, want)
			}
		}
	}
}

func TestSwapChainShowsBytesAsTheyAre(t *testing.T) {
	t.Run("d3d11", func(t *testing.T) { testSwapChain(t, d3d11.Open) })
	t.Run("d3d12", func(t *testing.T) { testSwapChain(t, d3d12.Open) })
}

func testSwapChain(t *testing.T, backend func(driver.Options) (driver.Device, error)) {
	w, err := native.Open(platform.Options{Title: "swap chain", Width: 200, Height: 120})
	must(t, err)
	t.Cleanup(w.Close)
	hwnd := w.Surface().HWND
	open := func() driver.Device {
		d, err := backend(driver.Options{Surface: w.Surface(), Debug: func(message string) { t.Error(message) }})
		if errors.Is(err, driver.ErrNoDriver) {
			t.Skip(err)
		}
		must(t, err)
		t.Cleanup(d.Close)
		return d
	}
	d := open()
	showQuarters(t, d, w, driver.SRGBA8, true, 10)
	showQuarters(t, d, w, driver.RGBA8, false, 20)

	for i := range uintptr(10) {
		_, _, _ = moveWindow.Call(hwnd, 50, 50, 200+i*37%150, 150+i*53%150, 1)
		showQuarters(t, d, w, driver.SRGBA8, i%2 == 0, byte(30+i))
	}

	stale, err := d.NewTexture(driver.TextureDesc{Width: 64, Height: 64, Layers: 1, Mips: 1, Format: driver.RGBA8})
	must(t, err)
	_, _, _ = showWindow.Call(hwnd, windows.SW_MINIMIZE)
	for range 5 {
		w.Poll(nil)
		must(t, d.Submit(driver.Present{Texture: stale}))
	}
	_, _, _ = showWindow.Call(hwnd, windows.SW_RESTORE)
	showQuarters(t, d, w, driver.SRGBA8, true, 50)

	if n := testing.AllocsPerRun(10, func() { must(t, d.Submit(driver.Present{Texture: stale})) }); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}

	// A window takes one flip-model swap chain at a time, so Close must really destroy it.
	d.Close()
	showQuarters(t, open(), w, driver.RGBA8, true, 60)
}
