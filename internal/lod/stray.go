package lod

import (
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// A look is what a pixel shows, as far as is known here. That of the background is zero.
type look struct {
	swatch        uint32 // plus 1
	scenery       bool
	color, normal vmath.Vec3
}

// A contrast sums the differences between pairs of looks.
type contrast struct {
	swatches      []float32 // by the first look's: how often the second has another
	color, normal float32   // where it has the same
}

func (c *contrast) add(a, b *look, unnoticed float32) {
	switch {
	case !a.scenery:
	case a.swatch != b.swatch:
		c.swatches[a.swatch-1]++
	default:
		c.color += a.color.Distance(b.color)
		c.normal += max(a.normal.Distance(b.normal)-unnoticed, 0)
	}
}

// noteDetail finds how much the scenery changes from each pixel to its neighbours.
func (g *gallery) noteDetail() {
	s := g.source
	g.looks, g.detail.swatches = make([]look, len(g.samples)), make([]float32, s.swatchCount)
	for i, fine := range g.samples {
		g.looks[i] = look{fine.swatch + 1, s.scenery[s.partOf[fine.triangle]], s.tintAt(fine.inside()), fine.normal}
	}
	for _, v := range g.views {
		for pixel, sample := range v.samples {
			if sample == none {
				continue
			}
			for _, step := range [...]int{-v.width, -1, 1, v.width} {
				neighbor := &look{}
				if at := pixel + step; at >= 0 && at < len(v.samples) && v.samples[at] != none {
					neighbor = &g.looks[v.samples[at]]
				}
				g.detail.add(&g.looks[sample], neighbor, 0)
			}
		}
	}
}

// stray is how far the scenery seems to have moved, as a length in model space: what has changed in
// the views, over what a shift of one pixel would change. It sees what distance alone cannot, as when
// a wall moves by a hair and swallows its windows.
func (seen *comparison) stray(d *dresser) float32 {
	const (
		reach     = 4    // a square that vanishes has changed a quarter of a pixel for each of its outline
		leastEdge = 100  // pixels of outline that are added to each, lest one stray sample decide
		unnoticed = 0.15 // a change in a normal
	)
	s, changed := d.source, contrast{swatches: make([]float32, len(seen.swatchAreas))}
	matched := make([]bool, len(seen.samples))
	for _, m := range seen.matches {
		a, b, c := d.wedgesOf(m.coarse.triangle)
		coarse := look{
			swatch: s.swatchOf(d.anchors[m.coarse.triangle].triangle) + 1,
			color:  blend(a.color, b.color, c.color, m.coarse.weights),
			normal: blend(a.normal, b.normal, c.normal, m.coarse.weights).Normalize(),
		}
		changed.add(&seen.looks[m.sample], &coarse, unnoticed)
		matched[m.sample] = true
	}
	for i := range matched {
		if !matched[i] {
			changed.add(&seen.looks[i], &look{}, 0)
		}
	}
	pixels := max(2*changed.color/(seen.detail.color+leastEdge), 2*changed.normal/(seen.detail.normal+leastEdge))
	lacking := slices.Clone(seen.swatchAreas)
	for t, anchor := range d.anchors {
		lacking[s.swatchOf(anchor.triangle)] -= seen.pixels[t]
	}
	for i, lost := range changed.swatches {
		lost += 2 * vmath.Clamp(float32(lacking[i]), 0, lost) // what has gone shows from further than what has moved
		pixels = max(pixels, lost/(seen.detail.swatches[i]+leastEdge))
	}
	return reach * pixels * seen.pixelSize
}
