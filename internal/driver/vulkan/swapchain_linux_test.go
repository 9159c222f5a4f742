package vulkan

import (
	"testing"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
	"github.com/madang-engine/madang/internal/xtest"
)

// Lavapipe never gives these results, so the test hands them in where a present would.
func TestASuboptimalOrOutOfDateSwapchainIsMadeAgain(t *testing.T) {
	t.Setenv("DISPLAY", xtest.Start(t).Name())
	t.Setenv("SDL_VIDEODRIVER", "x11")
	window, err := native.Open(platform.Options{Width: 64, Height: 64})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	opened, err := Open(driver.Options{Surface: window.Surface(), Debug: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	d := opened.(*device)
	picture, err := d.NewTexture(flat(64))
	if err != nil {
		t.Fatal(err)
	}
	held := d.Info().Memory
	for i := range 30 {
		result, old := []vk.Result{vk.SuboptimalKHR, vk.ErrorOutOfDateKHR, vk.Success}[i%3], d.swapchain.handle
		d.checkWindow(result)
		if err := d.Submit(driver.Present{Texture: picture}); err != nil {
			t.Fatal(err)
		}
		if renewed := d.swapchain.handle != old; renewed != (result != vk.Success) || d.Info().Memory != held {
			t.Fatalf("after %v the swapchain is new: %v; the memory has gone from %d bytes to %d", result, renewed, held, d.Info().Memory)
		}
	}
}
