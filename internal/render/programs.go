package render

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/shader"
)

//go:generate go run ../shader/build -include include vertex.hlsl cull.hlsl pose.hlsl raster.hlsl pyramid.hlsl patch.hlsl clear.hlsl
//go:generate go run ../shader/build -include include lights.hlsl sky.hlsl antialias.hlsl
//go:generate go run ../shader/build -include include -epilogue include/madang/passes.hlsli lit.hlsl mapped.hlsl lean.hlsl unlit.hlsl

//go:embed *.shader
var bundles embed.FS

//go:embed include
var include embed.FS

// programs holds the engine's own shaders by the name of their file, less its extension. They never change.
var programs = sync.OnceValue(func() map[string]*gfx.Program {
	all := map[string]*gfx.Program{}
	for _, file := range must(bundles.ReadDir(".")) {
		all[strings.TrimSuffix(file.Name(), ".shader")] = must(gfx.LoadProgram(must(bundles.ReadFile(file.Name()))))
	}
	return all
})

func entry(file, name string) *gfx.Shader { return must(programs()[file].Shader(name)) }

// must is for what is embedded, where a failure is the engine's own bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("render: an embedded shader is broken: %v", err))
	}
	return value
}

// CompileOptions returns how to compile a user's HLSL with the engine's headers. A material gets
// the engine's pixel shaders after its own source.
func CompileOptions(material bool) shader.Options {
	options := shader.Options{Headers: must(fs.Sub(include, "include"))}
	if material {
		options.Epilogue = `#include "madang/passes.hlsli"`
	}
	return options
}

// groupSize and gridWidth shape a dispatch; tables.hlsli has the same.
const (
	groupSize = 64
	gridWidth = 32768
)

// kernels are the compute pipelines.
type kernels struct {
	patch                          *gfx.Pipeline
	classify, classifyOccluded     *gfx.Pipeline
	arrange, list, pose            *gfx.Pipeline
	raster, rasterRich, finish     *gfx.Pipeline
	firstPyramidLevel, nextPyramid *gfx.Pipeline
}

func (r *Renderer) newKernels() kernels {
	kernel := func(file, name string) *gfx.Pipeline { return r.pipeline(gfx.PipelineDesc{Compute: entry(file, name)}) }
	return kernels{
		patch:    kernel("patch", "CSPatch"),
		classify: kernel("cull", "CSClassify"), classifyOccluded: kernel("cull", "CSClassifyOccluded"),
		arrange: kernel("cull", "CSArrange"), list: kernel("cull", "CSList"), pose: kernel("pose", "CSPose"),
		raster: kernel("raster", "CSRaster"), rasterRich: kernel("raster", "CSRasterRich"), finish: kernel("raster", "CSFinish"),
		firstPyramidLevel: kernel("pyramid", "CSFirstLevel"), nextPyramid: kernel("pyramid", "CSNextLevel"),
	}
}

func (r *Renderer) pipeline(desc gfx.PipelineDesc) *gfx.Pipeline {
	p, err := r.device.Pipeline(desc)
	r.fail(err)
	return p
}

// dispatch runs a kernel on at least so many threads.
func (r *Renderer) dispatch(kernel *gfx.Pipeline, threads int) {
	groups := (threads + groupSize - 1) / groupSize
	r.device.SetPipeline(kernel)
	r.device.Dispatch(min(groups, gridWidth), (groups+gridWidth-1)/gridWidth, 1)
}
