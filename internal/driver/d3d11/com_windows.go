package d3d11

import (
	"fmt"
	"syscall"
	"unsafe"
)

// object is a COM interface. It lies in Direct3D's memory, not Go's.
type object struct {
	methods *[128]uintptr
}

// call calls a method without allocating. An argument may point only into memory that outlives the
// call and cannot move, which rules out the stack: the device's fields serve instead.
func (o *object) call(m method, args ...uintptr) result {
	all := [10]uintptr{o.raw()}
	n := 1 + copy(all[1:], args)
	r, _, _ := syscall.SyscallN(o.methods[m], all[:n]...)
	return result(r)
}

// callEscaping is call for arguments of the form uintptr(unsafe.Pointer(p)), with any p.
// It allocates, so it is for making things and not for frames.
//
//go:uintptrescapes
func (o *object) callEscaping(m method, args ...uintptr) result {
	return o.call(m, args...)
}

// raw is the object as an argument; 0 for nil.
func (o *object) raw() uintptr { return uintptr(unsafe.Pointer(o)) }

// as returns another interface of the object, or nil where it has none.
func (o *object) as(iid *guid) (other *object) {
	o.callEscaping(queryInterface, uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&other)))
	return other
}

// free gives up a reference to each object that is not nil.
func free(objects ...*object) {
	for _, o := range objects {
		if o != nil {
			o.call(release)
		}
	}
}

// address turns a pointer to a field of the device into an argument of call.
func address[T any](field *T) uintptr { return uintptr(unsafe.Pointer(field)) }

// when returns flag if the condition holds, and otherwise 0.
func when(condition bool, flag uint32) uint32 {
	if condition {
		return flag
	}
	return 0
}

// result is an HRESULT.
type result uint32

func (r result) failed() bool { return int32(r) < 0 }

func (r result) String() string {
	switch r {
	case resultOutOfMemory:
		return "E_OUTOFMEMORY"
	case resultInvalidArg:
		return "E_INVALIDARG"
	case resultInvalidCall:
		return "DXGI_ERROR_INVALID_CALL"
	case resultUnsupported:
		return "DXGI_ERROR_UNSUPPORTED"
	case resultDeviceRemoved:
		return "DXGI_ERROR_DEVICE_REMOVED (the GPU was unplugged or its driver replaced)"
	case resultDeviceHung:
		return "DXGI_ERROR_DEVICE_HUNG (a command took the GPU too long)"
	case resultDeviceReset:
		return "DXGI_ERROR_DEVICE_RESET (the GPU was restarted)"
	case resultDriverError:
		return "DXGI_ERROR_DRIVER_INTERNAL_ERROR (a fault in the graphics driver)"
	}
	return fmt.Sprintf("HRESULT %#08x", uint32(r))
}
