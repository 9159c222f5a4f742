package anim

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/motion"
	"github.com/madang-engine/madang/vmath"
)

// addSlider adds a rig of one node. Clip i holds it at y = i, and moves it along X at 1 m/s.
func addSlider(s *State, durations ...float32) *Rig {
	m := &model.Model{Nodes: []model.Node{{Parent: model.None, Local: vmath.NoTransform, Mesh: model.None, Skin: model.None}}}
	for i, d := range durations {
		y := float32(i)
		m.Clips = append(m.Clips, model.Clip{Duration: d, Channels: []model.Channel{{Times: []float32{0, d}, Values: []float32{0, y, 0, d, y, 0}}}})
	}
	g, point := NewRig(m), model.Primitive{Positions: []vmath.Vec3{{}}}
	point.Influences = g.Skin(0, &point)
	g.Enclose(0, &point)
	s.AddRig(g)
	return g
}

// bakedPlace reads the tables as track.hlsli does, and returns where a track has a slider.
func bakedPlace(s *State, g *Rig, t *Track) (fromFrames, fromPalettes vmath.Vec3) {
	record := s.Clips.Items[g.Record()+t.clip&trackClip]
	at := t.phaseAt(s.clock) * float64(record[1])
	index := min(uint32(at), max(record[1], 1)-1) / pageSteps
	page := s.Clips.Items[record[0]+index]
	at = (at - float64(index*pageSteps)) * float64(page[2]) / float64(max(min(record[1]-index*pageSteps, pageSteps), 1))
	before, after := uint32(at), min(uint32(at)+1, page[2])
	position := func(frame uint32) vmath.Vec3 {
		t := s.Frames.Items[page[0]+frame*record[2]+uint32(frameNodes)]
		return vmath.V3(math.Float32frombits(t[0]), math.Float32frombits(t[1]), math.Float32frombits(t[2]))
	}
	ratio, palettes := float32(at)-float32(before), s.Palettes.Items[page[1]/3:]
	return position(before).Lerp(position(after), ratio), palettes[int(before)*g.Entries()].Origin.Lerp(palettes[int(after)*g.Entries()].Origin, ratio)
}

func bakeFrame(s *State) {
	s.Bake()
	clear(s.Tracks.Changed)
	clear(s.Linked.Changed)
}

func TestWhatShowsIsBakedWithinTheBudget(t *testing.T) {
	durations := []float32{0.5, 1, 2, 3, 8.55, 20, 64.02, 600}
	rapid.Check(t, func(t *rapid.T) {
		const objects = 6
		s := New()
		texels := rapid.IntRange(8_000, 40_000).Draw(t, "budget")
		s.budget = room{texels, texels / 4}
		var rigs [objects]*Rig
		for i := range rigs {
			rigs[i] = addSlider(s, durations...)
			s.Bind(uint32(i), rigs[i])
		}
		for range 60 {
			slot := rapid.Uint32Range(0, objects-1).Draw(t, "slot")
			switch rapid.IntRange(0, 7).Draw(t, "action") {
			case 0, 1, 2:
				s.Play(slot, 0, Start{Motion: rapid.IntRange(-1, len(durations)-1).Draw(t, "clip"), Once: rapid.Bool().Draw(t, "once"), Fade: float32(rapid.IntRange(0, 3).Draw(t, "fade"))})
			case 3:
				s.Seek(slot, 0, rapid.Float64Range(0, 1).Draw(t, "phase"))
			case 4:
				s.SetSpeed(slot, float32(rapid.IntRange(-9, 9).Draw(t, "speed")))
			case 5:
				s.SetPaused(slot, rapid.Bool().Draw(t, "paused"))
			case 6:
				old := rigs[slot]
				rigs[slot] = addSlider(s, durations...)
				s.Bind(slot, rigs[slot])
				s.RemoveRig(old)
			}
			s.SetClock(s.clock + float64(rapid.IntRange(0, 40).Draw(t, "frames"))/60)
			if bakeFrame(s); !(room{len(s.Frames.Items), len(s.Palettes.Items)}).within(s.budget, 8) {
				t.Fatalf("%d texels and %d entries are baked", len(s.Frames.Items), len(s.Palettes.Items))
			}
			for slot, g := range rigs {
				for track := range s.showing(uint32(slot)) {
					want := g.sampleNode(g.clipOf(track), track.phaseAt(s.clock), 0).Position
					if a, b := bakedPlace(s, g, track); a.Distance(want) > 1e-3 || b.Distance(want) > 1e-3 {
						t.Fatalf("object %d is baked at %v and %v, want %v", slot, a, b, want)
					}
				}
			}
		}
	})
}

