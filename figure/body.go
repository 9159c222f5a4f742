package figure

import (
	"slices"

	"github.com/madang-engine/madang/vmath"
)

// trunkSkin takes a point in the model's space. The skirt follows whichever thigh it lies over.
func trunkSkin(p vmath.Vec3) weights {
	legs := on(left.joint(thigh)).toward(thigh, ramp(-0.13, 0.13, p.X))
	return legs.toward(hips, 0.1+0.9*ramp(0.70, 0.94, p.Y)).
		toward(spine, ramp(0.92, 1.04, p.Y)).
		toward(chest, ramp(1.03, 1.2, p.Y)).
		toward(neck, ramp(1.32, 1.39, p.Y))
}

// trunk runs from the hem of a flared skirt to the neck.
func trunk(paint func(*brush)) part {
	return part{
		outline: circle(24),
		rings: []ring{
			{0.84}, {0.665, 0.25, 0.182}, {0.655, 0.272, 0.202}, {0.71, 0.262, 0.194}, {0.79, 0.238, 0.176},
			{0.87, 0.204, 0.154}, {0.97, 0.156, 0.122}, {1.05, 0.174, 0.14, 0, 0.004}, {1.13, 0.192, 0.152, 0, 0.008},
			{1.21, 0.204, 0.144, 0, 0.004}, {1.265, 0.216, 0.124}, {1.303, 0.196, 0.104, 0, -0.004},
			{1.326, 0.14, 0.09, 0, -0.005},
			{1.345, 0.086, 0.078, 0, -0.006}, {1.39, 0.074, 0.07, 0, -0.006}, {1.4},
		},
		skin: trunkSkin,
		tile: [2]int{16, 6},
		paint: func(b *brush) {
			paint(b)
			b.folds(13, 0.22*ramp(0.62, 0.9, b.Y)*ramp(1.16, 1.0, b.Y))
			b.shade(0.3*ramp(0.11, 0.04, vmath.Abs(b.Y-0.975)) + 0.25*ramp(1.31, 1.39, b.Y))
			b.shade(0.6 * ramp(1.6, 0.8, b.row))
		},
	}
}

func armSkin(p vmath.Vec3) weights {
	return on(forearm).toward(arm, ramp(-0.31, -0.17, p.Y)).toward(chest, 0.2*ramp(-0.04, 0.08, p.Y))
}

func arms(rings []ring, paint func(*brush)) part {
	return part{outline: circle(14), rings: rings, places: at(arm, xyz{}, xyz{}), paired: true, skin: armSkin, tile: [2]int{3, 6}, paint: paint}
}

// legs are baggy trousers, bound into gaiters below the knee.
func legs(cloth, gaiter, tie rgb) part {
	return part{
		outline: circle(14),
		rings: []ring{
			{0.05}, {0.06, 0.044, 0.05}, {0.15, 0.048, 0.053}, {0.27, 0.06, 0.064, 0, -0.004}, {0.295, 0.092, 0.098, 0.004},
			{0.35, 0.113, 0.12, 0.01}, {0.42, 0.118, 0.126, 0.012, 0.004}, {0.49, 0.117, 0.125, 0.011, 0.006},
			{0.57, 0.112, 0.118, 0.006, 0.004}, {0.68, 0.1, 0.104}, {0.8, 0.075, 0.08, -0.012}, {0.84},
		},
		places: at(foot, xyz{0, -ankleHeight, 0}, xyz{}),
		paired: true,
		skin: func(p vmath.Vec3) weights {
			return on(foot).toward(shin, ramp(0.06, 0.16, p.Y)).toward(thigh, ramp(0.36, 0.56, p.Y)).toward(hips, 0.5*ramp(0.68, 0.86, p.Y))
		},
		tile: [2]int{3, 6},
		paint: func(b *brush) {
			b.color = cloth
			b.folds(9, 0.06+0.22*ramp(0.48, 0.28, b.Y))
			b.shade(0.4*ramp(0.56, 0.74, b.Y) + 0.15*ramp(0.33, 0.27, b.Y))
			b.fill(gaiter, b.Y-0.272)
			b.shade(0.14 * ramp(0.12, 0, repeat(b.Y*24+b.around)) * ramp(0.26, 0.24, b.Y))
			b.applique(tie, b.band(0.24, 0.272))
		},
	}
}

