// Package lod prepares meshes for drawing in great numbers: it orders them for the vertex cache,
// makes coarser levels of detail, and deals triangles into clusters for a compute rasteriser.
//
// Levels come from quadric edge collapse on the bare shape, welded across every attribute seam.
// Each is then dressed with attributes looked up on the source. The coarsest are also fitted to
// small pictures of the source, and the chain ends where those pictures stop agreeing.
package lod

import (
	"math"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// MaxLevels is the most levels that Build returns.
const MaxLevels = 11

// Level is a model at less than full detail.
type Level struct {
	Parts []model.Primitive // one for each part of the model; it has no indices if nothing of it is left
	Error float32           // how far it seems to stray from full detail, as a length in model space
}

// Build returns ever coarser levels of a model, each with about half the triangles of the last. The
// final one is the coarsest that still gives a crowd its area and colour, however small it is drawn,
// so a mesh that is already minimal has none. Lines and points pass through unchanged.
//
// The parts' joints index one palette, and poses[k][joint] is a skinning matrix into model space.
// Build panics if there is no pose, or a part has no influences or names a joint beyond the palette.
func Build(parts []model.Primitive, poses [][]vmath.Affine) []Level {
	if len(poses) == 0 {
		panic("lod: Build needs at least one pose")
	}
	s := newSource(parts, poses)
	if s.triangleCount() <= 2 {
		return nil
	}
	g := newGallery(s)
	if len(g.samples) == 0 {
		return nil
	}
	c := newCollapser(s, g)
	ratio := min(0.5, math.Pow(16/float64(c.alive), 1./MaxLevels))
	var levels []Level
	for len(levels) < MaxLevels {
		count := float64(c.alive)
		halfway := c.reduce(int(count * math.Sqrt(ratio)))
		if halfway.triangleCount() > int(0.8*count) {
			break
		}
		level, ok := g.finish(c.reduce(int(count * ratio)))
		if !ok {
			if level, ok = g.finish(halfway); ok {
				levels = append(levels, level)
			}
			break
		}
		levels = append(levels, level)
	}
	for i := 1; i < len(levels); i++ {
		levels[i].Error = max(levels[i].Error, levels[i-1].Error)
	}
	return levels
}

// finish makes a level of a draft, and reports whether it is good enough to draw.
func (g *gallery) finish(draft draft) (Level, bool) {
	s, m := g.source, draft.mesh
	if m.triangleCount() == 0 {
		return Level{}, false
	}
	if draft.deviation < 0.4*g.pixelSize && g.keepsArea(m) { // the views are too blunt to improve on it
		d := newDresser(s, m)
		if d.makeWedges(); g.looks != nil {
			draft.deviation = max(draft.deviation, g.compare(m).stray(d))
		}
		return d.level(draft.deviation), true
	}
	for i, p := range m.positions {
		m.skins[i] = s.fewestInfluences(p, m.skins[i], draft.deviation/2)
	}
	g.fitOutline(m)
	seen := g.compare(m)
	d := newDresser(s, m)
	d.learn(seen)
	d.makeWedges()
	if !seen.acceptable(d) {
		return Level{}, false
	}
	if g.looks != nil {
		draft.deviation = max(draft.deviation, seen.stray(d))
	}
	return d.level(draft.deviation), true
}
