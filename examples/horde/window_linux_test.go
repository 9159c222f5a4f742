package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/madang-engine/madang/internal/xtest"
)

// TestRealWindow plays the built program with a keyboard and mouse, and its Windows build under Wine.
func TestRealWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: builds and runs the program")
	}
	for system, backend := range map[string]string{"linux": "vulkan", "windows": "d3d11"} {
		t.Run(system, func(t *testing.T) {
			display, settings := xtest.Start(t), t.TempDir()
			save := filepath.Join(settings, "madang-horde", "save.json")
			command := []string{
				"MADANG_BACKEND=" + backend, "XDG_CONFIG_HOME=" + settings, xtest.Build(t, system, "."),
				"--horde=8", "--waves=1", "--quality=low", "--width=320", "--height=180",
			}
			if system == "windows" { // whose settings folder is Wine's own
				command = append(command, "--save=Z:"+save)
			}
			program := display.RunToEnd(command...)
			window := display.Window("^Horde$")
			window.Focus()

			// The menus are known by where their buttons are, in the canvas's points.
			focused := func(x, y int) bool {
				picture := window.Screenshot()
				pixel := picture.RGBAAt(picture.Rect.Min.X+x/4, picture.Rect.Min.Y+y/4)
				return pixel.R > 130 && pixel.R < 190 && pixel.G < 70 && pixel.B < 60
			}
			hover := func(what string, x, y int) {
				t.Helper()
				wiggle := 0
				xtest.Eventually(t, what+" to have the focus", func() bool {
					wiggle = 1 - wiggle // only a mouse that moves takes the focus
					window.MoveMouse(x/4+wiggle, y/4)
					return focused(x, y)
				})
			}
			click := func(what string, x, y int) {
				t.Helper()
				hover(what, x, y)
				display.Click(1)
			}
			playing := func() bool { return showsHealth(window.Screenshot(), 0.3) }

			click("New game", 80, 364)
			xtest.Eventually(t, "the HUD", playing)
			display.MoveMouseBy(60, 0)
			display.Tap("space")
			xtest.Eventually(t, "the first blow", func() bool { return !showsHealth(window.Screenshot(), 0.97) })

			display.Tap("Escape")
			click("Save", 470, 354)
			var file []byte
			xtest.Eventually(t, "the saved game", func() bool { file, _ = os.ReadFile(save); return file != nil })
			for _, sign := range []string{`"Risen": 8`, `"Yaw": -?\d\.\d`, `"name": "Hero"[^{]*"position": \[[^]]*[1-9]\.`} {
				if !regexp.MustCompile(sign).Match(file) {
					t.Errorf("the saved game has no %s:\n%s", sign, file)
				}
			}

			click("Resume", 470, 290)
			xtest.Eventually(t, "the HUD", playing)
			display.ButtonDown(1)
			xtest.Eventually(t, "the end", func() bool { return !playing() })
			display.ButtonUp(1)
			hover("Play again", 470, 354)
			if picture := window.Screenshot(); picture.RGBAAt(picture.Rect.Min.X+20, picture.Rect.Min.Y+10).R < 100 {
				t.Error("the health bar behind the menu is empty, so the battle was lost")
			}
			hover("Quit to title", 470, 482)
			xtest.Eventually(t, "the menu to close", func() bool { // on a busy machine a click under Wine may miss it
				window.MoveMouse(470/4, 482/4)
				display.Click(1)
				return !focused(470, 482)
			})
			click("Quit", 80, 556)
			if err := program.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}
