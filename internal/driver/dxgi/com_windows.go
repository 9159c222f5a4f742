package dxgi

import (
	"fmt"
	"syscall"
	"unsafe"
)

// Object is a COM interface. It lies in Direct3D's memory, not Go's.
type Object struct {
	methods *[128]uintptr
}

// Call calls a method without allocating. An argument may point only into memory that outlives the
// call and cannot move, which rules out the stack: the device's fields serve instead.
func (o *Object) Call(m Method, args ...uintptr) Result { return Result(o.Get(m, args...)) }

// Get is Call for a method that returns a number of 64 bits.
func (o *Object) Get(m Method, args ...uintptr) uintptr {
	all := [10]uintptr{o.Raw()}
	n := 1 + copy(all[1:], args)
	r, _, _ := syscall.SyscallN(o.methods[m], all[:n]...)
	return r
}

// CallEscaping is Call for arguments of the form uintptr(unsafe.Pointer(p)), with any p.
// It allocates, so it is for making things and not for frames.
//
//go:uintptrescapes
func (o *Object) CallEscaping(m Method, args ...uintptr) Result {
	return o.Call(m, args...)
}

// Raw is the object as an argument; 0 for nil.
func (o *Object) Raw() uintptr { return uintptr(unsafe.Pointer(o)) }

// As returns another interface of the object, or nil where it has none.
func (o *Object) As(iid *GUID) (other *Object) {
	o.CallEscaping(queryInterface, uintptr(unsafe.Pointer(iid)), uintptr(unsafe.Pointer(&other)))
	return other
}

// Free gives up a reference to each object that is not nil.
func Free(objects ...*Object) {
	for _, o := range objects {
		if o != nil {
			o.Call(release)
		}
	}
}

// Address turns a pointer to a field of the device into an argument of Call.
func Address[T any](field *T) uintptr { return uintptr(unsafe.Pointer(field)) }

// When returns flag if the condition holds, and otherwise 0.
func When(condition bool, flag uint32) uint32 {
	if condition {
		return flag
	}
	return 0
}

// Changed stores a value and reports whether it differs from the last.
func Changed[T comparable](held *T, value T) bool {
	differs := *held != value
	*held = value
	return differs
}

// Result is an HRESULT.
type Result uint32

// Failed says whether r is an error.
func (r Result) Failed() bool { return int32(r) < 0 }

func (r Result) String() string {
	switch r {
	case ResultOutOfMemory:
		return "E_OUTOFMEMORY"
	case resultInvalidArg:
		return "E_INVALIDARG"
	case resultInvalidCall:
		return "DXGI_ERROR_INVALID_CALL"
	case ResultUnsupported:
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
