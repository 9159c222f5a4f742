// Package parallel spreads a loop over the processor's cores without allocating, which a frame needs.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Loop runs one body over ranges of indices. Make it once and run it often, from one goroutine at a time.
type Loop struct {
	body   func(from, to int)
	helper func() // kept, because starting a goroutine with arguments allocates

	count, grain int
	next         atomic.Int64
	helpers      sync.WaitGroup
	failure
}

// NewLoop returns a loop that calls body with ranges of grain indices; the last may be shorter.
func NewLoop(grain int, body func(from, to int)) *Loop {
	l := &Loop{body: body, grain: grain}
	l.helper = func() {
		defer l.helpers.Done()
		defer l.catch()
		l.work()
	}
	return l
}

// SetGrain changes the length of the ranges.
func (l *Loop) SetGrain(grain int) { l.grain = grain }

// Run covers the indices from 0 up to count, and returns when all are done. A panic on another
// goroutine comes back as one on the caller's, so that its deferred calls run.
func (l *Loop) Run(count int) {
	l.count = count
	l.next.Store(0)
	for range min(runtime.GOMAXPROCS(0), count/l.grain) - 1 {
		l.helpers.Add(1)
		go l.helper()
	}
	defer l.wait()
	l.work()
}

func (l *Loop) wait() {
	l.helpers.Wait()
	l.repanic()
}

func (l *Loop) work() {
	for {
		from := int(l.next.Add(int64(l.grain))) - l.grain
		if from >= l.count {
			return
		}
		l.body(from, min(from+l.grain, l.count))
	}
}

// failure carries a panic from one goroutine to another.
type failure struct{ cause atomic.Pointer[string] }

func (f *failure) catch() {
	if cause := recover(); cause != nil {
		f.cause.Store(new(fmt.Sprintf("%v\n\n%s", cause, debug.Stack())))
	}
}

func (f *failure) repanic() {
	if f.cause.Load() != nil {
		panic(*f.cause.Swap(nil))
	}
}
