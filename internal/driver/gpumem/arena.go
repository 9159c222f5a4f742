package gpumem

const (
	// MinArena is the size in bytes that suits the first buffer of an arena.
	MinArena = 256 << 10
	// MaxStaged is how many bytes may await upload before Write waits for the GPU, so that loading a
	// large scene does not hold a second copy of it.
	MaxStaged = 256 << 20

	maxSlack = 32 << 20 // that a growing arena adds to what it needs
)

// Arena hands out parts of a buffer B that last until the commands being recorded have finished.
// It settles at one buffer that holds all that a frame needs.
type Arena[B Destroyer] struct {
	Align   int                      // of each piece
	Step    int                      // of the buffer's size; like Align, a power of two
	New     func(size int) (B, bool) // fails the device if it cannot
	Discard func(Destroyer)          // takes an outgrown buffer, which commands may still use

	buffer B
	size   int // of the buffer; 0 for none
	used   int // of the buffer
	total  int // handed out since the last reset, from outgrown buffers too

	idle    int // resets in a row that found the buffer mostly unused
	shrinks int
}

// Piece is what an arena hands out.
type Piece[B any] struct {
	Buffer       B
	Offset, Size int
}

// Mapped is a buffer whose memory the host can write.
type Mapped interface {
	Destroyer
	Bytes() []byte
}

// Bytes returns the memory of a piece.
func Bytes[B Mapped](p Piece[B]) []byte { return p.Buffer.Bytes()[p.Offset:][:p.Size] }

// Take returns a piece, unless New fails.
func (a *Arena[B]) Take(size int) (Piece[B], bool) {
	padded := AlignUp(size, a.Align)
	a.total += padded
	if a.size == 0 || a.used+size > a.size {
		grown := AlignUp(a.total+min(a.total/2, maxSlack), a.Step)
		larger, ok := a.New(grown)
		if !ok {
			return Piece[B]{}, false
		}
		if a.size > 0 {
			a.Discard(a.buffer)
		}
		a.buffer, a.size, a.used = larger, grown, 0
	}
	p := Piece[B]{a.buffer, a.used, size}
	a.used += padded
	return p, true
}

// Exceeds says whether a piece of that size would take what is handed out already past a limit.
func (a *Arena[B]) Exceeds(limit, size int) bool { return a.total > 0 && a.total+size > limit }

// Reset takes everything back, once the GPU has finished with it.
func (a *Arena[B]) Reset() {
	a.idle++
	if a.size <= a.Step || a.total > a.size/8 {
		a.idle = 0
	}
	// What loading needed goes within a few frames. Each time it waits longer, so that a large
	// upload that keeps coming back keeps its memory.
	if a.idle >= 2<<min(2*a.shrinks, 7) {
		a.shrinks++
		a.Destroy()
	}
	a.used, a.total = 0, 0
}

// Destroy frees the buffer at once. The arena can still be used.
func (a *Arena[B]) Destroy() {
	if a.size > 0 {
		a.buffer.Destroy()
		var none B
		a.buffer, a.size = none, 0
	}
}

// Constants is a constant buffer, which lives on the host. Each version that a shader reads gets a
// piece of the frame's arena, so writing one neither waits for earlier draws nor ends their pass.
type Constants[B Mapped] struct {
	Data  []byte
	copy  Piece[B]
	batch uint64 // in which the copy was made; 0 if Data has changed since
}

// Write starts a new version.
func (c *Constants[B]) Write(data []byte) {
	copy(c.Data, data)
	c.batch = 0
}

// Current returns the GPU's copy of the data for a batch of commands, unless the arena fails.
// Batches count from 1.
func (c *Constants[B]) Current(from *Arena[B], batch uint64) (_ Piece[B], ok bool) {
	if c.batch != batch {
		if c.copy, ok = from.Take(len(c.Data)); !ok {
			return c.copy, false
		}
		copy(Bytes(c.copy), c.Data)
		c.batch = batch
	}
	return c.copy, true
}
