package vulkan

import (
	"errors"
	"math"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/gpumem"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

const framesInFlight = 2

// frame is all that must last until the GPU has finished one frame's commands.
type frame struct {
	pool     vk.CommandPool
	commands [2]vk.CommandBuffer // the frame's work, and the copy to the window
	done     vk.Fence
	inFlight bool
	number   uint64
	batch    uint64 // the last that it submitted

	staging   arena
	constants arena
	garbage   gpumem.Garbage

	queries  vk.QueryPool
	marks    uint32
	flushes  uint32
	acquired vk.Semaphore // the window's image is ready
}

func (d *device) createFrame(f *frame) error {
	f.staging = d.newArena(vk.BufferUsageTransferSrcBit, forStaging, texelAlignment)
	f.constants = d.newArena(vk.BufferUsageUniformBufferBit, forConstants, d.adapter.limits.MinUniformBufferOffsetAlignment)
	const doing = "preparing a frame"
	pool := vk.CommandPoolCreateInfo{Flags: vk.CommandPoolCreateTransientBit, QueueFamilyIndex: d.adapter.family}
	if err := check(d.vk.CreateCommandPool(d.handle, pool, &f.pool), doing); err != nil {
		return err
	}
	commands := vk.CommandBufferAllocateInfo{CommandPool: f.pool, CommandBufferCount: uint32(len(f.commands))}
	queries := vk.QueryPoolCreateInfo{QueryType: vk.QueryTypeTimestamp, QueryCount: queryCount}
	return errors.Join(
		check(d.vk.AllocateCommandBuffers(d.handle, commands, &f.commands[0]), doing),
		check(d.vk.CreateFence(d.handle, vk.FenceCreateInfo{}, &f.done), doing),
		check(d.vk.CreateSemaphore(d.handle, vk.SemaphoreCreateInfo{}, &f.acquired), doing),
		check(d.vk.CreateQueryPool(d.handle, queries, &f.queries), doing),
	)
}

func (d *device) destroyFrame(f *frame) {
	f.garbage.Collect()
	f.staging.Destroy()
	f.constants.Destroy()
	d.vk.DestroyQueryPool(d.handle, f.queries)
	d.vk.DestroySemaphore(d.handle, f.acquired)
	d.vk.DestroyFence(d.handle, f.done)
	d.vk.DestroyCommandPool(d.handle, f.pool)
}

func (d *device) Submit(present driver.Present) error {
	d.SetTarget(&driver.Target{})
	if d.err != nil {
		return d.err
	}
	if picture, ok := present.Texture.(*texture); ok && d.surface != 0 {
		d.present(picture, present.VSync)
	} else {
		d.submit(vk.SubmitInfo{}, d.frame.done)
	}
	if d.err != nil {
		return d.err
	}
	d.frame.inFlight = true
	d.readback.memory.Reset()
	d.number++
	d.beginFrame()
	return d.err
}

func (d *device) Wait() error {
	d.finishPass()
	if d.err != nil {
		return d.err
	}
	d.submit(vk.SubmitInfo{}, d.frame.done)
	for age := framesInFlight; age > 0; age-- {
		d.retire(d.earlier(age))
	}
	d.await(d.frame)
	d.begin(0)
	return d.err
}

// earlier returns the frame that came age frames before the one being recorded.
func (d *device) earlier(age int) *frame {
	const count = uint64(len(d.frames))
	return &d.frames[(d.number+count-uint64(age))%count]
}

func (d *device) beginFrame() {
	d.frame = d.earlier(0)
	d.retire(d.frame)
	d.frame.number, d.frame.marks, d.frame.flushes = d.number, 0, 0
	if d.begin(0); d.err == nil {
		d.vk.CmdResetQueryPool(d.commands, d.frame.queries, 0, queryCount)
	}
}

// retire waits for f if it is in flight. Frames retire oldest first.
func (d *device) retire(f *frame) {
	if f.inFlight {
		f.inFlight = false
		d.await(f)
		d.collectMarks(f)
	}
}

// retireFinished retires the frames that need no waiting for.
func (d *device) retireFinished() {
	for age := framesInFlight; age > 0 && d.err == nil; age-- {
		f := d.earlier(age)
		if f.inFlight && d.vk.GetFenceStatus(d.handle, f.done) == vk.NotReady {
			break
		}
		d.retire(f)
	}
}

// await waits for what f has submitted, and takes back all that those commands held.
func (d *device) await(f *frame) {
	const doing = "waiting for the GPU"
	fences := []vk.Fence{f.done}
	if d.err != nil ||
		d.fail(check(d.vk.WaitForFences(d.handle, fences, 1, math.MaxUint64), doing)) ||
		d.fail(check(d.vk.ResetFences(d.handle, fences), doing)) ||
		d.fail(check(d.vk.ResetCommandPool(d.handle, f.pool, 0), doing)) {
		return
	}
	d.finished = f.batch
	f.garbage.Collect()
	f.staging.Reset()
	f.constants.Reset()
}

// begin starts one of the frame's command buffers, in which nothing is bound yet.
func (d *device) begin(index int) {
	if d.err != nil {
		return
	}
	d.commands = d.frame.commands[index]
	d.batch++
	d.bound.reset()
	info := vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmitBit}
	d.fail(check(d.vk.BeginCommandBuffer(d.commands, info), "recording commands"))
}

// submit ends the command buffer and queues it, with the semaphores that info names.
func (d *device) submit(info vk.SubmitInfo, done vk.Fence) {
	if d.err != nil || d.fail(check(d.vk.EndCommandBuffer(d.commands), "recording commands")) {
		return
	}
	d.frame.batch = d.batch
	info.CommandBufferCount, info.CommandBuffers = 1, &d.commands
	d.fail(check(d.vk.QueueSubmit(d.queue, []vk.SubmitInfo{info}, done), "submitting commands"))
}

// allocate finds memory for a buffer or an image. If a resource of the program's does not fit, it
// waits for those that were released to be freed, and tries again.
func (d *device) allocate(need vk.MemoryRequirements, p place) (allocation, error) {
	a, err := d.memory.allocate(need, p)
	if errors.Is(err, driver.ErrOutOfMemory) && (p == forBuffers || p == forImages) {
		if err := d.Wait(); err != nil {
			return allocation{}, err
		}
		return d.memory.allocate(need, p)
	}
	return a, err
}
