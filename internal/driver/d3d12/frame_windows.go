package d3d12

import (
	"fmt"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/driver/gpumem"
)

const framesInFlight = 2

// frames paces the CPU and times the GPU. Each run of the command list is a batch, after which the
// GPU sets the fence to that batch's number.
type frames struct {
	ring    [framesInFlight + 1]frame
	frame   *frame // the one being recorded
	number  uint64 // of that frame
	retired uint64 // frames before this one have been taken back

	batch    uint64 // being recorded, from 1
	finished uint64 // the last batch that the GPU is known to have finished
	fence    *dxgi.Object
	event    windows.Handle

	frequency  uint64          // of timestamps
	times      []time.Duration // of the latest finished frame that had marks
	timesFrame uint64
}

// frame is all that must last until the GPU has finished one frame's commands.
type frame struct {
	allocator *dxgi.Object
	batch     uint64 // its last

	staging, constants arena
	tables             gpumem.Arena[*descriptorHeap]
	garbage            gpumem.Garbage

	queries *dxgi.Object
	ticks   *hostBuffer // where the queries' results land
	marks   int
}

func (f *frames) at(number uint64) *frame { return &f.ring[number%uint64(len(f.ring))] }

func (d *device) openFrames() {
	for i := range d.ring {
		queries := queryHeapDesc{Type: queriesOfTimestamps, Count: driver.MaxMarks}
		d.ring[i] = frame{
			allocator: d.need(d.create("a command allocator", createCommandAllocator, &iidCommandAllocator, listDirect)),
			staging:   d.newArena(heapUpload, 16),
			constants: d.newArena(heapUpload, constantsAlignment),
			tables:    d.newTables(),
			queries:   d.need(d.create("timestamps", createQueryHeap, &iidQueryHeap, uintptr(unsafe.Pointer(&queries)))),
			ticks:     d.newHostBuffer(heapReadback, 8*driver.MaxMarks),
		}
	}
	d.frame, d.times = d.at(0), make([]time.Duration, 0, driver.MaxMarks)
	d.fence = d.need(d.create("a fence", createFence, &iidFence, 0, 0))
	d.list = d.need(d.create("the command list", createCommandList, &iidCommandList, 0, listDirect, d.frame.allocator.Raw(), 0))
	var err error
	if d.event, err = windows.CreateEvent(nil, 0, 0, nil); err != nil {
		d.fail(fmt.Errorf("d3d12: creating an event: %w", err))
	}
	if d.err == nil {
		d.queue.Call(getTimestampFrequency, dxgi.Address(&d.frequency))
		d.list.Call(closeList) // it is born open
		d.begin()
	}
}

// closeFrames waits for the GPU, even after a failure. A removed device's fence is past every number.
func (d *device) closeFrames() {
	if d.batch > 0 && !d.queue.Call(signal, d.fence.Raw(), uintptr(d.batch+1)).Failed() {
		_ = d.sleep(d.batch + 1)
	}
	dxgi.Free(d.list, d.fence)
	for i := range d.ring {
		f := &d.ring[i]
		f.garbage.Collect()
		f.staging.Destroy()
		f.constants.Destroy()
		f.tables.Destroy()
		f.ticks.Destroy()
		dxgi.Free(f.allocator, f.queries)
	}
	_ = windows.CloseHandle(d.event)
}

func (d *device) Submit(show driver.Present) error {
	if d.err != nil {
		return d.err
	}
	picture, showing := show.Texture.(*texture)
	if showing = showing && d.window != nil; showing {
		d.copyToWindow(picture)
	}
	f := d.frame
	if f.marks > 0 {
		d.verify.use(f.ticks.com.Raw(), allSubresources, stateCopyTo)
		d.record(resolveQueryData, f.queries.Raw(), queryTimestamp, 0, uintptr(f.marks), f.ticks.com.Raw(), 0)
	}
	if d.execute(); showing {
		d.present(show.VSync)
	}
	d.signal()

	d.target = target{}
	d.readback.memory.Reset()
	d.number++
	d.frame = d.at(d.number)
	d.await(d.frame.batch)
	d.begin()
	return d.err
}

