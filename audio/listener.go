package audio

import "github.com/madang-engine/madang/vmath"

// widestPan leaves a little in the far ear, as a head does.
const widestPan = 0.9

type listener struct{ position, right vmath.Vec3 }

// hear is the gain in each ear of a sound at a position. Its power is the same in every direction.
func (l listener) hear(position vmath.Vec3, near, far, level float32) stereo {
	offset := position.Sub(l.position)
	distance := offset.Len()
	level *= attenuation(distance, near, far)
	// Within near a sound drifts to the middle, instead of jumping from ear to ear as it passes.
	pan := widestPan * clamp(offset.Dot(l.right)/max(distance, near), -1, 1)
	return stereo{level * vmath.Sqrt(1-pan), level * vmath.Sqrt(1+pan)}
}

// attenuation falls as the inverse of distance, and over the last quarter of the range to nothing.
func attenuation(distance, near, far float32) float32 {
	if distance < far {
		return near / max(distance, near) * min(1, 4*(1-distance/far))
	}
	return 0
}
