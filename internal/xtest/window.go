package xtest

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
)

// Window is a program's window on a Display.
type Window struct {
	display *Display
	id      string
}

// Title is the window's title now.
func (w Window) Title() string { return w.display.xdotool("getwindowname", w.id) }

// Focus gives the window the keyboard.
func (w Window) Focus() { w.display.xdotool("windowfocus", w.id) }

// Resize sets the window's size in pixels.
func (w Window) Resize(width, height int) {
	w.display.xdotool("windowsize", w.id, fmt.Sprint(width), fmt.Sprint(height))
}

// MoveMouse puts the cursor on a pixel of the window.
func (w Window) MoveMouse(x, y int) {
	to := w.Bounds().Min.Add(image.Pt(x, y))
	w.display.xdotool("mousemove", fmt.Sprint(to.X), fmt.Sprint(to.Y))
}

// Bounds is the window's place on the screen.
func (w Window) Bounds() image.Rectangle {
	var id, x, y, width, height int
	_, err := fmt.Sscanf(w.display.xdotool("getwindowgeometry", "--shell", w.id),
		"WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &x, &y, &width, &height)
	check(w.display.t, err)
	return image.Rect(x, y, x+width, y+height)
}

// Screenshot is as much of the window as is on the screen.
func (w Window) Screenshot() *image.RGBA { return w.display.capture(w.Bounds()) }

// Screenshot is the whole screen.
func (d *Display) Screenshot() *image.RGBA {
	return d.capture(image.Rect(0, 0, ScreenWidth, ScreenHeight))
}

// capture reads the frame buffer, which Xvfb keeps in a file of the XWD format.
func (d *Display) capture(area image.Rectangle) *image.RGBA {
	file, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	check(d.t, err)
	field := func(index int) int { return int(binary.BigEndian.Uint32(file[4*index:])) }
	const headerSize, bytesPerLine, colorCount, bytesPerColor = 0, 12, 19, 12
	pixels, stride := file[field(headerSize)+field(colorCount)*bytesPerColor:], field(bytesPerLine)

	area = area.Intersect(image.Rect(0, 0, ScreenWidth, ScreenHeight))
	picture := image.NewRGBA(image.Rectangle{Max: area.Size()})
	for y := range area.Dy() {
		for x := range area.Dx() {
			p := pixels[(area.Min.Y+y)*stride+(area.Min.X+x)*4:]
			picture.SetRGBA(x, y, color.RGBA{R: p[2], G: p[1], B: p[0], A: 255})
		}
	}
	return picture
}