// shoes have upturned toes. They lie along Z, so in their own space Y is forward and Z is down.
func shoes(upper, trim rgb) part {
	return part{
		outline: circle(12),
		rings: []ring{
			{-heelLength, 0, 0, 0, -0.04}, {-0.066, 0.042, 0.052, 0, -0.04}, {-0.02, 0.06, 0.072, 0, -0.04},
			{0.05, 0.065, 0.068, 0, -0.034}, {0.11, 0.066, 0.052, 0, -0.027}, {0.165, 0.048, 0.036, 0, -0.036},
			{0.2, 0.022, 0.022, 0, -0.06}, {0.212, 0, 0, 0, -0.092},
		},
		sculpt: func(p vmath.Vec3) vmath.Vec3 { return vmath.V3(p.X, p.Y, min(p.Z, 0)) },
		places: at(foot, xyz{0, -ankleHeight, 0}, xyz{90, 0, 0}),
		paired: true,
		skin:   func(p vmath.Vec3) weights { return on(foot).toward(toe, ramp(0.06, 0.14, p.Y)) },
		tile:   [2]int{3, 3},
		paint: func(b *brush) {
			height := -b.Z
			b.color = upper
			b.fill(trim, min(0.16-b.Y, b.Y+0.052))
			b.fill(ivory, height-0.022)
			b.shade(0.45 * ramp(0.004, 0, height))
		},
	}
}

// hands are loosely closed mittens, with the palms inwards.
func hands(flesh rgb) []part {
	return []part{{
		outline: circle(10),
		rings: []ring{
			{-0.132, 0, 0, -0.018}, {-0.122, 0.032, 0.042, -0.014}, {-0.09, 0.047, 0.059, -0.005},
			{-0.045, 0.042, 0.056}, {-0.005, 0.032, 0.036}, {0.07},
		},
		places: at(hand, xyz{}, xyz{}), paired: true, tile: [2]int{2, 2},
		skin: func(p vmath.Vec3) weights { return on(hand).toward(forearm, ramp(-0.03, 0.04, p.Y)) },
		paint: func(b *brush) {
			b.color = flesh
			b.shade(0.3*ramp(0.2, 0, repeat(b.Z/0.028))*ramp(-0.075, -0.1, b.Y)*ramp(0.045, 0.035, vmath.Abs(b.Z)) + 0.3*ramp(-0.03, 0.02, b.Y))
		},
	}, {
		outline: circle(6), rings: ball(4, xyz{0.021, 0.042, 0.021}),
		places: at(hand, xyz{-0.024, -0.056, 0.048}, xyz{-28, 0, -22}), paired: true, skin: rigid(hand), tile: [2]int{1, 1},
		paint: func(b *brush) { b.color = flesh },
	}}
}

// sash is a belt, knotted over the left hip, with two ends that lie on the skirt.
func sash(cloth rgb) []part {
	end := func(length, x, drift float32) part {
		return part{
			outline: circle(4),
			rings: []ring{
				{0.97 - length - 0.03, 0, 0, x + drift, 0.15 + 0.21*length}, {0.97 - length, 0.038, 0.008, x + drift, 0.145 + 0.21*length},
				{0.97 - length*0.66, 0.034, 0.01, x + drift*0.66, 0.146 + 0.16*length}, {0.97 - length*0.33, 0.027, 0.01, x + drift*0.33, 0.142 + 0.09*length},
				{0.96, 0.014, 0.01, x, 0.14}, {0.97, 0, 0, x, 0.135},
			},
			skin: trunkSkin, tile: [2]int{1, 2},
			paint: func(b *brush) {
				b.color = cloth
				b.fill(gold, b.band(0.98-length, 0.995-length))
				b.shade(0.3 * ramp(0.88, 0.96, b.Y))
			},
		}
	}
	paint := func(b *brush) {
		b.color = cloth
		b.shade(0.1 * wave(b.row+0.3*wave(2*b.around)))
	}
	return []part{{
		outline: circle(24),
		rings:   []ring{{0.93}, {0.925, 0.184, 0.144}, {0.975, 0.178, 0.145}, {1.028, 0.176, 0.143, 0, 0.003}, {1.03}},
		skin:    trunkSkin, tile: [2]int{3, 1}, paint: paint,
	}, {
		outline: circle(6), rings: ball(4, xyz{0.036, 0.036, 0.028}), places: at(spine, xyz{-0.06, -0.008, 0.142}, xyz{0, -15, 70}),
		skin: func(vmath.Vec3) weights { return trunkSkin(vmath.V3(0, 0.97, 0)) }, tile: [2]int{1, 1}, paint: paint,
	}, end(0.25, -0.05, 0.015), end(0.2, -0.065, -0.045)}
}

