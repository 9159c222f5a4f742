//go:build linux || darwin

package sdl

import (
	"fmt"
	"image"
	"runtime"
)

// pixelFormatABGR8888 is red, green, blue and alpha in the memory of a little-endian machine.
const pixelFormatABGR8888 = 0x16762004

func (w *window) ConfineCursor(on bool) { w.sdl.setWindowMouseGrab(w.handle, on) }

func (w *window) SetCursor(picture *image.NRGBA, hot image.Point) error {
	if picture == nil {
		w.useCursor(0)
		return nil
	}
	var pinner runtime.Pinner // the surface points into the pixels
	pinner.Pin(&picture.Pix[0])
	defer pinner.Unpin()
	size := picture.Rect.Size()
	surface := w.sdl.createRGBSurfaceWithFormatFrom(&picture.Pix[0], int32(size.X), int32(size.Y), 32, int32(picture.Stride), pixelFormatABGR8888)
	defer w.sdl.freeSurface(surface)
	cursor := w.sdl.createColorCursor(surface, int32(hot.X), int32(hot.Y))
	if cursor == 0 {
		return fmt.Errorf("make a cursor: %s", w.sdl.getError())
	}
	w.useCursor(cursor)
	return nil
}

// useCursor frees the last cursor, which brings back the arrow if that one still shows.
func (w *window) useCursor(cursor uintptr) {
	if cursor != 0 {
		w.sdl.setCursor(cursor)
	}
	if w.cursor != 0 {
		w.sdl.freeCursor(w.cursor)
	}
	w.cursor = cursor
}
