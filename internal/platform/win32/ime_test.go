//go:build windows

package win32

import (
	"image"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

func TestTheInputMethodIsOffUntilTextIsWanted(t *testing.T) {
	w := openWindow(t)
	for _, on := range []bool{false, true, false} {
		w.SetTextInput(platform.TextInput{On: on})
		if has := immGetContext.call(w.handle) != 0; has != on {
			t.Errorf("text is wanted: %v; the window has an input method: %v", on, has)
		}
	}
}

func TestCandidatesAreAtTheField(t *testing.T) {
	w := openWindow(t)
	for _, top := range []int32{40, 90} {
		w.SetTextInput(platform.TextInput{On: true, Field: image.Rect(10, int(top), 200, int(top)+20)})
		var got candidateForm
		from(imm32, "ImmGetCandidateWindow").call(immGetContext.call(w.handle), 0, uintptr(unsafe.Pointer(&got)))
		if got.style != cfsExclude || got.area != (rect{10, top, 200, top + 20}) {
			t.Errorf("got %+v for a field at %d", got, top)
		}
	}
}

func TestCompositionIsReportedAndTypedOnce(t *testing.T) {
	for _, inline := range []bool{true, false} {
		w := openWindow(t)
		w.SetTextInput(platform.TextInput{On: true, Inline: inline})
		context := immGetContext.call(w.handle)
		const scsSetStr, cpsComplete = 9, 1
		from(imm32, "ImmSetCompositionStringW").call(context, scsSetStr, uintptr(unsafe.Pointer(wide("마당"))), 4, 0, 0)
		if events := w.Poll(nil); !slices.ContainsFunc(events, func(e platform.Event) bool { return e.Composition == "마당" }) {
			t.Errorf("while composing, got %+v", events)
		}
		send(w, wmKeyDown, windows.VK_PROCESSKEY, 0x0E<<16) // Backspace
		expect(t, w, platform.Key)

		immNotifyIME.call(context, niCompositionStr, cpsComplete, 0)
		typed, composition := "", "마당"
		for _, e := range w.Poll(nil) {
			switch e.Kind {
			case platform.Text:
				typed += string(e.Rune)
			case platform.Compose:
				composition = e.Composition
			}
		}
		if typed != "마당" || composition != "" {
			t.Errorf("inline %v: typed %q, and %q is left", inline, typed, composition)
		}
	}
}