func (d *device) Wait() error {
	d.execute()
	d.signal()
	if d.await(d.batch); d.err == nil {
		d.recycle(d.frame)
	}
	d.begin()
	return d.err
}

// begin starts a batch, in which nothing is bound yet.
func (d *device) begin() {
	if d.err != nil || d.fail(d.Check(d.list.Call(resetList, d.frame.allocator.Raw(), 0), "recording commands")) {
		return
	}
	d.batch++
	d.bound.reset()
	d.takeTable(1) // which binds the heaps
}

func (d *device) execute() {
	if d.err != nil || d.fail(d.Check(d.list.Call(closeList), "recording commands")) {
		return
	}
	d.arg.objects[0] = d.list
	d.queue.Call(executeCommandLists, 1, dxgi.Address(&d.arg.objects))
	d.verify.executed()
}

// signal ends the batch. It comes after presenting, which also uses the queue and the window's buffers.
func (d *device) signal() {
	if d.err == nil {
		d.frame.batch = d.batch
		d.fail(d.Check(d.queue.Call(signal, d.fence.Raw(), uintptr(d.batch)), "submitting commands"))
	}
}

// await waits for a batch, and retires the frames that have finished by then.
func (d *device) await(batch uint64) {
	if d.err == nil {
		d.fail(d.sleep(batch))
		d.retire()
		d.Report()
	}
}

func (d *device) sleep(batch uint64) error {
	for uint64(d.fence.Get(getCompletedValue)) < batch {
		if err := d.Check(d.fence.Call(setEventOnCompletion, uintptr(batch), uintptr(d.event)), "waiting for the GPU"); err != nil {
			return err
		}
		if _, err := windows.WaitForSingleObject(d.event, windows.INFINITE); err != nil {
			return fmt.Errorf("d3d12: waiting for the GPU: %w", err)
		}
	}
	return nil
}

// retire takes back what the finished frames held. It never waits.
func (d *device) retire() {
	if d.err != nil {
		return
	}
	finished := uint64(d.fence.Get(getCompletedValue))
	if d.fail(d.Lost()) {
		return
	}
	d.finished = finished
	d.verify.reached(finished)
	for ; d.retired < d.number && d.at(d.retired).batch <= finished; d.retired++ {
		d.collectMarks(d.at(d.retired))
		d.recycle(d.at(d.retired))
	}
}

// recycle takes back all that a frame's commands held, once they have finished.
func (d *device) recycle(f *frame) {
	d.fail(d.Check(f.allocator.Call(resetAllocator), "recycling commands"))
	f.garbage.Collect()
	f.staging.Reset()
	f.constants.Reset()
	f.tables.Reset()
}

func (d *device) Mark() {
	d.record(endQuery, d.frame.queries.Raw(), queryTimestamp, uintptr(d.frame.marks))
	d.frame.marks++
}

func (d *device) Marks(times []time.Duration) ([]time.Duration, uint64) {
	d.retire()
	return append(times, d.times...), d.timesFrame
}

// collectMarks reads the timestamps of the frame that is retiring.
func (d *device) collectMarks(f *frame) {
	count := f.marks
	if f.marks = 0; count == 0 || d.frequency == 0 {
		return
	}
	f.ticks.read(0, 8*count, func(data []byte) {
		ticks := unsafe.Slice((*int64)(unsafe.Pointer(&data[0])), count)
		d.times, d.timesFrame = d.times[:0], d.retired
		last := ticks[0]
		for _, tick := range ticks {
			last = max(last, tick) // two close marks may be noted out of order
			d.times = append(d.times, time.Duration(float64(last-ticks[0])/float64(d.frequency)*float64(time.Second)))
		}
	})
}
