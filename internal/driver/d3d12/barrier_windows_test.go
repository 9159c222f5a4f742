package d3d12_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/driver/d3d12"
	"github.com/madang-engine/madang/internal/platform"
	"github.com/madang-engine/madang/internal/platform/native"
)

// What every back end must do is tested in package driver. These tests are for the paths of this one.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// gpu is a device with the shaders of the conformance tests.
type gpu struct {
	*gfx.Device
	draws, kernels *gfx.Program
	quad           *gfx.Constants[quad]
}

type quad struct{ Rect, Color, Depth, Lookup [4]float32 }

func open(t *testing.T, surface *gfx.Surface, debug func(string)) *gpu {
	d, err := gfx.Open(gfx.Options{Backend: "d3d12", Surface: surface, Debug: debug})
	if errors.Is(err, gfx.ErrNoDriver) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	load := func(name string) *gfx.Program { return must(gfx.LoadProgram(must(os.ReadFile("../testdata/" + name)))) }
	g := &gpu{d, load("draw.shader"), load("compute.shader"), must(gfx.NewConstants[quad](d))}
	g.Bind("Quad", g.quad)
	g.Bind("Numbers", must(gfx.NewConstants[[4]uint32](d)))
	g.Bind("filter", must(g.Sampler(gfx.SamplerDesc{})))
	return g
}

func (g *gpu) texture(format gfx.Format, usage gfx.Usage) *gfx.Texture {
	return must(g.NewTexture(gfx.TextureDesc{Width: 8, Height: 8, Format: format, Usage: usage | gfx.UseRead}))
}

// written returns a buffer of 64 bytes that has just been copied to, and that shares its state with no other.
func (g *gpu) written(stride int, usage gfx.Usage) *gfx.Buffer {
	return must(g.NewBuffer(gfx.BufferDesc{Size: 64, Stride: stride, Usage: usage | gfx.UseStorage}))
}

func (g *gpu) use(vertex, pixel string, layout ...gfx.Element) {
	g.SetPipeline(must(g.Pipeline(gfx.PipelineDesc{
		Vertex: must(g.draws.Shader(vertex)), Pixel: must(g.draws.Shader(pixel)), Layout: layout, Topology: gfx.TriangleStrip,
	})))
}

func (g *gpu) useCompute(name string) {
	g.SetPipeline(must(g.Pipeline(gfx.PipelineDesc{Compute: must(g.kernels.Shader(name))})))
}

