// Package vulkan is the driver's back end for Vulkan 1.1 with VK_KHR_push_descriptor.
//
// Commands go straight into the frame's command buffer. What an immediate context hides is worked
// out on the way: barriers in hazard.go, render passes in pass.go, lifetimes in frame.go.
package vulkan

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// device implements driver.Device.
type device struct {
	*instance
	gpus    []driver.GPU
	adapter *adapter
	handle  vk.Device
	queue   vk.Queue
	err     error // the first failure of a command; nothing is recorded after it

	memory    *allocator
	resources gpumem.Ledger
	copier    *gpumem.Copier
	readback  *readback // behind Read

	frames   [framesInFlight + 1]frame
	frame    *frame           // the one being recorded
	number   uint64           // of that frame
	commands vk.CommandBuffer // being recorded
	batch    uint64           // counts command buffers, from 1
	finished uint64           // the last batch that the GPU is known to have finished

	hazards   hazards
	pass      pass
	bound     bound
	marks     marks
	swapchain swapchain
}

// loader is held while an instance or a device is made or destroyed, which loads and unloads
// libraries that the whole process shares.
var loader sync.Mutex

// Open opens the first GPU that works: a discrete one, else an integrated one, else software.
// Where none suits, the error wraps driver.ErrNoDriver.
func Open(options driver.Options) (_ driver.Device, err error) {
	loader.Lock()
	defer loader.Unlock()
	in := &instance{}
	defer func() {
		if err != nil {
			in.closeInstance()
		}
	}()
	if err := in.openInstance(options); err != nil {
		return nil, err
	}
	return in.openFirst(in.adapters(), options.GPU)
}

func (in *instance) openFirst(adapters []*adapter, choice string) (driver.Device, error) {
	if len(adapters) == 0 {
		return nil, noDriver(errors.New("vulkan: no device found"))
	}
	names := make([]string, len(adapters))
	for i, a := range adapters {
		names[i] = a.info.Name
	}
	opened, gpus, err := driver.OpenFirst(names, choice, func(i int) (driver.Device, error) {
		d := &device{instance: in, adapter: adapters[i], copier: gpumem.NewCopier()}
		if err := d.open(); err != nil {
			d.closeDevice()
			return nil, err
		}
		return d, nil
	})
	if err == nil {
		opened.(*device).gpus = gpus
	}
	return opened, err
}

func (d *device) open() (err error) {
	if d.adapter.unfit != nil {
		return noDriver(fmt.Errorf("vulkan: it %w", d.adapter.unfit))
	}
	if d.adapter.info.Software {
		keepHeap()
	}
	if d.handle, err = d.createDevice(d.adapter); err != nil {
		return err
	}
	d.vk.GetDeviceQueue(d.handle, d.adapter.family, 0, &d.queue)
	d.memory = newAllocator(d.vk, d.adapter, d.handle)
	d.readback = newReadback(d)
	d.hazards.epoch = 1
	d.pass.renderPasses = map[passKey]vk.RenderPass{}
	d.pass.framebuffers = map[[attachments]vk.ImageView]vk.Framebuffer{}
	for i := range d.frames {
		if err := d.createFrame(&d.frames[i]); err != nil {
			return err
		}
	}
	d.beginFrame()
	return d.err
}

func (d *device) Info() driver.Info {
	info := d.adapter.info
	info.Memory = d.resources.Held
	return info
}

func (d *device) GPUs() []driver.GPU { return d.gpus }

func (d *device) Close() {
	loader.Lock()
	defer loader.Unlock()
	if d.closeDevice(); d.handle == 0 {
		d.closeInstance()
	}
}

func (d *device) closeDevice() {
	if d.handle == 0 {
		return
	}
	// What was recorded but not submitted can have no effect that anyone would see. A lost
	// device fails to wait, and may be destroyed all the same.
	if d.vk.DeviceWaitIdle(d.handle) == vk.ErrorDeviceLost && d.adapter.info.Software {
		// Except that lavapipe's thread goes on drawing, and would crash on whatever is freed.
		return
	}
	d.destroySwapchain()
	d.resources.Destroy()
	for i := range d.frames {
		d.destroyFrame(&d.frames[i])
	}
	d.readback.Destroy()
	for _, renderPass := range d.pass.renderPasses {
		d.vk.DestroyRenderPass(d.handle, renderPass)
	}
	d.vk.DestroyDevice(d.handle)
	d.handle = 0
	d.fail(errors.New("vulkan: the device is closed"))
}

// release destroys r once the frame being recorded has finished.
func (d *device) release(r gpumem.Destroyer) { d.resources.Release(r, &d.frame.garbage) }

// fail keeps err, if it is the first, and says whether the device has failed.
func (d *device) fail(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err != nil
}

// check turns a result into an error that says what was being done.
func check(result vk.Result, doing string) error {
	switch {
	case result >= vk.Success:
		return nil
	case result == vk.ErrorDeviceLost:
		return fmt.Errorf("vulkan: %s: %w", doing, driver.ErrDeviceLost)
	case result == vk.ErrorOutOfDeviceMemory, result == vk.ErrorOutOfHostMemory,
		result == vk.ErrorTooManyObjects, result == vk.ErrorMemoryMapFailed:
		return fmt.Errorf("vulkan: %s: %w: %v", doing, driver.ErrOutOfMemory, result)
	}
	return fmt.Errorf("vulkan: %s: %v", doing, result)
}

// noDriver returns a driver.ErrNoDriver that gives the cause and says what to install.
func noDriver(cause error) error {
	advice := "install the Vulkan loader and a driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
	switch runtime.GOOS {
	case "darwin":
		advice = "install MoltenVK (brew install molten-vk)"
	case "windows":
		advice = "install the graphics card's own driver, or use Direct3D 11"
	}
	return fmt.Errorf("%w: %w; %s", driver.ErrNoDriver, cause, advice)
}

// enumerate runs one of Vulkan's queries that is asked for a count and then for the items.
// A query that fails has none.
func enumerate[T any](query func(count *uint32, items *T) vk.Result) []T {
	var count uint32
	if query(&count, nil) < vk.Success || count == 0 {
		return nil
	}
	items := make([]T, count)
	if query(&count, &items[0]) < vk.Success {
		return nil
	}
	return items[:count]
}
