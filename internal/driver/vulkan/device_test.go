package vulkan

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// What every back end must do is tested in package driver. Here is what only this one can show.

func onlyLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the validation layer is set up only on Linux")
	}
}

func open(t *testing.T) *device {
	return openWith(t, func(message string) { t.Errorf("validation: %s", message) })
}

func openWith(t *testing.T, debug func(string)) *device {
	onlyLinux(t)
	d, err := Open(driver.Options{Debug: debug})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d.(*device)
}

func newBuffer(t *testing.T, d *device, size int) driver.Resource {
	t.Helper()
	b, err := d.NewBuffer(driver.BufferDesc{Size: size, Usage: driver.UseStorage})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func flat(side int) driver.TextureDesc {
	return driver.TextureDesc{Width: side, Height: side, Layers: 1, Mips: 1, Format: driver.RGBA8, Usage: driver.UseTarget}
}

func submit(t *testing.T, d *device, frames int) {
	t.Helper()
	for range frames {
		if err := d.Submit(driver.Present{}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoDriverSaysWhatToInstall(t *testing.T) {
	onlyLinux(t)
	for _, name := range []string{"VK_ICD_FILENAMES", "VK_DRIVER_FILES"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "none.json"))
	}
	if _, err := Open(driver.Options{}); !errors.Is(err, driver.ErrNoDriver) || !strings.Contains(err.Error(), "mesa-vulkan-drivers") {
		t.Errorf("got %v", err)
	}
}

func TestNoValidationLayerSaysWhatToInstall(t *testing.T) {
	onlyLinux(t)
	t.Setenv("VK_LAYER_PATH", t.TempDir())
	if _, err := Open(driver.Options{Debug: func(string) {}}); err == nil || !strings.Contains(err.Error(), "vulkan-validationlayers") {
		t.Errorf("got %v", err)
	}
}

// The other tests prove something by the layer's silence only if it can speak.
func TestValidationReportsAMissingBarrierToItsOwnDevice(t *testing.T) {
	var messages string
	d := openWith(t, func(message string) { messages += message })
	open(t)
	d.vk.CmdFillBuffer(d.commands, newBuffer(t, d, 16).(*buffer).handle, 0, 16, 1)
	if !strings.Contains(messages, "WRITE-AFTER-WRITE") {
		t.Errorf("got %q", messages)
	}
}

func TestBarriersComeOnlyBetweenCommandsThatClash(t *testing.T) {
	d := open(t)
	a, b := newBuffer(t, d, 400), newBuffer(t, d, 400)
	word := make([]byte, 4)
	start := d.hazards.epoch
	for offset := 0; offset < 400; offset += 4 {
		d.Write(driver.Region{Resource: a, Offset: offset}, word)
		d.Write(driver.Region{Resource: b, Offset: 396 - offset}, word)
	}
	if barriers := d.hazards.epoch - start; barriers != 1 {
		t.Errorf("200 writes side by side took %d barriers, and need one after the buffers' zeros", barriers)
	}
}

func TestALostDeviceKeepsSayingSo(t *testing.T) {
	d := open(t)
	b := driver.Region{Resource: newBuffer(t, d, 16)}
	picture, err := d.NewTexture(flat(2))
	if err != nil {
		t.Fatal(err)
	}
	target := &driver.Target{Colors: [driver.MaxColorTargets]driver.ColorTarget{{Region: driver.Region{Resource: picture}, Clear: true}}}
	d.Mark()
	submit(t, d, 2)
	d.SetTarget(target)
	d.beginPass()

	d.fail(check(vk.ErrorDeviceLost, "testing"))
	data := make([]byte, 16)
	for range 2 * len(d.frames) {
		d.SetTarget(target)
		d.Draw(&driver.Draw{Viewport: driver.Viewport{Width: 2, Height: 2}})
		d.Write(b, data)
		d.Fill(b.Resource, 1)
		d.GenerateMips(picture)
		d.Mark()
		d.Marks(nil)
		_, err := d.NewTexture(flat(2))
		for _, err := range []error{err, d.Read(b, data), d.Wait(), d.Submit(driver.Present{})} {
			if !errors.Is(err, driver.ErrDeviceLost) {
				t.Fatalf("got %v", err)
			}
		}
	}
	picture.Release()
}

func TestTheNextGPUIsTriedWhenOneFails(t *testing.T) {
	onlyLinux(t)
	in := &instance{}
	loader.Lock()
	err := in.openInstance(driver.Options{})
	loader.Unlock()
	if err != nil {
		t.Fatal(err)
	}
	good := in.adapters()[0]
	unfit, broken := *good, *good
	unfit.unfit = errors.New("lacks everything")
	broken.extensions = []string{"VK_KHR_absent"}
	d, err := in.openFirst([]*adapter{&unfit, &broken, good}, "")
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	submit(t, d.(*device), 1)
	if gpus := d.GPUs(); len(gpus) != 3 || !errors.Is(gpus[0].Err, unfit.unfit) || gpus[1].Err == nil || gpus[2].Err != nil {
		t.Errorf("got %v", gpus)
	}
}

func TestTypedBuffersFollowTheirOwnLimit(t *testing.T) {
	d := open(t)
	if got, limit := d.Info().MaxElements, int(d.adapter.limits.MaxTexelBufferElements); got != min(limit, 1<<27) {
		t.Errorf("MaxElements is %d where maxTexelBufferElements is %d", got, limit)
	}
}
