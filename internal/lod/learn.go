package lod

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// A vote says how many pixels of a coarse triangle show one chart of the source.
type vote struct {
	pixels   int
	anchor   spot // the one nearest the triangle's middle
	distance float32
	swatch   uint32
}

// learn anchors each triangle in a chart that it stands in for, and gathers the normals that it
// should have.
func (d *dresser) learn(seen *comparison) {
	ballots := d.poll(seen)
	surplus := make([]int, len(seen.swatchAreas)) // pixels
	for swatch, area := range seen.swatchAreas {
		surplus[swatch] = -area
	}
	order := make([]int, len(ballots))
	most := make([]int, len(ballots))
	for t, ballot := range ballots {
		order[t] = t
		if len(ballot) > 0 {
			winner := slices.MaxFunc(ballot, func(a, b vote) int { return cmp.Compare(a.pixels, b.pixels) })
			d.anchors[t], most[t] = winner.anchor, winner.pixels
		}
		surplus[d.source.swatchOf(d.anchors[t].triangle)] += seen.pixels[t]
	}

	// The majority alone would wipe out stripes and trim, and so shift the mean colour. Close votes
	// go instead to the swatch that is short of its share.
	const balance = 10
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(seen.pixels[b], seen.pixels[a]) })
	for range 2 {
		for _, t := range order {
			surplus[d.source.swatchOf(d.anchors[t].triangle)] -= seen.pixels[t]
			best := float32(-math.MaxFloat32)
			for _, v := range ballots[t] {
				excess := float32(surplus[v.swatch]*seen.pixels[t]) / float32(len(seen.samples))
				if score := float32(v.pixels) - balance*excess; score > best && 3*v.pixels >= most[t] {
					d.anchors[t], best = v.anchor, score
				}
			}
			surplus[d.source.swatchOf(d.anchors[t].triangle)] += seen.pixels[t]
		}
	}
}

// poll counts each triangle's votes. Only its own part or piece of the source may vote, as any
// other can be hidden or can move away.
func (d *dresser) poll(seen *comparison) [][]vote {
	s := d.source
	ballots := make([][]vote, d.triangleCount())
	d.blurs = make([]float32, d.triangleCount())
	d.normals = make([]vmath.Vec3, len(d.corners))
	for _, m := range seen.matches {
		t, fine := m.coarse.triangle, &seen.samples[m.sample]
		if own := d.sources[t]; s.partOf[fine.triangle] != s.partOf[own] && s.shellOf[fine.triangle] != s.shellOf[own] {
			continue
		}
		d.blurs[t] += fine.blur
		var distance float32
		for i, weight := range m.coarse.byCorner() {
			normal := &d.normals[3*t+uint32(i)]
			*normal, distance = normal.Add(fine.normal.Scale(weight*weight)), distance+weight*weight
		}
		i := 0
		for i < len(ballots[t]) && s.chartOf[ballots[t][i].anchor.triangle] != s.chartOf[fine.triangle] {
			i++
		}
		if i == len(ballots[t]) {
			ballots[t] = append(ballots[t], vote{anchor: fine.spot, distance: distance, swatch: fine.swatch})
		}
		v := &ballots[t][i]
		if v.pixels++; distance < v.distance {
			v.anchor, v.distance = fine.spot, distance
		}
	}
	for t, ballot := range ballots {
		var pixels int
		for _, v := range ballot {
			pixels += v.pixels
		}
		if d.blurs[t] /= float32(pixels); pixels < 4 {
			d.blurs[t] = -1
		}
	}
	return ballots
}
