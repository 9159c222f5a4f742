package model

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// repairInfluences sorts each vertex's weights and scales them to sum to 1. A vertex with no usable
// weight follows a neighbour, or failing that its first joint, if the skin has that many.
func (p *Primitive) repairInfluences(joints int) {
	if len(p.Influences) == 0 {
		return
	}
	first, loose := p.Influences[0], false
	for vertex := range first {
		if !normalizeInfluences(p.Influences, vertex) {
			loose = true
		}
	}
	if !loose {
		return
	}
	for i, vertex := range p.Indices {
		shape := i - i%p.Mode.corners()
		for _, neighbor := range p.Indices[shape:][:p.Mode.corners()] {
			if first[vertex].Weights[0] == 0 && first[neighbor].Weights[0] > 0 {
				for _, set := range p.Influences {
					set[vertex] = set[neighbor]
				}
			}
		}
	}
	for vertex := range first {
		if in := &first[vertex]; in.Weights[0] == 0 {
			in.Weights[0] = 1
			if int(in.Joints[0]) >= joints {
				in.Joints[0] = 0
			}
		}
	}
}

// normalizeInfluences reports whether the vertex has any weight. If not, only its first joint is kept.
func normalizeInfluences(sets [][]Influences, vertex int) bool {
	var joints [4 * maxInfluenceSets]uint16
	var weights [4 * maxInfluenceSets]float32
	count, sum := 0, 0.0
	for _, set := range sets {
		for k, weight := range set[vertex].Weights {
			if weight <= 0 || !vmath.Finite(weight) {
				continue
			}
			slot := count
			for ; slot > 0 && weights[slot-1] < weight; slot-- {
				joints[slot], weights[slot] = joints[slot-1], weights[slot-1]
			}
			joints[slot], weights[slot] = set[vertex].Joints[k], weight
			count, sum = count+1, sum+float64(weight)
		}
	}
	if count == 0 {
		joints[0] = sets[0][vertex].Joints[0]
	} else if math.Abs(sum-1) > 1.5e-7 { // beyond rounding, and near what glTF's validator allows
		for k, weight := range weights[:count] {
			weights[k] = float32(float64(weight) / sum)
		}
	}
	for i, set := range sets {
		set[vertex] = Influences{[4]uint16(joints[4*i:]), [4]float32(weights[4*i:])}
	}
	return count > 0
}

// corners is how many indices make one shape.
func (m Mode) corners() int { return [...]int{Triangles: 3, Lines: 2, Points: 1}[m] }
