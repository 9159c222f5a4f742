package vulkan

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/madang-engine/madang/internal/driver"
)

func loadedDrivers(t *testing.T) []string {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	return slices.Compact(regexp.MustCompile(`lib(vulkan_\w+|GLX_nvidia|EGL_nvidia|amdvlk\w+)\.so`).FindAllString(string(maps), -1))
}

// A driver that is unloaded with each device can be loaded only so many times.
func TestDevicesOpenAgainAndAgain(t *testing.T) {
	for i := 0; i < 80; i++ {
		d := open(t)
		during := loadedDrivers(t)
		d.Close()
		if after := loadedDrivers(t); len(during) == 0 || !slices.Equal(after, during) {
			t.Fatalf("the drivers in memory went from %q to %q", during, after)
		}
		if d.Info().Software { // which has no such limit, and is slow to open
			break
		}
	}
}

func TestADeviceDroppedWithoutCloseIsHarmless(t *testing.T) {
	heard := make(chan string, 8)
	d, err := Open(driver.Options{Debug: func(message string) { heard <- message }})
	if err != nil {
		t.Fatal(err)
	}
	calls, commands, target := d.(*device).vk, d.(*device).commands, newBuffer(t, d.(*device), 16).(*buffer).handle
	for range 3 {
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // for finalizers
	}
	if calls.CmdFillBuffer(commands, target, 0, 16, 1); len(heard) == 0 {
		t.Error("the layer's report of a missing barrier went nowhere")
	}
}
