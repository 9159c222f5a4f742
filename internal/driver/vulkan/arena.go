package vulkan

import (
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
	"github.com/madang-engine/madang/internal/parallel"
)

const (
	texelAlignment = 16 // suits a copy of any format
	minArena       = 256 << 10
	maxSlack       = 32 << 20 // that a growing arena adds to what it needs
)

// arena hands out mapped memory that lasts until the commands being recorded have finished.
// It settles at one buffer that holds all that a frame needs.
type arena struct {
	usage vk.BufferUsageFlags
	place place
	align int

	buffer *buffer
	used   int // of the buffer
	total  int // handed out since the last reset, from outgrown buffers too

	idle    int // resets in a row that found the buffer mostly unused
	shrinks int
}

// piece is what an arena hands out.
type piece struct {
	buffer vk.Buffer
	offset int
	bytes  []byte
}

// take returns size bytes, or fails the device.
func (a *arena) take(d *device, size int) (piece, bool) {
	padded := alignUp(size, a.align)
	a.total += padded
	if a.buffer == nil || a.used+size > a.buffer.size {
		larger, err := d.createBuffer(alignUp(a.total+min(a.total/2, maxSlack), minArena), a.usage, a.place)
		if d.fail(err) {
			return piece{}, false
		}
		if a.buffer != nil {
			d.frame.garbage = append(d.frame.garbage, a.buffer)
		}
		a.buffer, a.used = larger, 0
	}
	p := piece{a.buffer.handle, a.used, a.buffer.memory.bytes()[a.used:][:size]}
	a.used += padded
	return p, true
}

// reset takes everything back, once the GPU has finished with it.
func (a *arena) reset() {
	a.idle++
	if a.buffer == nil || a.buffer.size <= minArena || a.total > a.buffer.size/8 {
		a.idle = 0
	}
	// What loading needed goes within a few frames. Each time it waits longer, so that a large
	// upload that keeps coming back keeps its memory.
	if a.idle >= 2<<min(2*a.shrinks, 7) {
		a.shrinks++
		a.destroy()
	}
	a.used, a.total = 0, 0
}

func (a *arena) destroy() {
	if a.buffer != nil {
		a.buffer.destroy()
		a.buffer = nil
	}
}

// copier copies bytes with every core, because one cannot fill the bus to a GPU.
type copier struct {
	loop     *parallel.Loop
	to, from []byte
}

func newCopier() *copier {
	c := &copier{}
	c.loop = parallel.NewLoop(256<<10, func(from, to int) { copy(c.to[from:to], c.from[from:to]) })
	return c
}

func (c *copier) copy(to, from []byte) {
	c.to, c.from = to, from
	c.loop.Run(len(from))
	c.to, c.from = nil, nil
}
