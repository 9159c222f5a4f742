package figure

import (
	"slices"

	"github.com/madang-engine/madang/model"
)

// Lengths of the loops, and the moments of Attack's blow and shot, in frames.
const (
	idleFrames  = 90
	walkFrames  = 30
	runFrames   = 20
	danceFrames = 72
	impactFrame = 13
	looseFrame  = 36
)

func clips(archer bool) []model.Clip {
	strike, frames := attack, 32
	if archer {
		strike, frames = shoot, 60
	}
	return []model.Clip{
		bake("Idle", idleFrames, true, idle),
		bake("Walk", walkFrames, true, walk),
		bake("Run", runFrames, true, run),
		strike.bake("Attack", frames, true),
		hit.bake("Hit", 18, true),
		die.bake("Die", 48, false),
		bake("Dance", danceFrames, true, dance),
	}
}

// idle breathes twice, shifts its weight from foot to foot and glances about.
func idle(frame float32) pose {
	t := frame / idleFrames
	breath, late, sway := sin(2*t), sin(2*t-0.15), sin(t)
	return pose{
		shift:      {0.022 * sway, -0.028 + 0.006*breath, 0},
		pelvis:     {0, 8 + 2*sway, 2.5 * sway},
		torso:      {1 - 2*breath, -4 - 3*sin(t-0.1), -4 * sin(t-0.06)},
		gaze:       {-1 + 1.5*late, 12 * sin(t) * sin(t) * sin(t), 3 * sin(t-0.15)},
		wind:       {0.1 * sin(2*t), 0, -0.25 - 0.08*sin(3*t)},
		rightArm:   {2 + 2*late, 22 + 1.5*late, 12},
		rightElbow: {34 + 3*late, 32, 0},
		leftArm:    {-4 + 2*late, 25 + 1.5*late, -8},
		leftElbow:  {28 + 4*late, 0, 0},
		rightStep:  {0.15, 0, -0.06}, rightAnkle: {0, 20, 0},
		leftStep: {0.14, 0, 0.06}, leftAnkle: {0, 8, 0},
	}
}

// gait moves the feet. A foot lands at phase 0 and then keeps pace with the ground.
type gait struct {
	stride  float32 // the ground covered in one cycle
	contact float32 // the share of the cycle that a foot is down
	landing float32 // how far ahead it lands
	feet    track   // by phase: distance from the middle, height and pitch
}

func (g gait) step(p *pose, s side, phase float32) {
	z := g.landing - g.stride*phase
	if swing := 1 - g.contact; phase > g.contact {
		slope := -g.stride * swing / 2
		z = hermite(g.landing-g.stride*g.contact, slope, g.landing, slope, (phase-g.contact)/swing)
	}
	f := g.feet.at(phase)
	p[rightStep+control(s)], p[rightAnkle+control(s)] = xyz{f[0], f[1], z}, xyz{f[2], 5, 0}
}

func walk(frame float32) pose {
	t := frame / walkFrames
	p := pose{
		shift:  {0.02 * sin(t-0.03), -0.032 - 0.022*cos(2*t-0.06), 0},
		pelvis: {2, -8 * cos(t), 3.5 * sin(t+0.05)},
		torso:  {2 + 1.5*cos(2*t-0.2), 16 * cos(t-0.03), -5 * sin(t+0.02)},
		gaze:   {1.5 * cos(2*t-0.35), 2 * cos(t-0.1), -1.5 * sin(t-0.1)},
		wind:   {0.1 * sin(t), 0, -0.55},
	}
	g := gait{stride: WalkSpeed * walkFrames / frameRate, contact: 0.6, landing: 0.31, feet: track{
		{0, 0.11, 0, -20}, {0.12, 0.11, 0, 0}, {0.33, 0.11, 0, 0}, {0.6, 0.11, 0, 46}, {0.7, 0.115, 0.045, 48},
		{0.85, 0.12, 0.045, 2}, {1, 0.11, 0, -20},
	}}
	for s := range left + 1 {
		g.step(&p, s, s.cycle(t))
	}
	p[rightArm], p[rightElbow] = xyz{-18 * cos(t-0.04), 24, 12}, xyz{38 - 10*cos(t-0.12), 22, 0}
	p[leftArm], p[leftElbow] = xyz{28 * cos(t-0.04), 23, -6}, xyz{28 + 16*cos(t-0.12), -8 * cos(t-0.2), 0}
	return p
}

