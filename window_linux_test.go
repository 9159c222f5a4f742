package madang_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/internal/xtest"
)

func TestTheInputMethodHasTheKeysOnlyWhileTextIsRead(t *testing.T) {
	if os.Getenv("MADANG_TEST_APART") == "" {
		runApart(t, "DISPLAY="+xtest.Start(t).Name(), "SDL_VIDEODRIVER=x11")
		return
	}
	var isActive func() bool
	purego.RegisterLibFunc(&isActive, must(purego.Dlopen("libSDL2-2.0.so.0", purego.RTLD_NOW)), "SDL_IsTextInputActive")
	var active []bool
	check(madang.Run(madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error {
		s.New("chat").OnTick(func(madang.GameObject) {
			switch active = append(active, isActive()); len(active) {
			case 2:
				s.Input().Text()
			case 4:
				s.Quit()
			}
		})
		return nil
	}))
	if want := []bool{false, false, true, false}; !slices.Equal(active, want) {
		t.Errorf("frame by frame, text input was on: %v; want %v", active, want)
	}
}

func TestAWindowsGameWithNoConsoleShowsItsFailure(t *testing.T) {
	display := xtest.Start(t)
	const returned = "returned: level.json is missing"
	if out := display.RunToEnd(xtest.Build(t, "windows", "./testdata/failing"), "error").Expect(returned); strings.Contains(out, "box:") {
		t.Errorf("a console program showed a box: %s", out)
	}
	t.Setenv("GOFLAGS", "-ldflags=-H=windowsgui")
	game := xtest.Build(t, "windows", "./testdata/failing")
	display.RunToEnd(game, "error").Expect("box: level.json is missing", returned)
	display.RunToEnd(game, "panic").Expect("box: panic: the hero is lost", "main_windows.go")
}
