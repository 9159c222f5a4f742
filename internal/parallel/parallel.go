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
	worthACore   int // indices
	recruited    int
	next         atomic.Int64
	helpers      sync.WaitGroup
	failure
}

// NewLoop returns a loop that calls body with ranges of grain indices; the last may be shorter.
func NewLoop(grain int, body func(from, to int)) *Loop {
	l := &Loop{body: body, grain: grain, worthACore: grain}
	l.helper = func() {
		defer l.helpers.Done()
		defer l.catch()
		l.work()
	}
	return l
}

// SetGrain changes the length of the ranges. A core is still woken only for each grain that the loop was made with.
func (l *Loop) SetGrain(grain int) { l.grain = grain }

// Run covers the indices from 0 up to count, and returns when all are done. A panic on another
// goroutine comes back as one on the caller's, so that its deferred calls run.
func (l *Loop) Run(count int) {
	l.begin(count)
	l.Finish()
}

// Start has some of the cores begin what Run does, and returns at once. Finish must follow.
func (l *Loop) Start(count int) {
	l.begin(count)
	l.recruit(min(coresAside(), count/l.worthACore))
}

// Finish joins in what Start has begun, with the rest of the cores, and returns when all is done.
func (l *Loop) Finish() { l.join(runtime.GOMAXPROCS(0)) }

// RunAside is Run for a goroutine that Start has started.
func (l *Loop) RunAside(count int) {
	l.begin(count)
	l.join(coresAside())
}

// coresAside leaves a quarter of the cores to the game's goroutine and its own loops, as Go's scheduler has no priorities.
func coresAside() int { return runtime.GOMAXPROCS(0) * 3 / 4 }

func (l *Loop) begin(count int) {
	l.count, l.recruited = count, 0
	l.next.Store(0)
}

func (l *Loop) recruit(helpers int) {
	for ; l.recruited < helpers; l.recruited++ {
		l.helpers.Add(1)
		go l.helper()
	}
}

func (l *Loop) join(cores int) {
	l.recruit(min(cores, (l.count-int(l.next.Load()))/l.worthACore) - 1)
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
