// Package goroutine tells which goroutine is using something that only one may use at a time.
package goroutine

import (
	"sync"
	"sync/atomic"
)

// Turn is the right to use such a thing. The zero value is free.
type Turn struct {
	mu      sync.Mutex
	holder  atomic.Uintptr
	lasting atomic.Bool
}

// Others reports whether another goroutine than the caller's has the turn.
func (t *Turn) Others() bool {
	holder := t.holder.Load()
	return holder != 0 && holder != current()
}

// Take takes the turn for a moment, unless another goroutine has it. It returns what to call End on,
// which is nil if the caller had the turn already.
func (t *Turn) Take() (_ *Turn, ok bool) {
	me := current()
	if t.holder.Load() == me {
		return nil, true
	}
	if !t.mu.TryLock() {
		return nil, false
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
