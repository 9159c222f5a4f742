package main

import (
	"math"
	"time"
)

const (
	smallestCrowd = 12
	largestCrowd  = 1_000_000
	// smoothFrame leaves a quarter of a 60 Hz frame, in milliseconds, for views that cost more than the first.
	smoothFrame = 12.5
	// sluggishFrame takes its place, with a coarser picture, where even the smallest crowd is nearly that slow.
	sluggishFrame = 1000.0 / 15
	// slowdown is how much longer than the smallest crowd's a frame may always be. It is what counts on
	// a machine that is slow with any crowd, and under a display that will not let go of vsync.
	slowdown = 1.5
	// lastMoment limits that on a machine that can still keep up with 60 Hz.
	lastMoment = 15.5

	trialFrames = 5
	trialTime   = 100 * time.Millisecond
)

// crowdSearch finds the largest crowd whose frames keep within a budget. It starts from smallestCrowd,
// grows until frames are too slow, and then bisects.
type crowdSearch struct {
	goal, budget  float64 // milliseconds; the budget is the goal, or more if the smallest crowd needs it
	fits, tooMany int     // the closest counts tried so far, or 0
	done          bool

	trial []time.Duration
	spent time.Duration
}

// restart forgets which counts fit, as when the window has another size.
func (s *crowdSearch) restart() { *s = crowdSearch{goal: s.goal, budget: s.budget} }

// next takes the time of a frame with so many characters, and returns how many the next should have.
func (s *crowdSearch) next(count int, frame time.Duration) int {
	s.trial, s.spent = append(s.trial, frame), s.spent+frame
	if len(s.trial) < trialFrames || s.spent < trialTime {
		return count
	}
	median := percentile(s.trial, 50)
	s.trial, s.spent = s.trial[:0], 0
	if count == smallestCrowd {
		slower := median * slowdown
		if median < lastMoment {
			slower = min(slower, lastMoment)
		}
		s.budget, s.tooMany = max(s.goal, slower), 0
	}
	if median <= s.budget {
		s.fits = count
	} else {
		s.tooMany = count
	}
	switch {
	case s.fits == largestCrowd || s.tooMany > 0 && s.fits*3/2 >= s.tooMany:
		s.done = true
		return s.fits
	case s.tooMany == 0:
		return min(roundCount(3*float64(count)), largestCrowd)
	case s.fits == 0:
		return max(roundCount(float64(count)/3), smallestCrowd)
	}
	return roundCount(math.Sqrt(float64(s.fits) * float64(s.tooMany)))
}

// roundCount keeps two digits.
func roundCount(count float64) int {
	unit := math.Pow10(max(int(math.Log10(count))-1, 0))
	return int(math.Round(count/unit) * unit)
}
