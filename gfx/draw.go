package gfx

import (
	"math"

	"github.com/madang-engine/madang/internal/driver"
)

// SetPipeline chooses the pipeline of the draws or dispatches that follow.
func (d *Device) SetPipeline(p *Pipeline) { d.pipeline = p }

// SetVertexBuffer puts a buffer, or nil, in an input slot. It panics for a buffer without UseVertex.
func (d *Device) SetVertexBuffer(slot int, b *Buffer) {
	if slot < 0 || slot >= MaxVertexBuffers {
		misuse("there is no slot %d: they go from 0 to %d", slot, MaxVertexBuffers-1)
	}
	b.mustHave(UseVertex)
	d.vertices[slot] = b
}

// SetIndexBuffer chooses the indices of the indexed draws that follow. It panics for a buffer without UseIndex.
func (d *Device) SetIndexBuffer(b *Buffer) {
	b.mustHave(UseIndex)
	d.indices = b
}

func (b *Buffer) mustHave(usage Usage) {
	if b != nil && b.desc.Usage&usage == 0 {
		misuse("this needs a buffer with %s, and got %v", usageName(usage), b)
	}
}

// Draw draws count vertices, from the first.
//
// Every draw panics without a target and a graphics pipeline, if what is bound does not suit the
// pipeline (see [Device.Bind]), or if it would run off the end of an index or vertex buffer.
// The values of indices are not checked.
func (d *Device) Draw(count, first int) { d.DrawInstanced(count, 1, first, 0) }

// DrawIndexed draws count indices, from the first, adding baseVertex to each.
func (d *Device) DrawIndexed(count, first, baseVertex int) {
	d.DrawIndexedInstanced(count, 1, first, baseVertex, 0)
}

// DrawInstanced is [Device.Draw] for many instances. firstInstance moves where per-instance
// elements are read from; SV_InstanceID still starts at 0.
func (d *Device) DrawInstanced(count, instances, first, firstInstance int) {
	d.drawDirect(false, count, instances, first, 0, firstInstance)
}

// DrawIndexedInstanced is [Device.DrawIndexed] for many instances.
func (d *Device) DrawIndexedInstanced(count, instances, first, baseVertex, firstInstance int) {
	d.drawDirect(true, count, instances, first, baseVertex, firstInstance)
}

func (d *Device) drawDirect(indexed bool, count, instances, first, baseVertex, firstInstance int) {
	draw := d.prepareDraw(indexed)
	if min(count, instances, first, firstInstance) < 0 || max(count, instances, first, firstInstance, baseVertex, -baseVertex) > math.MaxInt32 {
		misuse("a draw's counts and firsts are from 0 to 2^31-1: got %d from %d, and %d instances from %d", count, first, instances, firstInstance)
	}
	if count == 0 || instances == 0 {
		return
	}
	if indexed && first+count > d.indices.count {
		misuse("the draw needs %d indices, and the index buffer holds %d", first+count, d.indices.count)
	}
	for i := range d.pipeline.slots {
		s := &d.pipeline.slots[i]
		needed := first + count
		if s.PerInstance {
			needed = firstInstance + (instances-1)/s.StepRate + 1
		} else if indexed {
			continue
		}
		if size := d.vertices[s.number].desc.Size; needed*s.Stride > size {
			misuse("the draw needs %d values in slot %d, and its buffer holds %d", needed, s.number, size/s.Stride)
		}
	}
	draw.First, draw.Count, draw.BaseVertex, draw.FirstInstance, draw.Instances = first, count, baseVertex, firstInstance, instances
	d.issue(1)
}

// DrawIndirect makes repeat draws whose numbers lie side by side in a buffer, four words each:
// count, instances, first, firstInstance. Shaders may rely on SV_InstanceID only where firstInstance
// is 0, and on SV_VertexID only where first is. It panics for a buffer without UseIndirect, or too short.
func (d *Device) DrawIndirect(arguments *Buffer, offset, repeat int) {
	d.drawIndirect(false, arguments, offset, repeat, 16)
}