// Each of these needs one kind of barrier, in the command that it returns.
var hazards = []struct {
	what, complaint string
	prepare         func(g *gpu) func()
}{
	{"clearing what was read", "used as RENDER_TARGET in the state COPY_SOURCE", func(g *gpu) func() {
		t := g.texture(gfx.RGBA8, gfx.UseTarget)
		g.texture(gfx.RGBA8, 0).CopyFrom(t, gfx.Level{}, gfx.Level{})
		return func() { g.SetTarget(gfx.Target{Color: t, ClearColor: true}) }
	}},
	{"drawing on depth that was written", "used as DEPTH_WRITE in the state COPY_DEST", func(g *gpu) func() {
		t := g.texture(gfx.Depth32, gfx.UseTarget)
		g.SetTarget(gfx.Target{Depth: t})
		t.Write(gfx.Level{}, make([]byte, 256))
		return func() { g.Draw(4, 0) }
	}},
	{"sampling a target", "used as PIXEL_SHADER_RESOURCE in the state RENDER_TARGET", func(g *gpu) func() {
		g.use("VSQuad", "PSFlat")
		g.Bind("picture", g.texture(gfx.RGBA8, gfx.UseTarget))
		return func() { g.Draw(4, 0) }
	}},
	{"copying to a target", "used as COPY_DEST in the state RENDER_TARGET", func(g *gpu) func() {
		t := g.texture(gfx.RGBA8, gfx.UseTarget)
		return func() { t.Write(gfx.Level{}, make([]byte, 256)) }
	}},
	{"copying from a target", "used as COPY_SOURCE in the state RENDER_TARGET", func(g *gpu) func() {
		from, to := g.texture(gfx.RGBA8, gfx.UseTarget), g.texture(gfx.RGBA8, 0)
		return func() { to.CopyFrom(from, gfx.Level{}, gfx.Level{}) }
	}},
	{"a dispatch that writes a texture", "texture is used as UNORDERED_ACCESS in the state COPY_DEST", func(g *gpu) func() {
		g.useCompute("CSInvert")
		g.Bind("picture", g.texture(gfx.RGBA8, 0))
		g.Bind("canvas", g.texture(gfx.RGBA8, gfx.UseStorage))
		return func() { g.Dispatch(1, 1, 1) }
	}},
	{"one mip", "used as PIXEL_SHADER_RESOURCE in the state RENDER_TARGET", func(g *gpu) func() {
		return must(g.NewTexture(gfx.TextureDesc{Width: 2, Height: 2, Mips: 2})).GenerateMips
	}},
	{"vertices", "used as VERTEX_AND_CONSTANT_BUFFER in the state COPY_DEST", func(g *gpu) func() {
		g.use("VSPixels", "PSColor", gfx.Element{Semantic: "POSITION", Format: gfx.Float2})
		g.SetVertexBuffer(0, g.written(0, gfx.UseVertex))
		return func() { g.Draw(4, 0) }
	}},
	{"indices", "used as INDEX_BUFFER in the state COPY_DEST", func(g *gpu) func() {
		g.SetIndexBuffer(g.written(0, gfx.UseIndex))
		return func() { g.DrawIndexed(4, 0, 0) }
	}},
	{"arguments", "used as INDIRECT_ARGUMENT in the state COPY_DEST", func(g *gpu) func() {
		b := g.written(0, gfx.UseIndirect)
		return func() { g.DrawIndirect(b, 0, 1) }
	}},
	{"a vertex shader's buffers", "used as NON_PIXEL_SHADER_RESOURCE in the state COPY_DEST", func(g *gpu) func() {
		g.use("VSBuffers", "PSColor")
		g.Bind("colors", g.written(16, gfx.UseRead))
		g.Bind("quads", g.written(0, gfx.UseRead))
		return func() { g.Draw(4, 0) }
	}},
	{"copying from a buffer", "bytes is used as COPY_SOURCE in the state COPY_DEST", func(g *gpu) func() {
		from, to := g.written(0, 0), g.written(0, 0)
		return func() { to.CopyFrom(from, 0, 0, 64) }
	}},
	{"copying to a buffer", "used as COPY_DEST in the state UNORDERED_ACCESS", func(g *gpu) func() {
		b := g.written(0, 0)
		b.Fill(1)
		return func() { b.Write(0, make([]byte, 4)) }
	}},
	{"a fill", "bytes is used as UNORDERED_ACCESS in the state COPY_DEST", func(g *gpu) func() {
		b := g.written(0, 0)
		return func() { b.Fill(1) }
	}},
	{"a dispatch after a fill", "with no barrier since it was last written", func(g *gpu) func() {
		b := g.written(0, 0)
		b.Fill(1)
		g.useCompute("CSDouble")
		g.Bind("words", b)
		return func() { g.Dispatch(1, 1, 1) }
	}},
}

func TestEachKindOfBarrierIsMissed(t *testing.T) {
	var heard string
	whole := open(t, nil, func(message string) { t.Error(message) })
	broken := open(t, nil, func(message string) { heard += message + "\n" }) // its commands are never submitted
	for _, h := range hazards {
		prepare := func(g *gpu) func() {
			g.SetTarget(gfx.Target{Color: g.texture(gfx.RGBA8, gfx.UseTarget)})
			g.use("VSQuad", "PSColor")
			return h.prepare(g)
		}
		prepare(whole)()
		if err := whole.Wait(); err != nil {
			t.Fatal(err)
		}
		command := prepare(broken)
		heard = ""
		if d3d12.WithoutBarriers(command); !strings.Contains(heard, h.complaint) {
			t.Errorf("%s: got %q, want %q", h.what, heard, h.complaint)
		}
	}
}

func TestTheBarrierBeforePresentingIsMissed(t *testing.T) {
	w := must(native.Open(platform.Options{Title: "barriers", Width: 200, Height: 120}))
	t.Cleanup(w.Close)
	var heard string
	g := open(t, w.Surface(), func(message string) { heard += message + "\n" })
	picture := g.texture(gfx.RGBA8, 0)
	if err := g.Submit(picture, false); err != nil || heard != "" {
		t.Fatal(err, heard)
	}
	d3d12.WithoutBarriers(func() { _ = g.Submit(picture, false) })
	if !strings.Contains(heard, "is presented in the state COPY_DEST") {
		t.Errorf("got %q", heard)
	}
}
