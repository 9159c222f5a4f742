package dxgi

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
)

// Checker turns a device's results into errors, and passes on what its debug layer says.
type Checker struct {
	Backend       string        // starts each error
	RemovedReason func() Result // calls the device's GetDeviceRemovedReason

	Debug    func(message string)
	Messages *Object  // the device's info queue; nil without the debug layer
	Harmless []uint32 // IDs of messages that are not passed on
}

// Check returns an error if r is a failure. A removed device is the cause of any.
func (c *Checker) Check(r Result, doing string) error {
	if !r.Failed() {
		return nil
	}
	c.Report()
	if err := c.Lost(); err != nil {
		return err
	}
	return c.Explain(r, doing)
}

// Lost returns an error if the device has been removed.
func (c *Checker) Lost() error {
	if reason := c.RemovedReason(); reason.Failed() {
		return fmt.Errorf("%s: %w: %v", c.Backend, driver.ErrDeviceLost, reason)
	}
	return nil
}

// Explain returns the error that a failure stands for.
func (c *Checker) Explain(r Result, doing string) error {
	switch r {
	case ResultOutOfMemory:
		return fmt.Errorf("%s: %s: %w", c.Backend, doing, driver.ErrOutOfMemory)
	case resultDeviceRemoved, resultDeviceHung, resultDeviceReset, resultDriverError:
		return fmt.Errorf("%s: %s: %w: %v", c.Backend, doing, driver.ErrDeviceLost, r)
	}
	return fmt.Errorf("%s: %s: %v", c.Backend, doing, r)
}

// Report passes on the debug layer's warnings and errors.
func (c *Checker) Report() {
	if c.Messages == nil {
		return
	}
	for i := range uintptr(c.Messages.Call(getNumStoredMessages)) {
		var size uintptr
		c.Messages.CallEscaping(getMessage, i, 0, uintptr(unsafe.Pointer(&size)))
		// The text follows the structure, in the same block.
		block := make([]uint64, max(size, unsafe.Sizeof(message{}))/8+1)
		m := (*message)(unsafe.Pointer(&block[0]))
		if c.Messages.CallEscaping(getMessage, i, uintptr(unsafe.Pointer(m)), uintptr(unsafe.Pointer(&size))).Failed() {
			continue
		}
		if m.Severity <= severityWarning && !slices.Contains(c.Harmless, m.ID) {
			c.Debug(windows.BytePtrToString(m.Description))
		}
	}
	c.Messages.Call(clearStoredMessages)
}