// DrawIndexedIndirect is [Device.DrawIndirect] with five words each: count, instances, first,
// baseVertex, firstInstance. Shaders may rely on SV_VertexID only where baseVertex is 0.
func (d *Device) DrawIndexedIndirect(arguments *Buffer, offset, repeat int) {
	d.drawIndirect(true, arguments, offset, repeat, 20)
}

func (d *Device) drawIndirect(indexed bool, arguments *Buffer, offset, repeat, recordSize int) {
	draw := d.prepareDraw(indexed)
	arguments.mustHave(UseIndirect)
	draw.Indirect, draw.Repeat = arguments.span(d, offset, repeat*recordSize), repeat
	d.issue(repeat)
}

func (d *Device) issue(draws int) {
	if draws > 0 && d.viewport.Width > 0 && d.viewport.Height > 0 && !d.scissor.Empty() {
		d.frame.Draws += draws
		d.driver.Draw(&d.nextDraw)
	}
}

// current returns the pipeline, which must be of the right sort.
func (d *Device) current(compute bool) *Pipeline {
	p := d.pipeline
	if p == nil {
		misuse("no pipeline is set: call SetPipeline")
	}
	p.on(d, "the pipeline")
	if compute != (p.key.compute != nil) {
		misuse("a draw needs a graphics pipeline and a dispatch a compute one, and what is set is %v", p)
	}
	return p
}

// prepareDraw checks the state, and fills in all of the next draw but its numbers.
func (d *Device) prepareDraw(indexed bool) *driver.Draw {
	p := d.current(false)
	d.checkTarget(p)
	draw := &d.nextDraw
	*draw = driver.Draw{} // and filled in place: a literal would be built aside and copied
	draw.Pipeline, draw.Resources, draw.Viewport, draw.Scissor = p.resource, d.gather(p), d.viewport, d.scissor
	for i := range p.slots {
		s := &p.slots[i]
		b := d.vertices[s.number]
		if b == nil {
			misuse("%v reads slot %d, which is empty: call SetVertexBuffer", p.key.vertex, s.number)
		}
		draw.Vertices[s.number] = b.on(d, "a vertex buffer")
		if b.vertex != nil && b.vertex != s.vertex {
			s.checkType(b.vertex, p)
		}
	}
	if indexed {
		if d.indices == nil {
			misuse("an indexed draw needs indices: call SetIndexBuffer")
		}
		draw.Indices, draw.IndexSize = d.indices.on(d, "the index buffer"), d.indices.indexSize
	}
	return draw
}

// MaxGroups is the most thread groups along each axis of a dispatch.
const MaxGroups = 65535

// Dispatch runs the compute pipeline on x × y × z thread groups; with none it does nothing.
// It panics if a number is above [MaxGroups], or if what is bound does not suit the pipeline (see [Device.Bind]).
func (d *Device) Dispatch(x, y, z int) {
	d.prepareDispatch(nil).Groups = [3]int{x, y, z}
	if min(x, y, z) < 0 || max(x, y, z) > MaxGroups {
		misuse("a dispatch has from 0 to %d groups along each axis, not %d x %d x %d", MaxGroups, x, y, z)
	}
	if min(x, y, z) > 0 {
		d.frame.Dispatches++
		d.driver.Dispatch(&d.nextDispatch)
	}
}

// DispatchIndirect is [Device.Dispatch] with x, y and z read from three words of a buffer with UseIndirect.
func (d *Device) DispatchIndirect(arguments *Buffer, offset int) {
	arguments.mustHave(UseIndirect)
	d.prepareDispatch(arguments).Indirect = arguments.span(d, offset, 12)
	d.frame.Dispatches++
	d.driver.Dispatch(&d.nextDispatch)
}

func (d *Device) prepareDispatch(arguments *Buffer) *driver.Dispatch {
	p := d.current(true)
	d.nextDispatch = driver.Dispatch{Pipeline: p.resource, Resources: d.gather(p)}
	d.checkWrites(p, arguments)
	return &d.nextDispatch
}
