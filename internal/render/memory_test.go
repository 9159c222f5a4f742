package render

import (
	"testing"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

func TestNoBufferPassesWhatDirect3DGuarantees(t *testing.T) {
	const objects, guaranteed = 1_000_000, 128_000_000
	device := must(gfx.Open(gfx.Options{}))
	defer device.Close()
	state, nodes := anim.New(), new(world.World)
	nodes.Start(nil)
	nodes.Reserve(objects)
	r := must(New(device, Options{Log: func(string) {}, Profiler: NewProfiler(device), World: nodes, Animation: state}))
	defer r.Close()
	shape, material := must(NewShape(figure.New(figure.Style{}), nil)), r.NewMaterial("skin")
	if err := r.AddShape(shape); err != nil {
		t.Fatal(err)
	}
	material.SetShader(r.BuiltInShader("unlit"), Opaque)
	r.Grow(objects + 1)
	state.Grow(objects + 1)
	for slot := uint32(1); slot <= objects; slot++ {
		r.Show(slot, Look{Shape: shape, Materials: ListOf(material) + ListOf(material), Form: Animator})
		r.SetEnabled(slot, false) // which takes as much room, and no time to draw
		state.Bind(slot, shape.Rig)
		state.Play(slot, int(slot)%len(shape.Model.Clips), true, 1)
	}
	state.Bake()
	r.Upload()
	r.SetLighting(&Lighting{})
	for _, size := range []gfx.Viewport{{Width: 3840, Height: 2160}, {Width: 4096, Height: 4096}, {Width: 8192, Height: 8192}} {
		r.view = View{Projection: vmath.Orthographic(1, 1, 0, 1), Viewport: size}
		r.prepareRasteriser()
	}
	r.view.Viewport, r.view.Layers = gfx.Viewport{Width: 16, Height: 16}, 1
	depth := must(device.NewTexture(gfx.TextureDesc{Width: 16, Height: 16, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead}))
	defer depth.Release()
	r.view.Target, r.view.shadow = gfx.Target{Depth: depth}, true
	if r.DrawOpaque(new(r.view)); r.Err() != nil || r.survivors.Buffer == nil || r.list.Buffer == nil {
		t.Fatalf("the crowd path did not run: %v", r.Err())
	}
	for _, b := range r.buffers {
		if b.Size() > guaranteed {
			t.Errorf("there is %v", b)
		}
	}
}
