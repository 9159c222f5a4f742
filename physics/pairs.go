package physics

import (
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/vmath"
)

// The broad phase keeps a pair for every two fixtures whose fat boxes overlap. A fat box has room for
// a few steps' movement, so only the fixtures that leave theirs look for new neighbours.
type broadPhase struct {
	pairs     []*pair // those that have a side awake, or have just been disturbed
	freePairs []*pair
	found     [][]finding // by block of unpaired

	firstAimed        int
	aimJob, searchJob func(worker, from, to int)
}

type pair struct {
	manifolds []manifold // empty while they are apart
	a, b      *fixture   // a is dynamic

	// Where a's body was in b's when those were made. While that barely changes, they are still good.
	offset   vec
	turn     vmath.Quat
	reusable bool
	steady   bool // both sides are, and the manifolds are those of the last step

	listed    bool // in broadPhase.pairs
	disturbed bool // a side has changed other than by the solver's doing
	unknown   bool // it began asleep, so nobody has looked whether the sides touch
	touching  bool // as the listeners know it

	places [2]int32 // among the neighbours of a and of b
}

type neighbour struct {
	other *fixture
	pair  *pair
}

type finding struct{ seeker, other *fixture }

// The kinds of fixture in the index.
const (
	dynamicKind = 1 << iota
	solidKind
)

const (
	// contactMargin is the gap within which shapes at rest have a contact, ready for when they touch.
	contactMargin = 0.02
	// steadyCreep is how far a steady body may go: in metres, or in radii if it is smaller than that.
	steadyCreep = 0.0005
	aimGrain    = 128
	searchGrain = 32
)

// aim works out where the awake bodies, from some first one, may go in this step.
func (w *World) aim(first int) {
	w.firstAimed = first
	w.crew.Run(len(w.awake)-first, aimGrain, w.aimJob)
	for _, b := range w.awake[first:] {
		if !b.escaped {
			continue
		}
		for _, f := range b.fixtures {
			if !f.fits() {
				f.fatten()
				w.reindex(f)
			}
		}
	}
}

func (w *World) aimRange(_, from, to int) {
	for _, b := range w.awake[w.firstAimed:][from:to] {
		b.aim(w.dt)
	}
}

func (b *body) aim(dt float32) {
	b.travel, b.escaped = limited(b.velocity.Add(b.force.Mul(b.lightness).Scale(dt)), maxSpeed).Scale(dt), false
	angle := min(b.spin.Len()*dt, 1)
	b.steady = b.dynamic && b.crept+b.travel.Len()+angle*b.radius < steadyCreep*min(b.radius, 1)
	for _, f := range b.fixtures {
		shape, local := &f.shape, &f.local
		shape.Center = b.basis.apply(local.Center).Add(b.position)
		for i := range shape.Axes {
			shape.Axes[i] = b.basis.apply(local.Axes[i])
		}
		f.bounds, f.swing = shape.Bounds(), angle*f.sway
		stretch(&f.bounds, b.travel, f.swing+contactMargin)
		b.escaped = b.escaped || !f.fits()
	}
}

// fits reports whether f's fat box holds it, and is not left over from a much faster flight.
func (f *fixture) fits() bool {
	return holds(&f.fat, &f.bounds) && square(f.fat.Size()) < 25*square(f.bounds.Size())
}

func (f *fixture) fatten() {
	f.fat = f.bounds
	stretch(&f.fat, f.body.travel.Scale(3), min(f.bounds.Size().Largest()/16, 0.1))
}

// reindex puts f's fat box in the index, and has it look for neighbours in the next step.
func (w *World) reindex(f *fixture) {
	if last := len(w.freeIDs) - 1; f.id == 0 && last >= 0 {
		f.id, w.freeIDs = w.freeIDs[last], w.freeIDs[:last]
	} else if f.id == 0 {
		f.id, w.fixtures = uint32(len(w.fixtures)), append(w.fixtures, nil)
	}
	if w.put(f); !f.queued {
		f.queued, w.unpaired = true, append(w.unpaired, f)
	}
}

func (w *World) put(f *fixture) {
	half, class := f.fat.Size().Scale(0.5), collide.Class{Layers: f.layer, Kinds: solidKind}
	if w.fixtures[f.id] = f; f.body.dynamic {
		class.Kinds = dynamicKind
	}
	w.index.Put(f.id, &collide.Shape{
		Kind: collide.BoxKind, Center: f.fat.Center(), Axes: [3]vec{vmath.Right, vmath.Up, vmath.Forward}, Half: [3]float32{half.X, half.Y, half.Z},
	}, class)
}

func (w *World) unindex(f *fixture) {
	if f.id == 0 {
		return
	}
	for len(f.neighbours) > 0 {
		p := f.neighbours[len(f.neighbours)-1].pair
		if len(p.manifolds) > 0 || p.unknown {
			w.wakeSides(p)
		}
		w.unpair(p)
	}
	w.index.Remove(f.id)
	w.fixtures[f.id], w.freeIDs, f.id = nil, append(w.freeIDs, f.id), 0
}

