package figure

import "github.com/madang-engine/madang/vmath"

// bow is strung, and curves back at its tips. The hand holds it at the origin, and it shoots along +Z.
func bow() []part {
	return []part{{
		outline: circle(4),
		rings: []ring{
			{-0.66, 0, 0, 0, -0.12}, {-0.56, 0.012, 0.012, 0, -0.16}, {-0.4, 0.02, 0.014, 0, -0.06}, {-0.22, 0.024, 0.017, 0, 0.025},
			{0, 0.02, 0.024}, {0.22, 0.024, 0.017, 0, 0.025}, {0.4, 0.02, 0.014, 0, -0.06}, {0.56, 0.012, 0.012, 0, -0.16}, {0.66, 0, 0, 0, -0.12},
		},
		tile: [2]int{1, 3},
		paint: func(b *brush) {
			b.color = oak
			b.fill(red, vmath.Abs(b.Y)-0.09)
			b.fill(bone, 0.5-vmath.Abs(b.Y))
		},
	}, {
		outline: circle(4),
		rings:   []ring{{-0.57, 0, 0, 0, -0.17}, {-0.56, 0.004, 0.004, 0, -0.17}, {0.56, 0.004, 0.004, 0, -0.17}, {0.57, 0, 0, 0, -0.17}},
		tile:    [2]int{1, 1},
		paint:   func(b *brush) { b.color = ivory },
	}}
}

// shoot turns side on, raises the bow, draws to the cheek and lets go.
var shoot = action{
	pelvis:     {{12, 0, 50, 0}, {48, 0, 50, 0}},
	torso:      {{14, 0, 24, -8}, {30, 0, 30, -16}, {48, 0, 30, -14}},
	gaze:       {{14, -12, 8, 0}, {48, -20, 8, 0}},
	leftArm:    {{14, 8, 86, 80}, {26, 4, 100, 84}, {48, 4, 98, 84}},
	leftElbow:  {{14, 22, 0, 0}, {26, 4, -14, 0}, {48, 4, -14, 0}},
	rightArm:   {{14, 85, 20, -70}, {30, 8, 80, 0}, {looseFrame, 4, 82, 0}, {looseFrame + 3, -14, 78, 0}, {48, -12, 70, 0}},
	rightElbow: {{14, 70, 0, 0}, {30, 145, 0, 0}, {looseFrame, 148, 0, 0}, {looseFrame + 3, 105, 0, 0}, {48, 95, 0, 0}},
	leftStep:   {{6, 0.12, 0.06, 0.14}, {12, 0.1, 0, 0.22}, {50, 0.1, 0, 0.22}, {55, 0.12, 0.05, 0.14}},
	rightAnkle: {{12, 0, 60, 0}, {48, 0, 60, 0}},
}
