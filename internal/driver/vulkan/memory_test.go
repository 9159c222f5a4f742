package vulkan

import (
	"errors"
	"testing"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

// reserved is the bytes that the driver has given the device.
func (d *device) reserved() (bytes int) {
	for _, b := range d.memory.Blocks {
		bytes += b.Size
	}
	return bytes
}

func TestSmallBuffersShareABlockWhichGoesBack(t *testing.T) {
	d := open(t)
	var buffers []driver.Resource
	for range 500 {
		buffers = append(buffers, newBuffer(t, d, 1000))
	}
	if len(d.memory.Blocks) != 1 {
		t.Errorf("500 small buffers took %d blocks", len(d.memory.Blocks))
	}
	for _, b := range buffers {
		b.Release()
	}
	submit(t, d, len(d.frames))
	if d.reserved() != 0 {
		t.Errorf("%d bytes are still reserved", d.reserved())
	}
}

func TestStagingShrinksUnlessLargeUploadsComeBack(t *testing.T) {
	d := open(t)
	data := make([]byte, gpumem.DedicatedSize)
	to := driver.Region{Resource: newBuffer(t, d, len(data))}
	before := d.reserved()
	d.Write(to, data)
	submit(t, d, 12)
	if d.reserved() != before {
		t.Errorf("%d bytes were reserved before one large upload, and %d soon after", before, d.reserved())
	}
	for range 3 {
		d.Write(to, data)
		submit(t, d, 12)
	}
	if d.reserved() == before {
		t.Error("an upload in every twelfth frame gets new memory each time")
	}
}

func TestAFullHeapIsANamedErrorAndReleasingMakesRoom(t *testing.T) {
	d := open(t)
	for i := range d.memory.types.MemoryHeaps {
		d.memory.types.MemoryHeaps[i].Size = gpumem.DedicatedSize * 3 / 2
	}
	first := newBuffer(t, d, gpumem.DedicatedSize)
	if _, err := d.NewBuffer(driver.BufferDesc{Size: gpumem.DedicatedSize, Usage: driver.UseRead}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a buffer: got %v", err)
	}
	if _, err := d.NewTexture(flat(2048)); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a texture: got %v", err)
	}
	submit(t, d, 1)
	first.Release()
	second := newBuffer(t, d, gpumem.DedicatedSize)

	for i := range d.memory.types.MemoryHeaps { // a discrete GPU stages in another heap
		d.memory.types.MemoryHeaps[i].Size = d.memory.taken[i]
	}
	d.Write(driver.Region{Resource: second}, make([]byte, gpumem.DedicatedSize))
	if err := d.Submit(driver.Present{}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("with no room to stage a write: got %v", err)
	}
}
