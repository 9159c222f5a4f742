package d3d11

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

var d3d11CreateDevice = windows.NewLazySystemDLL("d3d11.dll").NewProc("D3D11CreateDevice")

type device struct {
	dxgi.Checker
	com, context *dxgi.Object
	info         driver.Info
	gpus         []driver.GPU
	err          error // of the first command that failed
	live         map[driver.Resource]struct{}

	target  target   // what SetTarget chose
	bound   bindings // what the context holds
	frames  frames
	staging staging
	window  *swapChain // nil for no window

	// What arguments of Object.Call point to.
	arg struct {
		objects  [storageSlots]*dxgi.Object
		words    [4]uint32
		color    [4]float32
		viewport dxgi.Viewport
		scissor  dxgi.Rect
		box      dxgi.Box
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
	if err := d3d11CreateDevice.Find(); err != nil {
		return nil, fmt.Errorf("%w: Direct3D 11 is not installed: %w", driver.ErrNoDriver, err)
	}
	adapters := dxgi.Adapters()
	defer dxgi.Free(adapters...)
	return openFirst(adapters, options, (*device).createOn)
}

func openFirst(adapters []*dxgi.Object, options driver.Options, create func(d *device, adapter *dxgi.Object) dxgi.Result) (driver.Device, error) {
	opened, gpus, err := driver.OpenFirst(dxgi.Names(adapters), options.GPU, func(i int) (driver.Device, error) {
		d := &device{live: map[driver.Resource]struct{}{}}
		// A pixel shader that only discards, in a pass with depth alone, is as meant.
		d.Checker = dxgi.Checker{Backend: "d3d11", Debug: options.Debug, Harmless: []uint32{messageNoColorTarget}}
		if r := create(d, adapters[i]); r.Failed() {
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

func (d *device) createOn(adapter *dxgi.Object) dxgi.Result {
	kind := uintptr(driverOfAdapter)
	if adapter == nil {
		kind = driverWARP
	}
	level := uint32(dxgi.FeatureLevel11)
	create := func(flags uintptr) dxgi.Result {
		r, _, _ := d3d11CreateDevice.Call(adapter.Raw(), kind, 0, flags, uintptr(unsafe.Pointer(&level)), 1,
			sdkVersion, uintptr(unsafe.Pointer(&d.com)), 0, uintptr(unsafe.Pointer(&d.context)))
		return dxgi.Result(r)
	}
	if d.Debug != nil {
		if r := create(createDebug); !r.Failed() {
			d.Messages = d.com.As(&iidInfoQueue)
			return r
		}
	}
	return create(0)
}

// start describes the new device and makes what every frame needs.
func (d *device) start(options driver.Options) error {
	d.RemovedReason = func() dxgi.Result { return d.com.Call(getDeviceRemovedReason) }
	device1 := d.com.As(&iidDevice1)
	if device1 == nil {
		return fmt.Errorf("%w: DXGI 1.1 is missing", driver.ErrNoDriver)
	}
	defer dxgi.Free(device1)
	device1.Call(setMaximumFrameLatency, framesInFlight)

	var adapter *dxgi.Object
	if err := d.Check(device1.CallEscaping(getAdapter, uintptr(unsafe.Pointer(&adapter))), "finding the adapter"); err != nil {
		return err
	}
	defer dxgi.Free(adapter)
	d.info = dxgi.Describe(adapter)
	d.info.Backend, d.info.Validated = d.Backend, d.Messages != nil

	if options.Surface != nil {
		if err := d.openSwapChain(adapter, options.Surface.HWND); err != nil {
			return err
		}
	}
	return d.openFrames()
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
		dxgi.Free(d.window.backView, d.window.back)
		d.window.Close()
	}
	// Direct3D destroys lazily, and a window takes no new swap chain until its last one is gone.
	d.context.Call(clearState)
	d.context.Call(flush)
	d.Report()
	dxgi.Free(d.Messages, d.context, d.com)
	d.com, d.context, d.Messages = nil, nil, nil
}

// create calls one of the device's Create methods, whose last argument receives the new object.
//
//go:uintptrescapes
func (d *device) create(what string, m dxgi.Method, args ...uintptr) (*dxgi.Object, error) {
	made := &d.arg.objects[0]
	*made = nil
	if r := d.com.Call(m, append(args, dxgi.Address(made))...); r.Failed() {
		return nil, d.Check(r, "creating "+what)
	}
	return *made, nil
}

// ok keeps the first error of a command, and reports whether commands may go on.
func (d *device) ok(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err == nil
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
