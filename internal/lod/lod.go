// Package lod prepares meshes for drawing in great numbers: it orders them for the vertex cache,
// makes coarser levels of detail, and deals triangles into clusters for a compute rasteriser.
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

// Build returns ever coarser levels of a model, each with about half the triangles of the last.
// poses[k][joint] is a skinning matrix into model space. Lines and points pass through unchanged.
// It panics if there is no pose, or a part has no influences or names a joint beyond the poses.
func Build(parts []model.Primitive, poses [][]vmath.Affine) []Level {
	if len(poses) == 0 {
		panic("lod: Build needs at least one pose")
	}
	s := newSource(parts, poses)
	c := newCollapser(s)
	ratio := min(0.5, math.Pow(200/float64(s.triangleCount()), 1./MaxLevels))
	var levels []Level
	for count := c.alive; len(levels) < MaxLevels && count > 240; count = c.alive {
		if c.reduce(int(float64(count) * ratio)); c.alive == count {
			break
		}
		d := newDresser(s, c.snapshot())
		d.makeWedges(0.85)
		levels = append(levels, Level{d.primitives(), vmath.Sqrt(c.worst)})
	}
	return levels
}
