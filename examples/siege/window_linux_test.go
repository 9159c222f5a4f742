package main

import (
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/madang-engine/madang/internal/xtest"
)

// TestRealWindow plays the built program with a mouse and keyboard, and its Windows build under Wine.
func TestRealWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: builds and runs the program")
	}
	for backend, system := range map[string]string{"vulkan": "linux", "d3d11": "windows", "d3d12": "windows"} {
		t.Run(backend, func(t *testing.T) {
			display, folder := xtest.Start(t), t.TempDir()
			save, drive := filepath.Join(folder, "battle.json"), map[string]string{"windows": "Z:"}[system]
			program := display.RunToEnd("MADANG_BACKEND="+backend, "MADANG_QUALITY=low", "XDG_CONFIG_HOME="+folder, xtest.Build(t, system, "."),
				"--soldiers=300", "--width=320", "--height=180", "--save="+drive+save)
			window := display.Window("^Siege$")
			window.Focus()

			shows := func(left, top, right, bottom int, is func(color.RGBA) bool) bool {
				picture := window.Screenshot()
				for y := top; y < bottom; y++ {
					for x := left; x < right; x++ {
						if is(picture.RGBAAt(picture.Rect.Min.X+x, picture.Rect.Min.Y+y)) {
							return true
						}
					}
				}
				return false
			}
			blue := func(c color.RGBA) bool { return c.R < 80 && c.B > 150 }
			green := func(c color.RGBA) bool { return c.G > 180 && int(c.G) > int(max(c.R, c.B))+50 }
			choose := func(menu []string, label string) {
				t.Helper()
				x, y, wiggle := int(buttonAt(menu, label).X)-28, int(buttonAt(menu, label).Y), 0
				xtest.Eventually(t, label+" to have the focus", func() bool {
					wiggle = 1 - wiggle // only a mouse that moves takes the focus
					window.MoveMouse(x+wiggle, y)
					return shows(x, y, x+1, y+1, blue)
				})
				display.Tap("Return")
			}

			choose(titleMenu, "Begin")
			xtest.Eventually(t, "the HUD", func() bool { return shows(90, 7, 94, 9, func(c color.RGBA) bool { return blue(c) && c.B > 220 }) })
			window.MoveMouse(10, 60)
			display.ButtonDown(1)
			corner := 60
			xtest.Eventually(t, "the box to begin", func() bool { // as a slow frame sees the press where the mouse is by then
				corner = 130 - corner
				window.MoveMouse(corner-50, corner)
				return shows(8, 58, 22, 72, green)
			})
			window.MoveMouse(260, 178)
			display.ButtonUp(1)
			xtest.Eventually(t, "the selection on the minimap", func() bool { return shows(270, 130, 318, 178, green) })
			display.Tap("f")
			display.Tap("Escape")

			var file []byte
			choose(pauseMenu, "Save")
			xtest.Eventually(t, "the saved game", func() bool { file, _ = os.ReadFile(save); return file != nil })
			if !regexp.MustCompile(`"Side": ?0,\s*"Archers": ?false,\s*"Duty": ?1`).Match(file) {
				t.Errorf("no regiment of the player's is charging in %.2000s", file)
			}
			choose(pauseMenu, "Quit")
			if err := program.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}
