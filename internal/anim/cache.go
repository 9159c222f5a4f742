package anim

import (
	"iter"
	"math"

	"github.com/madang-engine/madang/internal/flat"
)

// pageSteps is the steps from frame to frame in a page.
//
//hlsl:const records.hlsli
const pageSteps = 64

// fewPages is the most that a clip has if it is baked whole at once.
const fewPages = 8

// room counts the items of Tables.Frames and Tables.Palettes.
type room struct{ texels, entries int }

func (a room) plus(b room) room { return room{a.texels + b.texels, a.entries + b.entries} }

// within reports whether a fits in so many eighths of b.
func (a room) within(b room, eighths int) bool {
	return a.texels <= b.texels/8*eighths && a.entries <= b.entries/8*eighths
}

// page is about a second of a clip, and the unit that is baked and evicted.
type page struct {
	rig   *Rig
	clip  *clip
	first int // of the clip's steps
	span  int

	kept   bool // it is baked, or soon will be
	baked  bool
	start  room
	held   room    // from there on
	steps  int     // as baked: fewer than its span if memory is short
	stride float32 // the furthest that a vertex moves in one of those
	seen   uint64  // the last census that found it in use
}

func (p *page) stepsAt(thinning int) int { return (p.span + thinning - 1) / thinning }

func (p *page) size(steps int) room {
	return room{(steps + 1) * p.rig.frameSize(), (steps + 1) * p.rig.Entries()}
}

// cache decides which pages are baked.
//
// A page stays until the budget is spent. Then a census of the tracks evicts every page that no object
// is at, and if the rest are still too many, they keep only every second frame, or third, and so on.
type cache struct {
	budget   room
	thinning int
	baked    []*page // in the order of their memory
	pending  []*page
	forsaken int  // texels of removed rigs
	outgrown bool // a rig's palettes have got longer
	changed  []*Rig

	looked, due float64 // the clocks between which no waiting object reaches a page that is missing
	census      uint64
	sinceCensus int // frames
}

// newCache leaves each table, and beside the palettes a view's computed poses, within 128 MB.
func newCache() cache { return cache{budget: room{120 << 20 / 16, 64 << 20 / 48}, thinning: 1} }

// Bake brings the tables up to date with the tracks and the clock. It comes before each copy of them.
func (s *State) Bake() {
	if s.followWaiting(); s.outgrown {
		s.closeUp()
	}
	s.sinceCensus++
	// Thinned clips get their frames back when there is room. Looking for it costs a frame little.
	if s.full() || s.thinning > 1 && s.sinceCensus > len(s.rigOf)/1024 {
		if thinning := s.takeCensus(); s.full() || thinning != s.thinning { // a census may ask for more
			s.thinning = thinning
			s.evict()
		}
	}
	if 2*s.forsaken > len(s.Frames.Items) {
		s.closeUp()
	}
	for _, p := range s.pending {
		if p.kept {
			s.bake(p)
			s.baked = append(s.baked, p)
			s.touch(p.rig)
		}
	}
	for _, g := range s.changed {
		s.describe(g)
	}
	clear(s.pending)
	clear(s.changed)
	s.pending, s.changed = s.pending[:0], s.changed[:0]
}

// full reports whether the pages that wait would pass the budget.
func (s *State) full() bool {
	need := room{len(s.Frames.Items), len(s.Palettes.Items)}
	for _, p := range s.pending {
		if p.kept {
			need = need.plus(p.size(p.stepsAt(s.thinning)))
		}
	}
	return len(s.pending) > 0 && !need.within(s.budget, 8)
}

// ask has the next Bake look at an object, if a clip of one of its tracks lacks a page.
func (s *State) ask(slot uint32, g *Rig, t *Track) {
	for _, p := range s.strands(g, t) {
		if p.share > 0 && p.clip.missing > 0 {
			s.wait(slot)
		}
	}
}

func (s *State) wait(slot uint32) {
	s.mark(s.Tracks.Changed, slot)
	s.mark(s.waiting, slot)
	raise(&s.asked)
}

