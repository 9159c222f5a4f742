// Package goroutine tells which goroutine is using something that only one may use at a time.
package goroutine

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

var first = current() // packages are set up on the goroutine that goes on to run main

// IsMain reports whether the caller is the goroutine of the program's main.
func IsMain() bool { return current() == first }

// Turn is the right to use such a thing. The zero value is free.
type Turn struct {
	mu      sync.Mutex
	holder  atomic.Uintptr
	lasting atomic.Bool
}

// Others reports whether another goroutine than the caller's has the turn.
func (t *Turn) Others() bool {
	holder := t.holder.Load()
	return holder != 0 && holder != current() && !isCoroutine()
}

// Take takes the turn for a moment, unless another goroutine has it. It returns what to call End on,
// which is nil if the caller had the turn already.
func (t *Turn) Take() (_ *Turn, ok bool) {
	me := current()
	if t.holder.Load() == me {
		return nil, true
	}
	if !t.mu.TryLock() {
		return nil, isCoroutine()
	}
	t.holder.Store(me)
	return t, true
}

// Hold is Take for long. It waits for a goroutine that has the turn for only a moment.
func (t *Turn) Hold() (_ *Turn, ok bool) {
	me := current()
	if t.holder.Load() == me {
		return nil, true
	}
	if t.lasting.Load() {
		return nil, false
	}
	t.mu.Lock()
	t.holder.Store(me)
	t.lasting.Store(true)
	return t, true
}

// End frees the turn. It does nothing if t is nil.
func (t *Turn) End() {
	if t != nil {
		t.lasting.Store(false)
		t.holder.Store(0)
		t.mu.Unlock()
	}
}

// isCoroutine reports whether the caller was started by iter.Pull, and so runs only while whoever
// resumed it waits. That is how a game writes a script that spans frames.
func isCoroutine() bool {
	var calls [64]uintptr
	count := runtime.Callers(1, calls[:])
	for skip := 1; count == len(calls); count = runtime.Callers(skip, calls[:]) {
		skip += len(calls) / 2
	}
	return slices.ContainsFunc(calls[max(count-3, 0):count], func(call uintptr) bool {
		return strings.HasPrefix(runtime.FuncForPC(call-1).Name(), "iter.Pull")
	})
}