func run(frame float32) pose {
	t := frame / runFrames
	p := pose{
		shift:  {0.012 * sin(t+0.1), -0.045 - 0.035*cos(2*t-0.28), 0.03},
		pelvis: {13, -11 * cos(t+0.1), 4 * sin(t+0.1)},
		torso:  {11 + 3*cos(2*t-0.4), 28 * cos(t+0.08), -5 * sin(t+0.1)},
		gaze:   {6 + 2.5*cos(2*t-0.55), 3 * cos(t), 0},
		wind:   {0.3 * sin(t), 0.35 * sin(2*t), -2.2},
	}
	g := gait{stride: RunSpeed * runFrames / frameRate, contact: 0.3, landing: 0.27, feet: track{
		{0, 0.095, 0, -10}, {0.05, 0.095, 0, 0}, {0.12, 0.095, 0, 0}, {0.3, 0.095, 0, 52}, {0.5, 0.11, 0.27, 92},
		{0.7, 0.115, 0.22, 45}, {0.88, 0.1, 0.1, -8}, {1, 0.095, 0, -10},
	}}
	for s := range left + 1 {
		g.step(&p, s, s.cycle(t))
	}
	p[rightArm], p[rightElbow] = xyz{-4 - 30*cos(t+0.06), 28, 28 - 10*cos(t)}, xyz{66 - 12*cos(t), 34, 0}
	p[leftArm], p[leftElbow] = xyz{2 + 48*cos(t+0.06), 22, -14}, xyz{78 + 20*cos(t), 0, 0}
	return p
}

// dance is the mask play's basic step: sink, rise on one leg with the other knee high, and fling
// the opposite sleeve over the head.
func dance(frame float32) pose {
	t := frame / danceFrames
	p := pose{
		shift:  {-0.085 * sin(t), -0.085 - 0.055*cos(2*t-0.04) - 0.016*cos(6*t), 0},
		pelvis: {4 + 5*cos(2*t), 16 * sin(t-0.02), 5 * sin(t)},
		torso:  {2 + 9*cos(2*t-0.12), -10 * sin(t-0.06), -14 * sin(t-0.05)},
		gaze:   {-3 + 9*cos(2*t-0.25), 22 * sin(t-0.08), -12 * sin(t-0.12)},
		wind:   {0, 0, -0.3},
	}
	for s := range left + 1 {
		phase, c := s.cycle(t), control(s)
		p[rightStep+c] = track{{0.04, 0.15, 0, 0}, {0.2, 0.13, 0.36, 0.24}, {0.32, 0.12, 0.32, 0.29}, {0.46, 0.15, 0, 0}}.at(phase)
		p[rightAnkle+c] = track{{0, 0, 24, 0}, {0.05, 22, 24, 0}, {0.22, -24, 32, 0}, {0.36, -20, 32, 0}, {0.48, 0, 24, 0}}.at(phase)
		p[rightArm+c] = track{{0, 15, 62, 20}, {0.14, 5, 74, 50}, {0.32, -5, 84, 70}, {0.5, 35, 42, 10}, {0.68, 12, 112, 75}, {0.82, 6, 118, 85}, {1, 15, 62, 20}}.at(phase)
		p[rightElbow+c] = track{{0, 48, 30, 0}, {0.18, 14, 50, 0}, {0.36, 10, 25, 0}, {0.56, 70, 45, 0}, {0.74, 28, 55, 0}, {0.88, 42, 35, 0}, {1, 48, 30, 0}}.at(phase)
	}
	return p
}

// action is a clip that plays once, keyed by frame. Each control starts as it does in Idle.
type action [controlCount]track

func (a action) bake(name string, frames int, recovers bool) model.Clip {
	for c, v := range idle(0) {
		a[c] = slices.Concat(track{{0, v[0], v[1], v[2]}}, a[c])
		if recovers || len(a[c]) == 1 {
			a[c] = append(a[c], [4]float32{float32(frames), v[0], v[1], v[2]})
		}
	}
	return bake(name, frames, false, func(frame float32) (p pose) {
		for c := range p {
			p[c] = a[c].at(frame)
		}
		return p
	})
}

