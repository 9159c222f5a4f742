package crowd

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// The shape of the depth pyramid.
//
//hlsl:const records.hlsli
const (
	pyramidLevels = 6
	cellShift     = 2 // the finest cells are 4 pixels wide
)

// pyramid holds the farthest depth in each cell of the viewport, for occlusion culling.
type pyramid struct {
	gpu         *gpu.Context
	constants   *gfx.Constants[pyramidConstants]
	cells       *gpu.Buffer
	first, next *gfx.Pipeline
}

//hlsl:cbuffer records.hlsli PyramidLayout
type pyramidConstants struct {
	PyramidLevels [pyramidLevels]gpu.Texel // start, width, height
	PyramidLevel  uint32                   // the one being built
}

func newPyramid(c *gpu.Context) pyramid {
	return pyramid{
		gpu: c, constants: gpu.NewConstants[pyramidConstants](c), cells: c.NewBuffer(gfx.UseStorage),
		first: c.Kernel(pyramidProgram.Entry("CSFirstLevel")), next: c.Kernel(pyramidProgram.Entry("CSNextLevel")),
	}
}

// build reduces the depth drawn so far, and reports whether it could.
func (p *pyramid) build(v *render.View) bool {
	var constants pyramidConstants
	total := 0
	for i := range pyramidLevels {
		cell := 1 << (cellShift + i)
		width, height := (v.Viewport.Width+cell-1)/cell, (v.Viewport.Height+cell-1)/cell
		constants.PyramidLevels[i] = gpu.Texel{uint32(total), uint32(width), uint32(height)}
		total += width * height
	}
	if p.cells.Fit(4 * total); p.gpu.Err != nil {
		return false
	}
	d := p.gpu.Device
	v.Time(partOcclusion)
	d.SetTarget(gfx.Target{})
	d.Bind("PyramidLayout", p.constants)
	d.Bind("DrawnDepth", v.Target.Depth)
	d.Bind("PyramidOut", p.cells.Buffer)
	d.Bind("Pyramid", p.cells.Buffer)
	d.SetPipeline(p.first)
	for i, level := range constants.PyramidLevels {
		constants.PyramidLevel = uint32(i)
		p.constants.Set(&constants)
		d.Dispatch(int(level[1]+7)/8, int(level[2]+7)/8, 1)
		d.SetPipeline(p.next)
	}
	v.SetTarget()
	return true
}
