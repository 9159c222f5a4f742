package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// How many times a goroutine looks at memory before it gives up its core: some tens of microseconds.
const (
	helperPatience = 1 << 18
	callerPatience = 1 << 16
)

// A helper that loses its core in the middle of a block holds everyone up. After a stall, the caller
// works alone for some times as long, so on a busy machine a crew is little slower than one goroutine.
const (
	stall       = 2 * time.Millisecond
	alonePerOne = 16
	mostAlone   = time.Second / 2
)

// Crew runs loops that are too short to start a goroutine for, and that come in bursts. Its helpers
// watch for the next loop for a moment, and then end, so there is nothing to close.
//
// Each worker begins with the same part of every loop, which keeps its data in that core's cache, and
// then takes from the others. So the caller never waits for a helper that has not got a core.
// Use a Crew from one goroutine at a time. The zero value works alone until Muster.
type Crew struct {
	workers []*worker // the first is the caller
	done    chan struct{}
	failure
	aloneUntil time.Time // zero while the helpers are wanted

	body         func(worker, from, to int)
	count, grain int

	_       [64]byte
	round   atomic.Uint32
	_       [64]byte
	left    atomic.Int32 // blocks that are not finished
	blocked atomic.Bool  // the caller waits on done
}

type worker struct {
	blocks  atomic.Uint64 // its first in the high half, and the end in the low
	running atomic.Bool
	help    func() // kept, because starting a goroutine with arguments allocates
	_       [104]byte
}

// Muster comes before a burst of loops. It fits the crew to the cores, and returns the number of workers.
func (c *Crew) Muster() int {
	if !c.aloneUntil.IsZero() && time.Now().After(c.aloneUntil) {
		c.aloneUntil = time.Time{}
	}
	if size := runtime.GOMAXPROCS(0); size != len(c.workers) {
		workers := make([]*worker, size)
		for i := range workers {
			workers[i] = &worker{help: func() { c.help(workers, i) }}
		}
		c.workers, c.done = workers, make(chan struct{}, 1)
	}
	return len(c.workers)
}

// Run calls body with ranges that cover the indices from 0 up to count, and returns when all are done.
// A range is at most grain long and starts at a multiple of it. A panic comes back on the caller's goroutine.
func (c *Crew) Run(count, grain int, body func(worker, from, to int)) {
	blocks := (count + grain - 1) / grain
	size := min(len(c.workers), blocks)
	if size < 2 || !c.aloneUntil.IsZero() {
		for from := 0; from < count; from += grain {
			body(0, from, min(from+grain, count))
		}
		return
	}
	c.body, c.count, c.grain = body, count, grain
	c.left.Store(int32(blocks))
	for i, w := range c.workers[:size] {
		w.blocks.Store(uint64(blocks*i/size)<<32 | uint64(blocks*(i+1)/size))
	}
	c.round.Add(1)
	for _, w := range c.workers[1:size] {
		if !w.running.Load() {
			w.running.Store(true)
			go w.help()
		}
	}
	c.work(c.workers, 0)
	c.wait()
	c.repanic()
}

func (c *Crew) wait() {
	for range callerPatience {
		if c.left.Load() == 0 {
			return
		}
	}
	start := time.Now()
	for c.left.Load() != 0 { // a helper has a long block, or has lost its core
		if c.blocked.Store(true); c.left.Load() != 0 || !c.blocked.Swap(false) {
			<-c.done
		}
	}
	if waited := time.Since(start); waited > stall {
		c.aloneUntil = start.Add(min(alonePerOne*waited, mostAlone))
	}
}

func (c *Crew) help(workers []*worker, me int) {
	defer workers[me].running.Store(false)
	for idle, seen := 0, c.round.Load()-1; idle < helperPatience; idle++ {
		if round := c.round.Load(); round != seen {
			if seen = round; c.work(workers, me) {
				idle = 0
			}
		}
	}
}

// work reports whether it found any.
func (c *Crew) work(workers []*worker, me int) bool {
	var finished int32
	for i := range workers {
		for w := workers[(me+i)%len(workers)]; ; finished++ {
			block, found := w.take(i == 0)
			if !found {
				break
			}
			c.run(me, block)
		}
	}
	if finished > 0 && c.left.Add(-finished) == 0 && c.blocked.Swap(false) {
		c.done <- struct{}{}
	}
	return finished > 0
}

func (c *Crew) run(worker, block int) {
	defer c.catch()
	c.body(worker, block*c.grain, min((block+1)*c.grain, c.count))
}

// take gives the owner its first block, and another worker the last.
func (w *worker) take(owner bool) (block int, found bool) {
	for {
		blocks := w.blocks.Load()
		first, end := uint32(blocks>>32), uint32(blocks)
		switch {
		case first >= end:
			return 0, false
		case owner && w.blocks.CompareAndSwap(blocks, blocks+1<<32):
			return int(first), true
		case !owner && w.blocks.CompareAndSwap(blocks, blocks-1):
			return int(end - 1), true
		}
	}
}
