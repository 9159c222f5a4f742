package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/particles"
	"github.com/madang-engine/madang/vmath"
)

const (
	gateWidth, gateHeight = 7, 5.5
	pier                  = (wallLength - gateWidth) / 2.0 // the wall on each side of a gate
)

type gate uint8

const (
	noGate gate = iota
	barredGate
	openGate
)

// section is a length of wall. Its site's X runs along it, and +Z is inside.
type section struct {
	site, whole, ruin madang.GameObject
	middle            vmath.Vec3
	gate              gate
}

func (s section) show(standing bool) {
	s.whole.SetActive(standing)
	s.ruin.SetActive(!standing)
}

func (p *plan) sections() int { return 2 * (p.across + p.deep) }

// addFortress walls a yard in, beginning with the front. The gate there is barred, and those at the sides are open.
func (f *field) addFortress(a *art) {
	size := f.fortress.Size()
	for side, middleGate := range [...]gate{barredGate, openGate, noGate, openGate} {
		angle, count := -float32(side)*turn/4, [...]int{f.across, f.deep}[side%2]
		inward, along := heading(angle), heading(angle+turn/4)
		middle := f.fortress.Center().Sub(inward.Mul(size).Scale(0.5))
		for i := range count {
			s := section{site: f.root.NewChild("Section"), middle: middle.Add(along.Scale(float32(i-count/2) * wallLength))}
			s.site.SetPosition(s.middle)
			s.site.SetEuler(v3(0, angle, 0))
			if i == count/2 {
				s.gate = middleGate
			}
			f.addSection(a, s, max(i-count/2, count/2-i))
		}
		corner := place(f.root, a.corner, middle.Add(along.Scale((float32(count)*wallLength+wallWidth)/2)))
		corner.SetEuler(v3(0, angle, 0))
		solid(corner, vmath.Vec3{}, v3(wallWidth, wallHeight, wallWidth))
		place(corner, a.pavilion, v3(0, wallHeight, 0))
	}
	f.addKeep(a)
}

// addSection builds one that is so many from the middle of its side.
func (f *field) addSection(a *art, s section, out int) {
	if s.gate == noGate {
		s.whole, s.ruin = place(s.site, a.wall, vmath.Vec3{}), place(s.site, a.ruin, vmath.Vec3{})
		solid(s.whole, vmath.Vec3{}, v3(wallLength, wallHeight, wallWidth))
		f.addBrazier(a, s.whole, v3(0, wallHeight+1.2, -wallWidth/2-0.4))
	} else {
		house := place(s.site, a.gate, vmath.Vec3{})
		solid(house, v3(0, gateHeight, 0), v3(wallLength, wallHeight-gateHeight, wallWidth))
		place(house, a.gatehouse, v3(0, wallHeight, 0))
		for _, x := range bothWays {
			solid(house, v3(x*(gateWidth+pier)/2, 0, 0), v3(pier, gateHeight, wallWidth))
			f.addBrazier(a, house, v3(x*(gateWidth/2+1.5), 3.5, -wallWidth/2-1.4))
		}
		s.whole, s.ruin = s.site.NewChild("Doors"), s.site.NewChild("No doors")
		if s.gate == barredGate {
			solid(place(s.whole, a.doors, vmath.Vec3{}), v3(0, 0, -2), v3(gateWidth, gateHeight, 1))
		}
	}
	switch out % 4 {
	case 1:
		place(s.whole, a.stairs, vmath.Vec3{}).SetCollider(madang.Collider{Shape: madang.HullShape, Mesh: a.ramp.mesh})
	case 3:
		bastion := place(s.site, a.corner, v3(wallLength/2, 0, -wallWidth))
		solid(bastion, vmath.Vec3{}, v3(wallWidth, wallHeight, wallWidth))
		place(bastion, a.pavilion, v3(0, wallHeight, 0))
	}
	s.show(true)
	f.walls = append(f.walls, s)
}

// addKeep puts the flag before the keep, and a row of halls along the back wall.
func (f *field) addKeep(a *art) {
	place(f.root, a.banners[defenders], f.flag).SetScale(vmath.One.Scale(3))
	back := v3(0, f.flag.Y, f.fortress.Max.Z-11-10*f.grandeur)
	terrace := place(f.root, a.terrace, back)
	terrace.SetScale(vmath.One.Scale(f.grandeur))
	solid(terrace, vmath.Vec3{}, v3(29, terraceHeight, 19))
	solid(place(terrace, a.keep, v3(0, terraceHeight, 0)), vmath.Vec3{}, v3(15, 24, 9))
	for _, x := range bothWays {
		f.addBrazier(a, f.root, f.flag.Add(v3(x*8, 1, 8)))
		for out := 15 + 15*f.grandeur; out < f.fortress.Max.X-18; out += 22 {
			solid(place(f.root, a.hall, back.Add(v3(x*out, 0, 0))), vmath.Vec3{}, v3(14, 7, 8))
		}
	}
}

func (f *field) addBrazier(a *art, parent madang.GameObject, at vmath.Vec3) {
	lamp := place(parent, a.brazier, at).NewChild("Lamp")
	lamp.SetPosition(v3(0, 1.2, -0.8))
	flames, fire := lamp.NewChild("Flames"), particles.Fire()
	flames.SetPosition(lamp.Position().Neg())
	fire.Glow = 4
	particles.Add(flames, fire)
	// Each lamp's shadow culls the whole scene again, which a vast army cannot afford.
	f.torches = append(f.torches, addTorch(lamp, 22, f.soldiers <= 200_000))
}

// solid gives something a box that stands on a point.
func solid(parent madang.GameObject, foot, size vmath.Vec3) {
	parent.NewChild("Solid").SetCollider(madang.Collider{Shape: madang.BoxShape, Size: size, Center: foot.Add(v3(0, size.Y/2, 0))})
}
