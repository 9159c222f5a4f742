package crowd

import (
	"testing"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestNoBufferPassesWhatDirect3DGuarantees(t *testing.T) {
	const objects, guaranteed = 1_000_000, 128_000_000
	device := must(gfx.Open(gfx.Options{}))
	defer device.Close()
	state, nodes := anim.New(), new(world.World)
	nodes.Start(nil)
	nodes.Reserve(objects)
	r := must(render.New(device, render.Options{Log: func(string) {}, Profiler: render.NewProfiler(device), World: nodes, Animation: state}))
	defer r.Close()
	shape, material := must(render.NewShape(figure.New(figure.Style{}), nil)), r.NewMaterial("skin")
	if err := r.AddShape(shape); err != nil {
		t.Fatal(err)
	}
	material.SetShader(r.BuiltInShader("unlit"), render.Opaque)
	r.Grow(objects + 1)
	state.Grow(objects + 1)
	for slot := uint32(1); slot <= objects; slot++ {
		r.Show(slot, render.Look{Shape: shape, Materials: render.ListOf(material) + render.ListOf(material), Form: render.Animator})
		r.SetEnabled(slot, false) // which takes as much room, and no time to draw
		state.Bind(slot, shape.Rig)
		state.Play(slot, 0, anim.Start{Motion: int(slot) % len(shape.Model.Clips), Fade: 1})
	}
	pass := New(r)
	r.Insert(0, &render.Entry{Place: render.AtShadow, Pass: pass})
	r.Upload()
	for _, size := range []gfx.Viewport{{Width: 3840, Height: 2160}, {Width: 4096, Height: 4096}, {Width: 8192, Height: 8192}} {
		pass.raster.begin(size)
	}
	depth := must(device.NewTexture(gfx.TextureDesc{Width: 16, Height: 16, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead}))
	defer depth.Release()
	view := r.NewView()
	view.Aim(&render.ViewDesc{
		Projection: vmath.Orthographic(1, 1, 0, 1), Layers: 1, Shadow: true,
		Target: gfx.Target{Depth: depth}, Viewport: gfx.Viewport{Width: 16, Height: 16},
	})
	if r.Draw(view); r.GPU.Err != nil || pass.raster.survivors.Buffer == nil || pass.culler.list.Buffer == nil {
		t.Fatalf("the crowd path did not run: %v", r.GPU.Err)
	}
	if size := r.GPU.LargestBuffer(); size > guaranteed {
		t.Errorf("there is a buffer of %d bytes", size)
	}
}
