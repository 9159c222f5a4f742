package render

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/shader"
)

//go:generate go run ../shader/records
//go:generate go run ../shader/build -include include vertex.hlsl unpack.hlsl clear.hlsl glide.hlsl
//go:generate go run ../shader/build -include include -epilogue include/madang/passes.hlsli lit.hlsl unlit.hlsl
//go:generate go run ../shader/build -include include -epilogue deferred.hlsli mapped.hlsl teamed.hlsl lean.hlsl

//go:embed *.shader
var bundles embed.FS

//go:embed include
var include embed.FS

var (
	vertexProgram = gpu.Embedded(bundles, "vertex.shader")
	unpackProgram = gpu.Embedded(bundles, "unpack.shader")
	glideProgram  = gpu.Embedded(bundles, "glide.shader")
	clearProgram  = gpu.Embedded(bundles, "clear.shader")

	materialPrograms = map[string]*gpu.Program{
		"lit": gpu.Embedded(bundles, "lit.shader"), "mapped": gpu.Embedded(bundles, "mapped.shader"),
		"lean": gpu.Embedded(bundles, "lean.shader"), "unlit": gpu.Embedded(bundles, "unlit.shader"),
		"teamed": gpu.Embedded(bundles, "teamed.shader"),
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
// the engine's shaders after its own source, unless it is a whole shader.
func CompileOptions(material bool) shader.Options {
	options := shader.Options{Headers: must(fs.Sub(include, "include"))}
	if material {
		options.Epilogue = materialEpilogue
	}
	return options
}

var (
	shadeFunction = regexp.MustCompile(`\bShade\s*\([^)]*\bSurface\b`)
	entryPoint    = regexp.MustCompile(`\w\s+[VPC]S\w*\s*\(`)
)

func materialEpilogue(source string) string {
	const passes = `#include "madang/passes.hlsli"`
	switch {
	case entryPoint.MatchString(source) && !shadeFunction.MatchString(source):
		return ""
	case strings.Contains(source, "MADANG_VERTEX_HLSLI"):
		return passes + "\n" + `#include "madang/displace.hlsli"`
	}
	return passes
}
