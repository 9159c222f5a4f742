package terrain

import (
	"math"
	"sync"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/vmath"
)

// Hills returns a Height function for craggy hills and smooth valleys, whose tops are up to a height above
// their feet and about a width apart. With a height of a third of the width they are mountains.
// The ground in the middle is at 0.
func Hills(seed uint64, height, width float32) func(x, z float32) float32 {
	const octaves, period = 7, 64
	var lattice [period * period][4]float32 // each cell's value at its corner, and the change along X, Z and both
	for i := range lattice {
		corner := func(dx, dz int) float32 { return newDice(seed, (i+dx)%period, (i/period+dz)%period).between(-1, 1) }
		a, b, c, d := corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)
		lattice[i] = [4]float32{a, b - a, c - a, a - b - c + d}
	}
	var middle float32
	hills := func(x, z float32) float32 {
		var values [octaves]float32
		x, z = 2*x/width, 2*z/width
		for i := range values {
			x, z = 0.8*x+0.6*z+0.37, 0.8*z-0.6*x+0.61 // so that no two lattices line up
			left, near := floor(x), floor(z)
			cell, u, v := &lattice[near&(period-1)*period+left&(period-1)], x-float32(left), z-float32(near)
			u, v = u*u*(3-2*u), v*v*(3-2*v)
			values[i] = cell[0] + cell[1]*u + (cell[2]+cell[3]*u)*v
			x, z = 2.2*x, 2.2*z
		}
		// Folding the finer forms makes ridges, and they grow with the height of the coarser.
		land := 0.56 + 0.34*values[0] + 0.14*values[1]
		crags, size := float32(0), float32(0.26)
		for _, value := range values[2:] {
			crags, size = crags+size*(0.4-vmath.Abs(value)), 0.4*size
		}
		return height*land*land*(1+crags*(0.2+land)) - middle
	}
	middle = hills(0, 0)
	return hills
}

func floor(x float32) int {
	whole := int(x)
	if x < float32(whole) {
		whole--
	}
	return whole
}

// dice gives the same random numbers for the same seed and place, on every machine.
type dice uint64

func newDice(seed uint64, x, z int) *dice {
	d := dice(seed)
	d = dice(d.next() ^ uint64(uint32(x)) ^ uint64(uint32(z))<<32)
	return &d
}

