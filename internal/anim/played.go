package anim

import (
	"iter"

	"github.com/madang-engine/madang/model"
)

// ShortestClip is the duration, in seconds, up to which a clip stands still.
const ShortestClip = 1e-6

// Stretch is the part of a clip that a track has played between two times.
type Stretch struct {
	Clip     int     // an index of the model's clips, or model.None
	From, To float64 // phases; those of a loop run on beyond 0 and 1
	Shift    float64 // how far those are ahead of the track's own
	Share    float32 // of the layer's pose, on average
	Loops    bool
}

func (s *State) stretch(t *Track, p strand, since, share float64) Stretch {
	shift := p.shift(t)
	played := Stretch{p.clip.number - 1, t.progress(since) + shift, t.progress(s.clock) + shift, shift, float32(share) * p.share, t.clip&trackLoops != 0}
	if !played.Loops {
		played.From, played.To = t.confine(played.From), t.confine(played.To)
	}
	return played
}

// Leading returns what the newest clip of a layer, or the largest part of its blend, has played since an
// earlier clock. The object's tracks must not have changed since then.
func (s *State) Leading(slot uint32, layer int, since float64) Stretch {
	t := s.head(slot, layer)
	return s.stretch(t, s.lead(s.rig(slot), t), since, 1)
}

// Played yields all that has shown on a layer since then.
func (s *State) Played(slot uint32, layer int, since float64) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for t, left := s.head(slot, layer), 1.0; left > 0; t = s.linked(t.from) {
			weight := t.meanWeight(since, s.clock)
			for _, p := range s.strands(s.rig(slot), t) {
				if p.share > 0 && !yield(s.stretch(t, p, since, left*weight)) {
					return
				}
			}
			left *= 1 - weight
		}
	}
}

// meanWeight allows for a fade that ends between the two times.
func (t *Track) meanWeight(from, to float64) float64 {
	first, last := t.weightAt(from), t.weightAt(to)
	if first == last {
		return last
	}
	rising := (last - first) / float64(t.fadeRate) / (to - from)
	return last - rising*(last-first)/2
}

// Travel returns an object's root motion since then, mixed as the poses of the bone that it was taken from are.
func (s *State) Travel(slot uint32, since float64) (sum model.Travel) {
	g := s.rig(slot)
	for layer := range g.graph.LayerCount() {
		weight, additive := s.Weight(slot, layer), false
		if layer > 0 && g.carrier != model.None {
			l := &g.graph.layers[layer-1]
			weight, additive = weight*l.mask[g.carrier], l.additive
		}
		below := sum
		for played := range s.Played(slot, layer, since) {
			if played.Clip == model.None {
				continue
			}
			travel, share := g.model.Clips[played.Clip].Travel(played.From, played.To), weight*played.Share
			if !additive {
				travel = model.Travel{Offset: travel.Offset.Sub(below.Offset), Turn: travel.Turn - below.Turn}
			}
			sum = model.Travel{Offset: sum.Offset.Add(travel.Offset.Scale(share)), Turn: sum.Turn + travel.Turn*share}
		}
	}
	return sum
}
