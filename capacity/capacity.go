// Package capacity finds how large a crowd a machine runs smoothly, by trying sizes.
//
//	search := capacity.Search{Least: 100, Most: 1_000_000, Goal: 12 * time.Millisecond}
//
//	// In each frame, with vsync off, until search.Done:
//	if next := search.Next(count, frameTime); next != count {
//		resize(next)
//	}
package capacity

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// slowdown is how much longer than the least crowd's a frame may always be. It is what counts on
	// a machine that is slow with any crowd, and under a display that will not let go of vsync.
	slowdown = 1.5
	// lastMoment limits that on a machine that can still keep up with 60 Hz.
	lastMoment = 15500 * time.Microsecond

	trialFrames = 5
	trialTime   = 100 * time.Millisecond
)

// Search finds nearly the largest count whose frames keep within a budget. Begin with a crowd of Least:
// it grows that until frames are too slow, and then bisects.
type Search struct {
	Least, Most int
	Goal        time.Duration // of a frame

	// Budget is the Goal, or more if even Least needs it. The search sets it, and Done.
	Budget time.Duration
	Done   bool

	fits, tooMany int // the closest counts tried so far, or 0
	trial         []time.Duration
	spent         time.Duration
}

// Restart forgets which counts fit, as when the window has another size. The search goes on from the present count.
func (s *Search) Restart() { *s = Search{Least: s.Least, Most: s.Most, Goal: s.Goal, Budget: s.Budget} }

// Next takes the time of a frame with a count, and returns the count that the next should have. Leave out the
// first few frames after a change, which upload the crowd. It panics unless Least is from 1 to Most.
func (s *Search) Next(count int, frame time.Duration) int {
	if s.Least < 1 || s.Least > s.Most {
		panic(fmt.Sprintf("capacity: Least must be from 1 to Most, not %d with a Most of %d", s.Least, s.Most))
	}
	s.trial, s.spent = append(s.trial, frame), s.spent+frame
	if len(s.trial) < trialFrames || s.spent < trialTime {
		return count
	}
	slices.Sort(s.trial)
	median := s.trial[(len(s.trial)-1)/2]
	s.trial, s.spent = s.trial[:0], 0
	if count == s.Least {
		slower := time.Duration(float64(median) * slowdown)
		if median < lastMoment {
			slower = min(slower, lastMoment)
		}
		s.Budget, s.tooMany = max(s.Goal, slower), 0
	}
	if median <= s.Budget {
		s.fits = count
	} else {
		s.tooMany = count
	}
	switch {
	case s.fits == s.Most || s.tooMany > 0 && s.fits*3/2+1 >= s.tooMany && s.fits > 0:
		s.Done = true
		return s.fits
	case s.tooMany == 0:
		return min(round(3*float64(count)), s.Most)
	case s.fits == 0:
		return max(round(float64(count)/3), s.Least)
	}
	return round(math.Sqrt(float64(s.fits) * float64(s.tooMany)))
}

// round keeps two digits.
func round(count float64) int {
	unit := math.Pow10(max(int(math.Log10(count))-1, 0))
	return int(math.Round(count/unit) * unit)
}