// next is SplitMix64.
func (d *dice) next() uint64 {
	*d += 0x9e3779b97f4a7c15
	x := uint64(*d)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// roll returns a number from 0 up to 1.
func (d *dice) roll() float32 { return float32(d.next()>>40) / (1 << 24) }

func (d *dice) between(from, to float32) float32 { return vmath.Lerp(from, to, d.roll()) }

const noiseSize = 256

// noiseTexels is a picture that tiles. Red is clouds. Green and blue are how broken rock rises to the
// right and downwards, and alpha is how pale it is, with dark cracks.
var noiseTexels = sync.OnceValue(func() *[noiseSize * noiseSize][4]uint8 {
	var clouds [noiseSize * noiseSize]float32
	var rock [noiseSize * noiseSize]vmath.Vec3
	for cells, size := 4, float32(0.5); cells <= noiseSize/2; cells, size = 2*cells, 0.68*size {
		addClouds(&clouds, cells, size)
	}
	for cells, size := 5, float32(0.25); cells <= noiseSize/4; cells, size = 3*cells-1, 0.7*size {
		addFacets(&rock, &clouds, cells, size)
	}
	toByte := func(x float32) uint8 { return uint8(vmath.Clamp(x+0.5, 0, 1)*math.MaxUint8 + 0.5) }
	texels := new([noiseSize * noiseSize][4]uint8)
	for i := range texels {
		texels[i] = [4]uint8{toByte(clouds[i]), toByte(rock[i].X), toByte(rock[i].Y), toByte(rock[i].Z)}
	}
	return texels
})

// addClouds adds gradient noise with so many cells to a side.
func addClouds(sum *[noiseSize * noiseSize]float32, cells int, size float32) {
	rises := make([]vmath.Vec2, cells*cells)
	for i := range rises {
		d := newDice(uint64(cells), i, 0)
		rises[i] = vmath.V2(d.between(-1, 1), d.between(-1, 1))
	}
	for i := range sum {
		x, y := float32(i%noiseSize*cells)/noiseSize+0.31, float32(i/noiseSize*cells)/noiseSize+0.57
		u, v := x-float32(int(x)), y-float32(int(y))
		corner := func(dx, dy int) float32 {
			return rises[(int(y)+dy)%cells*cells+(int(x)+dx)%cells].Dot(vmath.V2(u-float32(dx), v-float32(dy)))
		}
		s, t := u*u*(3-2*u), v*v*(3-2*v)
		sum[i] += size * vmath.Lerp(vmath.Lerp(corner(0, 0), corner(1, 0), s), vmath.Lerp(corner(0, 1), corner(1, 1), s), t)
	}
}

// addFacets adds flat faces, each around a random point and with a tilt and a shade of its own. The
// clouds bend the cracks between them, and close some.
func addFacets(sum *[noiseSize * noiseSize]vmath.Vec3, clouds *[noiseSize * noiseSize]float32, cells int, size float32) {
	points, faces := make([]vmath.Vec2, cells*cells), make([]vmath.Vec3, cells*cells)
	for i := range points {
		d := newDice(uint64(cells), i, 1)
		points[i], faces[i] = vmath.V2(d.roll(), d.roll()), vmath.V3(d.between(-1, 1), d.between(-1, 1), d.between(-0.3, 0.5))
	}
	for i := range sum {
		bend := vmath.V2(clouds[i], clouds[(i+len(sum)/3)%len(sum)])
		x := float32(i%noiseSize*cells)/noiseSize + float32(2*cells) + 0.4*bend.X
		y := float32(i/noiseSize*cells)/noiseSize + float32(2*cells) + 0.4*bend.Y
		face, nearest, second := 0, float32(9), float32(9)
		for n := range 9 {
			column, row := int(x)+n%3-1, int(y)+n/3-1
			cell := row%cells*cells + column%cells
			away := points[cell].Add(vmath.V2(float32(column)-x, float32(row)-y))
			if square := away.Dot(away); square < nearest {
				face, nearest, second = cell, square, nearest
			} else if square < second {
				second = square
			}
		}
		texelsToEdge := (vmath.Sqrt(second) - vmath.Sqrt(nearest)) * noiseSize / float32(2*cells)
		crack := max(1-texelsToEdge/1.5, 0) * vmath.Smoothstep(-0.1, 0.2, bend.Y)
		sum[i] = sum[i].Add(faces[face].Sub(vmath.V3(0, 0, 1.5*crack)).Scale(size))
	}
}

// noiseAt returns the clouds, from 0 to 1, as a shader samples them.
func noiseAt(u, v float32) float32 {
	texels := noiseTexels()
	x, y := u*noiseSize-0.5, v*noiseSize-0.5
	left, top := floor(x), floor(y)
	at := func(dx, dy int) float32 {
		return float32(texels[(top+dy)&(noiseSize-1)*noiseSize+(left+dx)&(noiseSize-1)][0]) / math.MaxUint8
	}
	s, t := x-float32(left), y-float32(top)
	return vmath.Lerp(vmath.Lerp(at(0, 0), at(1, 0), s), vmath.Lerp(at(0, 1), at(1, 1), s), t)
}

func newNoiseTexture(s *madang.Scene) (*madang.Texture, error) {
	desc := gfx.TextureDesc{Width: noiseSize, Height: noiseSize, Mips: gfx.AllMips, Format: gfx.RGBA8}
	texture, err := s.NewEmptyTexture(desc, madang.TextureOptions{Sampler: gfx.SamplerDesc{Anisotropy: 8}})
	if err == nil {
		gpu, _ := texture.GPU()
		gpu.Write(gfx.Level{}, gfx.Bytes(noiseTexels()[:]))
		gpu.GenerateMips()
	}
	return texture, err
}
