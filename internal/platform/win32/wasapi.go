//go:build windows

package win32

import (
	"fmt"
	"slices"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/platform"
)

const bufferDuration = 40 * time.Millisecond

// Places in the method tables of mmdeviceapi.h and audioclient.h.
const (
	unknownRelease                    = 2
	enumeratorGetDefaultAudioEndpoint = 4
	deviceActivate                    = 3
	deviceGetID                       = 5
	clientInitialize                  = 3
	clientGetBufferSize               = 4
	clientGetCurrentPadding           = 6
	clientStart                       = 10
	clientSetEventHandle              = 13
	clientGetService                  = 14
	renderGetBuffer                   = 3
	renderReleaseBuffer               = 4
)

const (
	clsctxAll                    = 0x17
	eRender, eConsole            = 0, 0
	shareModeShared              = 0
	streamFlagsEventCallback     = 0x00040000
	streamFlagsSRCDefaultQuality = 0x08000000
	streamFlagsAutoConvertPCM    = 0x80000000
	waveFormatIEEEFloat          = 3
)

var (
	classEnumerator = windows.GUID{Data1: 0xBCDE0395, Data2: 0xE52F, Data3: 0x467C, Data4: [8]byte{0x8E, 0x3D, 0xC4, 0x57, 0x92, 0x91, 0x69, 0x2E}}
	iidEnumerator   = windows.GUID{Data1: 0xA95664D2, Data2: 0x9614, Data3: 0x4F35, Data4: [8]byte{0xA7, 0x46, 0xDE, 0x8D, 0xB6, 0x36, 0x17, 0xE6}}
	iidClient       = windows.GUID{Data1: 0x1CB9AD4C, Data2: 0xDBFA, Data3: 0x4C32, Data4: [8]byte{0xB1, 0x78, 0xC2, 0xF5, 0x68, 0xA7, 0x03, 0xB2}}
	iidRenderClient = windows.GUID{Data1: 0xF294ACFC, Data2: 0x3146, Data3: 0x4483, Data4: [8]byte{0xA7, 0xBF, 0xAD, 0xDC, 0xA7, 0xC2, 0x60, 0xE2}}
)

// waveFormat is WAVEFORMATEX.
type waveFormat struct {
	tag, channels           uint16
	rate, bytesPerSecond    uint32
	blockAlign, bits, extra uint16
}

// object is a COM object.
type object struct {
	methods *[clientGetService + 1]uintptr
}

// call does not allocate, so its arguments must point into a long-lived heap object.
func (o *object) call(method int, args ...uintptr) error {
	all := [8]uintptr{uintptr(unsafe.Pointer(o))}
	result, _, _ := syscall.SyscallN(o.methods[method], all[:1+copy(all[1:], args)]...)
	return failure(result)
}

func release(o **object) {
	if *o != nil {
		_ = (*o).call(unknownRelease) // the result is a count
		*o = nil
	}
}

func failure(result uintptr) error {
	if int32(result) < 0 {
		return fmt.Errorf("WASAPI error %#08x", uint32(result))
	}
	return nil
}

// stream is a shared WASAPI stream on the default device. Windows converts it to the device's format.
type stream struct {
	enumerator, device, client, render *object
	deviceID                           []uint16
	hungry                             windows.Handle // signalled when there is room in the buffer

	// What calls read and write.
	format          waveFormat
	frames, padding uint32
	buffer          *float32
	other           *object
	id              *uint16
}

func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func (s *stream) open() (err error) {
	const frameBytes = 2 * 4
	s.format = waveFormat{waveFormatIEEEFloat, 2, platform.SampleRate, platform.SampleRate * frameBytes, frameBytes, 32, 0}
	if s.hungry, err = windows.CreateEvent(nil, 0, 0, nil); err != nil {
		return err
	}
	for _, step := range []func() error{
		func() error {
			return failure(coCreateInstance.quick(address(&classEnumerator), 0, clsctxAll, address(&iidEnumerator), address(&s.enumerator)))
		},
		func() error { return s.defaultDevice(&s.device) },
		func() error { return s.withID(s.device, func(id []uint16) { s.deviceID = slices.Clone(id) }) },
		func() error {
			return s.device.call(deviceActivate, address(&iidClient), clsctxAll, 0, address(&s.client))
		},
		func() error {
			return s.client.call(clientInitialize, shareModeShared,
				streamFlagsEventCallback|streamFlagsAutoConvertPCM|streamFlagsSRCDefaultQuality,
				uintptr(bufferDuration/100), 0, address(&s.format), 0)
		},
		func() error { return s.client.call(clientSetEventHandle, uintptr(s.hungry)) },
		func() error { return s.client.call(clientGetBufferSize, address(&s.frames)) },
		func() error { return s.client.call(clientGetService, address(&iidRenderClient), address(&s.render)) },
		func() error { return s.client.call(clientStart) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) defaultDevice(device **object) error {
	return s.enumerator.call(enumeratorGetDefaultAudioEndpoint, eRender, eConsole, address(device))
}

// withID lends a device's name to use.
func (s *stream) withID(device *object, use func(id []uint16)) error {
	if err := device.call(deviceGetID, address(&s.id)); err != nil {
		return err
	}
	length := 0
	for unsafe.Slice(s.id, length+1)[length] != 0 {
		length++
	}
	use(unsafe.Slice(s.id, length))
	windows.CoTaskMemFree(unsafe.Pointer(s.id))
	s.id = nil
	return nil
}

// isDefault reports whether the stream's device is still the one the user has chosen.
func (s *stream) isDefault() (same bool) {
	defer release(&s.other)
	if s.defaultDevice(&s.other) == nil {
		_ = s.withID(s.other, func(id []uint16) { same = slices.Equal(id, s.deviceID) }) // a device with no name is another
	}
	return same
}

// topUp waits for room in the buffer and fills it. It fails once the device is gone.
func (s *stream) topUp(fill platform.Fill) error {
	if _, err := windows.WaitForSingleObject(s.hungry, uint32(bufferDuration.Milliseconds())); err != nil {
		return err
	}
	if err := s.client.call(clientGetCurrentPadding, address(&s.padding)); err != nil || s.padding >= s.frames {
		return err
	}
	room := uintptr(s.frames - s.padding)
	if err := s.render.call(renderGetBuffer, room, address(&s.buffer)); err != nil {
		return err
	}
	fill(unsafe.Slice(s.buffer, 2*room))
	return s.render.call(renderReleaseBuffer, room, 0)
}

func (s *stream) close() {
	for _, o := range []**object{&s.render, &s.client, &s.device, &s.enumerator} {
		release(o)
	}
	if s.hungry != 0 {
		_ = windows.CloseHandle(s.hungry) // fails only for a bad handle
		s.hungry = 0
	}
}
