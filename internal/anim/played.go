package anim

import "iter"

// ShortestClip is the duration, in seconds, up to which a clip stands still.
const ShortestClip = 1e-6

// Stretch is the part of a clip that a track has played between two times.
type Stretch struct {
	Clip     int     // an index of the model's clips, or model.None
	From, To float64 // phases; those of a loop run on beyond 0 and 1
	Share    float32 // of the pose, on average
	Loops    bool
}

// Played yields what has shown on an object since an earlier clock, the newest clip first.
// Its tracks must not have changed since then.
func (s *State) Played(slot uint32, since float64) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for t, left := &s.Tracks.Items[slot], 1.0; ; t = s.older(t.from) {
			weight := t.meanWeight(since, s.clock)
			played := Stretch{int(t.clip&trackClip) - 1, t.progress(since), t.progress(s.clock), float32(left * weight), t.clip&trackLoops != 0}
			if !played.Loops {
				played.From, played.To = t.confine(played.From), t.confine(played.To)
			}
			if left *= 1 - weight; !yield(played) || left <= 0 {
				return
			}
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
