//go:build windows

package win32

import (
	"unicode/utf16"
	"unsafe"

	"github.com/madang-engine/madang/internal/platform"
)

func (w *window) SetTextInput(want platform.TextInput) {
	was := w.text
	w.text = want
	switch {
	case want.On && !was.On:
		immAssociateContextEx.quick(w.handle, 0, iaceDefault)
		w.placeField()
	case was.On && !want.On:
		w.stopInputMethod()
	case want.On && want.Field != was.Field:
		w.placeField()
	}
}

// stopInputMethod drops what was being composed, which would otherwise turn up in the next field.
func (w *window) stopInputMethod() {
	context := immGetContext.quick(w.handle)
	immNotifyIME.quick(context, niCompositionStr, cpsCancel, 0)
	immReleaseContext.quick(w.handle, context)
	immAssociateContextEx.quick(w.handle, 0, 0)
}

// placeField puts the system's view of the composition in the field, and the candidates beside it.
func (w *window) placeField() {
	f := w.text.Field
	area := rect{int32(f.Min.X), int32(f.Min.Y), int32(f.Max.X), int32(f.Max.Y)}
	w.composition = compositionForm{style: cfsPoint, at: point{area.left, area.top}}
	w.candidates = candidateForm{style: cfsExclude, at: point{area.left, area.bottom}, area: area}
	context := immGetContext.quick(w.handle)
	immSetCompositionWindow.quick(context, address(&w.composition))
	immSetCandidateWindow.quick(context, address(&w.candidates))
	immReleaseContext.quick(w.handle, context)
}

// inputMethodMessage keeps the message from the default procedure where the game shows the
// composition itself. That procedure would show it too, and send the result as characters.
func (w *window) inputMethodMessage(id uint32, changed uintptr) (handled bool) {
	switch id {
	case wmIMEStartComposition:
		w.placeField()
	case wmIMEComposition:
		w.readComposition(changed)
	case wmIMEEndComposition:
		w.emit(platform.Event{Kind: platform.Compose})
		return false
	}
	return w.text.Inline
}

func (w *window) readComposition(changed uintptr) {
	context := immGetContext.quick(w.handle)
	defer immReleaseContext.quick(w.handle, context)
	if changed&gcsResultStr != 0 && w.text.Inline {
		for _, unit := range compositionString(context, gcsResultStr) {
			w.character(rune(unit))
		}
	}
	var units []uint16
	if changed&(gcsCompStr|gcsCursorPos) != 0 {
		units = compositionString(context, gcsCompStr)
	}
	before := units // Korean input methods name no caret
	if changed&gcsCursorPos != 0 {
		before = units[:min(int(uint16(immGetCompositionString.quick(context, gcsCursorPos, 0, 0))), len(units))]
	}
	w.emit(platform.Event{Kind: platform.Compose, Composition: string(utf16.Decode(units)), Caret: len(string(utf16.Decode(before)))})
}

func compositionString(context, which uintptr) []uint16 {
	size := int32(immGetCompositionString.quick(context, which, 0, 0))
	if size < 2 {
		return nil
	}
	units := make([]uint16, size/2)
	immGetCompositionString.call(context, which, uintptr(unsafe.Pointer(&units[0])), uintptr(2*len(units)))
	return units
}
