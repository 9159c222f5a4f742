// Package crowd draws the opaque and mask queues. For each view, compute shaders cull every object,
// pick its level of detail, pose it and write the arguments of the draws, so the CPU's work follows the
// number of batches and not of objects.
package crowd

import (
	"embed"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

//go:generate go run ../../shader/records
//go:generate go run ../../shader/build -include ../include cull.hlsl pose.hlsl choose.hlsl act.hlsl carry.hlsl slice.hlsl raster.hlsl sift.hlsl pyramid.hlsl
//go:generate go run ../../shader/build -include ../include lay.hlsl shadelean.hlsl shademapped.hlsl shadeteamed.hlsl shadebundle.hlsl

//go:embed *.shader
var bundles embed.FS

var (
	cullProgram    = gpu.Embedded(bundles, "cull.shader")
	poseProgram    = gpu.Embedded(bundles, "pose.shader")
	chooseProgram  = gpu.Embedded(bundles, "choose.shader")
	actProgram     = gpu.Embedded(bundles, "act.shader")
	carryProgram   = gpu.Embedded(bundles, "carry.shader")
	sliceProgram   = gpu.Embedded(bundles, "slice.shader")
	siftProgram    = gpu.Embedded(bundles, "sift.shader")
	rasterProgram  = gpu.Embedded(bundles, "raster.shader")
	layProgram     = gpu.Embedded(bundles, "lay.shader")
	pyramidProgram = gpu.Embedded(bundles, "pyramid.shader")
)

// The parts of the pass that are timed by themselves.
const (
	partCull      = "cull"
	partPose      = "pose"
	partRaster    = "raster"
	partShade     = "shade"
	partOcclusion = "occlusion"
	partDraw      = "opaque"
)

// Pass draws the opaque and mask queues. It also leaves the poses that later passes draw with.
type Pass struct {
	renderer  *render.Renderer
	layout    layout
	poses     poses
	actors    actors
	kernels   actorKernels // made when they are first needed
	culler    culler
	slicer    slicer
	raster    rasteriser
	shader    fragmentShader
	pyramid   pyramid
	pipelines map[kernel]*gfx.Pipeline // of the kernels that use has needed
	kept      map[*render.Keep]*keptMap
	keeping   *keptMap // for the present view, or nil
}

// New returns the pass.
func New(r *render.Renderer) *Pass {
	r.Reserve(cullProgram, poseProgram, rasterProgram, pyramidProgram)
	c := r.GPU
	return &Pass{
		renderer: r, layout: newLayout(c), poses: newPoses(c, r.Animation), actors: newActors(c), culler: newCuller(c), slicer: newSlicer(c),
		raster: newRasteriser(c), shader: newFragmentShader(c), pyramid: newPyramid(c),
		pipelines: map[kernel]*gfx.Pipeline{}, kept: map[*render.Keep]*keptMap{},
	}
}

// Parts returns the names under which the pass times its work, apart from the draws.
func Parts() []string { return []string{partCull, partPose, partRaster, partShade, partOcclusion} }

// Prepare sends the GPU what has changed of batches and animation.
func (p *Pass) Prepare() {
	if p.layout.version != p.renderer.Queues.Version {
		p.layout.arrange(p.renderer)
	}
	p.poses.begin(p.renderer, p.layout.paletteEntries)
	p.actors.begin(p.renderer, p.poses.room)
	p.raster.chooseArea(p.renderer.Profiler, p.layout.microTriangles > 0)
}

// Bind binds what place.hlsli reads of the view that was drawn last.
func (p *Pass) Bind(*render.View) {
	d := p.renderer.GPU.Device
	d.Bind("Poses", p.poses.palettes.Buffer)
	if d.Bind("Placed", p.poses.now.placed.Buffer); p.renderer.KeepPoses {
		d.Bind("PlacedBefore", p.poses.before.placed.Buffer)
		d.Bind("PoseTotals", p.poses.now.totals.Buffer)
	}
}

// Draw takes the objects of a heavy view in two rounds, the large on screen and then the small, and the
// second skips what the first hides. No occlusion is carried from frame to frame, so a camera cut or a moving
// wall cannot make anything vanish.
func (p *Pass) Draw(v *render.View) {
	if !slices.ContainsFunc(v.Levels, render.Levels.Any) {
		return
	}
	p.culler.fit(&p.layout, p.renderer.Slots())
	p.raster.begin(v, p.wantedLeavings(v), p.layout.microTriangles)
	if p.raster.leaves == fragments {
		p.shader.begin(v)
	}
	p.keeping = p.keep(v)
	if p.divide(v); p.renderer.GPU.Err != nil {
		return
	}
	v.Target.More[0].Texture = v.Motion
	defer func() { v.Target.More[0].Texture = nil }()
	v.Use()
	defer func() { p.poses.viewed = true }()
	if p.keeping != nil {
		p.drawKept(v)
		return
	}
	// A pyramid costs by the pixel, so it is built only where there are more triangles than that to save.
	// Each draw costs calls in both, which with many outweigh what the rasteriser finishes.
	if v.Shadow || p.layout.leastTriangles < v.Viewport.Width*v.Viewport.Height || p.layout.gathers && p.raster.leaves == fragments {
		p.drawRound(v, everything)
	} else if p.drawRound(v, round{smallest: largeObject, largest: math.MaxFloat32}); p.pyramid.build(v) {
		p.drawRound(v, round{largest: largeObject, occlusion: true})
	}
	switch p.raster.leaves {
	case depths:
		p.raster.layDepths(v)
	case fragments:
		p.shader.lay(v)
	}
}

func (p *Pass) wantedLeavings(v *render.View) leavings {
	switch {
	case v.Shadow:
		return depths
	case v.Target.More[render.FinishTarget].Texture != nil &&
		slices.ContainsFunc(p.layout.draws, func(d draw) bool { return d.micro && d.Domain == render.Opaque && d.Material.Deferring() != "" }):
		return fragments
	}
	return nothing
}

// largeObject is the size, in pixels, from which an object is drawn in the first of two rounds.
const largeObject = 32

// round is the objects whose size in pixels lies in a range.
type round struct {
	smallest, largest float32
	occlusion         bool // the pyramid has been built
}

var everything = round{largest: math.MaxFloat32}

func (p *Pass) drawRound(v *render.View, r round) {
	p.cull(v, r)
	p.drawSlices(v)
}

func (p *Pass) drawSlices(v *render.View) {
	p.renderer.GPU.Device.SetVertexBuffer(0, p.culler.list.Buffer)
	for i := range p.slicer.slices {
		p.drawSlice(v, &p.slicer.slices[i])
	}
}

// kernel is a compute shader of a program.
type kernel struct {
	program *gpu.Program
	name    string
}

// use sets a kernel's pipeline, which it makes when it is first needed, and reports whether all is well.
func (p *Pass) use(program *gpu.Program, name string) bool {
	g, k := p.renderer.GPU, kernel{program, name}
	if p.pipelines[k] == nil {
		p.pipelines[k] = g.Kernel(program.Entry(name))
	}
	g.Device.SetPipeline(p.pipelines[k])
	return g.Err == nil
}

// run dispatches a kernel on at least so many threads.
func (p *Pass) run(program *gpu.Program, name string, threads int) {
	if p.use(program, name) {
		p.renderer.GPU.Dispatch(p.pipelines[kernel{program, name}], threads)
	}
}
