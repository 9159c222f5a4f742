package model

import "github.com/madang-engine/madang/vmath"

// Sample writes the channel's value at a time to out: 3 numbers for a position or a scale, 4 for a
// rotation, and one for each morph target for weights. It panics if out is shorter than that.
func (c *Channel) Sample(time float32, out []float32) {
	width := len(c.Values) / (len(c.Times) * c.Interpolation.valuesPerKey())
	if len(out) < width {
		panic("model: Channel.Sample needs room for all of a key's numbers")
	}
	c.sample(locate(c.Times, time), out[:width])
}

// moment is a time among a channel's keys.
type moment struct {
	key      int     // the last key at or before the time, or else the first
	fraction float32 // of the way to the next key; 0 outside the keys
}

func locate(times []float32, time float32) moment {
	low, high := 0, len(times)-1
	if time >= times[high] {
		return moment{key: high}
	}
	if time >= times[0] { // false for NaN too
		for high-low > 1 {
			if middle := (low + high) / 2; times[middle] <= time {
				low = middle
			} else {
				high = middle
			}
		}
		return moment{low, (time - times[low]) / (times[high] - times[low])}
	}
	return moment{}
}

// sample needs out to be exactly as wide as a value.
func (c *Channel) sample(at moment, out []float32) {
	if c.Interpolation == CubicSpline {
		c.sampleSpline(at, out)
		return
	}
	from := c.Values[at.key*len(out):]
	to := from[len(out):]
	switch {
	case at.fraction == 0 || c.Interpolation == Step:
		copy(out, from)
	case c.Property == Rotation:
		grouped[vmath.Quat](out)[0] = quat(from).Slerp(quat(to), at.fraction)
	default:
		for i := range out {
			out[i] = vmath.Lerp(from[i], to[i], at.fraction)
		}
	}
}

func (c *Channel) sampleSpline(at moment, out []float32) {
	width := len(out)
	from := c.Values[(3*at.key+1)*width:] // a value, its out-tangent, the next in-tangent, the next value
	if t := at.fraction; t == 0 {
		copy(out, from)
	} else {
		span, arrived := c.Times[at.key+1]-c.Times[at.key], t*t*(3-2*t)
		leaving, entering := span*t*(1-t)*(1-t), span*t*t*(t-1)
		for i := range out {
			out[i] = vmath.Lerp(from[i], from[3*width+i], arrived) + leaving*from[width+i] + entering*from[2*width+i]
		}
	}
	if c.Property == Rotation {
		grouped[vmath.Quat](out)[0] = quat(out).Normalize()
	}
}

func (i Interpolation) valuesPerKey() int {
	if i == CubicSpline {
		return 3
	}
	return 1
}

// width is how many numbers the property of a node has.
func (p Property) width(node *Node) int {
	return [...]int{Position: 3, Rotation: 4, Scale: 3, Weights: len(node.Weights)}[p]
}

// of views a transform's position, rotation or scale as numbers.
func (p Property) of(t *vmath.Transform) []float32 {
	switch p {
	case Position:
		return numbersOf(&t.Position)
	case Rotation:
		return numbersOf(&t.Rotation)
	default:
		return numbersOf(&t.Scale)
	}
}

func vec3(v []float32) vmath.Vec3 { return vmath.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func quat(v []float32) vmath.Quat { return vmath.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }
