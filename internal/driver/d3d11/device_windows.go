package d3d11

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
)

var (
	d3d11CreateDevice  = windows.NewLazySystemDLL("d3d11.dll").NewProc("D3D11CreateDevice")
	createDXGIFactory1 = windows.NewLazySystemDLL("dxgi.dll").NewProc("CreateDXGIFactory1")
)

type device struct {
	com, context *object
	info         driver.Info
	gpus         []driver.GPU
	err          error // of the first command that failed
	live         map[driver.Resource]struct{}

	debug    func(message string)
	messages *object // nil without the debug layer

	target  target   // what SetTarget chose
	bound   bindings // what the context holds
	frames  frames
	staging staging
	window  *swapChain // nil for no window

	// What arguments of object.call point to.
	arg struct {
		objects  [storageSlots]*object
		words    [4]uint32
		color    [4]float32
		viewport viewport
		scissor  rect
		box      box
		mapping  mapping
		clock    clockData
		ticks    uint64
	}
}

// Open opens the fastest GPU that has feature level 11_0, or else WARP, Windows' software renderer.
// Where the debug layer is not installed, Options.Debug hears nothing.
func Open(options driver.Options) (driver.Device, error) {
	if runtime.GOARCH != "amd64" { // see clearDepthView
		return nil, fmt.Errorf("%w: Direct3D 11 needs a program built with GOARCH=amd64", driver.ErrNoDriver)
	}
	if err := errors.Join(d3d11CreateDevice.Find(), createDXGIFactory1.Find()); err != nil {
		return nil, fmt.Errorf("%w: Direct3D 11 is not installed: %w", driver.ErrNoDriver, err)
	}
	adapters := listAdapters()
	defer free(adapters...)
	return openFirst(adapters, options, (*device).createOn)
}

func openFirst(adapters []*object, options driver.Options, create func(d *device, adapter *object) result) (driver.Device, error) {
	names := make([]string, len(adapters))
	for i, adapter := range adapters {
		if names[i] = warpName; adapter != nil {
			names[i] = describe(adapter).Name
		}
	}
	opened, gpus, err := driver.OpenFirst(names, options.GPU, func(i int) (driver.Device, error) {
		d := &device{debug: options.Debug, live: map[driver.Resource]struct{}{}}
		if r := create(d, adapters[i]); r.failed() {
			return nil, fmt.Errorf("%w: Direct3D feature level 11_0 is refused (%v); update the graphics driver", driver.ErrNoDriver, r)
		}
		if d.err = d.start(options); d.err != nil {
			defer d.Close()
			return nil, d.err
		}
		return d, nil
	})
	if err == nil {
		opened.(*device).gpus = gpus
	}
	return opened, err
}

const warpName = "Microsoft Basic Render Driver (WARP)"

// listAdapters returns the GPUs, and then nil for WARP. A laptop's discrete GPU comes first, unless
// Windows is too old to rank them.
func listAdapters() (adapters []*object) {
	var factory *object
	r, _, _ := createDXGIFactory1.Call(uintptr(unsafe.Pointer(&iidFactory2)), uintptr(unsafe.Pointer(&factory)))
	if result(r).failed() {
		return []*object{nil}
	}
	ranking := factory.as(&iidFactory6)
	defer free(factory, ranking)
	for i := uintptr(0); ; i++ {
		var adapter *object
		if ranking != nil {
			ranking.callEscaping(enumAdapterByGPUPreference, i, preferFastGPU,
				uintptr(unsafe.Pointer(&iidAdapter1)), uintptr(unsafe.Pointer(&adapter)))
		} else {
			factory.callEscaping(enumAdapters1, i, uintptr(unsafe.Pointer(&adapter)))
		}
		switch {
		case adapter == nil:
			return append(adapters, nil)
		case describe(adapter).Software:
			free(adapter)
		default:
			adapters = append(adapters, adapter)
		}
	}
}

func (d *device) createOn(adapter *object) result {
	kind := uintptr(driverOfAdapter)
	if adapter == nil {
		kind = driverWARP
	}
	level := uint32(featureLevel11)
	create := func(flags uintptr) result {
		r, _, _ := d3d11CreateDevice.Call(adapter.raw(), kind, 0, flags, uintptr(unsafe.Pointer(&level)), 1,
			sdkVersion, uintptr(unsafe.Pointer(&d.com)), 0, uintptr(unsafe.Pointer(&d.context)))
		return result(r)
	}
	if d.debug != nil {
		if r := create(createDebug); !r.failed() {
			d.messages = d.com.as(&iidInfoQueue)
			return r
		}
	}
	return create(0)
}

// start describes the new device and makes what every frame needs.
func (d *device) start(options driver.Options) error {
	dxgi := d.com.as(&iidDevice1)
	if dxgi == nil {
		return fmt.Errorf("%w: DXGI 1.1 is missing", driver.ErrNoDriver)
	}
	defer free(dxgi)
	dxgi.call(setMaximumFrameLatency, framesInFlight)

	var adapter *object
	if err := d.check(dxgi.callEscaping(getAdapter, uintptr(unsafe.Pointer(&adapter))), "finding the adapter"); err != nil {
		return err
	}
	defer free(adapter)
	d.info = describe(adapter)

	if options.Surface != nil {
		if err := d.openSwapChain(adapter, options.Surface.HWND); err != nil {
			return err
		}
	}
	return d.openFrames()
}

func describe(adapter *object) driver.Info {
	var desc adapterDesc
	if adapter1 := adapter.as(&iidAdapter1); adapter1 != nil {
		adapter1.callEscaping(getDesc1, uintptr(unsafe.Pointer(&desc)))
		free(adapter1)
	}
	// WARP lacks the software flag when it stands in for a missing display driver.
	const microsoft, basicRenderDriver = 0x1414, 0x8c
	return driver.Info{
		Backend:      "d3d11",
		Bytecode:     driver.DXBC,
		Name:         windows.UTF16ToString(desc.Description[:]),
		Version:      "feature level 11_0",
		Software:     desc.Flags&adapterSoftware != 0 || desc.Vendor == microsoft && desc.Device == basicRenderDriver,
		SubpixelBits: subpixelBits,
		MaxBuffer:    4 << bufferElementBits,
		MaxElements:  1 << bufferElementBits,
	}
}

func (d *device) Info() driver.Info { return d.info }

func (d *device) GPUs() []driver.GPU { return d.gpus }

func (d *device) Close() {
	if d.com == nil {
		return
	}
	_ = d.Wait() // a lost device is freed all the same
	for r := range d.live {
		r.Release()
	}
	d.staging.close()
	d.frames.close()
	if d.window != nil {
		free(d.window.backView, d.window.back, d.window.com)
	}
	// Direct3D destroys lazily, and a window takes no new swap chain until its last one is gone.
	d.context.call(clearState)
	d.context.call(flush)
	d.report()
	free(d.messages, d.context, d.com)
	d.com, d.context, d.messages = nil, nil, nil
}

// create calls one of the device's Create methods, whose last argument receives the new object.
//
//go:uintptrescapes
func (d *device) create(what string, m method, args ...uintptr) (*object, error) {
	made := &d.arg.objects[0]
	*made = nil
	if r := d.com.call(m, append(args, address(made))...); r.failed() {
		return nil, d.check(r, "creating "+what)
	}
	return *made, nil
}

// check turns a result into an error.
func (d *device) check(r result, doing string) error {
	if !r.failed() {
		return nil
	}
	d.report()
	if err := d.lost(); err != nil {
		return err
	}
	return resultError(r, doing)
}

// lost returns an error if the device has been removed.
func (d *device) lost() error {
	if reason := d.com.call(getDeviceRemovedReason); reason.failed() {
		return fmt.Errorf("d3d11: %w: %v", driver.ErrDeviceLost, reason)
	}
	return nil
}

func resultError(r result, doing string) error {
	switch r {
	case resultOutOfMemory:
		return fmt.Errorf("d3d11: %s: %w", doing, driver.ErrOutOfMemory)
	case resultDeviceRemoved, resultDeviceHung, resultDeviceReset, resultDriverError:
		return fmt.Errorf("d3d11: %s: %w: %v", doing, driver.ErrDeviceLost, r)
	}
	return fmt.Errorf("d3d11: %s: %v", doing, r)
}

// ok keeps the first error of a command, and reports whether commands may go on.
func (d *device) ok(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err == nil
}

// report passes on the debug layer's warnings and errors.
func (d *device) report() {
	if d.messages == nil {
		return
	}
	for i := range uintptr(d.messages.call(getNumStoredMessages)) {
		var size uintptr
		d.messages.callEscaping(getMessage, i, 0, uintptr(unsafe.Pointer(&size)))
		// The text follows the structure, in the same block.
		block := make([]uint64, max(size, unsafe.Sizeof(message{}))/8+1)
		m := (*message)(unsafe.Pointer(&block[0]))
		if d.messages.callEscaping(getMessage, i, uintptr(unsafe.Pointer(m)), uintptr(unsafe.Pointer(&size))).failed() {
			continue
		}
		// A pixel shader that only discards, in a pass with depth alone, is as meant.
		if m.Severity <= severityWarning && m.ID != messageNoColorTarget {
			d.debug(windows.BytePtrToString(m.Description))
		}
	}
	d.messages.call(clearStoredMessages)
}

// adopt counts a new resource that holds size bytes.
func (d *device) adopt(r driver.Resource, size int) driver.Resource {
	d.live[r] = struct{}{}
	d.info.Memory += size
	return r
}

// disown undoes adopt, and reports whether the resource was live. Direct3D itself keeps an object
// until the commands that use it have finished, but also while it is bound, so all is unbound.
func (d *device) disown(r driver.Resource, size int) bool {
	if _, live := d.live[r]; !live {
		return false
	}
	delete(d.live, r)
	d.info.Memory -= size
	d.unbindAll()
	return true
}
