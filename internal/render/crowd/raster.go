package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// rasteriser holds what raster.hlsl and sift.hlsl work in.
type rasteriser struct {
	gpu              *gpu.Context
	nearests         [3]*gpu.Buffer // for cameras, lamps and the sun, since a view must fill all of one
	survivors, ranks *gpu.Buffer
	indices          *gpu.Buffer // of the survivors that are kept, by group; until they are ranked, it holds their claims
	switchover       switchover
	microArea        float32 // in this frame

	// These are of the present view.
	nearest *gpu.Buffer
	area    float32 // 0 if it does without
	room    int     // for survivors
	leaves  leavings
}

// leavings is what the rasteriser leaves of the small triangles that it can finish without a draw.
type leavings uint8

const (
	nothing leavings = iota // it finishes none
	depths
	fragments
)

// stint is the compute rasteriser's work for one command.
//
//hlsl:record records.hlsli
type stint struct { //nolint:unused // shaders write and read it
	start        uint32 // among the groups of threads
	objects      uint32 // in List
	firstCluster uint32
	clusters     uint32
	group        uint32 // its leader, among the draws of the slice
	faces        uint32
	_, _         uint32
}

const (
	survivorsPerPixel = 2
	// finishedArea is the size of triangle that is finished. Those differ a little from the hardware's, so it must not follow the timings.
	finishedArea = 24
	// finishingPixels is how many pixels of laying the results over the target one triangle repays.
	finishingPixels = 8
)

// mostFinished is the pixels in the box of the largest triangle that is finished.
//
//hlsl:const records.hlsli
//nolint:unused // shaders read it
const mostFinished = 6 * finishedArea

func newRasteriser(c *gpu.Context) rasteriser {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	return rasteriser{
		gpu: c, nearests: [...]*gpu.Buffer{storage(), storage(), storage()}, survivors: storage(), ranks: storage(), indices: c.NewBuffer(gfx.UseStorage | gfx.UseIndex),
		switchover: newSwitchover(),
	}
}

// chooseArea comes once a frame.
func (r *rasteriser) chooseArea(p *render.Profiler, anyMicro bool) {
	if r.microArea = 0; anyMicro {
		r.microArea, p.Measuring = r.switchover.area(p.Drawing())
	}
}

// begin starts a view, in which the batches that may take the rasteriser have at least so many triangles.
func (r *rasteriser) begin(v *render.View, wanted leavings, triangles int) {
	pixels := v.Viewport.Width * v.Viewport.Height
	r.nearest = r.nearests[flag(v.Shadow)+flag(v.SunShadow())]
	r.area, r.room = r.microArea, min(survivorsPerPixel*pixels, r.gpu.MaxBuffer/gpu.TexelSize)
	if r.leaves = nothing; wanted != nothing && triangles*finishingPixels >= pixels {
		r.area, r.leaves = finishedArea, wanted
	}
	if r.area == 0 || 4*pixels > r.gpu.MaxBuffer {
		r.area, r.leaves = 0, nothing
		return
	}
	r.nearest.Fit(4 * pixels)
	r.survivors.Fit(gpu.TexelSize * r.room)
	r.ranks.Fit(4 * r.room)
	r.indices.Fit(gpu.TexelSize * r.room)
	if r.gpu.Err == nil {
		r.nearest.Fill(math.MaxUint32)
	}
}

// mostTested returns the pixels in the box of the largest other triangle that is rasterised. A claim has bits for 24.
func (r *rasteriser) mostTested() uint32 {
	return uint32(min(max(4*r.area, 12), 24))
}

// rasterise finds which triangles of a slice's micro objects show, and counts them by group.
func (p *Pass) rasterise(v *render.View, s *slice) {
	r, d, arguments := &p.raster, p.renderer.GPU.Device, p.culler.arguments.Buffer
	v.BindCamera()
	d.Bind("Vertices", s.page.Buffer)
	d.Bind("Clusters", s.page.Buffer)
	bindBoth(d, "NearestDepths", "NearestOut", r.nearest)
	bindBoth(d, "Survivors", "SurvivorsOut", r.survivors)
	bindBoth(d, "Claims", "ClaimsOut", r.indices)
	bindBoth(d, "SurvivorRanks", "SurvivorRanksOut", r.ranks)
	d.Bind("SurvivorIndicesOut", r.indices.Buffer)

	p.run(sliceProgram, "CSPlan", 1)
	name := [...][2]string{
		nothing: {"CSRaster", "CSRasterRich"}, depths: {"CSRasterDepth", "CSRasterDepthRich"}, fragments: {"CSRasterFragments", "CSRasterFragmentsRich"},
	}[r.leaves][flag(s.rich)]
	if p.use(rasterProgram, name) {
		d.DispatchIndirect(arguments, 4*sliceArguments)
	}
	if p.run(sliceProgram, "CSCount", 1); p.use(siftProgram, "CSSift") {
		d.DispatchIndirect(arguments, 4*sliceArguments)
	}
}

// layDepths ends a view in which the rasteriser leaves depths.
func (r *rasteriser) layDepths(v *render.View) {
	v.BindCamera()
	r.gpu.Device.Bind("NearestDepths", r.nearest.Buffer)
	r.gpu.DrawScreen(rasterProgram, "PSDepths", gfx.Blend{}, gfx.Depth{})
}
