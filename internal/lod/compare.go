package lod

// A match is a pixel of a view that both the source and a coarse mesh cover.
type match struct {
	coarse spot
	sample uint32
}

// A comparison holds a coarse mesh against the source in every view.
type comparison struct {
	*gallery
	matches []match
	matched []int   // by view: how many of the matches are its own
	pixels  []int   // by coarse triangle: how many it shows
	covered int     // their sum
	swing   float32 // the mean square of a view's relative error in area
}

// compare returns a result that lasts until the next call.
func (g *gallery) compare(m *mesh) *comparison {
	c := &g.canvas
	result := &comparison{gallery: g, matches: resize(c.matches, len(g.samples))[:0], pixels: make([]int, m.triangleCount())}
	for i := range g.views {
		v := &g.views[i]
		c.project(m, v)
		c.drawTriangles(g.source, m, v)
		area, before := 0, len(result.matches)
		for pixel, t := range c.triangles {
			if t == none {
				continue
			}
			area++
			result.pixels[t]++
			if sample := v.samples[pixel]; sample != none {
				result.matches = append(result.matches, match{spot{t, c.weightsAt(m, v, uint32(pixel))}, sample})
			}
		}
		result.covered += area
		result.matched = append(result.matched, len(result.matches)-before)
		off := g.shareOf(v, area-v.area)
		result.swing += off * off / float32(len(g.views))
	}
	c.matches = result.matches
	return result
}

// acceptable reports whether a distant, close-set crowd of the dressed mesh would look like one at
// full detail. It predicts the relative colour error of a 16×16 block. Each pixel that differs adds
// noise, which averages out the better the more of its box the model fills; a change in the whole
// model's area or colour does not average out. The factors come from drawing such crowds.
func (seen *comparison) acceptable(d *dresser) bool {
	// Past these limits, too much depends on the view or on colours that are not known here.
	const mostMismatch, mostSwing, mostTurn, mostLoss = 0.3, 0.045, 0.28, 0.025
	const mostError = 0.08
	area := float32(len(seen.samples))
	mismatch := float32(len(seen.samples)+seen.covered-2*len(seen.matches)) / area
	if mismatch > mostMismatch || seen.swing > mostSwing*mostSwing || seen.materialLoss(d) > mostLoss {
		return false
	}
	repainted, shifted, turned := seen.changes(d)
	noise := 0.003 * (mismatch + 2*repainted + 0.1*shifted + 0.2*turned) / max(seen.fill, 0.12)
	gain := float32(seen.covered)/area - 1
	bias := 4*gain*gain + 0.5*seen.swing + 0.25*seen.drift(d) + 0.014*shifted*shifted
	return turned <= mostTurn && noise+bias <= mostError*mostError
}

// materialLoss is the share of all views that some materials have lost to others, as when decals vanish.
func (seen *comparison) materialLoss(d *dresser) float32 {
	s := d.source
	surplus := map[int]int{}
	for _, m := range seen.matches {
		got, want := s.part(d.anchors[m.coarse.triangle].triangle), s.part(seen.samples[m.sample].triangle)
		if got.Material != want.Material {
			surplus[got.Material]++
			surplus[want.Material]--
		}
	}
	var lost int
	for _, pixels := range surplus {
		lost += max(pixels, 0)
	}
	return float32(lost) / float32(len(seen.samples))
}

// changes returns the shares of the source's pixels that have another material or colour, or another
// place in the texture, and the mean squared change in their normals.
func (seen *comparison) changes(d *dresser) (repainted, shifted, turned float32) {
	const stride = 3 // a sample is enough
	s := d.source
	for i := 0; i < len(seen.matches); i += stride {
		m := &seen.matches[i]
		a, b, c := d.wedgesOf(m.coarse.triangle)
		w, fine := m.coarse.weights, &seen.samples[m.sample]
		turned += squaredDistance(blend(a.normal, b.normal, c.normal, w), fine.normal)
		part := s.part(a.at.triangle)
		if part.Material != s.part(fine.triangle).Material {
			repainted++
			continue
		}
		if part.Colors != nil {
			repainted += min(squaredDistance(blend(a.color, b.color, c.color, w), s.tintAt(fine.spot)), 1)
		}
		uv := a.uvs[0].Scale(w.X).Add(b.uvs[0].Scale(w.Y)).Add(c.uvs[0].Scale(w.Z))
		shifted += min(5*uv.Sub(s.uvAt(fine.spot, 0)).Len(), 1)
	}
	share := stride / float32(len(seen.samples))
	return repainted * share, shifted * share, turned * share
}

// drift is the mean, over the views, of the summed squares of the change in each swatch's share.
func (seen *comparison) drift(d *dresser) float32 {
	swatches := make([]uint32, len(d.anchors))
	for t, anchor := range d.anchors {
		swatches[t] = d.source.swatchOf(anchor.triangle)
	}
	surplus := make([]int, len(seen.swatchAreas))
	var sum float32
	rest := seen.matches
	for i, count := range seen.matched {
		clear(surplus)
		for _, m := range rest[:count] {
			if got, want := swatches[m.coarse.triangle], seen.samples[m.sample].swatch; got != want {
				surplus[got]++
				surplus[want]--
			}
		}
		rest = rest[count:]
		for _, pixels := range surplus {
			share := seen.shareOf(&seen.views[i], pixels)
			sum += share * share
		}
	}
	return sum / float32(len(seen.views))
}

// shareOf relates pixels to the area of a view, but makes no more of an edge-on view than it deserves.
func (g *gallery) shareOf(v *view, pixels int) float32 {
	return float32(pixels) / float32(max(v.area, len(g.samples)/len(g.views)/2, 1))
}
