package d3d12

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

var (
	library                     = windows.NewLazySystemDLL("d3d12.dll")
	d3d12CreateDevice           = library.NewProc("D3D12CreateDevice")
	d3d12GetDebugInterface      = library.NewProc("D3D12GetDebugInterface")
	d3d12SerializeRootSignature = library.NewProc("D3D12SerializeRootSignature")
)

type device struct {
	dxgi.Checker
	com, queue, list *dxgi.Object
	info             driver.Info
	gpus             []driver.GPU
	err              error // of the first command that failed; nothing is recorded after it

	memory    gpumem.Pool[place, *resource]
	resources gpumem.Ledger
	copier    *gpumem.Copier
	zeros     *hostBuffer
	bounce    *resource                          // see Copy
	readback  *readback                          // behind Read
	shrinker  *pipeline                          // behind GenerateMips; nil until then
	indirect  [indirectDispatch + 1]*dxgi.Object // command signatures

	frames
	descriptors descriptors
	target      target     // what SetTarget chose
	bound       bound      // what the list holds
	barriers    []barrier  // that the next command needs
	window      *swapChain // nil for no window

	verify *verifier // nil outside debug mode

	// What arguments of Object.Call point to.
	arg struct {
		objects   [2]*dxgi.Object
		words     [4]uint32
		handle    uintptr
		color     [4]float32
		viewport  dxgi.Viewport
		scissor   dxgi.Rect
		box       dxgi.Box
		to, from  copyLocation
		vertices  vertexView
		indices   indexView
		colorView colorViewDesc
		depthView depthViewDesc
		readView  textureReadDesc
		resource  resourceDesc
		heap      heapProperties
		bytes     byteRange
		mapped    *byte
	}
}

