//go:build windows

package win32

import (
	"runtime"
	"slices"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

// The figures are those that a C compiler gives for the 64-bit mingw-w64 headers.
func TestLayouts(t *testing.T) {
	for name, pair := range map[string][2]uintptr{
		"MSG":                       {unsafe.Sizeof(message{}), 48},
		"MSG.lParam":                {unsafe.Offsetof(message{}.l), 24},
		"MSG.time":                  {unsafe.Offsetof(message{}.time), 32},
		"WNDCLASSEXW":               {unsafe.Sizeof(windowClass{}), 80},
		"WNDCLASSEXW.hCursor":       {unsafe.Offsetof(windowClass{}.cursor), 40},
		"WNDCLASSEXW.lpszClassName": {unsafe.Offsetof(windowClass{}.name), 64},
		"ICONINFO":                  {unsafe.Sizeof(iconInfo{}), 32},
		"ICONINFO.hbmMask":          {unsafe.Offsetof(iconInfo{}.mask), 16},
		"MONITORINFO":               {unsafe.Sizeof(monitorInfo{}), 40},
		"WINDOWPLACEMENT":           {unsafe.Sizeof(placement{}), 44},
		"RAWINPUTDEVICE":            {unsafe.Sizeof(rawDevice{}), 16},
		"RAWINPUTHEADER":            {unsafe.Sizeof(rawHeader{}), 24},
		"RAWINPUT":                  {unsafe.Sizeof(rawMouse{}), 48},
		"RAWINPUT.lLastX":           {unsafe.Offsetof(rawMouse{}.x), 36},
		"COMPOSITIONFORM":           {unsafe.Sizeof(compositionForm{}), 28},
		"CANDIDATEFORM":             {unsafe.Sizeof(candidateForm{}), 32},
		"XINPUT_STATE":              {unsafe.Sizeof(padState{}), 16},
		"XINPUT_STATE.sThumbLX":     {unsafe.Offsetof(padState{}.sticks), 8},
		"WAVEFORMATEX.cbSize":       {unsafe.Offsetof(waveFormat{}.extra), 16},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: %d, want %d", name, pair[0], pair[1])
		}
	}
}

func openWindow(t *testing.T) *window {
	runtime.LockOSThread()
	w, err := Open(platform.Options{Title: "Test", Width: 320, Height: 240})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Poll(nil)
	return w.(*window)
}

func send(w *window, id, wParam, lParam uintptr) {
	from(user32, "SendMessageW").call(w.handle, id, wParam, lParam)
}

