package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/xtest"
	"github.com/madang-engine/madang/vmath"
)

// TestRealWindow works the keyboard of the built program, and of its Windows build under Wine.
func TestRealWindow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow: builds and runs the program")
	}
	for system, backend := range map[string]string{"linux": "vulkan", "windows": "d3d11"} {
		t.Run(system, func(t *testing.T) {
			display := xtest.Start(t)
			program := display.Run("MADANG_BACKEND="+backend, xtest.Build(t, system, "."))
			window := display.Window("^Input")
			window.Resize(320, 180)
			window.Focus()
			display.Window("^Input - [0-9]+ FPS$")

			// next reads the next line that the program prints, which must be about a key and phase.
			next := func(event string) (frame int, at vmath.Vec3) {
				t.Helper()
				line := program.Expect("\n")
				if _, err := fmt.Sscanf(line, event+" in frame %d at {%f %f %f}", &frame, &at.X, &at.Y, &at.Z); err != nil {
					t.Fatalf("got %q, want %s", strings.TrimSpace(line), event)
				}
				return frame, at
			}
			showsW := func(phase input.Phase) {
				t.Helper()
				rgb := phaseColors[phase]
				xtest.Eventually(t, "W's keycap to show "+phase.String(), func() bool {
					got := window.Screenshot().RGBAAt(38, 15)
					near := func(got uint8, want uint32) bool { return vmath.Abs(float32(got)-float32(want&255)) < 4 }
					return near(got.R, rgb>>16) && near(got.G, rgb>>8) && near(got.B, rgb)
				})
			}

			showsW(input.None)
			display.KeyDown("w")
			_, from := next("W Down")
			showsW(input.Press)
			display.KeyUp("w")
			_, to := next("W Up")
			if to.Z <= from.Z || to.X != from.X {
				t.Errorf("holding W took the player from %v to %v", from, to)
			}

			program.Freeze(func() { display.Tap("space") })
			down, _ := next("Space Down")
			if up, at := next("Space Up"); up != down+1 || at != to {
				t.Errorf("a tap was Down in frame %d and Up in %d, and the player has gone from %v to %v", down, up, to, at)
			}

			display.KeyDown("w")
			next("W Down")
			display.Unfocus()
			_, stopped := next("W Up") // while the key is still held
			display.KeyUp("w")
			display.Tap("a") // for another window
			showsW(input.None)
			window.Focus()
			display.Tap("space")
			if _, at := next("Space Down"); at != stopped {
				t.Errorf("without focus the player went on from %v to %v", stopped, at)
			}
			next("Space Up")

			for _, layout := range []string{"fr", "kr"} {
				display.SetLayout(layout)
				display.Tap("25") // the key above S, which types Z in France
				next("W Down")
				next("W Up")
			}
		})
	}
}
