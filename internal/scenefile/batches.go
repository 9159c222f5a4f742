package scenefile

import (
	"errors"
	"iter"
	"sync"
)

// Objects are read and written in batches. First every core takes on as many as it can, a grain at a time, while
// nothing that they share changes. Then the scene's goroutine does the rest in order: those that name an asset for the
// first time, that run code of the game's which expects that goroutine, or that have an error.
const grain, largestBatch = 256, 1 << 16

// ErrNotHere stops work on another core, which the scene's goroutine then does again.
var ErrNotHere = errors.New("it needs the scene's goroutine")

// batches yields the start and the end of each. The first are small, as they meet the assets.
func batches(count int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < count; from = to {
			if to = min(from+min(max(from, grain), largestBatch), count); !yield(from, to) {
				return
			}
		}
	}
}

// tools lends each core what it works with.
type tools[T any] struct {
	make func() *T
	lock sync.Mutex
	free []*T
}

func (t *tools[T]) take() (tool *T) {
	t.lock.Lock()
	if last := len(t.free) - 1; last >= 0 {
		tool, t.free = t.free[last], t.free[:last]
	}
	if t.lock.Unlock(); tool == nil {
		return t.make()
	}
	return tool
}

func (t *tools[T]) giveBack(tool *T) {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.free = append(t.free, tool)
}
