package gfx_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/madang-engine/madang/gfx"
)

func TestStructuredBuffersMoveWholeStructures(t *testing.T) {
	d := open(t)
	newBuffer := func(stride int) *gfx.Buffer { return must(d.NewBuffer(gfx.BufferDesc{Size: 48, Stride: stride})) }
	twelves, more, eights, plain := newBuffer(12), newBuffer(12), newBuffer(8), newBuffer(0)
	for _, part := range []struct{ offset, size int }{{4, 12}, {12, 8}, {4, 8}} {
		data := make([]byte, part.size)
		wantPanic(t, "whole structures", func() { twelves.Write(part.offset, data) })
		wantPanic(t, "whole structures", func() { _ = twelves.Read(part.offset, data) })
		wantPanic(t, "whole structures", func() { twelves.CopyFrom(plain, 0, part.offset, part.size) })
		wantPanic(t, "whole structures", func() { plain.CopyFrom(twelves, part.offset, 0, part.size) })
	}
	wantPanic(t, "needs one Stride", func() { twelves.CopyFrom(eights, 0, 0, 24) })

	plain.Write(4, gfx.Bytes([]uint32{1, 2, 3}))
	twelves.CopyFrom(plain, 4, 12, 12)
	more.CopyFrom(twelves, 12, 36, 12)
	got := make([]uint32, 6)
	if err := more.Read(24, gfx.Bytes(got)); err != nil || !slices.Equal(got, []uint32{0, 0, 0, 1, 2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTypedAndStructuredBuffersHaveLimitsOfTheirOwn(t *testing.T) {
	d := open(t)
	info := d.Info()
	for want, desc := range map[string]gfx.BufferDesc{
		"elements of a Buffer<T>":      {Size: 4*info.MaxElements + 4},
		"bytes of a structured buffer": {Size: info.MaxBuffer + 4, Stride: 4},
	} {
		_, err := d.NewBuffer(desc)
		if wantError(t, err, want); !errors.Is(err, gfx.ErrOutOfMemory) {
			t.Errorf("%v does not wrap ErrOutOfMemory", err)
		}
	}
	// Past lavapipe's limit on a structured buffer.
	must(d.NewBuffer(gfx.BufferDesc{Size: 128<<20 + 16})).Release()
}
