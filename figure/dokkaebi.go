package figure

import (
	"slices"

	"github.com/madang-engine/madang/vmath"
)

func dokkaebi(pelt, belt, trousers rgb) costume {
	paintMane := func(b *brush) {
		b.color = mane
		b.folds(5, 0.3)
		b.shade(-0.12 * b.row)
	}
	horn := spike(7, 0.046, 0.203, -0.07, func(b *brush) {
		b.color = bone
		b.shade(0.35*ramp(0.14, 0, b.Y) + 0.07*wave(b.Y*30))
	})
	horn.places = onFace(xyz{0.082, 0.098, 0.05}, xyz{8, 0, -24})
	tusk := spike(5, 0.014, 0.062, -0.006, func(b *brush) { b.color = ivory })
	tusk.places = onFace(xyz{0.06, -0.108, 0.13}, xyz{22, 0, -14})
	ear := spike(5, 0.04, 0.12, 0.025, func(b *brush) {
		b.color = hide
		b.shade(0.35 * ramp(0.14, 0.04, vmath.Abs(b.around-0.5)))
	})
	ear.places = onFace(xyz{0.135, 0, 0.005}, xyz{-12, 0, -58})
	locks := spike(5, 0.062, 0.15, -0.025, paintMane)
	for _, a := range []xyz{{-8, 0, -8}, {-45, 0, -16}, {-25, 0, -50}, {-85, 0, -22}, {-70, 0, -58}, {-130, 0, -42}} {
		root := turn(a).Rotate(vmath.Up).Scale(0.11)
		locks.places = append(locks.places, onFace(xyz{root.X, root.Y + 0.012, root.Z - 0.015}, a)...)
	}
	return costume{
		name: "Dokkaebi", weaponName: "Club", weapon: club(),
		body: slices.Concat([]part{
			trunk(func(b *brush) { paintPelt(b, pelt) }),
			mask([]mound{{0.095, -0.035, 0.055, 0.045, 0.018}, {0.055, 0.068, 0.07, 0.035, 0.024}, {0.064, 0.025, 0.04, 0.035, 0.008},
				{0, -0.13, 0.11, 0.045, 0.022}}, paintSnarl),
			arms([]ring{
				{-0.48}, {-0.46, 0.046, 0.05}, {-0.39, 0.054, 0.058}, {-0.31, 0.067, 0.07}, {-0.24, 0.055, 0.058}, {-0.17, 0.066, 0.074},
				{-0.09, 0.07, 0.075}, {-0.02, 0.082, 0.086, 0.004}, {0.032, 0.068, 0.072},
				{0.06, 0.04, 0.044, -0.012}, {0.068, 0, 0, -0.025},
			}, func(b *brush) {
				b.color = hide
				b.shade(0.14 * ramp(0.05, 0, vmath.Abs(b.Y+0.24)))
				b.applique(gold, min(b.Y+0.385, b.band(-0.125, -0.1)))
				b.fill(felt, b.band(-0.445, -0.398))
			}),
			legs(trousers, bone, belt), shoes(oak, bone), skull(mane, mane), nose(hide, 0.046),
			streamer(circle(6), []ring{{-0.34}, {-0.24, 0.036, 0.026}, {-0.15, 0.06, 0.04}, {-0.06, 0.058, 0.042}, {0.02, 0.04, 0.03, 0, 0.02}, {0.04, 0, 0, 0, 0.03}}, paintMane),
			horn, tusk, ear, locks,
		}, hands(hide), sash(belt)),
	}
}

// spike is a pair of cones on the head, whose tips bend along X.
func spike(sides int, radius, length, bend float32, paint func(*brush)) part {
	rings := []ring{{-0.01}}
	for _, t := range []float32{0, 0.36, 0.7, 1} {
		r := radius * (1 - t) * (1 + 0.7*t)
		rings = append(rings, ring{t * length, r, r, bend * t * t})
	}
	return part{outline: circle(sides), rings: rings, paired: true, skin: rigid(head), tile: [2]int{1, 2}, paint: paint}
}