// followWaiting looks at the waiting objects that have changed, and about once a page at all of them.
func (s *State) followWaiting() {
	all := s.clock >= s.due || s.clock < s.looked
	if !s.asked.Swap(false) && !all {
		return
	}
	if s.looked = s.clock; all {
		s.due = math.Inf(1)
	}
	for i, word := range s.waiting {
		if !all {
			word &= s.Tracks.Changed[i]
		}
		for ; word != 0; word &= word - 1 {
			s.follow(flat.Lowest(i, word))
		}
	}
}

// follow wants the pages that an object is at or near.
func (s *State) follow(slot uint32) {
	g, waits := s.rig(slot), false
	for t, p := range s.showing(slot) {
		if c := p.clip; c.missing > 0 {
			due := s.visitPages(g, t, p, s.want)
			if c.missing > 0 {
				waits, s.due = true, min(s.due, due)
			}
		}
	}
	s.waiting.Put(slot, waits)
}

// showing yields the clips that have a share in an object's layers, with their tracks.
func (s *State) showing(slot uint32) iter.Seq2[*Track, strand] {
	return func(yield func(*Track, strand) bool) {
		g := s.rig(slot)
		if g == nil || s.Tracks.Items[slot] == (Track{}) {
			return
		}
		for layer := range g.graph.LayerCount() {
			for t, more := s.head(slot, layer), true; more; t, more = s.linked(t.from), t.weightAt(s.clock) < 1 {
				for _, p := range s.strands(g, t) {
					if p.share > 0 && !yield(t, p) {
						return
					}
				}
			}
		}
	}
}

// visitPages visits the pages that a track needs, and returns the clock until which they will do.
func (s *State) visitPages(g *Rig, t *Track, p strand, visit func(*page)) (due float64) {
	c := p.clip
	pages := s.pagesOf(g, c)
	if len(pages) <= fewPages {
		for i := range pages {
			visit(&pages[i])
		}
		return math.Inf(1)
	}
	if len(g.graph.layers) > 0 {
		visit(&pages[0]) // which an additive layer measures from
	}
	at := t.confine(t.progress(s.clock)+p.shift(t)) * float64(c.steps)
	i := min(max(int(at)/pageSteps, 0), len(pages)-1)
	before, here, after := &pages[(i+len(pages)-1)%len(pages)], &pages[i], &pages[(i+1)%len(pages)]
	visit(before)
	visit(here)
	visit(after)
	if t.rate == 0 || t.clip&trackPaused != 0 {
		return math.Inf(1)
	}
	ahead := float64(here.first+here.span+after.span) - at
	if t.rate < 0 {
		ahead = at - float64(here.first-before.span)
	}
	const rounding = 2 // steps by which the GPU may be further on
	return s.clock + (ahead-rounding)/math.Abs(float64(t.rate)*float64(c.steps))
}

// pagesOf makes a clip's pages when they are first asked for.
func (s *State) pagesOf(g *Rig, c *clip) []page {
	if c.pages == nil {
		c.pages, c.record = make([]page, c.missing), s.Clips.Take(c.missing)
		for i := range c.pages {
			c.pages[i] = page{rig: g, clip: c, first: i * pageSteps, span: min(pageSteps, c.steps-i*pageSteps)}
		}
	}
	return c.pages
}

func (s *State) want(p *page) {
	if !p.kept {
		p.kept, s.pending = true, append(s.pending, p)
		p.clip.missing--
	}
}

// forget lets go of a clip of a removed rig.
func (s *State) forget(c *clip) {
	s.Clips.Give(c.record)
	for i := range c.pages {
		p := &c.pages[i]
		if p.kept = false; p.baked {
			s.forsaken += p.held.texels
		}
		p.rig, p.clip = nil, nil // which would hold on to the model
	}
}

