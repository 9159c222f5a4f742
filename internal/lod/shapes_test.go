package lod_test

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

var still = [][]vmath.Affine{{vmath.Identity}}

func rigid(p model.Primitive, joint uint16) model.Primitive {
	set := make([]model.Influences, len(p.Positions))
	for i := range set {
		set[i] = model.Influences{Joints: [4]uint16{joint}, Weights: [4]float32{1}}
	}
	p.Influences = [][]model.Influences{set}
	return p
}

// grid returns 2n² triangles over the unit square of UVs.
func grid(n int, surface func(u, v float32) (position, normal vmath.Vec3)) model.Primitive {
	var p model.Primitive
	for y := range n + 1 {
		for x := range n + 1 {
			uv := vmath.V2(float32(x)/float32(n), float32(y)/float32(n))
			position, normal := surface(uv.X, uv.Y)
			p.Positions, p.Normals, p.UVs[0] = append(p.Positions, position), append(p.Normals, normal), append(p.UVs[0], uv)
			if a := uint32(y*(n+1) + x); x < n && y < n {
				b := a + uint32(n) + 1
				p.Indices = append(p.Indices, a, a+1, b, a+1, b+1, b)
			}
		}
	}
	return rigid(p, 0)
}

func sheet(n int) model.Primitive {
	return grid(n, func(u, v float32) (position, normal vmath.Vec3) { return vmath.V3(u, v, 0), vmath.Forward })
}

// rock is a lumpy ball with a UV seam from pole to pole.
func rock(n int) model.Primitive {
	return grid(n, func(u, v float32) (position, normal vmath.Vec3) {
		turn, ring := 2*math.Pi*(u-float32(int(u))), vmath.Sin(math.Pi*min(v, 1-v))
		normal = vmath.V3(ring*vmath.Cos(turn), vmath.Cos(math.Pi*v), ring*vmath.Sin(turn))
		lumps := 0.1*vmath.Sin(3*normal.X+2*normal.Y) + 0.02*vmath.Sin(11*normal.Z)*vmath.Cos(9*normal.Y)
		return normal.Scale(1 + lumps), normal
	})
}

// bush is many separate square leaves.
func bush(leaves int) model.Primitive {
	r := rand.New(rand.NewPCG(1, 2))
	var p model.Primitive
	for range leaves {
		leaf, first := sheet(2), uint32(len(p.Positions))
		place := vmath.Transform{Position: randomVec3(r), Rotation: vmath.Euler(randomVec3(r).Scale(3)), Scale: vmath.One.Scale(0.2)}.Affine()
		for i, position := range leaf.Positions {
			p.Positions, p.Normals = append(p.Positions, place.Point(position)), append(p.Normals, place.Normal(leaf.Normals[i]))
		}
		for _, index := range leaf.Indices {
			p.Indices = append(p.Indices, first+index)
		}
	}
	return rigid(p, 0)
}

func randomVec3(r *rand.Rand) vmath.Vec3 {
	return vmath.V3(r.Float32(), r.Float32(), r.Float32()).Scale(2).Sub(vmath.One)
}

// damaged is a rock with every attribute, and with holes, fins, repeats, slivers and unused vertices.
func damaged(r *rand.Rand, joints int) model.Primitive {
	p := rock(1 + r.IntN(16))
	target := model.Target{}
	for i, position := range p.Positions {
		p.UVs[1] = append(p.UVs[1], vmath.V2(position.X, position.Y))
		p.Tangents = append(p.Tangents, vmath.Right.Vec4(-1))
		p.Colors = append(p.Colors, vmath.RGB(p.UVs[0][i].X, 0.5, 1))
		target.Positions = append(target.Positions, vmath.Up.Scale(max(position.Y, 0)/4))
		w := 0.75 + position.Y/5
		p.Influences[0][i] = model.Influences{Joints: [4]uint16{0, uint16(joints - 1)}, Weights: [4]float32{w, 1 - w}}
	}
	p.Targets = []model.Target{target}
	vertex := func() uint32 { return uint32(r.IntN(len(p.Positions))) }
	for range r.IntN(12) {
		t := p.Indices[3*r.IntN(len(p.Indices)/3):]
		switch r.IntN(5) {
		case 0:
			t[0] = t[1]
		case 1:
			p.Indices = append(p.Indices, t[0], t[1], vertex())
		case 2:
			p.Indices = append(p.Indices, t[0], t[1], t[2], t[2], t[1], t[0])
		case 3:
			p.Positions[t[0]] = p.Positions[t[1]].Lerp(p.Positions[t[2]], 0.5)
		case 4:
			p.Normals[vertex()] = vmath.Vec3{}
		}
	}
	if r.IntN(8) == 0 {
		p.Indices = nil
	}
	return p
}

func triangles(parts ...model.Primitive) (count int) {
	for _, p := range parts {
		if p.Mode == model.Triangles {
			count += len(p.Indices) / 3
		}
	}
	return count
}
