package render

import "github.com/madang-engine/madang/gfx"

// The shape of the depth pyramid; pyramid.hlsli has the same.
const (
	pyramidLevels = 6
	pyramidCell   = 4
)

// pyramid holds the farthest depth in each cell of the viewport, for occlusion culling.
type pyramid struct {
	pyramidLayout *gfx.Constants[pyramidConstants]
	cells         buffer
}

type pyramidConstants struct {
	PyramidLevels [pyramidLevels]texel
	PyramidLevel  uint32
}

func (r *Renderer) newPyramid() pyramid {
	return pyramid{newConstants[pyramidConstants](r), buffer{usage: gfx.UseStorage}}
}

// The smallest size, in pixels, of the objects in each round of a view.
var oneRound, twoRounds = []float32{0}, []float32{32, 0}

// rounds returns one of those. A pyramid costs by the pixel, so it is built only where there are more
// triangles than that to save.
func (r *Renderer) rounds() []float32 {
	if v := r.view.Viewport; r.view.shadow || r.layout.leastTriangles < v.Width*v.Height {
		return oneRound
	}
	return twoRounds
}

// buildPyramid reduces the depth drawn so far, and reports whether it could.
func (r *Renderer) buildPyramid() bool {
	var constants pyramidConstants
	total := 0
	for i := range pyramidLevels {
		cell := pyramidCell << i
		width, height := (r.view.Viewport.Width+cell-1)/cell, (r.view.Viewport.Height+cell-1)/cell
		constants.PyramidLevels[i] = texel{uint32(total), uint32(width), uint32(height)}
		total += width * height
	}
	if r.cells.fit(r, 4*total); r.err != nil {
		return false
	}
	d := r.device
	r.begun(PassOcclusion)
	d.SetTarget(gfx.Target{})
	d.Bind("PyramidLayout", r.pyramidLayout)
	d.Bind("DrawnDepth", r.view.Target.Depth)
	d.Bind("PyramidOut", r.cells.Buffer)
	d.Bind("Pyramid", r.cells.Buffer)
	d.SetPipeline(r.kernels.firstPyramidLevel)
	for i, level := range constants.PyramidLevels {
		constants.PyramidLevel = uint32(i)
		r.pyramidLayout.Set(&constants)
		d.Dispatch(int(level[1]+7)/8, int(level[2]+7)/8, 1)
		d.SetPipeline(r.kernels.nextPyramid)
	}
	r.setTarget()
	return true
}
