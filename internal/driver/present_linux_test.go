package driver_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/xtest"
)

func TestPresentShowsBytesAsTheyAre(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"linux/vulkan", "windows/d3d11", "windows/d3d12", "windows/vulkan"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			system, backend, _ := strings.Cut(name, "/")
			if system == "windows" && testing.Short() {
				t.Skip("slow: Wine takes seconds to start")
			}
			display := xtest.Start(t)
			program := display.RunToEnd("MADANG_BACKEND="+backend, xtest.Build(t, system, "./testdata/window"))
			obey := func(command string) string {
				program.Send(command)
				return program.Expect("done " + command + "\n")
			}
			obey("show")
			window := display.Window("^Present")
			showsPicture := func(when string) {
				xtest.Eventually(t, "the picture "+when, func() bool {
					obey("show")
					shot := window.Screenshot()
					corner := shot.Bounds().Max
					return shot.RGBAAt(shot.Bounds().Min.X, shot.Bounds().Min.Y) == color.RGBA{200, 100, 7, 255} &&
						shot.RGBAAt(corner.X-1, corner.Y-1) == color.RGBA{1, 128, 254, 255}
				})
			}
			showsPicture("at first")
			window.Resize(260, 90)
			showsPicture("after a resize")
			obey("srgb")
			showsPicture("from an sRGB texture")
			if out := obey("churn"); !strings.Contains(out, "leaked 0\n") {
				t.Errorf("after 200 sizes: %s", out)
			}
			obey("nothing")
			obey("vsync")
			window.Resize(90, 200)
			showsPicture("with vsync")
			if out := obey("allocations"); !strings.Contains(out, "allocations 0\n") {
				t.Errorf("a frame allocates: %s", out)
			}
			program.Send("quit")
			if err := program.Wait(); err != nil {
				t.Error(err)
			}
		})
	}
}
