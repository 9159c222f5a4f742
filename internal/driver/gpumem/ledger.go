package gpumem

// Destroyer is something that can be freed at once.
type Destroyer interface{ Destroy() }

// Garbage is what must last until the GPU has finished one frame's commands.
type Garbage []Destroyer

// Add puts off the end of r.
func (g *Garbage) Add(r Destroyer) { *g = append(*g, r) }

// Collect destroys all of it.
func (g *Garbage) Collect() {
	for _, r := range *g {
		r.Destroy()
	}
	clear(*g)
	*g = (*g)[:0]
}

// Ledger is the resources that have not been released. The zero value has none.
type Ledger struct {
	Held int // bytes in them
	live map[Destroyer]int
}

// Adopt makes r live, holding size bytes.
func (l *Ledger) Adopt(r Destroyer, size int) {
	if l.live == nil {
		l.live = map[Destroyer]int{}
	}
	l.live[r] = size
	l.Held += size
}

// Release turns r into garbage, if it is live.
func (l *Ledger) Release(r Destroyer, into *Garbage) {
	if size, live := l.live[r]; live {
		delete(l.live, r)
		l.Held -= size
		into.Add(r)
	}
}

// Destroy frees at once all that is live.
func (l *Ledger) Destroy() {
	for r := range l.live {
		r.Destroy()
	}
	*l = Ledger{}
}
