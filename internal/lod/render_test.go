package lod_test

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// This file draws the crowd benchmark's picture on the CPU, apart from the package's own rasteriser.

type mipmap struct {
	width, height int
	texels        []vmath.Vec3
}

// paint is a base colour with its texture's mipmaps, if it has one.
type paint struct {
	color     vmath.Vec3
	transform [2]vmath.Vec3
	mipmaps   []mipmap
}

func newPaint(material model.Material) paint {
	c, m := material.BaseColor, material.BaseColorMap
	p := paint{color: vmath.V3(c.R, c.G, c.B), transform: m.Transform}
	if m.Image == nil {
		return p
	}
	pixels := m.Image.Pixels
	level := mipmap{width: pixels.Rect.Dx(), height: pixels.Rect.Dy()}
	for i := 0; i < len(pixels.Pix); i += 4 {
		level.texels = append(level.texels, vmath.V3(float32(pixels.Pix[i]), float32(pixels.Pix[i+1]), float32(pixels.Pix[i+2])).Scale(1./255))
	}
	for p.mipmaps = append(p.mipmaps, level); len(level.texels) > 1; p.mipmaps = append(p.mipmaps, level) {
		half := mipmap{width: max(level.width/2, 1), height: max(level.height/2, 1)}
		for i := range half.width * half.height {
			u, v := (float32(i%half.width)+0.5)/float32(half.width), (float32(i/half.width)+0.5)/float32(half.height)
			half.texels = append(half.texels, level.at(vmath.V2(u, v)))
		}
		level = half
	}
	return p
}

func (m *mipmap) at(uv vmath.Vec2) vmath.Vec3 {
	wrap := func(u float32, size int) (int, int, float32) {
		whole, part := math.Modf((float64(u)+64)*float64(size) - 0.5)
		return int(whole) % size, int(whole+1) % size, float32(part)
	}
	x0, x1, s := wrap(uv.X, m.width)
	y0, y1, t := wrap(uv.Y, m.height)
	upper, lower := m.texels[y0*m.width:], m.texels[y1*m.width:]
	return upper[x0].Lerp(upper[x1], s).Lerp(lower[x0].Lerp(lower[x1], s), t)
}

// at samples trilinearly for a pixel that spans footprint in UV.
func (p *paint) at(uv vmath.Vec2, footprint float32) vmath.Vec3 {
	if p.mipmaps == nil {
		return p.color
	}
	uv = vmath.V2(p.transform[0].Dot(vmath.V3(uv.X, uv.Y, 1)), p.transform[1].Dot(vmath.V3(uv.X, uv.Y, 1)))
	last := len(p.mipmaps) - 1
	level := vmath.Clamp(float32(math.Log2(float64(footprint)*float64(p.mipmaps[0].width))), 0, float32(last))
	c := p.mipmaps[int(level)].at(uv).Lerp(p.mipmaps[min(int(level)+1, last)].at(uv), level-float32(int(level)))
	return vmath.V3(c.X*p.color.X, c.Y*p.color.Y, c.Z*p.color.Z)
}

type fragment struct {
	paint                      *paint // nil for the background
	nearness, light, footprint float32
	uv                         vmath.Vec2
}

// A frame holds what each pixel shows, before texturing.
type frame struct {
	width, height int
	fragments     []fragment
}

func newFrame(width, height int) *frame { return &frame{width, height, make([]fragment, width*height)} }

// A posedPart is a primitive in model space.
type posedPart struct {
	*model.Primitive
	paint              *paint
	positions, normals []vmath.Vec3
}

func (s *subject) pose(parts []model.Primitive, palette []vmath.Affine) (posed []posedPart) {
	for i := range parts {
		p := posedPart{Primitive: &parts[i], paint: &s.paints[parts[i].Material+1]}
		for v, position := range p.Positions {
			var sum, normal vmath.Vec3
			for j, weight := range p.Influences[0][v].Weights {
				joint := palette[p.Influences[0][v].Joints[j]]
				if sum = sum.Add(joint.Point(position).Scale(weight)); p.Normals != nil {
					normal = normal.Add(joint.Direction(p.Normals[v]).Scale(weight))
				}
			}
			p.positions, p.normals = append(p.positions, sum), append(p.normals, normal.Normalize())
		}
		posed = append(posed, p)
	}
	return posed
}

