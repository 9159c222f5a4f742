// Package vk binds the part of Vulkan that the back end uses. To bind more, mention it there and
// run go generate.
//
// Names are C's without the prefix. A command takes a struct by value and an array as a slice, and
// copies both into its Commands, so that a call neither allocates nor hands C a stack that may
// move. It fills in every sType, and passes no allocation callbacks.
package vk

//go:generate go run ./generate

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Bool is VkBool32.
type Bool uint32

// BoolOf converts a Go bool.
func BoolOf(b bool) Bool {
	if b {
		return 1
	}
	return 0
}

// String returns the result's name in C, and its number.
func (r Result) String() string { return fmt.Sprintf("%s (%d)", r.name(), int32(r)) }

// Commands calls Vulkan for one instance and one device, from one goroutine at a time.
type Commands struct {
	table
	instanceFinder uintptr // vkGetInstanceProcAddr
	name           *byte   // of the command being found
	args           [16]uintptr
}

// Load opens the system's Vulkan library and finds the commands that need no instance.
func Load() (*Commands, error) {
	if bits.UintSize != 64 {
		return nil, errors.New("a 64-bit program is needed") // handles and sizes are one word here
	}
	finder, err := openLibrary()
	if err != nil {
		return nil, err
	}
	c := &Commands{instanceFinder: finder}
	c.findGlobal(func(name string) uintptr { return c.find(finder, 0, name) })
	return c, nil
}

// LoadInstance finds the commands of an instance and its physical devices.
func (c *Commands) LoadInstance(instance Instance) {
	c.findInstance(func(name string) uintptr { return c.find(c.instanceFinder, uintptr(instance), name) })
}

// LoadDevice finds the commands of a device, its queues and its command buffers.
func (c *Commands) LoadDevice(instance Instance, device Device) {
	finder := c.find(c.instanceFinder, uintptr(instance), "vkGetDeviceProcAddr")
	c.findDevice(func(name string) uintptr { return c.find(finder, uintptr(device), name) })
}

func (c *Commands) find(finder, owner uintptr, name string) uintptr {
	c.name = CString(name)
	return c.call(finder, owner, uintptr(unsafe.Pointer(c.name)))
}

// call passes the arguments through c, because those given to SyscallN escape to the heap.
func (c *Commands) call(address uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(address, c.args[:copy(c.args[:], args)]...)
	return result
}

// CString returns s with a zero at its end.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// CStrings returns an array of C strings.
func CStrings(list []string) **byte {
	pointers := make([]*byte, len(list))
	for i, s := range list {
		pointers[i] = CString(s)
	}
	return unsafe.SliceData(pointers)
}

// GoString copies a C string, which may be nil.
func GoString(p *byte) string {
	var text bytes.Buffer
	for ; p != nil && *p != 0; p = (*byte)(unsafe.Add(unsafe.Pointer(p), 1)) {
		text.WriteByte(*p)
	}
	return text.String()
}
