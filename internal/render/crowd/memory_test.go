package crowd

import (
	"testing"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestNoBufferPassesWhatDirect3DGuarantees(t *testing.T) {
	const objects, guaranteed = 1_000_000, 128_000_000
	s := newStage(t, objects)
	r := s.renderer
	for slot := uint32(1); slot <= objects; slot++ {
		r.SetEnabled(slot, false)                                             // which takes as much room, and no time to draw
		r.Animation.Play(slot, 0, anim.Start{Motion: int(slot) % 8, Fade: 1}) // the last is a blend
	}
	r.Upload()
	for _, size := range []gfx.Viewport{{Width: 3840, Height: 2160}, {Width: 4096, Height: 4096}, {Width: 8192, Height: 8192}} {
		s.raster.begin(&render.View{ViewDesc: render.ViewDesc{Viewport: size}}, nothing, 0)
	}
	if s.draw(0); r.GPU.Err != nil || s.raster.survivors.Buffer == nil || s.culler.list.Buffer == nil {
		t.Fatalf("the crowd path did not run: %v", r.GPU.Err)
	}
	if size := r.GPU.LargestBuffer(); size > guaranteed {
		t.Errorf("there is a buffer of %d bytes", size)
	}
}
