package gpumem

import "github.com/madang-engine/madang/internal/parallel"

// Copier copies bytes with every core, because one cannot fill the bus to a GPU.
type Copier struct {
	loop     *parallel.Loop
	to, from []byte
}

// NewCopier returns one that is ready.
func NewCopier() *Copier {
	c := &Copier{}
	c.loop = parallel.NewLoop(256<<10, func(from, to int) { copy(c.to[from:to], c.from[from:to]) })
	return c
}

// Copy copies all of from.
func (c *Copier) Copy(to, from []byte) {
	c.to, c.from = to, from
	c.loop.Run(len(from))
	c.to, c.from = nil, nil
}
