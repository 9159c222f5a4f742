//go:build windows

package win32

import (
	"errors"
	"image"
	"slices"
	"unsafe"
)

func (w *window) ConfineCursor(on bool) {
	w.mouse.kept = on
	w.confineCursor()
}

// cursor is the one to show over the drawable area: none while it is captured.
func (w *window) cursor() uintptr {
	switch m := &w.mouse; {
	case m.captured && m.confined:
		return 0
	case m.cursor != 0:
		return m.cursor
	}
	return w.class.cursor
}

func (w *window) SetCursor(picture *image.NRGBA, hot image.Point) error {
	if picture == nil {
		w.useCursor(0)
		return nil
	}
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	// Windows goes by the mask, whose rows are whole words, only if all of the alpha is zero.
	colors, mask := slices.Clone(picture.Pix), slices.Repeat([]byte{0xFF}, (width+15)/16*2*height)
	for i := 0; i < len(colors); i += 4 {
		colors[i], colors[i+2] = colors[i+2], colors[i]
	}
	info := iconInfo{
		hotX: uint32(hot.X), hotY: uint32(hot.Y),
		mask:  createBitmap.call(uintptr(width), uintptr(height), 1, 1, uintptr(unsafe.Pointer(&mask[0]))),
		color: createBitmap.call(uintptr(width), uintptr(height), 1, 32, uintptr(unsafe.Pointer(&colors[0]))),
	}
	cursor := createIconIndirect.call(uintptr(unsafe.Pointer(&info))) // which copies the bitmaps
	deleteObject.call(info.mask)
	deleteObject.call(info.color)
	if cursor == 0 {
		return errors.New("make a cursor: Windows refused the picture")
	}
	w.useCursor(cursor)
	return nil
}

func (w *window) useCursor(cursor uintptr) {
	old := w.mouse.cursor
	w.mouse.cursor = cursor
	// Windows asks for the cursor only when the mouse moves.
	var at point
	getCursorPos.call(uintptr(unsafe.Pointer(&at)))
	mapWindowPoints.call(0, w.handle, uintptr(unsafe.Pointer(&at)), 1)
	if image.Pt(int(at.x), int(at.y)).In(image.Rect(0, 0, w.width, w.height)) {
		setCursor.call(w.cursor())
	}
	if old != 0 {
		destroyIcon.call(old)
	}
}
