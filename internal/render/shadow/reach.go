package shadow

import (
	"math"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// reach is the part of a view that gets the sun's shadows.
type reach struct {
	depths [cascadeCount + 1]float32 // between which the cascades lie
	end    float32                   // at which shadows have faded away
	fade   float32                   // one over the distance that this takes
}

// reachIn divides a view among the cascades. Without a Distance it goes by the camera's planes, which
// tell of the scale of a scene, and by its height, since a high camera sees far.
func (c *Cascades) reachIn(v *render.View) (r reach) {
	usual, orthographic := usualReach(v, c.Distance), v.Projection[3].W != 0
	r.end = usual
	var clearance float32
	if c.Distance <= 0 {
		floor, top := v.Heights()
		switch height := v.Position.Y - floor; {
		case orthographic:
			r.end = max(usual, 4*height)
		case c.Far:
			r.end = max(usual, 16*height, 1500*v.Near)
		default:
			r.end = max(usual, 8*height)
		}
		if !(r.end > usual) { // also for an object that is nowhere
			r.end = usual
		}
		if (c.Far || r.end > usual) && v.Position.Y > top {
			clearance = stepUp(v.Position.Y - top)
		}
	}
	last := min(usual*stepUp(r.end/usual), v.Far)
	if r.fade = 2 / (r.end - v.Near); usual >= v.Far { // then nothing shows beyond them anyway
		r.end, r.fade = math.MaxFloat32, 1
	}

	// Little is ever close to the near plane, so the first cascade spans more than its share.
	usual = min(usual, v.Far)
	ratio := min(power(usual/v.Near, 1/5.5), 5)
	first := max(usual/power(ratio, cascadeCount-1), min(clearance, last/8))
	r.depths[0], r.depths[cascadeCount] = v.Near, last
	for i := 1; i < cascadeCount; i++ {
		if orthographic {
			r.depths[i] = vmath.Lerp(v.Near, last, float32(i)/cascadeCount)
		} else {
			r.depths[i] = first * power(last/first, float32(i-1)/(cascadeCount-1))
		}
	}
	return r
}

// usualReach is that of a camera near the ground. A Far that is set out of the way tells nothing.
func usualReach(v *render.View, distance float32) float32 {
	far := v.Far
	if far >= 1e6*max(v.Near, 1) {
		far = 1000
	}
	switch {
	case distance > 0:
	case v.Projection[3].W != 0:
		distance = max(20/v.Projection[1].Y, far/10)
	default:
		distance = max(500*v.Near, far/10)
	}
	return min(max(distance, v.Near+distance/2), 2*v.Far)
}

// stepUp rounds up to a power of √2. Cascades that grew smoothly with a rising camera would shimmer.
func stepUp(x float32) float32 { return float32(math.Exp2(math.Ceil(2*math.Log2(float64(x))) / 2)) }

func power(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }
