package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
)

// rasteriser holds what raster.hlsl works in.
type rasteriser struct {
	rastering          *gfx.Constants[rasterConstants]
	nearest, survivors buffer
	switchover         switchover
	microArea          float32 // in this frame
}

type rasterConstants struct {
	Bin, FirstCluster        uint32
	Facing                   int32
	Occludes                 uint32
	FirstCommand, LevelCount uint32
}

func (r *Renderer) newRasteriser() rasteriser {
	storage := buffer{usage: gfx.UseStorage}
	return rasteriser{rastering: newConstants[rasterConstants](r), nearest: storage, survivors: storage, switchover: newSwitchover()}
}

// chooseMicroArea comes once a frame.
func (r *Renderer) chooseMicroArea() {
	p := r.options.Profiler
	if p.measuring = false; r.layout.anyMicro {
		r.microArea, p.measuring = r.switchover.area(p.frame, p.timed, p.drawing())
	}
}

func (r *Renderer) survivorRoom() int {
	return min(2*r.view.Viewport.Width*r.view.Viewport.Height, r.maxBuffer/texelSize)
}

// viewMicroArea returns 0 for a view with more pixels than one buffer has words.
func (r *Renderer) viewMicroArea() float32 {
	if !r.layout.anyMicro || 4*r.view.Viewport.Width*r.view.Viewport.Height > r.maxBuffer {
		return 0
	}
	return r.microArea
}

func (r *Renderer) prepareRasteriser() {
	if r.viewMicroArea() == 0 {
		return
	}
	r.nearest.fit(r, 4*r.view.Viewport.Width*r.view.Viewport.Height)
	r.survivors.fit(r, texelSize*r.survivorRoom())
	if r.err == nil {
		r.nearest.Fill(math.MaxUint32)
	}
}

// rasterise finds which triangles of a draw's small objects show, finest level first because those are nearest.
func (r *Renderer) rasterise(dr *draw) {
	d, b := r.device, &r.batches[dr.batch]
	r.begun(PassRaster)
	d.Bind("Rastering", r.rastering)
	d.Bind("Vertices", b.Shape.vertices)
	d.Bind("Indices", b.Shape.indices)
	d.Bind("Clusters", b.Shape.clusters)
	d.Bind("NearestOut", r.nearest.Buffer)
	d.Bind("SurvivorsOut", r.survivors.Buffer)
	d.Bind("Survivors", r.survivors.Buffer)

	constants := rasterConstants{FirstCommand: uint32(dr.firstCommand), LevelCount: uint32(len(b.Shape.levels))}
	switch {
	case dr.material.doubleSided:
	case b.mirrored:
		constants.Facing = -1
	default:
		constants.Facing = 1
	}
	if dr.domain == Opaque && dr.material.bind(r.view.Target.Color) {
		constants.Occludes = 1
	}
	kernel := r.kernels.raster
	if b.rich() {
		kernel = r.kernels.rasterRich
	}
	d.SetPipeline(kernel)
	for level := b.finest; level <= b.coarsest; level++ {
		constants.Bin, constants.FirstCluster = b.firstBin+2*uint32(level)+1, dr.section.clusters[level].first
		r.rastering.Set(&constants)
		d.DispatchIndirect(r.arguments.Buffer, r.layout.rasterArguments(dr.firstCommand+level))
	}
	constants.Bin = b.firstBin + 1
	r.rastering.Set(&constants)
	r.dispatch(r.kernels.finish, 1)
}
