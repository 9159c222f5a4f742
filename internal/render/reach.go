package render

import (
	"math"

	"github.com/madang-engine/madang/vmath"
)

// Reach is how far outside its mesh's box a material may move a vertex.
type Reach struct {
	Metres   float32    // in the world, in any direction
	Local    vmath.Vec3 // along the object's own axes, and scaled with it
	Simplify bool       // the mesh's levels of detail will do
}

// Anywhere is the distance from which a reach has no bounds.
//
//hlsl:const records.hlsli
const Anywhere = 1e18

// reachValue keeps a material's reach among its values, with which it is cloned and saved. No HLSL name is like it.
const reachValue = "$Reach"

// Reach returns what SetReach set.
func (m *Material) Reach() Reach {
	r := Reach{Metres: float32(math.Inf(1))}
	if v := m.values[reachValue]; len(v) == 5 {
		if r.Local, r.Simplify = vmath.V3(v[1], v[2], v[3]).Abs(), v[4] != 0; v[0] < Anywhere {
			r.Metres = vmath.Abs(v[0])
		}
	}
	return r
}

// SetReach takes distances that are not negative.
func (m *Material) SetReach(r Reach) {
	if r.Local.Largest() >= Anywhere {
		r.Metres, r.Local = Anywhere, vmath.Vec3{}
	}
	var simplify float32
	if r.Simplify {
		simplify = 1
	}
	m.SetValue(reachValue, min(r.Metres, Anywhere), r.Local.X, r.Local.Y, r.Local.Z, simplify)
}

// displace widens a batch's reach by that of one of its materials.
func (b *Batch) displace(m *Material) {
	r := m.Reach()
	b.Displaced, b.Reach = true, Reach{
		Metres: min(max(b.Reach.Metres, r.Metres), Anywhere), Local: b.Reach.Local.Max(r.Local),
		Simplify: r.Simplify && (b.Reach.Simplify || !b.Displaced),
	}
}

// InFull reports whether the batch does without levels of detail.
func (b *Batch) InFull() bool { return b.Displaced && !b.Reach.Simplify }

// LevelFor returns the level that cull.hlsl picks where a unit of the model spans so many pixels.
func (b *Batch) LevelFor(pixels, tolerance float32) int {
	levels, l := b.Shape.Levels, 0
	for l+1 < len(levels) && levels[l+1].error*pixels < tolerance && !b.InFull() {
		l++
	}
	return l
}

// around returns a box in the world that holds all that an object may draw of one in its own space.
func (r *Reach) around(box vmath.Box, world *vmath.Affine) vmath.Box {
	box = vmath.Box{Min: box.Min.Sub(r.Local), Max: box.Max.Add(r.Local)}.Transform(*world)
	metres := vmath.One.Scale(r.Metres)
	return vmath.Box{Min: box.Min.Sub(metres), Max: box.Max.Add(metres)}
}
