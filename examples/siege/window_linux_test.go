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
	for system, backend := range map[string]string{"linux": "vulkan", "windows": "d3d11"} {
		t.Run(system, func(t *testing.T) {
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
			green := func(c color.RGBA) bool { return c.R < 180 && c.G > 235 && c.B < 170 }
			// choose clicks until it has had its effect, as on a busy machine a click under Wine may miss.
			choose := func(menu []string, label string, done func() bool) {
				t.Helper()
				x, y, wiggle := int(buttonAt(menu, label).X)-28, int(buttonAt(menu, label).Y), 0
				xtest.Eventually(t, label+" to be chosen", func() bool {
					wiggle = 1 - wiggle // only a mouse that moves takes the focus
					if window.MoveMouse(x+wiggle, y); shows(x, y, x+1, y+1, blue) {
						display.Click(1)
					}
					return done()
				})
			}

			choose(titleMenu, "Begin", func() bool { return shows(90, 7, 94, 9, func(c color.RGBA) bool { return blue(c) && c.B > 220 }) })
			window.MoveMouse(10, 60)
			display.ButtonDown(1)
			xtest.Eventually(t, "the box", func() bool {
				window.MoveMouse(10, 60)
				window.MoveMouse(260, 178)
				return shows(9, 100, 12, 110, func(c color.RGBA) bool { return c.G > 170 })
			})
			display.ButtonUp(1)
			xtest.Eventually(t, "the selection on the minimap", func() bool { return shows(270, 130, 318, 178, green) })
			display.Tap("f")
			display.Tap("Escape")

			var file []byte
			choose(pauseMenu, "Save", func() bool { file, _ = os.ReadFile(save); return file != nil })
			if !regexp.MustCompile(`"Side": ?0,\s*"Archers": ?false,\s*"Duty": ?1`).Match(file) {
				t.Errorf("no regiment of the player's is charging in %.2000s", file)
			}
			x, y := int(buttonAt(pauseMenu, "Quit").X)-28, int(buttonAt(pauseMenu, "Quit").Y)
			xtest.Eventually(t, "Quit to have the focus", func() bool {
				window.MoveMouse(x+1, y)
				window.MoveMouse(x, y)
				return shows(x, y, x+1, y+1, blue)
			})
			display.Tap("Return")
			if err := program.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}
