package main

import "github.com/madang-engine/madang/vmath"

// The parts of a wall lie along X, and +Z is inside the fortress.

var bothWays = [...]float32{-1, 1}

func wall(m *mason) {
	m.loft(granite, rectangle(v3(0, -2, -0.4), wallLength, wallWidth+0.8), rectangle(v3(0, wallHeight, 0), wallLength, wallWidth))
	m.battlement(v3(0, wallHeight, -wallWidth/2-0.1), wallLength)
}

// ruin is the ragged ends that a fallen section leaves on its neighbours.
func ruin(m *mason) {
	d := newDice(1, 1)
	for _, x := range bothWays {
		for course := range upTo(wallHeight - 1) {
			for z := range upTo(3) {
				long := (wallHeight - course) * d.between(0.08, 0.3)
				m.box(granite, v3(x*(wallLength-long)/2, course, 2*z-2), v3(long, 1, 2))
			}
		}
	}
}

func archway(m *mason) {
	for _, x := range bothWays {
		m.box(granite, v3(x*(gateWidth+pier)/2, -2, -0.4), v3(pier, gateHeight+2, wallWidth+0.8))
		for step := range upTo(4) { // corbels round the arch off
			long := 0.15 * (step + 1) * (step + 1)
			m.box(granite, v3(x*(gateWidth-long)/2, gateHeight-2+step/2, -0.4), v3(long, 0.5, wallWidth+0.8))
		}
	}
	m.box(granite, v3(0, gateHeight, -0.4), v3(wallLength, wallHeight-gateHeight, wallWidth+0.8))
	m.battlement(v3(0, wallHeight, -wallWidth/2-0.7), wallLength)
}

func doors(m *mason) {
	for _, x := range bothWays {
		m.box(oxblood, v3(x*gateWidth/4, 0, -2), v3(gateWidth/2-0.06, gateHeight, 0.9))
		for band := range upTo(3) {
			m.box(slate, v3(x*gateWidth/4, 0.8+1.5*band, -2), v3(gateWidth/2-0.3, 0.25, 1))
		}
	}
}

func gatehouse(m *mason) {
	m.storey(vmath.Vec3{}, v3(13, 4, 5.4), false)
	m.storey(v3(0, 5.2, 0), v3(10, 3.4, 3.6), true)
}

func corner(m *mason) {
	m.loft(granite, rectangle(v3(0, -2, 0), wallWidth+2.4, wallWidth+2.4), rectangle(v3(0, wallHeight+0.02, 0), wallWidth+0.4, wallWidth+0.4))
	m.battlement(v3(0, wallHeight, -wallWidth/2-0.3), wallWidth)
}

// ramp is what men climb, under the look of stairs.
func ramp(m *mason) {
	const z = wallWidth/2 + 1.75
	m.loft(granite, rectangle(v3(0, 0, z), wallLength, 3.5), rectangle(v3(wallLength/2-1.5, wallHeight, z), 3, 3.5))
}

func stairs(m *mason) {
	const steps, run = 26, (wallLength - 3) / 26.0
	for step := range upTo(steps) {
		long := wallLength - run*(step+0.5)
		m.box(granite, v3((wallLength-long)/2, step*wallHeight/steps, wallWidth/2+1.75), v3(long, wallHeight/float32(steps), 3.5))
	}
}

func terrace(m *mason) {
	m.loft(granite, rectangle(v3(0, -1, 0), 30, 20), rectangle(v3(0, terraceHeight, 0), 27, 17))
	m.battlement(v3(0, terraceHeight, -8.3), 26)
}

func keep(m *mason) {
	for floor := range upTo(4) {
		m.storey(v3(0, floor*6, 0), v3(20-3.3*floor, 4.8, 12-2*floor), true)
	}
}

func brazier(m *mason) {
	iron := slate.Lerp(vmath.Black, 0.7)
	m.loft(iron, rectangle(v3(0, -1.2, 0), 0.3, 0.3), rectangle(v3(0, -0.4, 0), 0.2, 0.2), rectangle(v3(0, 0, 0), 0.9, 0.9))
}

// flame is a torch's. It hangs below its light.
func flame(m *mason) {
	m.loft(gold, rectangle(v3(0, -0.55, 0), 0.1, 0.1), rectangle(v3(0, -0.35, 0), 0.26, 0.26), rectangle(v3(0, 0.15, 0), 0.02, 0.02))
}

// banner is a pole with a rippled flag, which has two faces.
func banner(m *mason, cloth vmath.Color) {
	m.beam(timber, v3(0, 0.5, 0), v3(0, bannerHeight, 0), 0.06)
	at := func(fold, y float32) vmath.Vec3 {
		return v3(-0.22*fold, y-0.035*fold, 0.1*vmath.Sin(1.3*fold)-0.1*fold)
	}
	for fold := range upTo(7) {
		if fold == 6 {
			cloth = gold
		}
		a, b, c, d := at(fold, bannerHeight-1.5), at(fold, bannerHeight-0.4), at(fold+1, bannerHeight-0.4), at(fold+1, bannerHeight-1.5)
		m.face(cloth, a, b, c, d)
		m.face(cloth, d, c, b, a)
	}
}

// arrow points along +Z, with its head a little past the origin. It is stout, to be seen from afar.
func arrow(m *mason) {
	m.box(timber, v3(0, -0.015, -0.45), v3(0.03, 0.03, 1.2))
	m.box(granite, v3(0, -0.04, -0.92), v3(0.01, 0.08, 0.2))
	m.box(granite, v3(0, -0.005, -0.92), v3(0.08, 0.01, 0.2))
}

func catapultFrame(m *mason) {
	for _, x := range bothWays {
		m.box(timber, v3(x*1.3, -0.3, 0), v3(0.45, 0.9, 7.5))
		m.box(timber, v3(0, 0.1, x*3), v3(3.6, 0.4, 0.45))
		for _, z := range [...]float32{-2.8, 0, 2.8} {
			m.beam(timber, v3(x*1.3, 0.5, z), v3(x*1.1, armPivot+0.2, 0), 0.35)
		}
	}
	m.box(slate, v3(0, armPivot-0.15, 0), v3(3, 0.3, 0.3))
}

// catapultArm stands upright about its pivot, with the weight below.
func catapultArm(m *mason) {
	m.beam(timber, v3(0, -1.5, 0), v3(0, armLength, 0), 0.35)
	m.box(timber, v3(0, armLength-0.6, 0), v3(1.2, 1.2, 0.25))
	m.box(slate, v3(0, -2.8, 0), v3(1.5, 1.5, 1.5))
}
