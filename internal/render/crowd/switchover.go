package crowd

import "time"

// microAreas are the sizes of triangle, in pixels, at which the compute rasteriser may take over.
var microAreas = [...]float32{0, 0.25, 0.5, 1, 2, 3, 4.5, 7, 10, 16}

const (
	firstRung   = 5
	trialFrames = 6
	trialLag    = 3 // frames until the GPU's times for the last of those are in
	// The frames from a trial that changed nothing to the next double between these.
	shortestRest, longestRest = 8, 512
)

// switchover finds the size of triangle below which the compute rasteriser beats the hardware, which
// depends on the device and on how much of the view is hidden. Both give the same picture, so now
// and then it draws alternate frames with a neighbouring size, and keeps the faster.
type switchover struct {
	rung  int    // of microAreas
	step  int    // to the neighbour on trial: 1 or -1
	trial uint64 // the frame at which the next trial begins, or the present one did
	rest  uint64
	best  [2]time.Duration // with the rung, and with its neighbour
}

func newSwitchover() switchover { return switchover{rung: firstRung, step: 1, rest: shortestRest} }

// area returns the size to draw a frame with, and whether the frame must be timed. It takes the
// number and the cost of the latest frame that has been.
func (s *switchover) area(frame, timed uint64, cost time.Duration) (_ float32, measure bool) {
	if age := timed - s.trial; age < trialFrames && cost > 0 {
		if best := &s.best[age%2]; *best == 0 || cost < *best {
			*best = cost
		}
	}
	if frame >= s.trial+trialFrames+trialLag {
		s.decide(frame)
	}
	if age := frame - s.trial; age < trialFrames && age%2 == 1 {
		return microAreas[s.rung+s.step], true
	}
	return microAreas[s.rung], frame >= s.trial
}

func (s *switchover) decide(frame uint64) {
	if s.best[1] > 0 && s.best[1] < s.best[0]*97/100 {
		s.rung, s.trial, s.rest = s.rung+s.step, frame, shortestRest
	} else {
		s.step, s.trial, s.rest = -s.step, frame+s.rest, min(2*s.rest, longestRest)
	}
	if next := s.rung + s.step; next < 0 || next == len(microAreas) {
		s.step = -s.step
	}
	s.best = [2]time.Duration{}
}
