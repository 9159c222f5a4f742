//go:build linux || darwin

package sdl

import (
	"unicode"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/madang-engine/madang/internal/platform"
)

// The bodies of SDL_TextEditingEvent and SDL_TextEditingExtEvent. The selection is in characters.
type (
	editingBody struct {
		text     [32]byte
		selected selection
	}
	longEditingBody struct {
		_        [4]byte
		text     [8]byte // a pointer, which the receiver frees
		selected selection
	}
	selection struct{ start, length int32 }
)

const usageBackspace = 42

func (w *window) SetTextInput(want platform.TextInput) {
	was := w.text
	if w.text = want; want.On && (!was.On || want.Field != was.Field) {
		w.placeField()
	}
	switch {
	case want.On && !was.On:
		w.sdl.startTextInput()
	case was.On && !want.On:
		w.sdl.stopTextInput()
		w.composing = false
	}
}

func (w *window) placeField() {
	units := func(pixels int) int32 { return int32(float32(pixels) / w.density) }
	f := w.text.Field
	w.field = rect{units(f.Min.X), units(f.Min.Y), units(f.Dx()), units(f.Dy())}
	w.caller.call(w.sdl.setTextInputRect, uintptr(unsafe.Pointer(&w.field)))
}

func appendText(events []platform.Event, text []byte) []platform.Event {
	for _, r := range unix.ByteSliceToString(text) {
		if !unicode.IsControl(r) {
			events = append(events, platform.Event{Kind: platform.Text, Rune: r})
		}
	}
	return events
}

func (w *window) translateEditing(e *event) platform.Event {
	if e.kind == eventTextEditing {
		b := body[editingBody](e)
		return w.compose(unix.ByteSliceToString(b.text[:]), b.selected)
	}
	b := body[longEditingBody](e)
	text := *(**byte)(unsafe.Pointer(&b.text))
	defer w.sdl.free(text)
	return w.compose(unix.BytePtrToString(text), b.selected)
}

// compose puts the caret after the selection, or at the end where the input method names none.
func (w *window) compose(text string, selected selection) platform.Event {
	w.composing = text != ""
	characters := []rune(text)
	if selected.start >= 0 {
		characters = characters[:min(int(selected.start+max(selected.length, 0)), len(characters))]
	}
	return platform.Event{Kind: platform.Compose, Composition: text, Caret: min(len(string(characters)), len(text))}
}

func (w *window) Clipboard() string {
	text := w.sdl.getClipboardText()
	defer w.sdl.free(text)
	return unix.BytePtrToString(text)
}

func (w *window) SetClipboard(text string) { w.sdl.setClipboardText(text) }
