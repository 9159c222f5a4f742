package terrain

import (
	"math"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const pineHeight, pineBoughs = 9, 150

var bark, innerNeedles, outerNeedles = vmath.Hex(0x4a423a), vmath.Hex(0x222e20), vmath.Hex(0x3e5030)

// pineLevels first gives the boughs fewer sprigs, and then keeps ever fewer and makes them wider to match.
func pineLevels() []madang.MeshLevel {
	return []madang.MeshLevel{
		{Geometry: pine(7, 1, 7)},
		{Geometry: pine(5, 1, 3), Error: 0.06},
		{Geometry: pine(3, 1, 0), Error: 0.13},
		{Geometry: pine(3, 3, 0), Error: 0.3},
		{Geometry: pine(3, 11, 0), Error: 0.8},
	}
}

type pineMesh struct{ gfx.Geometry[madang.Vertex] }

func (m *pineMesh) add(at, normal vmath.Vec3, color vmath.Color, uv vmath.Vec2) uint32 {
	m.Vertices = append(m.Vertices, madang.Vertex{Position: at, Normal: normal.Normalize(), UV: uv, Color: color})
	return uint32(len(m.Vertices) - 1)
}

// pine is a trunk with so many sides, and one of every so many of a spiral of drooping boughs.
func pine(sides uint32, every int, sprigs float32) gfx.Geometry[madang.Vertex] {
	var m pineMesh
	top := m.add(vmath.V3(0, pineHeight, 0), vmath.Up, innerNeedles, vmath.Vec2{})
	for i := range sides {
		out, color := around(2*math.Pi*float32(i)/float32(sides)), bark.Scale(0.7+0.3*float32(i%2)).WithAlpha(1)
		foot := m.add(out.Scale(0.21).Sub(vmath.Up), out, color, vmath.Vec2{}) // deep enough for a slope
		m.Indices = append(m.Indices, foot, top, top+1+(i+1)%sides)
	}
	for i := pineBoughs - 1; i >= 0; i -= every {
		m.addBough(i, every, sprigs)
	}
	return m.Geometry
}

// addBough adds a fan of slim sprigs, about so many on each side, or with none a kite that stands for every so many.
func (m *pineMesh) addBough(i, every int, sprigs float32) {
	d := newDice(2, i, 0)
	down := float32(math.Pow(float64(float32(i)+d.roll())/pineBoughs, 0.8)) // long boughs need more company
	out, length := around(float32(i/every)*goldenAngle+0.6*d.roll()), (0.2+2.1*down)*d.between(0.7, 1.15)
	side, base, shade := out.Cross(vmath.Up), vmath.V3(0, vmath.Lerp(pineHeight+0.1, 2.3, down), 0), d.between(0.7, 1.2)
	corner := func(along, across, hang float32) uint32 {
		at := base.Add(out.Scale(length * along)).Add(side.Scale(length * across))
		at.Y -= length * ((0.85-0.4*along)*along + hang)
		light := min(along+vmath.Abs(across), 1)
		color, uv := innerNeedles.Lerp(outerNeedles, light*light*shade).WithAlpha(0.5+0.5*light), vmath.V2(length*along, 0)
		if across != 0 && sprigs > 0 {
			uv = vmath.V2(uv.X-2*length*vmath.Abs(across), 1)
		}
		return m.add(at, out.Add(side.Scale(2*across)).Add(vmath.Up), color, uv)
	}
	if sprigs == 0 {
		width := float32(math.Pow(float64(every), 0.55))
		shade *= 0.55 // for the shadows that the sprigs would cast on each other
		root, tip := corner(0, 0, -0.3*(width-1)), corner(1, 0, 0)
		m.Indices = append(m.Indices, root, tip, corner(0.6, -0.19*width, 0.11), root, corner(0.6, 0.19*width, 0.11), tip)
		return
	}
	spine, count := corner(0, 0, 0), int(sprigs*(0.45+0.55*length)+0.9)
	for s := range count {
		along := float32(s+1) / float32(count)
		next, reach := corner(along, 0, 0), 0.1+0.9*along*(1-along)
		left := corner(along+d.between(0.02, 0.12), -reach*d.between(0.5, 1), reach*d.between(0.2, 0.9))
		right := corner(along+d.between(0.02, 0.12), reach*d.between(0.5, 1), reach*d.between(0.2, 0.9))
		m.Indices, spine = append(m.Indices, spine, next, left, spine, right, next), next
	}
}
