package vulkan

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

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

// What the device pinned for the layer would end the process once it was collected.
func TestADeviceDroppedWithoutCloseIsHarmless(t *testing.T) {
	d, err := Open(driver.Options{Debug: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	dropped := weak.Make(d.(*device))
	for range 3 {
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // for finalizers
	}
	if dropped.Value() != nil {
		t.Error("the device was not collected")
	}
}
