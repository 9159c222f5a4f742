package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// rasteriser holds what raster.hlsl works in.
type rasteriser struct {
	gpu                 *gpu.Context
	constants           *gfx.Constants[rasterConstants]
	nearest, survivors  *gpu.Buffer
	plain, rich, finish *gfx.Pipeline
	switchover          switchover
	microArea           float32 // in this frame
}

// rasterConstants is one level of one draw.
//
//hlsl:cbuffer records.hlsli Rastering
type rasterConstants struct {
	Bin, FirstCluster        uint32
	Facing                   int32  // 1 keeps clockwise triangles, -1 the others, 0 both
	Occludes                 uint32 // 0 if the material may cut holes
	FirstCommand, LevelCount uint32
}

func newRasteriser(c *gpu.Context) rasteriser {
	kernel := func(name string) *gfx.Pipeline { return c.Kernel(rasterProgram.Entry(name)) }
	return rasteriser{
		gpu: c, constants: gpu.NewConstants[rasterConstants](c), nearest: c.NewBuffer(gfx.UseStorage), survivors: c.NewBuffer(gfx.UseStorage),
		plain: kernel("CSRaster"), rich: kernel("CSRasterRich"), finish: kernel("CSFinish"), switchover: newSwitchover(),
	}
}

// fitsRasteriser reports whether raster.hlsl can take a shape: a dispatch is only so many clusters wide.
func fitsRasteriser(s *render.Shape) bool {
	return !s.Thin && s.Clusters.Size()/(gpu.GroupSize*gpu.TexelSize) <= gfx.MaxGroups
}

// chooseArea comes once a frame.
func (r *rasteriser) chooseArea(p *render.Profiler, anyMicro bool) {
	if r.microArea = 0; anyMicro {
		r.microArea, p.Measuring = r.switchover.area(p.Drawing())
	}
}

func (r *rasteriser) survivorRoom(v gfx.Viewport) int {
	return min(2*v.Width*v.Height, r.gpu.MaxBuffer/gpu.TexelSize)
}

// viewArea returns 0 for a view with more pixels than one buffer has words.
func (r *rasteriser) viewArea(v gfx.Viewport) float32 {
	if 4*v.Width*v.Height > r.gpu.MaxBuffer {
		return 0
	}
	return r.microArea
}

func (r *rasteriser) begin(v gfx.Viewport) {
	if r.viewArea(v) == 0 {
		return
	}
	r.nearest.Fit(4 * v.Width * v.Height)
	r.survivors.Fit(gpu.TexelSize * r.survivorRoom(v))
	if r.gpu.Err == nil {
		r.nearest.Fill(math.MaxUint32)
	}
}

// rasterise finds which triangles of a draw's small objects show, finest level first because those are nearest.
func (p *Pass) rasterise(v *render.View, dr *draw) {
	r, d, b := &p.raster, p.renderer.GPU.Device, &p.renderer.Batches[dr.Batch]
	v.Time(partRaster)
	v.BindCamera()
	d.Bind("Rastering", r.constants)
	d.Bind("Vertices", b.Shape.Vertices)
	d.Bind("Indices", b.Shape.Indices)
	d.Bind("Clusters", b.Shape.Clusters)
	d.Bind("NearestOut", r.nearest.Buffer)
	d.Bind("SurvivorsOut", r.survivors.Buffer)
	d.Bind("Survivors", r.survivors.Buffer)

	constants := rasterConstants{FirstCommand: uint32(dr.firstCommand), LevelCount: uint32(len(b.Shape.Levels))}
	switch {
	case dr.Material.DoubleSided():
	case b.Mirrored:
		constants.Facing = -1
	default:
		constants.Facing = 1
	}
	if dr.Domain == render.Opaque && dr.Material.Bind(v) {
		constants.Occludes = 1
	}
	kernel := r.plain
	if b.Rich() {
		kernel = r.rich
	}
	d.SetPipeline(kernel)
	for level := v.Levels[dr.Batch].Finest; level <= v.Levels[dr.Batch].Coarsest; level++ {
		constants.Bin, constants.FirstCluster = dr.firstBin+2*uint32(level)+1, dr.Section.Clusters[level].First
		r.constants.Set(&constants)
		d.DispatchIndirect(p.culler.arguments.Buffer, 4*p.layout.rasterArguments(dr.firstCommand+level))
	}
	constants.Bin = dr.firstBin + 1
	r.constants.Set(&constants)
	r.gpu.Dispatch(r.finish, 1)
}
