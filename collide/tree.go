package collide

import (
	"math"
	"slices"
	"sync"

	"github.com/madang-engine/madang/vmath"
)

const (
	leafSize = 6
	maxDepth = 64
)

// tree is a hierarchy of boxes over a list of things, built once. A branch's first child follows it.
type tree []node

type node struct {
	box
	offset uint32 // from a branch to its second child, or of a leaf's things in the list
	count  uint32 // of a leaf's things; 0 for a branch
}

// item is a thing while its tree is built.
type item struct {
	box
	index uint32
}

func (it *item) middle(axis int) float32 { return it.box[0][axis] + it.box[1][axis] }

// buildTree reorders some items, of which there must be one, into the list that its tree refers to.
func buildTree(items []item) tree {
	return slices.Clone(make(tree, 0, len(items)/2+1).grow(items, 0, 0))
}

// grow appends the tree of the items that start at an offset in the list.
func (t tree) grow(items []item, offset, depth int) tree {
	at := len(t)
	if len(items) <= leafSize {
		leaf := node{items[0].box, uint32(offset), uint32(len(items))}
		for i := 1; i < len(items); i++ {
			leaf.include(&items[i].box)
		}
		return append(t, leaf)
	}
	half := len(items) / 2
	if depth < maxDepth/2 { // from here on, halving ends within maxDepth
		half = split(items)
	}
	t = append(t, node{})
	if depth < 4 && len(items) > 1<<14 {
		first, second := t.growBoth(items, half, offset, depth+1)
		t = append(first, second...)
		t[at].offset = uint32(len(first) - at)
	} else {
		t = t.grow(items[:half], offset, depth+1)
		t[at].offset = uint32(len(t) - at)
		t = t.grow(items[half:], offset+half, depth+1)
	}
	t[at].box = t[at+1].box
	t[at].include(&t[at+int(t[at].offset)].box)
	return t
}

// growBoth appends the tree of the items before half, while another core builds that of the rest.
func (t tree) growBoth(items []item, half, offset, depth int) (first, second tree) {
	var helper sync.WaitGroup
	helper.Go(func() { second = make(tree, 0, (len(items)-half)/2).grow(items[half:], offset+half, depth) })
	first = t.grow(items[:half], offset, depth)
	helper.Wait()
	return first, second
}

// split parts items in two, and returns the size of the first part. It cuts across their longest side,
// where a sample says that the parts' boxes have the least area for what they hold.
func split(items []item) int {
	// Uneven strides, as even ones could keep to one column of a grid.
	strides := uint32(max(1, int(math.Sqrt(float64(len(items))))/2))
	next := func(i int) int { return i + 1 + int(uint64(uint32(i+1)*2654435761)*uint64(strides)>>32) }

	spread := noBox
	for i := 0; i < len(items); i = next(i) {
		middle := [3]float32{items[i].middle(0), items[i].middle(1), items[i].middle(2)}
		spread.include(&box{middle, middle})
	}
	axis := 0
	for i := 1; i < 3; i++ {
		if spread[1][i]-spread[0][i] > spread[1][axis]-spread[0][axis] {
			axis = i
		}
	}
	low, width := spread[0][axis], spread[1][axis]-spread[0][axis]
	cut := low + width/2
	if len(items) > 3*leafSize && width > 1/far {
		const count = 8
		var bins [count]bin
		for i := range bins {
			bins[i].box = noBox
		}
		for i := 0; i < len(items); i = next(i) {
			b := &bins[min(int((items[i].middle(axis)-low)/width*count), count-1)]
			b.include(&items[i].box)
			b.count++
		}
		cut = low + width*float32(cheapestCut(bins[:]))/count
	}

	first, last := 0, len(items)-1
	for first <= last {
		switch {
		case items[first].middle(axis) < cut:
			first++
		case items[last].middle(axis) >= cut:
			last--
		default:
			items[first], items[last] = items[last], items[first]
		}
	}
	if first == 0 || first == len(items) {
		return len(items) / 2
	}
	return first
}

type bin struct {
	box
	count float32
}

// add takes in another bin, and returns the cost of searching them both as one.
func (b *bin) add(other *bin) float32 {
	b.include(&other.box)
	b.count += other.count
	x, y, z := b.box[1][0]-b.box[0][0], b.box[1][1]-b.box[0][1], b.box[1][2]-b.box[0][2]
	return b.count * (x*y + y*z + z*x)
}

// cheapestCut returns how many bins go in the first part. The first and the last are not empty.
func cheapestCut(bins []bin) int {
	var costs [8]float32
	before, after := bin{box: noBox}, bin{box: noBox}
	for i := 1; i < len(bins); i++ {
		costs[i] += before.add(&bins[i-1])
		costs[len(bins)-i] += after.add(&bins[len(bins)-i])
	}
	best := len(bins) / 2
	for i := 1; i < len(bins); i++ {
		if costs[i] < costs[best] {
			best = i
		}
	}
	return best
}

func (t tree) bounds() vmath.Box {
	b := &t[0].box
	return vmath.Box{Min: vmath.V3(b[0][0], b[0][1], b[0][2]), Max: vmath.V3(b[1][0], b[1][1], b[1][2])}
}

// search visits the things in the leaves that a probe reaches, the nearer child of each branch first.
func (t tree) search(p *probe, visit func(from, to uint32)) {
	type stage struct {
		at    uint32
		enter float32
	}
	var later [maxDepth]stage
	for now, waiting := (stage{0, p.enter(&t[0].box)}), 0; ; {
		if n := &t[now.at]; now.enter <= p.length && n.count == 0 {
			first, second := stage{now.at + 1, p.enter(&t[now.at+1].box)}, stage{now.at + n.offset, p.enter(&t[now.at+n.offset].box)}
			if second.enter < first.enter {
				first, second = second, first
			}
			if now = first; second.enter <= p.length {
				later[waiting] = second
				waiting++
			}
			continue
		} else if now.enter <= p.length {
			visit(n.offset, n.offset+n.count)
		}
		if waiting == 0 {
			return
		}
		waiting--
		now = later[waiting]
	}
}
