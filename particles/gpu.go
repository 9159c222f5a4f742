package particles

import (
	"embed"
	"sync"
	"unsafe"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
)

//go:generate go run ../cmd/madang shader build birth.hlsl sprites.hlsl sort.hlsl meshes.hlsl pictures.hlsl

//go:embed *.shader
var bundles embed.FS

// program is the shaders of a bundle by name, which is read when it is first used.
type program func() (map[string]*gfx.Shader, error)

var (
	birthProgram   = embedded("birth.shader")
	spriteProgram  = embedded("sprites.shader")
	sortProgram    = embedded("sort.shader")
	meshProgram    = embedded("meshes.shader")
	pictureProgram = embedded("pictures.shader")
)

func embedded(name string) program {
	return sync.OnceValues(func() (map[string]*gfx.Shader, error) {
		file, err := bundles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		loaded, err := gfx.LoadProgram(file)
		if err != nil {
			return nil, err
		}
		shaders := map[string]*gfx.Shader{}
		for _, s := range loaded.Shaders() {
			shaders[s.Name()] = s
		}
		return shaders, nil
	})
}

// gpu is a scene's device. Its first error ends the game, and until then makes its methods do nothing.
type gpu struct {
	scene     *madang.Scene
	device    *gfx.Device
	err       error
	frame     frameConstants
	constants *gfx.Constants[frameConstants]
}

// ok notes an error, and reports whether there has been none.
func (g *gpu) ok(err error) bool {
	if g.err == nil && err != nil {
		g.err = err
		g.scene.Fail(err)
	}
	return g.err == nil
}

func (g *gpu) shader(p program, entry string) *gfx.Shader {
	shaders, err := p()
	if !g.ok(err) {
		return nil
	}
	return shaders[entry]
}

// use sets a pipeline, and reports whether it could.
func (g *gpu) use(desc gfx.PipelineDesc) bool {
	if g.err != nil {
		return false
	}
	pipeline, err := g.device.Pipeline(desc)
	g.device.SetPipeline(pipeline)
	return g.ok(err)
}

// dispatch runs a compute shader with the frame's constants as they are now.
func (g *gpu) dispatch(p program, entry string, groups int) {
	if g.constants == nil {
		var err error
		g.constants, err = gfx.NewConstants[frameConstants](g.device)
		g.ok(err)
	}
	if g.use(gfx.PipelineDesc{Compute: g.shader(p, entry)}) {
		g.constants.Set(&g.frame)
		g.device.Bind("ParticleFrame", g.constants)
		g.device.Dispatch(groups, 1, 1)
	}
}

// larger returns b if it holds so many structures, and otherwise a new buffer with room to spare.
func (g *gpu) larger(b *gfx.Buffer, count, stride int) *gfx.Buffer {
	if g.err != nil || b != nil && b.Size() >= count*stride {
		return b
	}
	count = max(count, min(count+count/2, MaxParticles), 256)
	made, err := g.device.NewBuffer(gfx.BufferDesc{Size: count * stride, Stride: stride, Usage: gfx.UseRead | gfx.UseStorage})
	if !g.ok(err) {
		return b
	}
	return made
}

// fit makes a buffer large enough, and need not keep what it holds.
func (g *gpu) fit(b **gfx.Buffer, count, stride int) {
	if next := g.larger(*b, count, stride); next != *b {
		(*b).Release()
		*b = next
	}
}

func send[T any](g *gpu, b **gfx.Buffer, values []T) {
	if g.fit(b, len(values), int(unsafe.Sizeof(*new(T)))); g.err == nil {
		(*b).Write(0, gfx.Bytes(values))
	}
}

// newArguments makes the buffer of an indirect draw, with three words to spare.
func (g *gpu) newArguments() *gfx.Buffer {
	b, err := g.device.NewBuffer(gfx.BufferDesc{Size: 32, Usage: gfx.UseIndirect | gfx.UseStorage | gfx.UseRead})
	g.ok(err)
	return b
}

func release(buffers ...*gfx.Buffer) {
	for _, b := range buffers {
		b.Release()
	}
}

func groups(count, size int) int { return (count + size - 1) / size }
