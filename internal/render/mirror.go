package render

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// texel is the unit in which shaders read buffers.
type texel [4]uint32

const texelSize = 16

func floatTexel(v vmath.Vec4) texel {
	return texel{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z), math.Float32bits(v.W)}
}

// vectorTexel holds a vector and a whole number.
func vectorTexel(v vmath.Vec3, w uint32) texel {
	return texel{math.Float32bits(v.X), math.Float32bits(v.Y), math.Float32bits(v.Z), w}
}

func (t texel) floats() vmath.Vec4 {
	return vmath.V4(math.Float32frombits(t[0]), math.Float32frombits(t[1]), math.Float32frombits(t[2]), math.Float32frombits(t[3]))
}

// buffer is a GPU buffer that is made again, empty, when it is too small.
type buffer struct {
	*gfx.Buffer
	usage gfx.Usage
}

// fit makes room for size bytes, and reports whether the contents were lost.
func (b *buffer) fit(r *Renderer, size int) bool {
	if b.Buffer != nil && size <= b.Size() {
		return false
	}
	if b.Buffer == nil && r.err == nil {
		r.buffers = append(r.buffers, b)
	}
	b.release()
	size = max(size, min(size+size/8, r.maxBuffer), 256)
	made, err := r.device.NewBuffer(gfx.BufferDesc{Size: (size + texelSize - 1) &^ (texelSize - 1), Usage: b.usage | gfx.UseRead})
	b.Buffer = made
	r.fail(err)
	return true
}

// set replaces the contents.
func (b *buffer) set(r *Renderer, data []byte) {
	if b.fit(r, len(data)); b.Buffer != nil && len(data) > 0 {
		b.Write(0, data)
	}
}

func (b *buffer) release() {
	b.Release()
	b.Buffer = nil
}

// mirror is an array with a copy on the GPU, to which only changes are sent. T is a whole number of texels.
type mirror[T any] struct {
	items   []T
	changed flat.Set
	buffer
}

func (m *mirror[T]) grow(count int) {
	m.items = flat.Grow(m.items, count)
	m.changed.Grow(count)
}

func (m *mirror[T]) edit(index uint32) *T {
	m.changed.Add(index)
	return &m.items[index]
}

// upload brings the GPU's copy up to date, with room for spare items after the last.
func (m *mirror[T]) upload(r *Renderer, spare int) {
	size := int(unsafe.Sizeof(m.items[0]))
	m.usage = gfx.UseStorage
	if m.fit(r, (len(m.items)+spare)*size) {
		m.set(r, gfx.Bytes(m.items))
		clear(m.changed)
		return
	}
	count, first, end := 0, len(m.items), 0
	for i, word := range m.changed {
		if word != 0 {
			count += bits.OnesCount64(word)
			first, end = min(first, i*64+bits.TrailingZeros64(word)), i*64+bits.Len64(word)
		}
	}
	switch {
	case count == 0:
		return
	case end-first <= 4*count+256: // one copy, gaps and all, beats gathering
		m.Write(first*size, gfx.Bytes(m.items[first:end]))
	default:
		p := &r.patch
		p.items, p.data = p.items[:0], p.data[:0]
		for index := range m.changed.All() {
			p.items, p.data = append(p.items, index), append(p.data, gfx.Bytes(m.items[index:index+1])...)
		}
		p.apply(r, m.Buffer, size)
	}
	clear(m.changed)
}

// patch holds scattered changes on their way into a mirror.
type patch struct {
	items                  []uint32
	data                   []byte
	itemBuffer, dataBuffer buffer
	constants              *gfx.Constants[patchConstants]
}

type patchConstants struct {
	PatchTexels, ItemTexels uint32
}

func (p *patch) apply(r *Renderer, target *gfx.Buffer, itemSize int) {
	p.itemBuffer.set(r, gfx.Bytes(p.items))
	p.dataBuffer.set(r, p.data)
	if r.err != nil {
		return
	}
	texels := len(p.data) / texelSize
	p.constants.Set(&patchConstants{uint32(texels), uint32(itemSize / texelSize)})
	r.device.Bind("Patching", p.constants)
	r.device.Bind("PatchedItems", p.itemBuffer.Buffer)
	r.device.Bind("Patch", p.dataBuffer.Buffer)
	r.device.Bind("PatchedOut", target)
	r.dispatch(r.kernels.patch, texels)
}

// pool hands out ranges of a mirror. Sizes are rounded up to one of eight steps in each doubling, and a
// freed range waits for the next request of its size, so no step takes a search. Range 0 stays zero.
type pool[T any] struct {
	mirror[T]
	vacant map[int][]uint32
}

// span is a range of a pool.
type span struct {
	start uint32
	size  int
}

func newPool[T any](reserved int) pool[T] {
	p := pool[T]{vacant: map[int][]uint32{}}
	p.grow(reserved)
	return p
}

// take returns a range of zeros. Taking again may move the items.
func (p *pool[T]) take(size int) span {
	size = roundedSize(size)
	s := span{uint32(len(p.items)), size}
	if vacant := p.vacant[size]; len(vacant) > 0 {
		s.start, p.vacant[size] = vacant[len(vacant)-1], vacant[:len(vacant)-1]
	} else {
		p.grow(len(p.items) + size)
	}
	clear(p.editSpan(s))
	return s
}

func roundedSize(size int) int {
	step := 1 << max(bits.Len(uint(size))-4, 0)
	return (size + step - 1) &^ (step - 1)
}

func (p *pool[T]) editSpan(s span) []T {
	for i := range uint32(s.size) {
		p.changed.Add(s.start + i)
	}
	return p.items[s.start:][:s.size]
}

func (p *pool[T]) give(s span) {
	if s.size > 0 {
		p.vacant[s.size] = append(p.vacant[s.size], s.start)
	}
}