// paintSnarl follows the goblins on roof tiles: round eyes, flaring brows and a wide row of teeth.
func paintSnarl(b *brush) {
	b.color = hide
	b.shade(-0.14 * ramp(0.03, -0.03, b.spot(0.09, -0.03, 0.025)))
	if b.Y > -0.025 {
		eye := b.spot(0.064, 0.028, 0.031)
		b.applique(ink, eye-0.004)
		b.fill(rgb{255, 226, 110}, eye)
		b.fill(ink, b.spot(0.058, 0.026, 0.012))
		b.fill(ivory, b.spot(0.063, 0.031, 0.003))
		b.carve(stroke{y: 0.1, reach: 0.045, curl: 0.01, weight: 0.002}, 0.3)
		b.applique(mane, b.stroke(stroke{x: 0.074, y: 0.062, reach: 0.064, tilt: 0.028, curl: -0.004, weight: 0.017}))
		return
	}
	b.carve(stroke{x: 0.09, y: -0.046, reach: 0.045, tilt: -0.004, curl: 0.006, weight: 0.0015}, 0.3)
	mouth := b.stroke(stroke{y: -0.096, reach: 0.106, curl: 0.032, weight: 0.026})
	b.applique(maroon, mouth-0.005)
	b.fill(ivory, mouth+0.002)
	gaps := min(repeat(b.X/0.024)*0.024, b.stroke(stroke{y: -0.097, reach: 0.106, curl: 0.032}))
	b.fill(maroon, max(mouth, gaps-0.0012))
}

// paintPelt slings a tiger's skin over the left shoulder.
func paintPelt(b *brush, fur rgb) {
	b.color = hide
	if b.Z > 0 {
		b.carve(stroke{x: 0.08, y: 1.14, reach: 0.075, tilt: 0.006, curl: 0.022, weight: 0.003}, 0.3)
	}
	edge := max((b.Y-1.17+0.9*b.X)*0.74+0.012*repeat(b.around*30), b.Y-1.335)
	b.applique(bone, edge)
	b.fill(fur, edge+0.02)
	stripe := repeat(b.Y*11+0.45*wave(b.around*5)+b.X*2)/11 - 0.008 - 0.012*wave(b.around*7+b.Y*5)
	b.fill(ink, max(stripe, edge+0.024))
	b.fill(bone, b.Y-0.672-0.05*repeat(b.around*24))
}

// club is studded with brass. The hand holds it at the origin.
func club() []part {
	studs := part{
		outline: circle(4), rings: []ring{{-0.01}, {0, 0.024, 0.024}, {0.048}}, tile: [2]int{1, 1},
		paint: func(b *brush) { b.color = gold },
	}
	for i := range 14 {
		rotation := turn(xyz{85, 137.5 * float32(i), 0})
		height := 0.36 + 0.02*float32(i)
		root := rotation.Rotate(vmath.Up).Scale(0.02 + 0.085*height)
		root.Y = height
		studs.places = append(studs.places, vmath.Transform{Position: root, Rotation: rotation, Scale: vmath.One}.Affine())
	}
	return []part{{
		outline: circle(9),
		rings: []ring{
			{-0.13}, {-0.11, 0.032, 0.032}, {-0.08, 0.02, 0.02}, {0.1, 0.023, 0.023}, {0.32, 0.054, 0.054},
			{0.54, 0.078, 0.078}, {0.64, 0.076, 0.076}, {0.69, 0.048, 0.048}, {0.7},
		},
		tile: [2]int{2, 3},
		paint: func(b *brush) {
			b.color = oak
			b.folds(8, 0.3)
			b.applique(gold, min(b.band(0.24, 0.27), b.Y+0.085))
		},
	}, studs}
}
