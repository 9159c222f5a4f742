// Package gpumem is the bookkeeping of memory and lifetimes that Vulkan and Direct3D 12 leave to the
// program. It calls neither: a back end gives it functions that make and free the real things.
package gpumem

import "slices"

// The sizes by which a Pool divides memory.
const (
	BlockSize     = 32 << 20
	DedicatedSize = BlockSize / 4 // and above: a block of its own
)

// Pool shares a few large blocks of memory M among many resources. Each block holds one kind K.
type Pool[K comparable, M any] struct {
	New    func(kind K, size int) (M, error)
	Free   func(*Block[K, M])
	Blocks []*Block[K, M]
}

// Block is what a Pool has from the driver in one piece.
type Block[K comparable, M any] struct {
	Kind   K
	Memory M
	Size   int
	free   freeList
}

// Allocation is a part of a block. The zero value is none.
type Allocation[K comparable, M any] struct {
	Block *Block[K, M]
	Span
}

// Take finds size bytes that start on a multiple of a power of two.
func (p *Pool[K, M]) Take(kind K, size, alignment int) (Allocation[K, M], error) {
	// Padding that was left free would suit nothing, yet every later search would pass over it.
	size = AlignUp(size, max(alignment, 256))
	blockSize := size
	if size < DedicatedSize {
		blockSize = BlockSize
		for _, b := range p.Blocks {
			if b.Kind != kind {
				continue
			}
			if s, ok := b.free.take(size, alignment); ok {
				return Allocation[K, M]{b, s}, nil
			}
		}
	}
	memory, err := p.New(kind, blockSize)
	if err != nil {
		return Allocation[K, M]{}, err
	}
	b := &Block[K, M]{kind, memory, blockSize, freeList{{0, blockSize}}}
	p.Blocks = append(p.Blocks, b)
	s, _ := b.free.take(size, alignment)
	return Allocation[K, M]{b, s}, nil
}

// Give returns a to its block, and an empty block to the driver.
func (p *Pool[K, M]) Give(a Allocation[K, M]) {
	b := a.Block
	if b == nil {
		return
	}
	b.free.give(a.Span)
	if b.free[0].Size() == b.Size {
		p.Free(b)
		p.Blocks = slices.DeleteFunc(p.Blocks, func(other *Block[K, M]) bool { return other == b })
	}
}
