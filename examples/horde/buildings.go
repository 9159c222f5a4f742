package main

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// The walls, the gates and the hall stand on a site whose X runs along the yard's edge, and whose +Z is outside.

// wall runs out to both corners from a gap in the middle.
func (y *yard) wall(site madang.GameObject, halfGap float32) {
	length := yardEdge + 1 - halfGap
	for _, side := range []float32{-1, 1} {
		middle := side * (halfGap + length/2)
		y.block.put(site, granite, v3(middle, 0, 0.5), v3(length, 1.1, 1))
		y.block.put(site, plaster, v3(middle, 1.1, 0.5), v3(length, 1.6, 0.8))
		y.block.put(site, oxblood, v3(middle, 2.3, 0.5), v3(length, 0.15, 0.9))
		for _, third := range []float32{-1, 0, 1} {
			x := middle + third*length/3
			y.roof.put(site, slate, v3(x, 2.65, 0.5), v3(length/3+1, 0.7, 2))
			y.silkLantern(site, v3(x, 1.6, -0.35), silkRed)
		}
	}
}

// storey is a row of bays between red pillars, under a painted beam and a tiled roof.
func (y *yard) storey(site madang.GameObject, front vmath.Vec3, bays int, depth, height float32) {
	const bay = 3.2
	width, middle := bay*float32(bays), front.Add(v3(0, 0, depth/2))
	y.block.put(site, timber, middle, v3(width, height, depth-0.4))
	for i := range bays + 1 {
		y.post.put(site, oxblood, front.Add(v3(bay*float32(i)-width/2, 0, 0)), v3(0.6, height, 0.6))
	}
	y.block.put(site, verdant, middle.Add(v3(0, height-0.6, 0)), v3(width+0.8, 0.6, depth+0.8))
	y.block.put(site, oxblood, middle.Add(v3(0, height, 0)), v3(width+1.8, 0.3, depth+1.8))
	rise := 0.3*depth + 1
	y.roof.put(site, slate, middle.Add(v3(0, height+0.15, 0)), v3(width+5, rise, depth+5))
	y.block.put(site, plaster, middle.Add(v3(0, height+rise, 0)), v3(0.7*(width+5), 0.45, 0.4))
}

// windows puts a lattice of glowing paper in each of a storey's bays.
func (y *yard) windows(site madang.GameObject, front vmath.Vec3, bays int, height float32) {
	for i := range bays {
		at := front.Add(v3(3.2*(float32(i)-float32(bays-1)/2), 0, 0.15))
		y.litBlock.put(site, lamplit, at, v3(2.3, height, 0.1))
		for _, bar := range []float32{-1, 0, 1} {
			y.block.put(site, timber, at.Add(v3(0.58*bar, 0, -0.05)), v3(0.1, height, 0.1))
			y.block.put(site, timber, at.Add(v3(0, height*(0.5+bar/4), -0.05)), v3(2.3, 0.08, 0.1))
		}
	}
}

func (y *yard) hall(site madang.GameObject) {
	y.block.put(site, granite, v3(0, 0, 7.9), v3(28, 1.2, 16))
	y.storey(site, v3(0, 1.2, 3), 7, 10, 4.4)
	y.windows(site, v3(0, 1.9, 3), 7, 2.7)
	y.storey(site, v3(0, 6.4, 5), 5, 6, 3.4)
	y.windows(site, v3(0, 7.9, 5), 5, 1.1)
	for _, side := range []float32{-1, 1} {
		y.silkLantern(site, v3(side*4.8, 3.8, 1.6), silkRed)
		y.silkLantern(site, v3(side*11.2, 3.8, 1.6), silkBlue)
		y.flame(site, v3(side*6, 3.6, -0.5), 12)
	}
}

func (y *yard) gate(site madang.GameObject) {
	y.storey(site, v3(0, 0, 0.3), 3, 3, 4.6)
	for _, side := range []float32{-1, 1} {
		y.block.put(site, oxblood, v3(side*0.68, 0, 0.45), v3(1.3, 3.6, 0.2))
		y.silkLantern(site, v3(side*3.2, 3, -0.6), silkBlue)
	}
	y.flame(site, v3(0, 3, -2), 9)
}