func TestThinnedClipsRecover(t *testing.T) {
	s := New()
	s.budget = room{2000, 2000}
	g := addSlider(s, 2, 2, 2, 2, 2, 2)
	for slot := range uint32(6) {
		s.Bind(slot, g)
		s.Play(slot, 0, Start{Motion: int(slot)})
	}
	if bakeFrame(s); g.clips[1].pages[0].steps == pageSteps {
		t.Fatal("six clips fit at the full rate")
	}
	for slot := range uint32(5) {
		s.Bind(slot+1, nil)
	}
	if bakeFrame(s); g.clips[1].pages[0].steps != pageSteps {
		t.Errorf("the one clip left has %d steps in a page", g.clips[1].pages[0].steps)
	}
}

func TestRemovedRigsLeaveNothing(t *testing.T) {
	s := New()
	for range 1000 {
		g := addSlider(s, 1)
		bakeFrame(s)
		s.RemoveRig(g)
	}
	if held := len(s.Frames.Items) + len(s.Palettes.Items) + len(s.Clips.Items) + len(s.baked) + len(s.rigs); held > 30 {
		t.Errorf("%d items are held", held)
	}
}

func TestPlayingObjectsAreLeftAlone(t *testing.T) {
	s := New()
	g := addSlider(s, 2, 600)
	for slot := range uint32(2) {
		s.Bind(slot, g)
		s.Play(slot, 0, Start{Motion: int(slot)})
	}
	looks := 0
	for frame := range 600 {
		s.SetClock(float64(frame) / 60)
		if bakeFrame(s); s.looked == s.clock {
			looks++
		}
	}
	if looks > 10 || s.waiting.Has(0) {
		t.Errorf("in ten seconds the long clip's object was looked at %d times; the short one's waits: %v", looks, s.waiting.Has(0))
	}
}

func TestFadesOfAMillionFitOneBuffer(t *testing.T) {
	const objects = 1_000_000
	s := New()
	s.Grow(objects)
	g := addSlider(s, 1)
	graph, _ := g.NewGraph(&motion.Graph{Layers: []motion.Layer{{Name: "upper"}}})
	s.SetGraph(g, graph)
	for slot := range uint32(objects) {
		s.Bind(slot, g)
	}
	for frame := range 5 {
		s.SetClock(float64(frame))
		for slot := range uint32(objects) {
			s.Play(slot, 0, Start{Fade: 100})
			s.Play(slot, 1, Start{Fade: 100})
		}
	}
	if size := 32 * len(s.Linked.Items); size > 128_000_000 {
		t.Errorf("the fading tracks take %d bytes", size)
	}
}