// disturb has the next step look afresh at each of f's pairs, asleep or not.
func (w *World) disturb(f *fixture) {
	for _, n := range f.neighbours {
		n.pair.disturbed = true
		w.list(n.pair)
	}
}

func (w *World) list(p *pair) {
	if !p.listed {
		p.listed, w.pairs = true, append(w.pairs, p)
	}
}

func (w *World) findPairs() {
	blocks := (len(w.unpaired) + searchGrain - 1) / searchGrain
	w.found = flat.Grow(w.found, blocks)
	w.crew.Run(len(w.unpaired), searchGrain, w.searchJob)
	for i, found := range w.found[:blocks] {
		for _, f := range found {
			w.pair(f.seeker, f.other)
		}
		w.found[i] = emptied(found)
	}
	for _, f := range w.unpaired {
		if f.queued = false; f.id != 0 && f.body.dynamic && !f.pushable {
			f.pushable = true
			w.colliders.SetPushable(f.node.object, true)
		}
	}
	w.unpaired = emptied(w.unpaired)
}

func (w *World) searchRange(_, from, to int) {
	found := w.found[from/searchGrain]
	for _, f := range w.unpaired[from:to] {
		if f.id == 0 {
			continue
		}
		class := collide.Class{Layers: ^f.ignore, Kinds: dynamicKind}
		if f.body.dynamic {
			class.Kinds |= solidKind
		}
		w.index.Within(f.fat, class, func(id uint32) {
			// If both are looking, one of them has it.
			if other := w.fixtures[id]; !paired(f, other) && (!other.queued || id > f.id) && meet(f, other) && within(f, other) && within(other, f) {
				found = append(found, finding{f, other})
			}
		})
	}
	w.found[from/searchGrain] = found
}

func paired(f, g *fixture) bool {
	if len(g.neighbours) < len(f.neighbours) {
		f, g = g, f
	}
	for i := range f.neighbours {
		if f.neighbours[i].other == g {
			return true
		}
	}
	return false
}

// meet reports whether two fixtures are solid to each other.
func meet(f, g *fixture) bool {
	return f.body != g.body && f.ignore&g.layer == 0 && g.ignore&f.layer == 0 && !joined(f.holder(), g.holder())
}

// holder returns the node that stands for f at the end of a joint or in a Contact.
func (f *fixture) holder() *node {
	if f.body.node != nil {
		return f.body.node
	}
	return f.node
}

// within reports whether f's fat box may hold some of g. Most of a level's own box is empty.
func within(f, g *fixture) (found bool) {
	if g.body.node != nil || g.shape.Kind != collide.MeshKind && g.shape.Kind != collide.HeightFieldKind {
		return true
	}
	half := f.fat.Size().Scale(0.5)
	if square(half) > 25 { // it would be long work, and is likely to
		return true
	}
	g.shape.Triangles(f.fat, func(collide.Triangle) { found = true })
	return found
}

func (w *World) pair(a, b *fixture) {
	// The smaller goes first, as its turning moves the contacts less.
	if !a.body.dynamic || b.body.dynamic && b.sway < a.sway {
		a, b = b, a
	}
	if len(w.freePairs) == 0 {
		pairs, manifolds := make([]pair, 256), make([]manifold, 256)
		for i := len(pairs) - 1; i >= 0; i-- {
			pairs[i].manifolds, w.freePairs = manifolds[i:i:i+1], append(w.freePairs, &pairs[i])
		}
	}
	p := w.freePairs[len(w.freePairs)-1]
	w.freePairs = w.freePairs[:len(w.freePairs)-1]
	p.a, p.b, p.places, p.disturbed = a, b, [2]int32{int32(len(a.neighbours)), int32(len(b.neighbours))}, true
	a.neighbours, b.neighbours = appendNeighbour(a.neighbours, neighbour{b, p}), appendNeighbour(b.neighbours, neighbour{a, p})

	// What is put down asleep, as by a load, is taken to be at rest.
	restful := func(b *body) bool { return !b.awake && (!b.dynamic || b.born == w.steps) }
	if p.unknown = restful(a.body) && restful(b.body); !p.unknown {
		w.list(p)
	}
}

func appendNeighbour(list []neighbour, n neighbour) []neighbour {
	if len(list) == cap(list) && len(list) > 0 { // it is in company, where there is soon more
		list = flat.Grow(list, max(32, 2*len(list)))[:len(list)]
	}
	return append(list, n)
}

// unpair parts the sides. A pair that is listed stays so, with no sides, until the next step.
func (w *World) unpair(p *pair) {
	w.noteParting(p)
	for side, f := range [...]*fixture{p.a, p.b} {
		last := len(f.neighbours) - 1
		moved := f.neighbours[last]
		if moved.pair.a == f {
			moved.pair.places[0] = p.places[side]
		} else {
			moved.pair.places[1] = p.places[side]
		}
		f.neighbours[p.places[side]], f.neighbours[last] = moved, neighbour{}
		f.neighbours = f.neighbours[:last]
	}
	if p.a, p.b, p.manifolds = nil, nil, p.manifolds[:0]; !p.listed {
		w.freePairs = append(w.freePairs, p)
	}
}