func expect(t *testing.T, w *window, kind platform.Kind, want ...platform.Event) {
	t.Helper()
	got := slices.DeleteFunc(w.Poll(nil), func(e platform.Event) bool { return e.Kind != kind })
	for i := range want {
		want[i].Kind = kind
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestKeysUnderInputMethod(t *testing.T) {
	w := openWindow(t)
	send(w, wmKeyDown, windows.VK_PROCESSKEY, 0x11<<16)
	send(w, wmKeyUp, 'W', 0x11<<16)
	send(w, wmKeyDown, windows.VK_HANGUL, 0xF2<<16) // never released
	send(w, wmKeyDown, windows.VK_ESCAPE, 0)        // from an on-screen keyboard
	expect(t, w, platform.Key, platform.Event{Code: 26, On: true}, platform.Event{Code: 26}, platform.Event{Code: 41, On: true})
}

func TestLostShiftIsReleased(t *testing.T) {
	w := openWindow(t)
	send(w, wmKeyDown, windows.VK_SHIFT, 0x2A<<16)
	expect(t, w, platform.Key, platform.Event{Code: usageLeftShift, On: true}, platform.Event{Code: usageLeftShift})
}

func TestText(t *testing.T) {
	w := openWindow(t)
	for _, unit := range []uintptr{'한', '\b', 0xD83E, 0xDD8A, 0xDD8A, 0xD83E, 'a', '\r'} { // a pair, and each half astray
		send(w, wmChar, unit, 0)
	}
	expect(t, w, platform.Text, platform.Event{Rune: '한'}, platform.Event{Rune: '🦊'}, platform.Event{Rune: 'a'})
}

func TestMinimizeAndRestore(t *testing.T) {
	w := openWindow(t)
	width, height := w.Size()
	showWindow.call(w.handle, windows.SW_MINIMIZE)
	expect(t, w, platform.Resize, platform.Event{})
	showWindow.call(w.handle, windows.SW_RESTORE)
	expect(t, w, platform.Resize, platform.Event{Width: width, Height: height})
}

func TestDragEndsWithResumed(t *testing.T) {
	w := openWindow(t)
	send(w, wmExitSizeMove, 0, 0)
	expect(t, w, platform.Resumed, platform.Event{})
}

func TestAClickOnTheTitleBarLeavesTheCursorFree(t *testing.T) {
	w := openWindow(t)
	clipped := func() bool {
		var clip rect
		from(user32, "GetClipCursor").call(uintptr(unsafe.Pointer(&clip)))
		return clip.width() == w.clientRect().width()
	}
	const htCaption, middleDown, middleUp = 2, 0x20, 0x40
	click := func(place uintptr) {
		send(w, wmKillFocus, 0, 0)
		from(user32, "mouse_event").call(middleDown, 0, 0, 0, 0)
		send(w, wmMouseActivate, w.handle, wmMButtonDown<<16|place)
		send(w, wmSetFocus, 0, 0)
		w.endFrameClick()
	}
	w.CaptureCursor(true)
	if click(htCaption); clipped() {
		t.Error("the cursor was clipped during the click")
	}
	from(user32, "mouse_event").call(middleUp, 0, 0, 0, 0)
	if w.Poll(nil); !clipped() {
		t.Error("the cursor stayed free after the click")
	}
	if click(htClient); !clipped() {
		t.Error("a click inside the window left the cursor free")
	}
	from(user32, "mouse_event").call(middleUp, 0, 0, 0, 0)
}

func TestMoveToDenserMonitor(t *testing.T) {
	w := openWindow(t)
	before, _ := w.Size()
	suggested := &rect{10, 10, 1210, 810}
	var pinner runtime.Pinner
	pinner.Pin(suggested)
	defer pinner.Unpin()
	w.procedure(w.handle, wmDPIChanged, 288<<16|288, address(suggested))
	if after, _ := w.Size(); w.Scale() != 3 || after <= before {
		t.Errorf("scale %v, width from %d to %d", w.Scale(), before, after)
	}
}

func TestHotPlugging(t *testing.T) {
	var plugged [xinputSlots]*padState
	reads := 0
	p := pads{probedAt: time.Now().Add(time.Hour), read: func(slot uint8, state *padState) bool {
		reads++
		if plugged[slot] != nil {
			*state = *plugged[slot]
		}
		return plugged[slot] != nil
	}}
	expect := func(wantReads int, want ...platform.Event) {
		t.Helper()
		reads = 0
		if got := p.poll(nil); !slices.Equal(got, want) || reads != wantReads {
			t.Errorf("got %+v in %d reads, want %+v in %d", got, reads, want, wantReads)
		}
	}
	expect(0)
	plugged[2], p.rescan = &padState{buttons: 0x1000, triggers: [2]uint8{0, 255}, sticks: [4]int16{0, -32768}}, true
	expect(xinputSlots,
		platform.Event{Kind: platform.PadAdded, Pad: 2},
		platform.Event{Kind: platform.PadButton, Pad: 2, Code: platform.PadA, On: true},
		platform.Event{Kind: platform.PadAxis, Pad: 2, Code: platform.AxisLeftY, X: -1},
		platform.Event{Kind: platform.PadAxis, Pad: 2, Code: platform.AxisRightTrigger, X: 1})
	expect(1)
	plugged[2] = nil
	expect(1, platform.Event{Kind: platform.PadRemoved, Pad: 2})
	plugged[1], p.probedAt = &padState{}, time.Time{} // unannounced, and found by the probe
	expect(1, platform.Event{Kind: platform.PadAdded, Pad: 1})
}