// draw takes a transform to view space, and has a field of view of 60°.
func (f *frame) draw(parts []posedPart, toView vmath.Affine) {
	focal := float32(f.height) / 2 / vmath.Tan(math.Pi/6)
	screen := make([]vmath.Vec3, 0, 4096)
	for _, part := range parts {
		screen = screen[:0]
		for _, position := range part.positions {
			p := toView.Point(position)
			w := 1 / p.Z
			screen = append(screen, vmath.V3(float32(f.width)/2+focal*p.X*w, float32(f.height)/2-focal*p.Y*w, w))
		}
		for v := part.Indices; part.Mode == model.Triangles && len(v) > 0; v = v[3:] {
			a, b, c := &screen[v[0]], &screen[v[1]], &screen[v[2]]
			if area := (b.X-a.X)*(c.Y-a.Y) - (c.X-a.X)*(b.Y-a.Y); area > 0 && a.Z > 0 && b.Z > 0 && c.Z > 0 {
				f.fill(&part, v, a, b, c, area)
			}
		}
	}
}

func (f *frame) fill(part *posedPart, v []uint32, a, b, c *vmath.Vec3, area float32) {
	left, right := max(int(min(a.X, b.X, c.X)+0.5), 0), min(int(max(a.X, b.X, c.X)+0.5), f.width)
	top, bottom := max(int(min(a.Y, b.Y, c.Y)+0.5), 0), min(int(max(a.Y, b.Y, c.Y)+0.5), f.height)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			dx, dy := float32(x)+0.5-a.X, float32(y)+0.5-a.Y
			perX, perY := vmath.V2(c.Y-a.Y, a.Y-b.Y).Scale(1/area), vmath.V2(a.X-c.X, b.X-a.X).Scale(1/area)
			w := perX.Scale(dx).Add(perY.Scale(dy))
			nearness, out := a.Z+(b.Z-a.Z)*w.X+(c.Z-a.Z)*w.Y, &f.fragments[y*f.width+x]
			if w.X < 0 || w.Y < 0 || w.X+w.Y > 1 || nearness <= out.nearness {
				continue
			}
			n, p := part.normals, part.positions
			normal := n[v[0]].Scale(1 - w.X - w.Y).Add(n[v[1]].Scale(w.X)).Add(n[v[2]].Scale(w.Y))
			if part.Normals == nil {
				normal = p[v[1]].Sub(p[v[0]]).Cross(p[v[2]].Sub(p[v[0]]))
			}
			*out = fragment{paint: part.paint, nearness: nearness, light: 0.3 + 0.7*max(normal.Normalize().Dot(vmath.V3(-1, 2, 2))/3, 0)}
			if uvs := part.UVs[0]; uvs != nil {
				change := func(w vmath.Vec2) vmath.Vec2 {
					return uvs[v[1]].Sub(uvs[v[0]]).Scale(w.X).Add(uvs[v[2]].Sub(uvs[v[0]]).Scale(w.Y))
				}
				out.uv, out.footprint = uvs[v[0]].Add(change(w)), max(change(perX).Len(), change(perY).Len())
			}
		}
	}
}

// shade textures the fragment as if its character were shrink times smaller.
func (p *fragment) shade(shrink float32) vmath.Vec3 {
	if p.paint == nil {
		return vmath.Vec3{}
	}
	return p.paint.at(p.uv, p.footprint*shrink).Scale(p.light)
}

// difference is the benchmark's picture check: the colour error in 16×16 blocks, and the ratio of
// covered pixels. With shrink above 1 it estimates them for a crowd of characters that much smaller,
// in which no two pixels are related, by dealing the pixels into blocks at random.
func difference(got, want *frame, shrink float32) (blockError, coverage float32) {
	blockOf := func(pixel int) int { return pixel/want.width/16*want.width + pixel%want.width/16 }
	var lit []int
	for i, p := range want.fragments {
		if p.paint != nil {
			lit = append(lit, i)
		}
	}
	r := rand.New(rand.NewPCG(1, 1))
	sums := map[int]vmath.Vec3{}
	var total float32
	for i := range want.fragments {
		if got.fragments[i].paint != nil {
			coverage += 1 / float32(len(lit))
		} else if want.fragments[i].paint == nil {
			continue
		}
		block := blockOf(i)
		if shrink > 1 {
			block = blockOf(lit[r.IntN(len(lit))])
		}
		g, w := got.fragments[i].shade(shrink), want.fragments[i].shade(shrink)
		sums[block], total = sums[block].Add(g.Sub(w)), total+w.Dot(vmath.One)
	}
	for _, sum := range sums {
		blockError += sum.Abs().Dot(vmath.One) / total
	}
	return blockError, coverage
}
