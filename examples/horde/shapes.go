package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

const turn = 2 * math.Pi

var v3 = vmath.V3

type geometry = gfx.Geometry[madang.Vertex]

// shape is a mesh that is a metre wide, deep and tall and stands on its origin, with its material.
type shape struct {
	mesh     *madang.Mesh
	material *madang.Material
}

// put adds the shape to a parent, in a colour and a size.
func (s shape) put(parent madang.GameObject, rgb uint32, at, size vmath.Vec3) madang.MeshRenderer {
	o := parent.NewChild("Part")
	o.SetPosition(at)
	o.SetScale(size)
	part := o.RenderMesh(s.mesh, s.material)
	part.SetColor(vmath.Hex(rgb))
	return part
}

// kit is the few shapes of which everything but the characters is built. All parts of one shape are one draw.
type kit struct {
	block, post, ball, hill shape
	roof, spire, stoneSpire shape
	paving                  shape
	litBlock, litBall       shape // show their own colour, as paper with a flame behind it does
	crescent, ring          shape // flat trails of light
}

// newKit leaves a failure to the scene, which then ends the game.
func newKit(s *madang.Scene) kit {
	mesh := func(name string, g geometry) *madang.Mesh {
		m, err := s.NewMesh(name, g)
		s.Fail(err)
		return m
	}
	matt := func(name string, picture image.Image) *madang.Material {
		m := s.NewMaterial(name, s.Lit(madang.Opaque))
		m.SetFloat("Metallic", 0)
		m.SetFloat("Roughness", 0.85)
		if picture != nil {
			texture, err := s.NewTexture(picture, madang.TextureOptions{Name: name})
			s.Fail(err)
			m.SetTexture("BaseColorMap", texture)
		}
		return m
	}
	paint, tiles := matt("paint", nil), matt("tiles", roofTiles())
	tiles.SetDoubleSided(true)
	paper, trail := s.NewMaterial("paper", s.Unlit(madang.Opaque)), s.NewMaterial("trail", s.Unlit(madang.Transparent))

	cube := gfx.CubeGeometry[madang.Vertex](1)
	for i := range cube.Vertices {
		cube.Vertices[i].Position.Y += 0.5
	}
	block, spire := mesh("block", cube), mesh("spire", hipRoof(0.04, 10))
	ball := mesh("ball", lathe(0.1, 0.34, 0.45, 0.5, 0.5, 0.46, 0.36, 0.01))
	return kit{
		block: shape{block, paint}, ball: shape{ball, paint},
		post: shape{mesh("post", lathe(0.5, 0.48, 0.42)), paint},
		hill: shape{mesh("hill", lathe(0.5, 0.36, 0.26, 0.18, 0.11, 0.001)), paint},
		roof: shape{mesh("roof", hipRoof(0.7, 36)), tiles}, spire: shape{spire, tiles}, stoneSpire: shape{spire, paint},
		paving:   shape{mesh("paving", floor(14)), matt("paving", flagstones())},
		litBlock: shape{block, paper}, litBall: shape{ball, paper},
		crescent: shape{mesh("crescent", arc(0.6)), trail}, ring: shape{mesh("ring", arc(1)), trail},
	}
}

// sheet adds a grid of triangles to g. It faces up where u runs along X and v along Z.
func sheet(g geometry, columns, rows uint32, at func(u, v float32) madang.Vertex) geometry {
	for row := range rows + 1 {
		for column := range columns + 1 {
			if i := uint32(len(g.Vertices)); row < rows && column < columns {
				above := i + columns + 1
				g.Indices = append(g.Indices, i, above, i+1, i+1, above, above+1)
			}
			g.Vertices = append(g.Vertices, at(float32(column)/float32(columns), float32(row)/float32(rows)))
		}
	}
	return g
}

// lathe turns radii, evenly spaced from bottom to top, about Y.
func lathe(radii ...float32) geometry {
	rows := len(radii) - 1
	return sheet(geometry{}, 12, uint32(rows), func(u, v float32) madang.Vertex {
		return madang.Vertex{Position: heading(-u * turn).Scale(radii[int(v*float32(rows)+0.5)]).Add(v3(0, v, 0))}
	})
}

// hipRoof sags between its ridge and its eaves, and lifts at the corners. The ridge runs along X.
func hipRoof(ridge, ribs float32) (g geometry) {
	corners := []vmath.Vec3{v3(-0.5, 0, -0.5), v3(0.5, 0, -0.5), v3(0.5, 0, 0.5), v3(-0.5, 0, 0.5)}
	for i, from := range corners {
		to := corners[(i+1)%4]
		g = sheet(g, 8, 4, func(u, v float32) madang.Vertex {
			eave := from.Lerp(to, u)
			p, corner := eave.Lerp(v3(eave.X*ridge, 0, 0), v), vmath.Abs(2*u-1)
			p.Y = 0.4*v + 0.6*v*v + 0.3*corner*corner*corner*(1-v)*(1-v)
			return madang.Vertex{Position: p, UV: vmath.V2(p.Dot(to.Sub(from))*ribs, v*4)}
		})
	}
	return g
}

func floor(repeats float32) geometry {
	return sheet(geometry{}, 1, 1, func(u, v float32) madang.Vertex {
		return madang.Vertex{Position: v3(u-0.5, 0, v-0.5), UV: vmath.V2(u, v).Scale(repeats)}
	})
}

// arc is a share of a ring of radius 1 about +Z, which fades inwards. Short of a whole ring it tapers.
func arc(share float32) geometry {
	return sheet(geometry{}, 40, 3, func(u, v float32) madang.Vertex {
		width := float32(0.3)
		if share < 1 {
			width = 0.01 + 0.5*vmath.Sin(u*turn/2)
		}
		return madang.Vertex{Position: heading((u - 0.5) * share * turn).Scale(1 - width*(1-v)), Color: vmath.White.WithAlpha(v * v)}
	})
}

// grey paints a square picture by a brightness from 0 to 1.
func grey(size int, brightness func(x, y int) float32) image.Image {
	picture := image.NewGray(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetGray(x, y, color.Gray{Y: uint8(255 * vmath.Clamp(brightness(x, y), 0, 1))})
		}
	}
	return picture
}

func roofTiles() image.Image {
	return grey(16, func(x, y int) float32 { return 0.7 + 0.25*vmath.Cos(float32(x)/16*turn) - 0.008*float32(y) })
}

// flagstones are rows of four, each row shifted, and each stone of its own shade.
func flagstones() image.Image {
	const size, long, wide = 256, 64, 43
	grain := rand.New(rand.NewPCG(1, 1))
	return grey(size, func(x, y int) float32 {
		row := y / wide
		x = (x + row*row*23) % size
		shade := 0.76 + 0.02*float32((row*5+x/long*3)%7) + 0.07*grain.Float32()
		if x%long < 1 || y%wide < 1 {
			return shade * 0.6
		}
		return shade
	})
}

// heading returns the level direction at an angle from +Z, towards +X.
func heading(angle float32) vmath.Vec3 { return v3(vmath.Sin(angle), 0, vmath.Cos(angle)) }

// level returns v without its height.
func level(v vmath.Vec3) vmath.Vec3 { return v3(v.X, 0, v.Z) }