// attack coils over the back foot, steps in and cuts down from right to left. The hips lead, and
// chest, arm and wrist follow in turn.
var attack = action{
	shift:      {{7, 0.06, -0.05, -0.08}, {10, 0.03, -0.05, 0}, {14, -0.02, -0.17, 0.17}, {20, -0.02, -0.15, 0.16}, {26, 0.03, -0.06, 0.02}},
	pelvis:     {{7, -4, 32, 0}, {10, 0, 22, 0}, {14, 10, -16, 0}, {20, 9, -18, 0}},
	torso:      {{8, -10, 28, 4}, {11, -4, 22, 4}, {13, 10, -6, 0}, {16, 16, -26, -4}, {21, 12, -22, -2}},
	gaze:       {{8, -4, 14, 6}, {13, 4, 0, 4}, {17, 10, -10, 0}, {23, 4, -4, 0}},
	rightArm:   {{4, 50, 58, 40}, {8, 100, 62, 56}, {11, 118, 52, 32}, {impactFrame, 96, 18, -24}, {15, 58, -14, -42}, {20, 52, -16, -44}, {26, 26, 16, -5}},
	rightElbow: {{4, 58, 22, 0}, {9, 54, 24, 0}, {11, 44, 20, 0}, {impactFrame, 12, 52, 0}, {16, 12, 58, 0}, {21, 18, 50, 0}},
	leftArm:    {{8, 62, 22, -20}, {11, 50, 26, -15}, {15, -38, 36, 0}, {21, -32, 34, 0}},
	leftElbow:  {{8, 40, -15, 0}, {15, 48, 0, 0}, {21, 42, 0, 0}},
	leftStep:   {{4, 0.14, 0, 0.06}, {9, 0.14, 0.13, 0.17}, {13, 0.16, 0, 0.42}, {22, 0.16, 0, 0.42}, {26, 0.15, 0.06, 0.22}, {30, 0.14, 0, 0.06}},
	leftAnkle:  {{4, 0, 8, 0}, {8, 20, 8, 0}, {12, -16, 8, 0}, {14, 0, 8, 0}, {22, 0, 8, 0}, {26, 12, 8, 0}, {30, 0, 8, 0}},
	rightAnkle: {{10, 0, 20, 0}, {14, 28, 20, 0}, {20, 26, 20, 0}, {26, 0, 20, 0}},
}

// hit recoils from a blow to the chest, with the head and arms left behind.
var hit = action{
	shift:     {{3, 0, -0.05, -0.08}, {8, 0, -0.09, -0.06}},
	pelvis:    {{3, -7, 14, 0}, {9, 3, 10, 0}},
	torso:     {{2, -18, 8, 4}, {5, -15, 6, 3}, {11, 10, -4, 0}},
	gaze:      {{1, 8, 0, 0}, {5, -24, 12, 8}, {12, 10, 0, -2}},
	rightArm:  {{4, 26, 42, 20}, {11, 0, 24, 12}},
	leftArm:   {{4, 36, 40, -10}, {11, 0, 22, -12}},
	leftElbow: {{5, 60, -15, 0}, {12, 30, 0, 0}},
	leftAnkle: {{4, -18, 8, 0}, {9, 0, 8, 0}},
}

// die reels, sags, drops on to its back and bounces once.
var die = action{
	shift:  {{4, 0, -0.04, -0.08}, {13, 0.02, -0.15, -0.1}, {19, 0.01, -0.34, -0.25}, {24, 0, -0.69, -0.44}, {28, 0, -0.655, -0.48}, {32, 0, -0.73, -0.5}},
	pelvis: {{4, -8, 14, 0}, {13, 2, 4, 3}, {19, -16, 0, 0}, {24, -58, 0, 0}, {29, -83, 0, 0}, {33, -77, 0, 0}, {38, -81, 0, 0}},
	torso:  {{3, -20, 8, 4}, {13, 18, -6, -5}, {22, 24, 0, 0}, {29, 2, 0, 0}, {33, 7, 0, 0}, {39, 2, 0, 0}},
	gaze:   {{5, -26, 10, 8}, {14, 22, -8, -8}, {23, -8, 0, 0}, {30, -54, 0, 0}, {34, -42, 0, 4}, {44, -50, 0, 14}},

	wind:       {{20, 0, 0, -0.25}, {28, 0, 0, 1}}, // lays the ribbon under the back
	rightArm:   {{5, 30, 48, 20}, {14, 8, 24, 10}, {24, 60, 50, 30}, {32, -18, 66, 80}, {35, -6, 68, 80}, {40, -22, 68, 84}},
	rightElbow: {{14, 30, 30, 0}, {26, 45, 25, 0}, {33, 12, 25, 0}},
	leftArm:    {{5, 40, 42, -10}, {14, 22, 10, -45}, {25, 66, 44, 0}, {33, -16, 52, 50}, {36, -6, 54, 50}, {42, -18, 54, 60}},
	leftElbow:  {{6, 60, 0, 0}, {14, 95, 0, 0}, {26, 40, 0, 0}, {34, 12, 0, 0}},
	rightStep:  {{21, 0.15, 0, -0.06}, {28, 0.18, 0.16, 0.1}, {35, 0.22, 0.005, 0.17}},
	rightAnkle: {{21, 0, 20, 0}, {29, -45, 24, 0}, {40, -55, 30, 0}},
	leftStep:   {{22, 0.14, 0, 0.06}, {30, 0.17, 0.24, 0.18}, {38, 0.2, 0.015, 0.31}},
	leftAnkle:  {{4, -16, 8, 0}, {10, 0, 8, 0}, {21, 0, 8, 0}, {30, -60, 12, 0}, {42, -68, 26, 0}},
}
