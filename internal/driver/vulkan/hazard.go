package vulkan

import (
	"math"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

// hazards decides where barriers go.
//
// Every barrier orders all that came before it against all that follows, in this frame and later
// ones, so barriers cut time into epochs. A command needs one only if it clashes with another of
// the same epoch, or needs an image in another layout. One barrier thus settles every hazard that
// is outstanding, which keeps them few: each drains the GPU, however narrowly it is worded.
//
// A command names what it touches with use, calls sync, and is then recorded.
type hazards struct {
	epoch   uint64
	written bool // something has been, in this epoch

	// The next command's needs.
	uses        []access
	clash       bool
	transitions []vk.ImageMemoryBarrier

	// displaced is the textures that shaders may sample, and that have left the layout for it.
	displaced []*texture
}

// history is when a buffer or a texture was last touched.
type history struct {
	readAt, writtenAt uint64 // epochs
	written           span   // covers what that epoch wrote: bytes, or subresources
}

// access is one command's use of one resource. It is a read if it writes nothing.
type access struct {
	*history
	writes span
}

// span is the range from one number up to another.
type span struct{ from, to int }

var nothing, everything = span{}, span{0, math.MaxInt}

// use notes that the next command reads a resource, or writes a part of it.
func (d *device) use(r *history, writes span) {
	h := &d.hazards
	if writes == nothing {
		h.clash = h.clash || r.writtenAt == h.epoch
	} else {
		overlaps := r.writtenAt == h.epoch && writes.from < r.written.to && r.written.from < writes.to
		h.clash = h.clash || overlaps || r.readAt == h.epoch
	}
	h.uses = append(h.uses, access{r, writes})
}

// useTexture is use for a texture, which the command needs in a layout.
func (d *device) useTexture(t *texture, layout vk.ImageLayout, writes span) {
	d.use(&t.history, writes)
	d.transition(t, layout)
}

func (d *device) transition(t *texture, layout vk.ImageLayout) {
	if t.layout == layout {
		return
	}
	h := &d.hazards
	barrier := vk.ImageMemoryBarrier{
		SrcAccessMask: vk.AccessMemoryWriteBit, DstAccessMask: vk.AccessMemoryReadBit | vk.AccessMemoryWriteBit,
		OldLayout: t.layout, NewLayout: layout,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image: t.handle, SubresourceRange: t.whole(),
	}
	h.transitions = append(h.transitions, barrier)
	t.layout = layout
	if t.Usage&driver.UseRead != 0 && t.displaced == 0 && layout != vk.ImageLayoutShaderReadOnlyOptimal {
		h.displaced = append(h.displaced, t)
		t.displaced = len(h.displaced)
	}
}

// sync records a barrier if the next command needs one.
func (d *device) sync() {
	h := &d.hazards
	if h.clash || len(h.transitions) > 0 {
		d.barrier(vk.PipelineStageAllCommandsBit, vk.AccessMemoryReadBit|vk.AccessMemoryWriteBit)
	}
	for _, a := range h.uses {
		switch {
		case a.writes == nothing:
			a.readAt = h.epoch
			continue
		case a.writtenAt == h.epoch:
			a.written = span{min(a.written.from, a.writes.from), max(a.written.to, a.writes.to)}
		default:
			a.writtenAt, a.written = h.epoch, a.writes
		}
		h.written = true
	}
	h.uses = h.uses[:0]
}

// syncHost lets the host read what has been written, once the commands have finished.
func (d *device) syncHost() {
	d.barrier(vk.PipelineStageAllCommandsBit|vk.PipelineStageHostBit,
		vk.AccessMemoryReadBit|vk.AccessMemoryWriteBit|vk.AccessHostReadBit)
}

func (d *device) barrier(stages vk.PipelineStageFlags, accesses vk.AccessFlags) {
	h := &d.hazards
	memory := []vk.MemoryBarrier{{SrcAccessMask: vk.AccessMemoryWriteBit, DstAccessMask: accesses}}
	d.vk.CmdPipelineBarrier(d.commands, vk.PipelineStageAllCommandsBit, stages, 0, memory, nil, h.transitions)
	h.epoch++
	h.written, h.clash, h.transitions = false, false, h.transitions[:0]
}

// syncPass is sync for a render pass. No barrier can go inside one, and its draws are not known
// yet, so it readies everything that they might read.
func (d *device) syncPass() {
	h := &d.hazards
	targets := h.displaced[:0]
	for _, t := range h.displaced {
		if d.pass.drawsOn(t) {
			targets = append(targets, t)
			t.displaced = len(targets)
		} else {
			t.displaced = 0
			d.transition(t, vk.ImageLayoutShaderReadOnlyOptimal)
		}
	}
	h.displaced = targets
	h.clash = h.clash || h.written
	d.sync()
}
