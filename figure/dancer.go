package figure

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

func dancer(coat, belt, trousers rgb) costume {
	ribbons := streamer(circle(4), []ring{
		{-0.4, 0, 0, 0.07}, {-0.36, 0.03, 0.005, 0.058}, {-0.26, 0.029, 0.005, 0.046}, {-0.17, 0.026, 0.005, 0.035},
		{-0.07, 0.021, 0.005, 0.023}, {0.02, 0.014, 0.005, 0.012, 0.008}, {0.03, 0, 0, 0.012, 0.015},
	}, func(b *brush) {
		b.color = belt
		b.fill(gold, b.band(-0.35, -0.33))
	})
	ribbons.paired = true
	return costume{
		name: "Dancer", weaponName: "Sword", weapon: sword(belt),
		body: slices.Concat([]part{
			trunk(func(b *brush) { paintCoat(b, coat) }),
			mask([]mound{{0.088, -0.022, 0.066, 0.052, 0.028}, {0.06, 0.072, 0.075, 0.04, 0.015}, {0.06, 0.026, 0.05, 0.03, -0.008},
				{0, -0.088, 0.08, 0.035, -0.008}, {0, -0.145, 0.06, 0.035, 0.014}}, paintSmile),
			arms([]ring{
				{-0.39}, {-0.44, 0.056, 0.07, 0, -0.008}, {-0.448, 0.07, 0.09, 0, -0.014}, {-0.41, 0.082, 0.114, 0, -0.028},
				{-0.35, 0.087, 0.12, 0, -0.032}, {-0.29, 0.085, 0.107, 0, -0.022}, {-0.24, 0.081, 0.095, 0, -0.012},
				{-0.18, 0.077, 0.085, 0, -0.005}, {-0.08, 0.075, 0.079}, {0, 0.07, 0.076}, {0.038, 0.058, 0.064, -0.004},
				{0.06, 0.034, 0.04, -0.014}, {0.066, 0, 0, -0.025},
			}, func(b *brush) { paintSleeve(b, coat, belt) }),
			legs(trousers, ivory, coat), hat(belt), shoes(felt, belt), skull(rgb{52, 42, 46}, belt), ribbons, nose(wood, 0.034),
		}, hands(peach), sash(belt)),
	}
}

// paintSmile follows the old noblemen's masks: arched eyes, full cheeks and a hinged jaw.
func paintSmile(b *brush) {
	b.color = wood
	b.shade(0.012 * wave(b.X*60+0.6*wave(b.Y*6+b.X*9)))
	b.shade(-0.1 * ramp(0.03, -0.03, b.spot(0.075, -0.008, 0.025)))
	b.wash(blush, 0.75*ramp(0.014, -0.014, b.spot(0.097, -0.022, 0.023)))
	if b.Y > -0.02 {
		eye := stroke{x: 0.066, y: 0.036, reach: 0.041, tilt: -0.004, curl: -0.019, weight: 0.0085}
		b.shade(0.22 * ramp(0.018, 0, b.stroke(eye)))
		b.fill(ink, b.stroke(eye))
		b.carve(stroke{x: 0.066, y: 0.013, reach: 0.028, tilt: -0.002, curl: -0.007, weight: 0.001}, 0.2)
		b.carve(stroke{x: 0.122, y: 0.02, reach: 0.014, tilt: 0.002, weight: 0.001}, 0.3)
		b.applique(umber, b.stroke(stroke{x: 0.072, y: 0.082, reach: 0.052, tilt: -0.007, curl: -0.02, weight: 0.0075}))
		b.fill(red, b.spot(0, 0.088, 0.011))
		return
	}
	b.carve(stroke{x: 0.094, y: -0.056, reach: 0.062, tilt: -0.002, curl: 0.016, weight: 0.003}, 0.4)
	b.carve(stroke{y: -0.13, reach: 0.04, curl: 0.007, weight: 0.002}, 0.22)
	mouth := b.stroke(stroke{y: -0.094, reach: 0.078, curl: 0.036, weight: 0.02})
	b.applique(red, mouth-0.005)
	b.fill(maroon, mouth)
	b.fill(blush, max(mouth+0.001, b.spot(0, -0.132, 0.03)))
	b.fill(ivory, max(mouth+0.001, b.stroke(stroke{y: -0.076, reach: 0.07, curl: 0.018, weight: 0.012})))
}

