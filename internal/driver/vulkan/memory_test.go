package vulkan

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/driver"
)

func TestFreeListNeverOverlapsAndJoinsUpAgain(t *testing.T) {
	const size = 1 << 16
	random := rand.New(rand.NewPCG(5, 6))
	list := freeList{{0, size}}
	var taken []span
	giveOne := func() {
		i := random.IntN(len(taken))
		list.give(taken[i])
		taken = slices.Delete(taken, i, i+1)
	}
	for range 20_000 {
		if len(taken) > 0 && random.IntN(5) < 2 {
			giveOne()
			continue
		}
		want, alignment := 1+random.IntN(2000), 1<<random.IntN(10)
		s, ok := list.take(want, alignment)
		if !ok {
			continue
		}
		overlaps := slices.ContainsFunc(taken, func(o span) bool { return s.from < o.to && o.from < s.to })
		if overlaps || s.size() != want || s.from%alignment != 0 || s.to > size {
			t.Fatalf("asked for %d bytes on a multiple of %d and got %v, with %v taken", want, alignment, s, taken)
		}
		taken = append(taken, s)
	}
	for len(taken) > 0 {
		giveOne()
	}
	if !slices.Equal(list, freeList{{0, size}}) {
		t.Errorf("with everything given back the list is %v", list)
	}
}

// reserved is the bytes that the driver has given the device.
func (d *device) reserved() (bytes int) {
	for _, b := range d.memory.blocks {
		bytes += b.size
	}
	return bytes
}

func TestSmallBuffersShareABlockWhichGoesBack(t *testing.T) {
	d := open(t)
	var buffers []driver.Resource
	for range 500 {
		buffers = append(buffers, newBuffer(t, d, 1000))
	}
	if len(d.memory.blocks) != 1 {
		t.Errorf("500 small buffers took %d blocks", len(d.memory.blocks))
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
	data := make([]byte, dedicatedSize)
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
		d.memory.types.MemoryHeaps[i].Size = dedicatedSize * 3 / 2
	}
	first := newBuffer(t, d, dedicatedSize)
	if _, err := d.NewBuffer(driver.BufferDesc{Size: dedicatedSize, Usage: driver.UseRead}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a buffer: got %v", err)
	}
	if _, err := d.NewTexture(flat(2048)); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("a texture: got %v", err)
	}
	submit(t, d, 1)
	first.Release()
	second := newBuffer(t, d, dedicatedSize)

	for i := range d.memory.types.MemoryHeaps { // a discrete GPU stages in another heap
		d.memory.types.MemoryHeaps[i].Size = d.memory.taken[i]
	}
	d.Write(driver.Region{Resource: second}, make([]byte, dedicatedSize))
	if err := d.Submit(driver.Present{}); !errors.Is(err, driver.ErrOutOfMemory) {
		t.Errorf("with no room to stage a write: got %v", err)
	}
}
