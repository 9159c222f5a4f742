package render

import (
	"image"
	"image/color"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// Library is a scene's shaders and materials.
type Library struct {
	gpu *gpu.Context
	log *debugLog

	shaders       map[*Shader]bool
	shadersMade   int
	builtIn       map[string]*Shader
	reserved      []*gpu.Program
	materials     map[Materials]*Material
	materialsMade uint32
	stale         bool // the queues must be made again

	// What a material has where it sets nothing.
	white, flat *gfx.Texture
	sampler     *gfx.Sampler
}

func newLibrary(c *gpu.Context, log *debugLog) *Library {
	return &Library{
		gpu: c, log: log, reserved: []*gpu.Program{vertexProgram},
		shaders: map[*Shader]bool{}, builtIn: map[string]*Shader{}, materials: map[Materials]*Material{},
		white: plainTexture(c, color.White), flat: plainTexture(c, color.NRGBA{R: 128, G: 128, B: 255, A: 255}), sampler: c.Sampler(gfx.SamplerDesc{}),
	}
}

func plainTexture(c *gpu.Context, shade color.Color) *gfx.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, shade)
	t, err := c.Device.NewImageTexture(gfx.ImageOptions{Linear: true}, picture)
	c.Fail(err)
	c.Own(t)
	return t
}

// Reserve keeps the names of some programs' resources from materials. Binding is by name, so a pass
// needs this if it binds something and then draws materials before it has finished with it.
func (l *Library) Reserve(programs ...*gpu.Program) { l.reserved = append(l.reserved, programs...) }

func (l *Library) reserves(name string) bool {
	for _, program := range l.reserved {
		for _, s := range program.Load().Shaders() {
			if _, has := s.Resource(name); has {
				return true
			}
		}
	}
	return false
}

func (l *Library) release() {
	for _, m := range l.materials {
		m.Release()
	}
	for s := range l.shaders {
		l.releasePipelines(s)
	}
}
