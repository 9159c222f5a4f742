package lod

import (
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// skinPoint poses p.
func skinPoint(p vmath.Vec3, in *model.Influences, pose []vmath.Affine) (posed vmath.Vec3) {
	for i, w := range in.Weights {
		if w != 0 {
			j := &pose[in.Joints[i]]
			posed.X += w * (p.X*j.X.X + p.Y*j.Y.X + p.Z*j.Z.X + j.Origin.X)
			posed.Y += w * (p.X*j.X.Y + p.Y*j.Y.Y + p.Z*j.Z.Y + j.Origin.Y)
			posed.Z += w * (p.X*j.X.Z + p.Y*j.Y.Z + p.Z*j.Z.Z + j.Origin.Z)
		}
	}
	return posed
}

// mixInfluences returns the four strongest influences of a at t = 0 and b at t = 1.
func mixInfluences(a, b *model.Influences, t float32) model.Influences {
	var joints [8]uint16
	var weights [8]float32
	for i := range 4 {
		joints[i], weights[i] = a.Joints[i], a.Weights[i]*(1-t)
		joints[4+i], weights[4+i] = b.Joints[i], b.Weights[i]*t
	}
	var mixed model.Influences
	for i, weight := range weights {
		if !(weight > 0) {
			continue
		}
		joint := joints[i]
		for j := i + 1; j < len(joints); j++ {
			if joints[j] == joint {
				weight, weights[j] = weight+weights[j], 0
			}
		}
		for j, w := range mixed.Weights { // an insertion sort
			if weight > w {
				mixed.Weights[j], weight = weight, w
				mixed.Joints[j], joint = joint, mixed.Joints[j]
			}
		}
	}
	return strongest(mixed, 4)
}

// strongest keeps the first count influences and makes their weights sum to 1.
func strongest(in model.Influences, count int) model.Influences {
	var sum float32
	for _, w := range in.Weights[:count] {
		sum += w
	}
	if !(sum > 0) {
		return model.Influences{Joints: [4]uint16{in.Joints[0]}, Weights: [4]float32{1}}
	}
	var kept model.Influences
	for i, w := range in.Weights[:count] {
		if w != 0 {
			kept.Joints[i], kept.Weights[i] = in.Joints[i], w/sum
		}
	}
	return kept
}

// skinGap is the mean squared distance, over the poses, between where a and b take p. It allows for
// some bend at every joint, since a game can make poses that no clip has.
func (s *source) skinGap(p vmath.Vec3, a, b *model.Influences) float32 {
	if *a == *b {
		return 0
	}
	var sum, shared float32
	for _, pose := range s.poses {
		sum += squaredDistance(skinPoint(p, a, pose), skinPoint(p, b, pose))
	}
	for i, joint := range a.Joints {
		for j := range b.Joints {
			if b.Joints[j] == joint {
				shared += min(a.Weights[i], b.Weights[j])
			}
		}
	}
	const bend = 0.02 // how far a joint moves a point, over the square root of the model's area
	return max(sum/float32(len(s.poses)), bend*bend*s.area*(1-shared)*(1-shared))
}

// fewestInfluences drops as many influences as it can without moving p by more than tolerance.
func (s *source) fewestInfluences(p vmath.Vec3, in model.Influences, tolerance float32) model.Influences {
	for count := 1; count < 4; count++ {
		if fewer := strongest(in, count); s.skinGap(p, &in, &fewer) <= tolerance*tolerance {
			return fewer
		}
	}
	return in
}