// Neighbouring slots go to different goroutines, so that they share every word of every set.
func TestGoroutinesGetWhatOneWould(t *testing.T) {
	const objects, workers = 4096, 8
	act := func(s *State, slot uint32, frame int) {
		random := rand.New(rand.NewPCG(uint64(slot), uint64(frame)))
		for range random.IntN(4) {
			switch random.IntN(8) {
			case 0:
				s.Seek(slot, 0, random.Float64())
			case 1:
				s.SetSpeed(slot, random.Float32()*4-2)
			case 2:
				s.SetPaused(slot, !s.Playback(slot, 0).Paused)
			case 3:
				s.NodeTransform(slot, 0)
			default:
				s.Play(slot, 0, Start{Motion: random.IntN(3), Fade: float32(random.IntN(4))})
			}
		}
	}
	serial, shared := New(), New()
	for _, s := range []*State{serial, shared} {
		s.Grow(objects)
		g := addSlider(s, 1, 2, 600)
		for slot := range uint32(objects) {
			s.Bind(slot, g)
		}
	}
	for frame := range 20 {
		serial.SetClock(float64(frame) / 4)
		shared.SetClock(float64(frame) / 4)
		shared.SetShared(true)
		var group sync.WaitGroup
		for first := range uint32(workers) {
			group.Go(func() {
				for slot := first; slot < objects; slot += workers {
					act(shared, slot, frame)
				}
			})
		}
		group.Wait()
		shared.SetShared(false)
		for slot := range uint32(objects) {
			act(serial, slot, frame)
			if serial.Playback(slot, 0) != shared.Playback(slot, 0) || serial.NodeTransform(slot, 0) != shared.NodeTransform(slot, 0) ||
				serial.Tracks.Changed.Has(slot) != shared.Tracks.Changed.Has(slot) || serial.waiting.Has(slot) != shared.waiting.Has(slot) {
				t.Fatalf("in frame %d, object %d differs", frame, slot)
			}
		}
		if want, got := len(serial.Linked.Items)-len(serial.free), len(shared.Linked.Items)-len(shared.free); got != want {
			t.Fatalf("in frame %d, %d fading tracks are in use, want %d", frame, got, want)
		}
		bakeFrame(serial)
		bakeFrame(shared)
	}
}

func TestABlendsSharesLeadToItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, blend := New(), motion.Blend{Name: "blend", X: "x", Y: "y"}
		g := addSlider(s, 1)
		// On a grid, many points share a line or a circle.
		for _, place := range rapid.SliceOfNDistinct(rapid.IntRange(0, 15), 1, 16, rapid.ID).Draw(t, "places") {
			blend.Points = append(blend.Points, motion.Point{X: float32(place % 4), Y: float32(place / 4)})
		}
		graph, err := g.NewGraph(&motion.Graph{Parameters: []string{"x", "y"}, Blends: []motion.Blend{blend}})
		if err != nil {
			t.Fatal(err)
		}
		b, want := &graph.blends[0], vmath.Vec2{}
		for i := range 3 { // a place among the points
			want = want.Lerp(rapid.SampledFrom(b.points).Draw(t, "point").at, []float32{1, rapid.Float32Range(0, 1).Draw(t, "share")}[min(i, 1)])
		}
		cell, shares := b.locate(want)
		var got vmath.Vec2
		for i, p := range b.cells[cell] {
			got = got.Add(b.points[p].at.Scale(shares[i]))
		}
		if got.Sub(want).Len() > 1e-4 || min(shares[0], shares[1], shares[2]) < -1e-6 {
			t.Fatalf("the shares %v lead to %v, want %v", shares, got, want)
		}
	})
}

// Frames often land within rounding of a clip's end, and calls there must not lose it.
func TestNoEndIsMissed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, duration := New(), float32(rapid.IntRange(2, 40).Draw(t, "frames"))/60
		g := addSlider(s, duration)
		g.model.Clips[0].Name = "clip"
		graph, err := g.NewGraph(&motion.Graph{
			States:      []motion.State{{Name: "a", Clip: "clip", Once: rapid.Bool().Draw(t, "once")}, {Name: "b", Clip: "clip"}},
			Transitions: []motion.Transition{{From: "a", To: "b", AtEnd: true}, {From: "b", To: "a", AtEnd: true}},
		})
		if err != nil {
			t.Fatal(err)
		}
		s.SetGraph(g, graph)
		s.Bind(1, g)
		s.Begin(1)
		ends, meddle := 0, rapid.Bool().Draw(t, "meddle")
		follower := Follower{Before: func(uint32) {}, After: func(_ uint32, started LayerSet) { ends += int(started) }}
		for frame := range 601 {
			if s.Advance(float64(frame)/60, follower); meddle {
				s.SetSpeed(1, 1)
			}
		}
		if s.Advance(10.001, follower); ends != int(10.001/duration) {
			t.Fatalf("a clip of %v s has ended %d times in 10 s", duration, ends)
		}
	})
}