func (y *yard) silkLantern(site madang.GameObject, at vmath.Vec3, rgb uint32) {
	y.litBall.put(site, rgb, at, v3(0.55, 0.75, 0.55))
	y.block.put(site, timber, at.Add(v3(0, 0.7, 0)), v3(0.06, 0.5, 0.06))
	y.glow(site, at.Add(v3(0, 0.37, 0)), rgb, 2.6)
}

func (y *yard) stoneLantern(site madang.GameObject) {
	y.block.put(site, granite, v3(0, 0, 0), v3(1, 0.25, 1))
	y.post.put(site, granite, v3(0, 0.25, 0), v3(0.45, 1.2, 0.45))
	y.block.put(site, granite, v3(0, 1.4, 0), v3(0.85, 0.15, 0.85))
	y.litBlock.put(site, lamplit, v3(0, 1.55, 0), v3(0.5, 0.55, 0.5))
	for corner := range 4 {
		y.block.put(site, timber, heading((float32(corner)+0.5)*turn/4).Scale(0.37).Add(v3(0, 1.55, 0)), v3(0.12, 0.62, 0.12))
	}
	y.spire.put(site, granite, v3(0, 2.08, 0), v3(1.25, 0.45, 1.25))
	y.ball.put(site, granite, v3(0, 2.45, 0), v3(0.22, 0.28, 0.22))
	y.glow(site, v3(0, 1.8, 0), lamplit, 3)
	y.flame(site, v3(0, 1.9, 0), 8)
}

func (y *yard) pagoda(site madang.GameObject) {
	y.block.put(site, granite, v3(0, 0, 0), v3(3.5, 0.8, 3.5))
	at, width := v3(0, 0.8, 0), float32(2)
	for range 5 {
		y.block.put(site, granite, at, v3(width, 1.1, width))
		y.block.put(site, granite, at.Add(v3(0, 0.75, 0)), v3(width*1.4, 0.16, width*1.4))
		y.stoneSpire.put(site, granite, at.Add(v3(0, 0.85, 0)), v3(width*1.75, 0.7, width*1.75))
		at.Y, width = at.Y+1.1, width*0.83
	}
	y.hill.put(site, 0xc9a24a, at, v3(0.6, 1.8, 0.6))
}

// jars is a stand of the crocks in which soy sauce and kimchi ripen.
func (y *yard) jars(site madang.GameObject) {
	jar := func(at vmath.Vec3, size float32) {
		y.ball.put(site, 0x7a4526, at, v3(size, 1.15*size, size))
		y.ball.put(site, timber, at.Add(v3(0, size, 0)), v3(0.75*size, 0.2*size, 0.75*size))
	}
	jar(v3(0, 0, 0), 1.6)
	for i := range 7 {
		jar(heading(float32(i)*turn/7).Scale(1.45), 0.9+0.13*float32(i%3))
	}
}

// pine grows a crooked tree, which is another for each seed.
func (y *yard) pine(site madang.GameObject, seed float32) {
	trunk := y.post.put(site, 0x6e4030, v3(0, -0.2, 0), v3(0.8, 7, 0.8))
	trunk.Object().SetEuler(v3(0.1, seed, 0))
	for i := range 5 {
		up := float32(i)
		at := heading(seed + 2.4*up).Scale(1.9 - 0.35*up).Add(v3(0, 4.4+0.7*up, 0))
		y.ball.put(site, 0x2b5a44, at, v3(4.4-0.4*up, 1.1, 4.4-0.4*up))
	}
}

// landscape is what shows over the walls: fields, pines, mountains and the moon.
func (y *yard) landscape() {
	y.litBlock.put(y.root, 0x2a2c48, v3(0, -1.2, 0), v3(600, 1, 600)).SetCastsShadow(false)
	for i := range 18 {
		angle := float32(i) * turn / 18
		wobble := vmath.Sin(float32(i * i))
		y.hill.put(y.root, 0x232c48, heading(angle).Scale(230+40*wobble), v3(210, 42+16*wobble, 210)).SetCastsShadow(false)
		if i%9 != 0 {
			tree := y.site("Pine", heading(angle).Scale(51+4*wobble))
			tree.SetScale(vmath.One.Scale(1.3 + 0.2*wobble))
			y.pine(tree, float32(i))
		}
	}
	y.glow(y.root, v3(150, 95, 330), 0xffe9c8, 90)
	for range 5 {
		y.glow(y.root, v3(150, 95, 330), 0xfff6e0, 26)
	}
}
