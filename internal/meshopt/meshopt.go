// Package meshopt unpacks glTF's meshopt compression with the system's meshoptimizer library, whose
// decoders are safe on damaged data. The library is loaded on first use.
package meshopt

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// The errors that another library would cure.
var (
	ErrMissing = errors.New("the meshoptimizer library is missing: install libmeshoptimizer-dev (Debian, Ubuntu) or meshoptimizer (conda-forge, vcpkg)")
	ErrOld     = errors.New("the meshoptimizer library is too old for it: install version 1.0 or later")
)

var errDamaged = errors.New("its compressed data is truncated or damaged")

// Stream says how some data is packed, in the words of EXT_meshopt_compression.
type Stream struct {
	Count, Stride int
	Mode, Filter  string
}

var library = sync.OnceValues(open)

// functions returns the names of the decoder and of the filter, if there is one. The library aborts on
// a size that breaks its rules, so they are all checked here.
func (s Stream) functions() (decoder, filter string, err error) {
	var fits bool
	switch s.Mode {
	case "ATTRIBUTES":
		decoder, fits = "meshopt_decodeVertexBuffer", s.Stride > 0 && s.Stride <= 256 && s.Stride%4 == 0
	case "TRIANGLES":
		decoder, fits = "meshopt_decodeIndexBuffer", (s.Stride == 2 || s.Stride == 4) && s.Count%3 == 0
	case "INDICES":
		decoder, fits = "meshopt_decodeIndexSequence", s.Stride == 2 || s.Stride == 4
	}
	if s.Filter != "" && s.Filter != "NONE" {
		f, known := filters[s.Filter]
		filter, fits = f.function, fits && known && s.Mode == "ATTRIBUTES" && (f.strides == nil || slices.Contains(f.strides, s.Stride))
	}
	if !fits || s.Count <= 0 {
		err = fmt.Errorf("mode %.20q with filter %.20q cannot hold %d elements of %d bytes", s.Mode, s.Filter, s.Count, s.Stride)
	}
	return decoder, filter, err
}

var filters = map[string]struct {
	function string
	strides  []int // nil for any
}{
	"OCTAHEDRAL":  {"meshopt_decodeFilterOct", []int{4, 8}},
	"QUATERNION":  {"meshopt_decodeFilterQuat", []int{8}},
	"EXPONENTIAL": {"meshopt_decodeFilterExp", nil},
	"COLOR":       {"meshopt_decodeFilterColor", []int{4, 8}},
}

// Decode returns Count × Stride bytes. The caller limits that size.
func (s Stream) Decode(packed []byte) ([]byte, error) {
	decoder, filter, err := s.functions()
	if err != nil {
		return nil, err
	}
	if len(packed) == 0 {
		return nil, errDamaged
	}
	decode, err := function(decoder)
	if err != nil {
		return nil, err
	}
	data := make([]byte, s.Count*s.Stride)
	status, _, _ := purego.SyscallN(decode,
		uintptr(unsafe.Pointer(&data[0])), uintptr(s.Count), uintptr(s.Stride), uintptr(unsafe.Pointer(&packed[0])), uintptr(len(packed)))
	const unknownHeader, secondVersion = -1, 0xa1
	if int32(status) == unknownHeader && s.Mode == "ATTRIBUTES" && packed[0] == secondVersion {
		return nil, ErrOld
	} else if int32(status) != 0 {
		return nil, errDamaged
	}
	if filter != "" {
		apply, err := function(filter)
		if err != nil {
			return nil, err
		}
		purego.SyscallN(apply, uintptr(unsafe.Pointer(&data[0])), uintptr(s.Count), uintptr(s.Stride))
	}
	return data, nil
}

func function(name string) (uintptr, error) {
	handle, err := library()
	if err != nil {
		return 0, ErrMissing
	}
	address, err := symbol(handle, name)
	if err != nil {
		return 0, ErrOld
	}
	return address, nil
}
