package dxgi

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
)

var createDXGIFactory1 = windows.NewLazySystemDLL("dxgi.dll").NewProc("CreateDXGIFactory1")

// newFactory returns nil where DXGI lacks that version of the interface.
func newFactory(iid *GUID) (factory *Object) {
	if createDXGIFactory1.Find() == nil {
		_, _, _ = createDXGIFactory1.Call(uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&factory)))
	}
	return factory
}

// Adapters returns the GPUs, and then nil for WARP. A laptop's discrete GPU comes first, unless
// Windows is too old to rank them.
func Adapters() (adapters []*Object) {
	factory := newFactory(&iidFactory2)
	if factory == nil {
		return []*Object{nil}
	}
	ranking := factory.As(&iidFactory6)
	defer Free(factory, ranking)
	for i := uintptr(0); ; i++ {
		var adapter *Object
		if ranking != nil {
			ranking.CallEscaping(enumAdapterByGPUPreference, i, preferFastGPU,
				uintptr(unsafe.Pointer(&iidAdapter1)), uintptr(unsafe.Pointer(&adapter)))
		} else {
			factory.CallEscaping(enumAdapters1, i, uintptr(unsafe.Pointer(&adapter)))
		}
		switch {
		case adapter == nil:
			return append(adapters, nil)
		case Describe(adapter).Software:
			Free(adapter)
		default:
			adapters = append(adapters, adapter)
		}
	}
}

// WARP returns the adapter of Windows' software renderer, or nil where DXGI is older than 1.4.
func WARP() (adapter *Object) {
	if factory := newFactory(&iidFactory4); factory != nil {
		factory.CallEscaping(enumWarpAdapter, uintptr(unsafe.Pointer(&iidAdapter1)), uintptr(unsafe.Pointer(&adapter)))
		Free(factory)
	}
	return adapter
}

// WARPName is what Names calls the last of Adapters.
const WARPName = "Microsoft Basic Render Driver (WARP)"

// Names returns the name of each of Adapters.
func Names(adapters []*Object) []string {
	names := make([]string, len(adapters))
	for i, adapter := range adapters {
		if names[i] = WARPName; adapter != nil {
			names[i] = Describe(adapter).Name
		}
	}
	return names
}

// Describe returns all but the back end's name of a device on that adapter, at feature level 11_0.
func Describe(adapter *Object) driver.Info {
	var desc adapterDesc
	if adapter1 := adapter.As(&iidAdapter1); adapter1 != nil {
		adapter1.CallEscaping(getDesc1, uintptr(unsafe.Pointer(&desc)))
		Free(adapter1)
	}
	// WARP lacks the software flag when it stands in for a missing display driver.
	const microsoft, basicRenderDriver = 0x1414, 0x8c
	return driver.Info{
		Bytecode:     driver.DXBC,
		Name:         windows.UTF16ToString(desc.Description[:]),
		Version:      "feature level 11_0" + driverVersion(adapter),
		Software:     desc.Flags&adapterSoftware != 0 || desc.Vendor == microsoft && desc.Device == basicRenderDriver,
		SubpixelBits: subpixelBits,
		MaxBuffer:    4 << BufferElementBits,
		MaxElements:  1 << BufferElementBits,
	}
}

// driverVersion returns the number that the Device Manager shows, as the end of a list.
func driverVersion(adapter *Object) string {
	var v uint64
	if adapter.CallEscaping(checkInterfaceSupport, uintptr(unsafe.Pointer(&iidDevice)), uintptr(unsafe.Pointer(&v))).Failed() {
		return ""
	}
	return fmt.Sprintf(", driver %d.%d.%d.%d", uint16(v>>48), uint16(v>>32), uint16(v>>16), uint16(v))
}
