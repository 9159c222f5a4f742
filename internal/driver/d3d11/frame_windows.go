package d3d11

import (
	"runtime"
	"time"
	"unsafe"

	"github.com/madang-engine/madang/internal/clock"
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

const framesInFlight = 2

// frames paces the CPU and times the GPU. DXGI's own limit on latency counts only frames that are
// presented, so each frame ends with a query instead.
type frames struct {
	ring     [framesInFlight + 1]frame
	current  uint64       // the frame being recorded
	finished uint64       // frames before this one have left the GPU
	idle     *dxgi.Object // the query behind Wait
	waits    uint64       // calls of Wait

	times      []time.Duration // of the latest finished frame that had marks
	timesFrame uint64
}

type frame struct {
	done, clock *dxgi.Object
	stamps      []*dxgi.Object // grows to the most marks that a frame has had
	ticks       []uint64       // one for each mark of this frame
}

func (f *frames) at(number uint64) *frame { return &f.ring[number%uint64(len(f.ring))] }

func (d *device) openFrames() error {
	d.frames.idle = d.newQuery(queryEvent)
	d.frames.times = make([]time.Duration, 0, driver.MaxMarks)
	for i := range d.frames.ring {
		d.frames.ring[i] = frame{done: d.newQuery(queryEvent), clock: d.newQuery(queryDisjoint)}
	}
	return d.err
}

func (f *frames) close() {
	for _, frame := range f.ring {
		dxgi.Free(frame.done, frame.clock)
		dxgi.Free(frame.stamps...)
	}
	dxgi.Free(f.idle)
}

func (d *device) newQuery(kind uint32) *dxgi.Object {
	query, err := d.create("a query", createQuery, uintptr(unsafe.Pointer(&queryDesc{Query: kind})))
	d.ok(err)
	return query
}

func (d *device) Mark() {
	f := d.frames.at(d.frames.current)
	n := len(f.ticks)
	if d.err == nil && n == len(f.stamps) {
		// Every frame of the ring gains the query now, so that the frames after this one are steady.
		for i := range d.frames.ring {
			other := &d.frames.ring[i]
			other.stamps = append(other.stamps, d.newQuery(queryTimestamp))
			other.ticks = append(other.ticks, 0)[:len(other.ticks)]
		}
	}
	if d.err != nil {
		return
	}
	if n == 0 {
		d.context.Call(beginQuery, f.clock.Raw())
	}
	d.context.Call(endQuery, f.stamps[n].Raw())
	f.ticks = append(f.ticks, 0)
}

func (d *device) Marks(times []time.Duration) ([]time.Duration, uint64) {
	d.retired(d.frames.current)
	return append(times, d.frames.times...), d.frames.timesFrame
}

func (d *device) Submit(show driver.Present) error {
	if d.err != nil {
		return d.err
	}
	f := d.frames.at(d.frames.current)
	if len(f.ticks) > 0 {
		d.context.Call(endQuery, f.clock.Raw())
	}
	if d.window != nil && show.Texture != nil {
		d.ok(d.present(show.Texture.(*texture), show.VSync))
	}
	d.context.Call(endQuery, f.done.Raw())
	d.context.Call(flush)
	d.target = target{}
	d.frames.current++
	d.staging.trim(d.frames.current)

	oldest := max(d.frames.current, framesInFlight) - framesInFlight
	return d.await(func() bool { return d.retired(oldest) })
}

func (d *device) Wait() error {
	if d.err != nil {
		return d.err
	}
	d.frames.waits++
	d.context.Call(endQuery, d.frames.idle.Raw())
	d.context.Call(flush)
	return d.await(func() bool { return d.retired(d.frames.current) && d.answered(d.frames.idle, 0, 0) })
}

// await polls, for Direct3D 11.0 has nothing to sleep on. It spins at first, to be prompt, and then
// sleeps between polls, to leave the processor to a software renderer.
func (d *device) await(done func() bool) error {
	const spin, nap = 500 * time.Microsecond, 100 * time.Microsecond
	for start := clock.Now(); d.ok(d.Lost()) && !done(); {
		if clock.Now()-start < spin {
			runtime.Gosched()
		} else {
			time.Sleep(nap)
		}
	}
	d.Report()
	return d.err
}

// retired collects the finished frames before end, and reports whether all those have finished.
func (d *device) retired(end uint64) bool {
	for ; d.frames.finished < end; d.frames.finished++ {
		f := d.frames.at(d.frames.finished)
		if !d.answered(f.done, 0, 0) || len(f.ticks) > 0 && !d.collectMarks(f) {
			return false
		}
	}
	return true
}

// collectMarks reads the oldest frame's timestamps, and reports whether they had all arrived.
func (d *device) collectMarks(f *frame) bool {
	timing := &d.arg.clock
	if !d.answered(f.clock, dxgi.Address(timing), unsafe.Sizeof(*timing)) {
		return false
	}
	for i := range f.ticks {
		if !d.answered(f.stamps[i], dxgi.Address(&d.arg.ticks), unsafe.Sizeof(d.arg.ticks)) {
			return false
		}
		f.ticks[i] = d.arg.ticks
	}
	// The times of a frame in which the GPU's clock changed speed mean nothing.
	if timing.Disjoint == 0 && timing.Frequency > 0 {
		d.frames.times, d.frames.timesFrame = d.frames.times[:0], d.frames.finished
		for _, ticks := range f.ticks {
			seconds := float64(int64(ticks-f.ticks[0])) / float64(timing.Frequency)
			d.frames.times = append(d.frames.times, time.Duration(seconds*float64(time.Second)))
		}
	}
	f.ticks = f.ticks[:0]
	return true
}

// answered reports whether a query has its result, and if so stores it.
func (d *device) answered(query *dxgi.Object, into, size uintptr) bool {
	if d.err != nil {
		return false
	}
	r := d.context.Call(getData, query.Raw(), into, size, 0)
	return d.ok(d.Check(r, "waiting for the GPU")) && r == 0
}
