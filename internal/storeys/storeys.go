// Package storeys generates a closed building for tests to walk in, with the faults that real levels have.
package storeys

import (
	"math"
	"math/rand/v2"

	"github.com/madang-engine/madang/vmath"
)

// The building reaches from the origin to (Width, Count*Height, Width).
const (
	Count  = 4
	Height = 3
	Width  = 20
)

type builder struct {
	*rand.Rand
	corners []vmath.Vec3
}

// Triangles returns three corners for each. Walls and floors have no thickness; triangles face either
// way, share no vertices and meet in the middle of edges, and some are repeated or have no area.
func Triangles(seed uint64) []vmath.Vec3 {
	b := &builder{Rand: rand.New(rand.NewPCG(seed, 1))}
	x, y, z := vmath.Right, vmath.Up, vmath.Forward
	b.block(vmath.Affine{X: x.Scale(Width), Y: y.Scale(Count * Height), Z: z.Scale(Width)}, false)
	for storey := range Count {
		floor := y.Scale(float32(storey * Height))
		for tile := range Width * Width / 4 {
			at := vmath.V3(float32(tile%(Width/2)*2), floor.Y, float32(tile/(Width/2)*2))
			if well := wellX(storey - 1); storey == 0 || at.X != well || at.Z < 4 || at.Z >= 10 {
				b.tiles(at, x.Scale(2), z.Scale(2), 1+b.IntN(3))
			}
		}
		if storey < Count-1 {
			b.flight(vmath.V3(wellX(storey), floor.Y, 4), storey)
		}
		// A wall with a doorway, which has a sill. The clutter is behind it.
		b.tiles(floor.Add(z.Scale(12)), x.Scale(9), y.Scale(Height), 3)
		b.tiles(floor.Add(vmath.V3(10.2, 0, 12)), x.Scale(9.8), y.Scale(Height), 4)
		b.tiles(floor.Add(vmath.V3(9, 0, 12)), x.Scale(1.2), y.Scale(0.2), 1)
		for i := range 16 { // a round pillar
			rim := func(i int) vmath.Vec3 {
				return floor.Add(vmath.V3(10+vmath.Cos(float32(i%16)*math.Pi/8), 0, 6+vmath.Sin(float32(i%16)*math.Pi/8)))
			}
			b.tiles(rim(i), rim(i+1).Sub(rim(i)), y.Scale(Height), 1)
		}
		for i := range 6 {
			t := vmath.Transform{Position: floor.Add(vmath.V3(1.5+3.3*float32(i), 0, 15+3*b.Float32())), Rotation: vmath.Euler(b.point().Scale(6)), Scale: b.point().Add(vmath.One.Scale(0.1))}
			b.block(t.Affine(), true)
		}
		bumps := make([]float32, 17*17)
		for i := range bumps {
			bumps[i] = 0.15 * b.Float32()
		}
		bump := func(i int) vmath.Vec3 { return floor.Add(vmath.V3(3+float32(i%17)/4, bumps[i], 4+float32(i/17)/4)) }
		for i := range 16 * 17 {
			if i%17 < 16 {
				b.triangle(bump(i), bump(i+1), bump(i+18))
				b.triangle(bump(i), bump(i+18), bump(i+17))
			}
		}
	}
	return b.corners
}

// wellX returns the left side of the flight that leads up from a storey.
func wellX(storey int) float32 { return float32(storey & 1 * (Width - 2)) }

// Tour returns places on the floors that lead, in straight lines, from the lowest storey to the highest.
// On each it steps through the doorway and back.
func Tour() (places []vmath.Vec3) {
	for storey := range Count {
		y, x := float32(storey*Height), wellX(storey)+1
		places = append(places, vmath.V3(9.6, y, 11), vmath.V3(9.6, y, 13), vmath.V3(9.6, y, 11), vmath.V3(5, y, 10), vmath.V3(5, y, 2))
		if storey < Count-1 {
			places = append(places, vmath.V3(x, y, 2), vmath.V3(x, y+Height, 11))
		}
	}
	return places
}

// flight rises a storey in 6 m: by closed steps, by a ramp, or by open treads with bevelled noses.
func (b *builder) flight(at vmath.Vec3, style int) {
	const steps, rise, run = 15, Height / 15.0, 6 / 15.0
	across := vmath.Right.Scale(2)
	if style == 1 {
		b.tiles(at, across, vmath.V3(0, Height, 6), 5)
		return
	}
	for range steps {
		if style == 0 {
			b.tiles(at, across, vmath.V3(0, rise, 0), 1)
			b.tiles(at.Add(vmath.V3(0, rise, 0)), across, vmath.V3(0, 0, run), 2)
		} else {
			b.tiles(at.Add(vmath.V3(0, rise-0.08, 0)), across, vmath.V3(0, 0.08, 0.05), 1)
			b.tiles(at.Add(vmath.V3(0, rise, 0.05)), across, vmath.V3(0, 0, run-0.05), 1)
		}
		at = at.Add(vmath.V3(0, rise, run))
	}
}

func (b *builder) point() vmath.Vec3 { return vmath.V3(b.Float32(), b.Float32(), b.Float32()) }

func (b *builder) block(space vmath.Affine, bottom bool) {
	b.tiles(space.Origin, space.X, space.Y, 2)
	b.tiles(space.Origin, space.Y, space.Z, 3)
	b.tiles(space.Origin.Add(space.Z), space.X, space.Y, 1)
	b.tiles(space.Origin.Add(space.X), space.Y, space.Z, 7)
	b.tiles(space.Origin.Add(space.Y), space.X, space.Z, 1)
	if bottom {
		b.tiles(space.Origin, space.X, space.Z, 1)
	}
}

// tiles cuts a parallelogram into count by count.
func (b *builder) tiles(origin, u, v vmath.Vec3, count int) {
	at := func(i, j int) vmath.Vec3 {
		return origin.Add(u.Scale(float32(i) / float32(count))).Add(v.Scale(float32(j) / float32(count)))
	}
	for i := range count {
		for j := range count {
			b.triangle(at(i, j), at(i+1, j), at(i+1, j+1))
			b.triangle(at(i, j), at(i+1, j+1), at(i, j+1))
		}
	}
}

func (b *builder) triangle(p, q, r vmath.Vec3) {
	if b.IntN(2) == 0 {
		q, r = r, q
	}
	b.corners = append(b.corners, p, q, r)
	switch b.IntN(20) {
	case 0:
		b.corners = append(b.corners, r, q, p)
	case 1:
		b.corners = append(b.corners, p, p, q)
	case 2:
		b.corners = append(b.corners, p, p.Lerp(q, 0.3), q)
	}
}
