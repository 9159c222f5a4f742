package native_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/madang-engine/madang/internal/xtest"
)

// session is the probe in a window that has focus.
type session struct {
	*xtest.Display
	*xtest.Program
	window xtest.Window
}

func open(t *testing.T, layout string, words ...string) session {
	display := xtest.Start(t)
	display.SetLayout(layout)
	s := session{Display: display, Program: display.Run(words...)}
	s.Expect("open 320 240 1\n")
	s.window = display.Window("^Probe")
	s.window.Focus()
	s.obey("text on")
	return s
}

func (s session) obey(command string) string {
	s.Send(command)
	return s.Expect("done " + command + "\n")
}

func onBothSystems(t *testing.T, test func(t *testing.T, system, probe string)) {
	t.Parallel()
	for _, system := range []string{"linux", "windows"} {
		t.Run(system, func(t *testing.T) {
			t.Parallel()
			test(t, system, xtest.Build(t, system, "./testdata/probe"))
		})
	}
}

// Starting Wine takes seconds, so one window serves for all of these.
func TestWindow(t *testing.T) {
	onBothSystems(t, func(t *testing.T, system, probe string) {
		s := open(t, "us", probe)
		holdIsOneDown(t, s)
		tapShorterThanFrame(s)
		everyKey(s)
		focusLoss(t, s)
		mouse(t, s)
		s.Type("A")
		s.Expect("text A\n")
		s.obey("text off")
		s.Tap("w")
		s.Expect("key W Up")
		s.obey("text on")
		s.Type("?")
		s.Expect("text ?\n")

		if out := s.obey("allocations"); !strings.Contains(out, "allocations 0\n") {
			t.Errorf("a frame allocates: %s", out)
		}
		s.obey("retitle")
		xtest.Eventually(t, "the new title", func() bool { return s.window.Title() == "Renamed 100%s" })
		s.window.Resize(500, 300)
		s.Expect("resize 500 300 size 500 300\n")

		if system == "linux" { // where full screen and Alt+F4 are the work of a window manager
			s.Interrupt()
			if err := s.Wait(); err == nil || !strings.Contains(err.Error(), "interrupt") {
				t.Errorf("Ctrl+C ended the program with %v", err)
			}
			return
		}
		s.Send("fullscreen")
		s.Expect(fmt.Sprintf("size %d %d\n", xtest.ScreenWidth, xtest.ScreenHeight))
		s.Send("windowed")
		s.Expect("size 500 300\n")
		s.Window("^Renamed").Focus()
		s.Tap("alt+F4")
		s.Expect("close\n")
		if err := s.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func holdIsOneDown(t *testing.T, s session) {
	s.KeyDown("w")
	s.Expect("key W Down\n")
	held := s.Expect("key W Press\n", "text w", "text w") // auto-repeat has begun
	s.KeyUp("w")
	held += s.Expect("key W Up\n", "key W None\n")
	if strings.Contains(held, "Down") {
		t.Errorf("auto-repeat made a new Down:\n%s", held)
	}
}

func tapShorterThanFrame(s session) {
	s.Send("stall")
	s.Expect("stalled\n")
	s.Tap("Escape")
	s.Send("go on")
	s.Expect("key Escape Down\nkey Escape Up\nkey Escape None\n")
}

// everyKey taps keys by their X key codes, which name places.
func everyKey(s session) {
	for first, names := range map[int]string{
		10: "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace Tab " +
			"Q W E R T Y U I O P LeftBracket RightBracket Enter LeftControl A S D F G H J K L Semicolon Quote Backquote " +
			"LeftShift Backslash Z X C V B N M Comma Period Slash RightShift NumpadMultiply LeftAlt Space",
		67:  "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10",
		79:  "Numpad7 Numpad8 Numpad9 NumpadMinus Numpad4 Numpad5 Numpad6 NumpadPlus Numpad1 Numpad2 Numpad3 Numpad0 NumpadPeriod",
		95:  "F11 F12",
		104: "NumpadEnter RightControl NumpadDivide",
		108: "RightAlt",
		110: "Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete",
	} {
		for i, name := range strings.Fields(names) {
			s.Tap(fmt.Sprint(first + i))
			s.Expect("key " + name + " Up\n")
		}
	}
}

func focusLoss(t *testing.T, s session) {
	s.KeyDown("Up")
	s.Expect("key ArrowUp Press\n")
	s.Unfocus()
	away := s.Expect("focus false\n")
	s.KeyUp("Up")
	s.Tap("x")
	time.Sleep(100 * time.Millisecond) // for the tap to be wrongly heard in
	away += s.obey("nothing")
	s.window.Focus()
	away += s.Expect("focus true\n")
	if !strings.Contains(away, "key ArrowUp None\n") || strings.Contains(away, "key X") {
		t.Errorf("without focus, the held key should be released and the tap unheard:\n%s", away)
	}
}

func mouse(t *testing.T, s session) {
	s.window.MoveMouse(100, 50)
	s.Expect("position {100 50}\n")
	s.MoveMouseBy(7, -3)
	s.Expect("position {107 47}\ndelta {7 -3}\n")
	for name, button := range map[string]int{"Left": 1, "Middle": 2, "Right": 3, "Back": 8, "Forward": 9} {
		s.Click(button)
		s.Expect("button Mouse"+name+" Down\n", "button Mouse"+name+" Up\n")
	}
	for button, turn := range map[int]string{4: "{0 1}", 5: "{0 -1}", 6: "{-1 0}", 7: "{1 0}"} {
		s.Click(button)
		s.Expect("wheel " + turn)
	}

	s.ButtonDown(1)
	s.Expect("button MouseLeft Down\n")
	s.window.MoveMouse(-50, -50)
	s.ButtonUp(1)
	s.Expect("button MouseLeft Up\n")
	s.window.MoveMouse(100, 50)
	s.Expect("position {100 50}\n")

	s.obey("capture")
	time.Sleep(200 * time.Millisecond) // Wine grabs the pointer some time after it is asked to
	var captured string
	for range 4 { // much further than the window is wide
		s.MoveMouseBy(150, 0)
		captured += s.Expect("delta {150 0}\n")
	}
	if strings.Contains(captured, "position") {
		t.Errorf("a captured cursor moved:\n%s", captured)
	}
	s.obey("free")
}

func TestFrenchLayout(t *testing.T) {
	onBothSystems(t, func(t *testing.T, _, probe string) {
		s := open(t, "fr", "LC_ALL=C.UTF-8", probe)
		for code, want := range map[string][2]string{"25": {"W", "z"}, "38": {"A", "q"}, "39": {"S", "s"}} {
			s.Tap(code)
			s.Expect("key "+want[0]+" Down\n", "text "+want[1]+"\n")
		}
		s.Tap("11")
		s.Expect("text é\n")
	})
}

func TestSpeaker(t *testing.T) {
	onBothSystems(t, func(t *testing.T, _, probe string) {
		// SDL has a driver that plays to a file. Wine plays to ALSA, which has such a device.
		folder := t.TempDir()
		recording, alsa := filepath.Join(folder, "sound.raw"), filepath.Join(folder, "alsa.conf")
		config := fmt.Sprintf("pcm.default { type file slave.pcm { type null } file %q format raw }", recording)
		if err := os.WriteFile(alsa, []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		s := open(t, "us", "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE="+recording,
			"ALSA_CONFIG_PATH="+alsa, "PULSE_SERVER=unix:"+filepath.Join(folder, "none"), probe)
		if out := s.obey("speaker"); !strings.Contains(out, "allocations 0\n") {
			t.Errorf("want sound without allocation: %s", out)
		}
		heard, err := os.ReadFile(recording)
		if err != nil {
			t.Fatal(err)
		}
		frame, _ := binary.Append(nil, binary.LittleEndian, []float32{0.25, -0.5})
		if frames := bytes.Count(heard, frame); frames < 48000 {
			t.Errorf("%d of the %d frames played are the probe's; want a second of them", frames, len(heard)/len(frame))
		}
	})
}

func TestNoSpeaker(t *testing.T) {
	onBothSystems(t, func(t *testing.T, _, probe string) {
		s := open(t, "us", "SDL_AUDIODRIVER=alsa", "ALSA_CONFIG_PATH="+os.DevNull,
			"PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none"), probe)
		s.Send("speaker")
		s.Expect("no speaker: true no sound device")
	})
}

func TestNoDisplay(t *testing.T) {
	t.Parallel()
	probe, display := xtest.Build(t, "linux", "./testdata/probe"), xtest.Start(t)
	for _, driver := range []string{"x11", "offscreen", "dummy"} {
		display.Run("DISPLAY=", "SDL_VIDEODRIVER="+driver, probe).Expect("no display: true")
	}
}

// Wine marks no window as hung, but logs the call that keeps Windows from doing so.
func TestALongSetupIsNotMarkedAsHung(t *testing.T) {
	t.Parallel()
	probe := xtest.Start(t).Run("WINEDEBUG=-all,fixme+win", xtest.Build(t, "windows", "./testdata/probe"))
	probe.Expect("DisableProcessWindowsGhosting", "open 320 240")
}