// onFace places a part about the middle of the head.
func onFace(position, degrees xyz) []vmath.Affine {
	position[1] += 0.1
	return at(head, position, degrees)
}

// skull is hair, tied round with the mask's cord.
func skull(hair, cord rgb) part {
	return part{
		outline: circle(14), rings: ball(8, xyz{0.148, 0.156, 0.15}), places: onFace(xyz{0, 0.002, -0.012}, xyz{}),
		skin: rigid(head), tile: [2]int{3, 2},
		paint: func(b *brush) {
			b.color = hair
			b.folds(17, 0.3)
			b.applique(cord, b.band(0.01, 0.032))
		},
	}
}

// mound is a swelling of the face and its mirror image: its X and Y, its radii, and its height.
type mound [5]float32

// mask is a shell over the front of the skull. Nearly all of its outline is spent on the face.
func mask(relief []mound, paint func(*brush)) part {
	const columns = 22
	outline := []vmath.Vec2{{Y: -0.3}}
	for i := range columns + 1 {
		angle := 1.5 * (2*float32(i)/columns - 1)
		outline = append(outline, vmath.V2(vmath.Sin(angle), vmath.Cos(angle)))
	}
	height := func(p vmath.Vec3) (sum float32) {
		for _, m := range relief {
			sum += m[4] * ramp(1, 0, vmath.V2((vmath.Abs(p.X)-m[0])/m[2], (p.Y-m[1])/m[3]).Len())
		}
		return sum
	}
	return part{
		outline: slices.Concat(outline, outline[:1]),
		rings: []ring{
			{-0.174, 0, 0, 0, 0.06}, {-0.168, 0.05, 0.056, 0, 0.05}, {-0.15, 0.088, 0.088, 0, 0.038}, {-0.125, 0.113, 0.108, 0, 0.028},
			{-0.1, 0.129, 0.12, 0, 0.024}, {-0.075, 0.14, 0.127, 0, 0.02}, {-0.05, 0.155, 0.132, 0, 0.02}, {-0.025, 0.163, 0.134, 0, 0.02},
			{0, 0.162, 0.134, 0, 0.02}, {0.025, 0.157, 0.133, 0, 0.02}, {0.05, 0.154, 0.131, 0, 0.02}, {0.075, 0.148, 0.127, 0, 0.02},
			{0.105, 0.134, 0.116, 0, 0.02}, {0.135, 0.104, 0.094, 0, 0.018}, {0.16, 0, 0, 0, 0.01},
		},
		sculpt: func(p vmath.Vec3) vmath.Vec3 {
			p.Z += height(p) * ramp(0.03, 0.08, p.Z)
			return p
		},
		places: onFace(xyz{}, xyz{}), skin: rigid(head), tile: [2]int{7, 6},
		paint: func(b *brush) {
			paint(b)
			b.shade(0.15*ramp(0.11, 0.03, b.Z) + 0.3*ramp(0.44, 0.47, vmath.Abs(b.around-0.5)) + 0.2*ramp(0.025, -0.005, b.spot(0.008, -0.028, 0.022)))
		},
	}
}

// nose is narrow at the bridge and so wide at the nostrils.
func nose(flesh rgb, width float32) part {
	return part{
		outline: circle(10),
		rings: []ring{
			{-0.046, 0, 0, 0, 0.008}, {-0.041, 0.75 * width, 0.026, 0, 0.004}, {-0.026, width, 0.038, 0, 0.004},
			{-0.006, 0.7 * width, 0.033}, {0.025, 0.017, 0.021, 0, -0.003}, {0.065, 0, 0, 0, -0.002},
		},
		places: onFace(xyz{0, 0, 0.152}, xyz{}), skin: rigid(head), tile: [2]int{1, 1},
		paint: func(b *brush) {
			b.color = flesh
			b.shade(0.25*ramp(-0.03, -0.046, b.Y) - 0.08*ramp(0.015, 0.04, b.Z))
		},
	}
}

// streamer hangs from the back of the head and trails as the figure moves.
func streamer(outline []vmath.Vec2, rings []ring, paint func(*brush)) part {
	return part{
		outline: outline, rings: rings, places: at(ribbon, xyz{}, xyz{}), tile: [2]int{1, 3}, paint: paint,
		skin: func(p vmath.Vec3) weights {
			return on(ribbonTip).toward(ribbon, ramp(-0.28, -0.1, p.Y)).toward(head, ramp(-0.06, 0.02, p.Y))
		},
	}
}
