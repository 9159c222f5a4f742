package crowd

import (
	"math"
	"slices"
	"testing"

	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// stage has dancers at the origin, in the slots from 1, and draws only their depth.
type stage struct {
	*Pass
	rig   *anim.Rig
	view  *render.View
	depth *gfx.Texture
}

func newStage(t *testing.T, dancers int) *stage {
	device := must(gfx.Open(gfx.Options{}))
	t.Cleanup(device.Close)
	state, nodes := anim.New(), new(world.World)
	nodes.Start(nil)
	nodes.Reserve(dancers)
	r := must(render.New(device, render.Options{Log: func(string) {}, Profiler: render.NewProfiler(device), World: nodes, Animation: state}))
	t.Cleanup(r.Close)
	shape, material := must(render.NewShape(figure.New(figure.Style{}), nil)), r.NewMaterial("skin")
	if err := r.AddShape(shape); err != nil {
		t.Fatal(err)
	}
	state.SetGraph(shape.Rig, must(shape.Rig.NewGraph(&motion.Graph{
		Parameters: []string{"x"}, Layers: []motion.Layer{{Name: "upper", Bones: map[string]float32{"Chest": 1}}},
		Blends: []motion.Blend{{Name: "gait", X: "x", Points: []motion.Point{{Clip: "Walk"}, {Clip: "Run", X: 1}}}},
	})))
	material.SetShader(r.BuiltInShader("unlit"), render.Opaque)
	r.Grow(len(nodes.Nodes))
	state.Grow(len(nodes.Nodes))
	for range dancers {
		slot := nodes.New("dancer")
		r.Show(slot, render.Look{Shape: shape, Materials: render.ListOf(material) + render.ListOf(material), Form: render.Animator})
		state.Bind(slot, shape.Rig)
	}
	nodes.Update()
	s := &stage{New(r), shape.Rig, r.NewView(), must(device.NewTexture(gfx.TextureDesc{Width: 16, Height: 16, Format: gfx.Depth32, Usage: gfx.UseTarget | gfx.UseRead}))}
	t.Cleanup(s.depth.Release)
	r.Insert(0, &render.Entry{Place: render.AtShadow, Pass: s.Pass})
	return s
}

func (s *stage) play(slot uint32, layer int, name string) {
	s.renderer.Animation.Play(slot, layer, anim.Start{Motion: must(s.rig.Motion(name))})
}

// draw returns the jobs that the frame has taken so far. A dancer is about 4 pixels tall.
func (s *stage) draw(tolerance float32) uint32 {
	s.view.Aim(&render.ViewDesc{
		View: vmath.Identity.Mat4(), Projection: vmath.Orthographic(8, 8, -8, 8), Layers: 1, Shadow: true, Tolerance: tolerance,
		Target: gfx.Target{Depth: s.depth}, Viewport: gfx.Viewport{Width: 16, Height: 16},
	})
	s.renderer.Draw(s.view)
	return words(s.poses.now.totals, jobsEnd, 1)[0]
}

func words(b *gpu.Buffer, first, count int) []uint32 {
	read := make([]uint32, count)
	must(0, b.Read(4*first, gfx.Bytes(read)))
	return read
}

func TestACharacterIsPosedOnceAFrame(t *testing.T) {
	s := newStage(t, 2)
	s.play(1, 0, "Walk")
	s.play(2, 0, "gait")
	s.play(2, 1, "Attack")
	for frame := range 40 { // which is more than there are stamps
		s.renderer.Animation.SetClock(float64(frame) / 60)
		s.renderer.Upload()
		want := 2 * uint32((s.rig.Entries()+jobEntries-1)/jobEntries)
		if first, second := s.draw(0), s.draw(0); first != want || second != want {
			t.Fatalf("in frame %d the views have taken %d and %d jobs, want %d", frame, first, second, want)
		}
	}
}

func TestFarActorsSharePoses(t *testing.T) {
	const dancers = 3000
	s := newStage(t, dancers)
	for slot := uint32(1); slot <= dancers; slot++ {
		s.renderer.Animation.SetParameter(slot, 0, float32(slot)/dancers)
		for layer, name := range []string{"gait", "Attack"} {
			s.play(slot, layer, name)
			s.renderer.Animation.Seek(slot, layer, float64(slot)*math.Sqrt(float64(layer+2)))
		}
	}
	s.renderer.Upload()
	if palettes := int(s.draw(2)) / ((s.rig.Entries() + jobEntries - 1) / jobEntries); palettes < 10 || palettes > dancers/4 {
		t.Errorf("%d dancers have %d palettes", dancers, palettes)
	}
}

// It reads the buffers as previous.hlsli does.
func TestThePreviousPoseIsKept(t *testing.T) {
	s := newStage(t, 2)
	s.renderer.KeepPoses = true
	s.play(1, 0, "Run")
	s.play(2, 0, "gait")
	palette := func(of tally, slot int) []uint32 {
		return words(s.poses.palettes, 4*int(words(of.placed, 2*slot, 1)[0]), 12*len(s.rig.Bones))
	}
	var last [3][]uint32
	for frame := range 4 {
		s.renderer.Animation.SetClock(float64(frame) / 10)
		s.renderer.Upload()
		s.draw(0)
		for slot := 1; slot <= 2; slot++ {
			now := palette(s.poses.now, slot)
			if frame == 0 && words(s.poses.before.placed, 2*slot, 1)[0] != math.MaxUint32 {
				t.Errorf("object %d has a pose from before the first frame", slot)
			}
			if frame > 0 && (words(s.poses.now.totals, posesKept, 1)[0] != 1 || !slices.Equal(palette(s.poses.before, slot), last[slot]) || slices.Equal(now, last[slot])) {
				t.Errorf("in frame %d, object %d has lost its previous pose", frame, slot)
			}
			last[slot] = now
		}
	}
}
