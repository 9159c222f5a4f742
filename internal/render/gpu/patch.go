package gpu

import (
	"embed"
	"math/bits"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/parallel"
)

//go:generate go run ../../shader/records
//go:generate go run ../../shader/build -include ../include patch.hlsl

//go:embed *.shader
var bundles embed.FS

var patchProgram = Embedded(bundles, "patch.shader")

// patch holds scattered changes on their way into a buffer.
type patch struct {
	items                  []uint32
	data                   []byte
	itemBuffer, dataBuffer *Buffer
	kernel                 *gfx.Pipeline
	constants              *gfx.Constants[patchConstants]

	// Of the gathering that is under way.
	gathering *parallel.Loop
	changed   flat.Set
	firstWord int
	starts    []int // in items, of each run of words
	size      int
	fill      func(index uint32, to []byte)

	source   []byte // for copyItem, which is the fill of an array
	copyItem func(index uint32, to []byte)
}

const (
	runWords   = 64      // of a set, that one core gathers
	manyItems  = 2048    // for which it pays to wake the others
	mostInPart = 1 << 19 // items that go in one patch
)

//hlsl:cbuffer records.hlsli Patching
type patchConstants struct {
	PatchTexels, ItemTexels uint32
	PartTexels, PartStart   uint32 // of an item, that the buffer takes
}

func newPatch(c *Context) *patch {
	p := &patch{
		itemBuffer: c.NewBuffer(0), dataBuffer: c.NewBuffer(0),
		kernel: c.Kernel(patchProgram.Entry("CSPatch")), constants: NewConstants[patchConstants](c),
	}
	p.gathering = parallel.NewLoop(runWords, p.gather)
	p.copyItem = func(index uint32, to []byte) { copy(to, p.source[int(index)*len(to):]) }
	return p
}

// Scatter writes the items of a set, which fill makes on any core. The buffers have UseStorage, and each takes an
// equal part of an item, which is a whole number of texels.
func (c *Context) Scatter(changed flat.Set, size int, fill func(index uint32, to []byte), buffers ...*Buffer) {
	p := c.patch
	p.changed, p.size, p.fill = changed, size, fill
	for first, end := 0, 0; first < len(changed) && c.Err == nil; first = end {
		count := 0
		for p.starts = p.starts[:0]; end < len(changed) && count < mostInPart; end = min(end+runWords, len(changed)) {
			p.starts = append(p.starts, count)
			for _, word := range changed[end:min(end+runWords, len(changed))] {
				count += bits.OnesCount64(word)
			}
		}
		if count == 0 {
			break
		}
		p.firstWord, p.items, p.data = first, flat.Grow(p.items, count), flat.Grow(p.data, count*size)
		if count >= manyItems {
			p.gathering.Run(end - first)
		} else {
			p.gather(0, end-first)
		}
		p.apply(c, count, buffers)
	}
	p.changed, p.fill = nil, nil
}

func (p *patch) gather(from, to int) {
	at := p.starts[from/runWords]
	for i := p.firstWord + from; i < p.firstWord+to; i++ {
		for word := p.changed[i]; word != 0; word, at = word&(word-1), at+1 {
			p.items[at] = flat.Lowest(i, word)
			p.fill(p.items[at], p.data[at*p.size:][:p.size])
		}
	}
}

func (p *patch) apply(c *Context, count int, buffers []*Buffer) {
	p.itemBuffer.Set(gfx.Bytes(p.items[:count]))
	p.dataBuffer.Set(p.data[:count*p.size])
	if c.Err != nil {
		return
	}
	c.Device.Bind("Patching", p.constants)
	c.Device.Bind("PatchedItems", p.itemBuffer.Buffer)
	c.Device.Bind("Patch", p.dataBuffer.Buffer)
	part := p.size / TexelSize / len(buffers)
	for i, b := range buffers {
		p.constants.Set(&patchConstants{uint32(count * part), uint32(p.size / TexelSize), uint32(part), uint32(i * part)})
		c.Device.Bind("PatchedOut", b.Buffer)
		c.Dispatch(p.kernel, count*part)
	}
}