// Open opens the fastest GPU that has Direct3D 12, or else WARP, Windows' software renderer.
// Options.Debug hears from the package's own checks, and from the debug layer where that is installed.
func Open(options driver.Options) (driver.Device, error) {
	if runtime.GOARCH != "amd64" { // see clear
		return nil, fmt.Errorf("%w: Direct3D 12 needs a program built with GOARCH=amd64", driver.ErrNoDriver)
	}
	if err := d3d12CreateDevice.Find(); err != nil {
		return nil, fmt.Errorf("%w: Direct3D 12 is not installed, so use Direct3D 11: %w", driver.ErrNoDriver, err)
	}
	adapters := dxgi.Adapters()
	names := dxgi.Names(adapters)
	defer dxgi.Free(adapters...)
	warp := len(adapters) - 1
	if adapters[warp] = dxgi.WARP(); adapters[warp] == nil { // as under Wine
		names = names[:warp]
	}

	opened, gpus, err := driver.OpenFirst(names, options.GPU, func(i int) (driver.Device, error) {
		d := &device{copier: gpumem.NewCopier()}
		// A pixel shader may write more targets than a pass has, and a target may be cleared to any colour.
		d.Checker = dxgi.Checker{Backend: "d3d12", Debug: options.Debug, Harmless: []uint32{messageNoColorTarget, messageOtherClearColor}}
		if r := d.createOn(adapters[i]); r.Failed() {
			return nil, fmt.Errorf("%w: Direct3D 12 is refused (%v); update the graphics driver, or use Direct3D 11", driver.ErrNoDriver, r)
		}
		if d.start(adapters[i], options); d.err != nil {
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

// process counts the open devices. Turning the debug layer on would remove them all, so it is
// done only while there are none.
var process struct {
	sync.Mutex
	devices int
}

func (d *device) createOn(adapter *dxgi.Object) dxgi.Result {
	process.Lock()
	defer process.Unlock()
	if d.Debug != nil && process.devices == 0 {
		var layer *dxgi.Object
		_, _, _ = d3d12GetDebugInterface.Call(uintptr(unsafe.Pointer(&iidDebug)), uintptr(unsafe.Pointer(&layer)))
		if layer != nil {
			layer.Call(enableDebugLayer)
			dxgi.Free(layer)
		}
	}
	r, _, _ := d3d12CreateDevice.Call(adapter.Raw(), dxgi.FeatureLevel11, uintptr(unsafe.Pointer(&iidDevice)), uintptr(unsafe.Pointer(&d.com)))
	if d.com != nil {
		process.devices++
	}
	return dxgi.Result(r)
}

// start describes the new device and makes what every frame needs, or fails it.
func (d *device) start(adapter *dxgi.Object, options driver.Options) {
	d.RemovedReason = func() dxgi.Result { return d.com.Call(getDeviceRemovedReason) }
	if d.Debug != nil {
		d.Messages, d.verify = d.com.As(&iidInfoQueue), newVerifier(d.Debug)
	}
	d.info = dxgi.Describe(adapter)
	d.info.Backend, d.info.Validated = d.Backend, d.Messages != nil
	d.memory.New, d.memory.Free = d.newBlock, d.freeBlock
	d.readback = d.newReadback()

	d.queue = d.need(d.create("the queue", createCommandQueue, &iidCommandQueue, uintptr(unsafe.Pointer(&queueDesc{Type: listDirect}))))
	for kind, words := range [...]uint32{indirectDraw: 4, indirectDrawIndexed: 5, indirectDispatch: 3} {
		desc := commandSignatureDesc{ByteStride: 4 * words, NumArgumentDescs: 1, Arguments: &indirectDesc{Type: uint32(kind)}}
		d.indirect[kind] = d.need(d.create("a command signature", createCommandSignature, &iidCommandSignature, uintptr(unsafe.Pointer(&desc)), 0))
	}
	d.openTransfers()
	d.openDescriptors()
	d.openFrames()
	if options.Surface != nil && d.err == nil {
		d.fail(d.openSwapChain(adapter, options.Surface.HWND))
	}
}

func (d *device) Info() driver.Info {
	info := d.info
	info.Memory = d.resources.Held
	return info
}

func (d *device) GPUs() []driver.GPU { return d.gpus }

func (d *device) Close() {
	if d.com == nil {
		return
	}
	// What was recorded but not submitted can have no effect that anyone would see.
	d.verify = nil
	d.closeFrames()
	d.resources.Destroy()
	d.readback.Destroy()
	if d.shrinker != nil {
		d.shrinker.Destroy()
	}
	if d.window != nil {
		d.dropBackBuffers()
		d.window.Close()
	}
	d.closeTransfers()
	d.descriptors.close()
	dxgi.Free(d.indirect[:]...)
	d.Report()

	process.Lock()
	defer process.Unlock()
	process.devices--
	dxgi.Free(d.Messages, d.queue, d.com)
	d.com, d.Messages = nil, nil
	d.fail(errors.New("d3d12: the device is closed"))
}

// create calls one of the device's Create methods, whose last arguments are the interface that is
// wanted and a place for the new object.
//
//go:uintptrescapes
func (d *device) create(what string, m dxgi.Method, iid *dxgi.GUID, args ...uintptr) (*dxgi.Object, error) {
	if d.err != nil {
		return nil, d.err
	}
	made := &d.arg.objects[0]
	all := append(append(make([]uintptr, 0, 8), args...), dxgi.Address(iid), dxgi.Address(made))
	if r := d.com.Call(m, all...); r.Failed() {
		return nil, d.Check(r, "creating "+what)
	}
	return *made, nil
}

// need takes the outcome of create where the device cannot go on without the object.
func (d *device) need(o *dxgi.Object, err error) *dxgi.Object {
	d.fail(err)
	return o
}

// fail keeps err, if it is the first, and says whether the device has failed.
func (d *device) fail(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err != nil
}

// record puts a command in the list, unless the device has failed.
func (d *device) record(m dxgi.Method, args ...uintptr) {
	if d.err == nil {
		d.list.Call(m, args...)
	}
}

// release destroys r once the frame being recorded has finished.
func (d *device) release(r gpumem.Destroyer) { d.resources.Release(r, &d.frame.garbage) }
