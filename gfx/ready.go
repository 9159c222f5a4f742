package gfx

import (
	_ "embed" // for the ready shaders
	"sync"

	"github.com/madang-engine/madang/vmath"
)

// ColorVertex is the vertex of [ColorPipeline].
type ColorVertex struct {
	Position vmath.Vec3
	Color    vmath.Color
}

// TextureVertex is the vertex of [TexturePipeline].
type TextureVertex struct {
	Position vmath.Vec3
	UV       vmath.Vec2
}

// NormalVertex is a vertex for lit, textured shapes.
type NormalVertex struct {
	Position vmath.Vec3
	Normal   vmath.Vec3
	UV       vmath.Vec2
}

//go:generate go run ../internal/shader/build shaders/color.hlsl shaders/texture.hlsl

var (
	//go:embed shaders/color.shader
	colorFile []byte
	//go:embed shaders/texture.shader
	textureFile []byte

	colorPipeline   = readyPipeline[ColorVertex](colorFile)
	texturePipeline = readyPipeline[TextureVertex](textureFile)
)

// readyPipeline loads a program once, so that its pipelines are shared.
func readyPipeline[V any](file []byte) func() PipelineDesc {
	return sync.OnceValue(func() PipelineDesc {
		p, err := LoadProgram(file)
		if err != nil {
			panic(err) // it is part of this package
		}
		layout := LayoutOf[V]()
		return PipelineDesc{Vertex: p.shaders[0], Pixel: p.shaders[1], Layout: layout[:len(layout):len(layout)]}
	})
}

// ColorPipeline describes the ready shaders that draw [ColorVertex] unlit. They need "Transform"
// bound. The caller may set other states, or replace the layout, but must not change its elements.
func ColorPipeline() PipelineDesc { return colorPipeline() }

// TexturePipeline is [ColorPipeline] for [TextureVertex]. It also needs "Texture" and "Sampler" bound.
func TexturePipeline() PipelineDesc { return texturePipeline() }