// paintCoat crosses a white collar from left over right, and embroiders the hem and the back.
func paintCoat(b *brush, cloth rgb) {
	b.color = cloth
	b.shade(0.12 * ramp(1.25, 0.7, b.Y))
	if b.Y < 0.95 {
		b.applique(felt, b.Y-0.725)
		b.fill(gold, b.band(0.722, 0.731))
		b.fill(gold, repeat(b.around*26)*0.04+vmath.Abs(b.Y-0.69)-0.016)
		slit := vmath.Abs(b.X) - 0.06*(0.95-b.Y)
		b.applique(gold, slit-0.009)
		b.fill(ink, slit)
		return
	}
	// The opening is round behind and a V in front, one arm of which runs on down to the sash.
	over, under := (1.225-1.3*b.X-b.Y)*0.6, (1.225+1.3*b.X-b.Y)*0.6
	opening := vmath.Lerp(max(vmath.V2(b.X, b.Z).Len()-0.085, 1.325-b.Y), max(over, under), ramp(-0.01, 0.08, b.Z))
	plain := b.color
	paintCollar(b, opening)
	if b.Z > 0 {
		if b.X > 0 && over > -b.texel {
			beneath := b.color
			b.color = plain
			paintCollar(b, over)
			b.fill(beneath, over)
		}
		return
	}
	crest := b.spot(0, 1.15, 0.075)
	b.applique(gold, crest)
	b.fill(felt, crest+0.008)
	petals := wave(6 * vmath.Atan2(b.Y-1.15, b.X) / (2 * math.Pi))
	b.fill(ivory, crest+0.03-0.011*petals)
	b.fill(red, crest+0.058)
}

// paintCollar takes the distance out from the coat's edge.
func paintCollar(b *brush, edge float32) {
	b.applique(gold, edge-0.054)
	b.fill(felt, edge-0.046)
	b.fill(ivory, edge-0.022)
	b.fill(peach, edge)
	b.shade(0.2 * ramp(0.002, -0.01, edge) * ramp(1.24, 1.33, b.Y))
	b.shade(0.25 * ramp(0.008, 0, vmath.Abs(edge+0.002)))
}

// paintSleeve ends a white sleeve in festival stripes.
func paintSleeve(b *brush, coat, belt rgb) {
	b.color = ivory
	for i, stripe := range [...]rgb{coat, gold, jade, ivory, belt} {
		b.fill(stripe, b.Y+0.275+0.029*float32(i))
	}
	b.applique(gold, -0.075-b.Y)
	b.fill(coat, -0.062-b.Y)
	b.folds(5, 0.1)
	b.shade(0.12*ramp(0, 0.07, b.Z)*ramp(0.07, 0, vmath.Abs(b.Y+0.22))*wave(b.Y*25+b.X*6) + 0.6*ramp(1.5, 0.6, b.row))
}

// hat is a soldier's felt hat, worn pushed back, with a tassel spread over its crown.
func hat(tassel rgb) part {
	return part{
		outline: circle(28),
		rings: []ring{
			{0.005}, {0, 0.14, 0.145}, {-0.016, 0.25, 0.255}, {-0.005, 0.254, 0.259}, {0.014, 0.152, 0.157}, {0.06, 0.143, 0.148},
			{0.105, 0.118, 0.122}, {0.138, 0.07, 0.072}, {0.15, 0.018, 0.018}, {0.176, 0.025, 0.025}, {0.205},
		},
		places: onFace(xyz{0, 0.11, -0.012}, xyz{-14, 0, 0}), skin: rigid(head), tile: [2]int{8, 4},
		paint: func(b *brush) {
			radius := vmath.V2(b.X, b.Z).Len()
			b.color = felt
			if b.row < 2 {
				b.fill(tassel, radius-0.222)
				b.shade(0.55*ramp(0.24, 0.13, radius) + 0.08*wave(b.around*28))
			}
			b.fill(gold, 0.242-radius)
			b.applique(gold, b.band(0.02, 0.042))
			b.fill(jade, vmath.V2(repeat(b.around*14)*0.068, b.Y-0.031).Len()-0.008)
			b.applique(tassel, 0.075+0.04*repeat(b.around*14)-b.Y)
			b.folds(28, 0.2*ramp(0.07, 0.1, b.Y))
			b.fill(gold, 0.147-b.Y)
		},
	}
}

// sword is curved and single-edged. The hand holds it at the origin, and its edge faces +Z.
func sword(cord rgb) []part {
	return []part{{
		outline: circle(4),
		rings: []ring{
			{0.08}, {0.085, 0.008, 0.028}, {0.26, 0.008, 0.03, 0, -0.003}, {0.43, 0.007, 0.032, 0, -0.014},
			{0.58, 0.007, 0.034, 0, -0.032}, {0.68, 0.005, 0.028, 0, -0.052}, {0.76, 0, 0, 0, -0.092},
		},
		tile: [2]int{1, 3},
		paint: func(b *brush) {
			b.color = steel
			b.wash(rgb{250, 252, 255}, ramp(0.2, 0.15, vmath.Abs(b.around-0.5)+0.02*wave(b.Y*16)))
			b.fill(gold, b.Y-0.12)
		},
	}, {
		outline: circle(8),
		rings: []ring{
			{-0.125}, {-0.108, 0.023, 0.026}, {-0.088, 0.016, 0.019}, {0.066, 0.016, 0.019},
			{0.07, 0.044, 0.054}, {0.084, 0.044, 0.054}, {0.088},
		},
		tile: [2]int{1, 3},
		paint: func(b *brush) {
			b.color = cord
			b.shade(0.2 * wave(b.Y*40+b.around))
			b.fill(gold, -b.band(-0.088, 0.06))
		},
	}}
}