// takeCensus marks the pages that are in use, and returns the least thinning at which they fit.
func (s *State) takeCensus() (thinning int) {
	s.census, s.sinceCensus = s.census+1, 0
	see := func(p *page) {
		p.seen = s.census
		s.want(p)
	}
	for slot := range uint32(len(s.rigOf)) {
		for t, p := range s.showing(slot) {
			s.visitPages(s.rig(slot), t, p, see)
		}
	}
	for _, g := range s.rigs {
		if g == nil {
			continue
		}
		see(&g.clips[0].pages[0])
		for _, l := range g.graph.layers {
			if l.reference != nil {
				see(&l.reference.pages[0])
			}
		}
	}
	for thinning = 1; thinning < pageSteps; thinning++ {
		var need room
		for _, pages := range [...][]*page{s.baked, s.pending} {
			for _, p := range pages {
				if p.seen == s.census {
					need = need.plus(p.size(p.stepsAt(thinning)))
				}
			}
		}
		// Some room is left for what comes next, and more before going back, lest it swing to and fro.
		if need.within(s.budget, 6) || thinning >= s.thinning && need.within(s.budget, 7) {
			break
		}
	}
	return thinning
}

// evict drops the pages that the census did not see.
func (s *State) evict() {
	for _, pages := range [...][]*page{s.baked, s.pending} {
		for _, p := range pages {
			if p.kept && p.seen != s.census {
				p.kept = false
				p.clip.missing++
			}
		}
	}
	s.closeUp()
	for slot := range uint32(len(s.rigOf)) {
		s.follow(slot) // its clip may no longer be whole
	}
}

// closeUp slides the pages that stay over those that go, or that must be baked again at another rate or size.
func (s *State) closeUp() {
	var end room
	stay := s.baked[:0]
	for _, p := range s.baked {
		if p.rig == nil {
			continue
		}
		s.touch(p.rig)
		if p.baked = p.kept && p.held == p.size(p.stepsAt(s.thinning)); p.baked {
			size := p.held
			s.Frames.Move(end.texels, p.start.texels, size.texels)
			s.Palettes.Move(end.entries, p.start.entries, size.entries)
			p.start, end, stay = end, end.plus(size), append(stay, p)
		} else if p.kept {
			s.pending = append(s.pending, p)
		}
	}
	clear(s.baked[len(stay):])
	s.baked, s.forsaken, s.outgrown = stay, 0, false
	s.Frames.Cut(end.texels)
	s.Palettes.Cut(end.entries)
}

func (s *State) touch(g *Rig) {
	if !g.changed {
		g.changed, s.changed = true, append(s.changed, g)
	}
}

// describe writes a rig's records, which track.hlsli reads. What is not baked shows the default pose,
// so no track can lead a shader astray.
func (s *State) describe(g *Rig) {
	if g.changed = false; g.index == 0 {
		return
	}
	g.reach = g.measureReach()
	s.describeBones(g)
	records := s.Clips.EditSpan(g.record)
	*flat.Record[rigRecord](records) = rigRecord{
		nodes: uint32(len(g.limbs)), boxEntry: uint32(g.boxEntry()), boxes: g.shapeRecord.Start, layers: g.graph.record.Start, reach: g.reach, borne: g.borne,
	}
	records = records[rigTexels:]
	for i := range g.clips {
		c := &g.clips[i]
		if c.pages == nil {
			records[i] = records[0]
			continue
		}
		*flat.Record[clipRecord](records[i:]) = clipRecord{c.record.Start, uint32(c.steps), uint32(g.frameSize()), g.reach}
		pages := s.Clips.EditSpan(c.record)
		for k := range pages {
			p := &c.pages[k]
			if !p.baked {
				p = &g.clips[0].pages[0]
			}
			*flat.Record[pageRecord](pages[k:]) = pageRecord{uint32(p.start.texels), uint32(3 * p.start.entries), uint32(p.steps), p.stride}
		}
	}
}

func (s *State) describeBones(g *Rig) {
	if size := 2*len(g.Bones) + len(g.sockets); size != g.shapeRecord.Size {
		s.Clips.Give(g.shapeRecord)
		g.shapeRecord = s.Clips.Take(size)
		texels := s.Clips.EditSpan(g.shapeRecord)
		for i, b := range g.Bones {
			if !b.bounds.Empty() {
				*flat.Record[boxRecord](texels[2*i:]) = boxRecord{center: b.bounds.Center(), filled: 1, extent: b.bounds.Size().Scale(0.5)}
			}
		}
		for i, node := range g.sockets {
			texels[2*len(g.Bones)+i][0] = uint32(node)
		}
	}
}
