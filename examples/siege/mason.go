package main

import (
	"image"
	"image/color"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// mason builds a mesh of flat, coloured faces. Its texture is laid on by the metre.
type mason struct{ gfx.Geometry[madang.Vertex] }

const textureMetres = 8

// face takes corners that run clockwise, seen from outside.
func (m *mason) face(c vmath.Color, corners ...vmath.Vec3) {
	first, facing := uint32(len(m.Vertices)), corners[2].Sub(corners[0]).Cross(corners[3].Sub(corners[1])).Abs()
	for _, p := range corners {
		uv := vmath.V2(p.X, p.Y)
		if facing.Y == facing.Largest() {
			uv = vmath.V2(p.X, p.Z)
		} else if facing.X > facing.Z {
			uv = vmath.V2(p.Z, p.Y)
		}
		m.Vertices = append(m.Vertices, madang.Vertex{Position: p, UV: uv.Scale(1.0 / textureMetres), Color: c})
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
}

// ring is the corners of a level rectangle.
type ring [4]vmath.Vec3

func rectangle(middle vmath.Vec3, width, depth float32) ring {
	x, z := width/2, depth/2
	return ring{middle.Add(v3(-x, 0, -z)), middle.Add(v3(-x, 0, z)), middle.Add(v3(x, 0, z)), middle.Add(v3(x, 0, -z))}
}

// loft closes a solid over rings, from the bottom up.
func (m *mason) loft(c vmath.Color, rings ...ring) {
	m.face(c, rings[0][3], rings[0][2], rings[0][1], rings[0][0])
	m.face(c, rings[len(rings)-1][:]...)
	for level, high := range rings[1:] {
		for i, low := 0, rings[level]; i < 4; i++ {
			m.face(c, low[i], low[(i+1)%4], high[(i+1)%4], high[i])
		}
	}
}

// box stands on a point.
func (m *mason) box(c vmath.Color, foot, size vmath.Vec3) {
	m.loft(c, rectangle(foot, size.X, size.Z), rectangle(foot.Add(v3(0, size.Y, 0)), size.X, size.Z))
}

// beam runs from one point to a higher one.
func (m *mason) beam(c vmath.Color, from, to vmath.Vec3, width float32) {
	m.loft(c, rectangle(from, width, width), rectangle(to, width, width))
}

// roof is ribbed with tiles. It sags from a ridge along X to its eaves, and lifts at the corners.
func (m *mason) roof(middle vmath.Vec3, width, depth float32) {
	rise := 0.36 * depth
	eaves, ridge := rectangle(middle, width, depth), rectangle(middle.Add(v3(0, rise, 0)), width-0.8*depth, 0.1)
	for side := range 4 {
		next := (side + 1) % 4
		at := func(along, up float32) vmath.Vec3 {
			p, corner := eaves[side].Lerp(eaves[next], along).Lerp(ridge[side].Lerp(ridge[next], along), up), vmath.Abs(2*along-1)
			p.Y = middle.Y + rise*(0.4*up+0.6*up*up+0.3*corner*corner*corner*(1-up)*(1-up))
			return p
		}
		ribs := 2 * float32(int(eaves[side].Distance(eaves[next])))
		for rib := float32(0); rib < ribs; rib++ {
			from, to, tile := rib/ribs, (rib+1)/ribs, slate.Lerp(vmath.Black, 0.35*float32(int(rib)%2))
			for up := float32(0); up < 1; up += 0.25 {
				m.face(tile, at(from, up), at(to, up), at(to, up+0.25), at(from, up+0.25))
			}
			m.face(verdigris, at(to, 0), at(from, 0), at(from, 0.6).Sub(v3(0, rise/3, 0)), at(to, 0.6).Sub(v3(0, rise/3, 0)))
		}
	}
	m.box(plaster, middle.Add(v3(0, rise-0.1, 0)), v3(width-0.8*depth+0.4, 0.45, 0.4))
}

// storey is red pillars under a painted beam and a roof, with or without walls between them.
func (m *mason) storey(foot, size vmath.Vec3, walled bool) {
	bays := float32(max(int(size.X/3.2), 1))
	for i := range int(bays) + 1 {
		for _, z := range [...]float32{-0.5, 0.5} {
			m.box(oxblood, foot.Add(v3((float32(i)/bays-0.5)*size.X, 0, z*size.Z)), v3(0.45, size.Y, 0.45))
		}
	}
	if walled {
		m.box(plaster, foot, size.Sub(v3(0.1, 0, 0.1)))
		m.box(timber, foot, v3(size.X+0.1, 0.35*size.Y, size.Z+0.1))
	}
	m.box(verdigris, foot.Add(v3(0, size.Y-0.5, 0)), v3(size.X+0.7, 0.7, size.Z+0.7))
	m.roof(foot.Add(v3(0, size.Y, 0)), size.X+3.6, size.Z+3.6)
}

// battlement runs along X, with its foot on a point.
func (m *mason) battlement(foot vmath.Vec3, length float32) {
	m.box(granite, foot.Sub(v3(0, 0.4, 0)), v3(length, 1, 0.7))
	for x := 1 - length/2; x < length/2; x += 2 {
		m.box(granite, foot.Add(v3(x, 0.6, 0)), v3(1.3, 0.7, 0.6))
		m.box(slate, foot.Add(v3(x, 1.3, 0)), v3(1.45, 0.12, 0.8))
	}
}

// masonry is courses of stones, each of its own shade.
func masonry() image.Image {
	const size, course = 256, 32
	picture, grain := image.NewGray(image.Rect(0, 0, size, size)), newDice(0, 0)
	for y := range size {
		for x := range size {
			row := y / course
			along, long := (x+row*row*23)%size, 64>>(row%3/2)
			stone := newDice(row, along/long)
			shade := stone.between(0.74, 0.94) + 0.06*grain.roll()
			if along%long < 2 || y%course < 2 {
				shade = 0.55
			}
			picture.SetGray(x, y, color.Gray{Y: uint8(255 * shade)})
		}
	}
	return picture
}
