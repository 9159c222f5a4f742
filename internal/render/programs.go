package render

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/shader"
)

//go:generate go run ../shader/build -include include vertex.hlsl clear.hlsl
//go:generate go run ../shader/build -include include -epilogue include/madang/passes.hlsli lit.hlsl mapped.hlsl lean.hlsl unlit.hlsl

//go:embed *.shader
var bundles embed.FS

//go:embed include
var include embed.FS

var (
	vertexProgram = gpu.Embedded(bundles, "vertex.shader")
	clearProgram  = gpu.Embedded(bundles, "clear.shader")

	materialPrograms = map[string]*gpu.Program{
		"lit": gpu.Embedded(bundles, "lit.shader"), "mapped": gpu.Embedded(bundles, "mapped.shader"),
		"lean": gpu.Embedded(bundles, "lean.shader"), "unlit": gpu.Embedded(bundles, "unlit.shader"),
	}
)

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
