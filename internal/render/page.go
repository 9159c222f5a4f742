package render

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// pageUnit is the bytes by which a page is shared out: a whole number of vertices, and of triangles.
const pageUnit = 192

// Page is a buffer of vertices, indices and clusters. Shapes share it, so that one call can cover many of them.
type Page struct {
	*gfx.Buffer
	Order int // among pages, for sorting draws

	taken   []extent // in order
	private bool     // to one shape
}

// extent is some bytes of a page.
type extent struct{ start, end int }

func wholeUnits(size int) int { return (size + pageUnit - 1) / pageUnit * pageUnit }

// pages is all the pages of a scene.
type pages struct {
	device  *gfx.Device
	largest int // bytes in a page, unless one shape needs more
	shared  []*Page
	made    int
}

// take finds room for so many bytes, at the start of a page of their own if they are private.
func (all *pages) take(size int, private bool) (*Page, extent, error) {
	size = wholeUnits(max(size, 1))
	if private = private || size > all.largest; !private {
		for _, p := range all.shared {
			if index, at := p.gap(size); at.end <= all.largest {
				return p, at, all.occupy(p, index, at)
			}
		}
	}
	all.made++
	p, at := &Page{Order: all.made, private: private}, extent{0, size}
	err := all.occupy(p, 0, at)
	if err == nil && !private {
		all.shared = append(all.shared, p)
	}
	return p, at, err
}

// gap returns the first free extent of a size, and where it belongs among those that are taken.
func (p *Page) gap(size int) (index int, at extent) {
	start := 0
	for ; index < len(p.taken) && p.taken[index].start-start < size; index++ {
		start = p.taken[index].end
	}
	return index, extent{start, start + size}
}

func (all *pages) occupy(p *Page, index int, at extent) error {
	p.taken = slices.Insert(p.taken, index, at)
	err := all.fit(p)
	if err != nil {
		p.taken = slices.Delete(p.taken, index, index+1)
	}
	return err
}

// give frees what take has returned.
func (all *pages) give(p *Page, at extent) {
	index, _ := slices.BinarySearchFunc(p.taken, at, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	if p.taken = slices.Delete(p.taken, index, index+1); len(p.taken) > 0 {
		_ = all.fit(p) // the larger buffer still serves if a smaller cannot be made
		return
	}
	p.Release()
	all.shared = slices.DeleteFunc(all.shared, func(other *Page) bool { return other == p })
}

// fit moves a page to a buffer of the next power of two, as it grows and as it shrinks.
func (all *pages) fit(p *Page) error {
	size := p.taken[len(p.taken)-1].end
	if !p.private {
		size = min(1<<bits.Len(uint(size-1)), all.largest)
	}
	if p.Buffer != nil && p.Size() == size {
		return nil
	}
	next, err := all.device.NewBuffer(gfx.BufferDesc{Size: size, Usage: gfx.UseRead | gfx.UseIndex})
	if err != nil {
		return err
	}
	if p.Buffer != nil {
		next.CopyFrom(p.Buffer, 0, 0, min(size, p.Size()))
		p.Release()
	}
	p.Buffer = next
	return nil
}
