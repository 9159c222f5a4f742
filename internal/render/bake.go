package render

import (
	"math"
	"unsafe"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const (
	bakeRate      = 60      // frames a second, at least
	maxClipTexels = 1 << 23 // 128 MiB; a longer clip is baked at a lower rate
	frameNodes    = 2       // texels of a frame before its nodes; tables.hlsli has the same
)

// clip is one clip's slice of the transform map. Each frame is kept twice: as local transforms, from
// which near objects are posed, and as a finished palette, which far ones read as it is.
// Clip 0 of a shape is its default pose.
type clip struct {
	frames    span // in the tables; empty until the clip is first played
	palettes  span // in the poses
	steps     int
	frameSize int
}

// limb is the most that any baked frame moves and scales a node.
type limb struct{ offset, scale float32 }

// bake samples a clip, unless that has been done.
func (r *Renderer) bake(s *Shape, index int) {
	c := &s.clips[index]
	if c.frames.size > 0 {
		return
	}
	m, entries := s.Model, s.entries()
	firstMorph := frameNodes + 3*len(m.Nodes)
	c.frameSize = firstMorph + 3*(entries-len(s.bones))
	var duration float32
	holds := make([]uint32, len(m.Nodes)) // a bit for each property whose keys are steps
	weightsHold := uint32(1)              // unless a channel moves them smoothly
	if index > 0 {
		source := &m.Clips[index-1]
		duration, c.steps = source.Duration, min(bakeSteps(source), max(maxClipTexels/(c.frameSize+3*entries), 1))
		for _, channel := range source.Channels {
			if channel.Interpolation == model.Step {
				holds[channel.Node] |= 1 << channel.Property
			} else if channel.Property == model.Weights {
				weightsHold = 0
			}
		}
	}
	c.frames, c.palettes = r.tables.take((c.steps+1)*c.frameSize), r.poses.take((c.steps+1)*entries)
	frames, palettes := r.tables.editSpan(c.frames), r.poses.editSpan(c.palettes)

	pose := m.NewPose()
	var stride float32
	for f := range c.steps + 1 {
		// A hair late, so that a frame which falls on a step has the value after it.
		pose.Sample(index-1, duration*(float32(f)+1e-3)/float32(max(c.steps, 1)))
		pose.Update()
		frame, palette := frames[f*c.frameSize:][:c.frameSize], palettes[f*entries:][:entries]
		s.palette(palette[:0], pose)
		weights := s.weightsOf(palette)
		for n, local := range pose.Local {
			frame[frameNodes+3*n] = vectorTexel(local.Position, holds[n])
			frame[frameNodes+3*n+1] = floatTexel(vmath.Vec4(local.Rotation))
			frame[frameNodes+3*n+2] = vectorTexel(local.Scale, uint32(m.Nodes[n].Parent))
			s.limbs[n] = limb{max(s.limbs[n].offset, local.Position.Len()), max(s.limbs[n].scale, local.Scale.Abs().Largest())}
			copy(weights[s.firstMorph[n]:], pose.Weights[n])
		}
		for i, weight := range weights {
			frame[firstMorph+i/4][i%4] = math.Float32bits(weight)
		}
		box := s.boundPalette(palette)
		frame[0], frame[1] = vectorTexel(box.Center(), 0), vectorTexel(box.Size().Scale(0.5), weightsHold)
		if f > 0 {
			stride = max(stride, s.travel(palettes[(f-1)*entries:][:entries], palette))
		}
	}
	s.reach = s.measureReach()
	r.tables.edit(s.record.start)[3] = math.Float32bits(s.reach)
	at := s.record.start + shapeClips + 2*uint32(index)
	*r.tables.edit(at) = texel{c.frames.start, uint32(c.frameSize), c.palettes.start * 3, uint32(c.steps)}
	*r.tables.edit(at + 1) = texel{math.Float32bits(stride), uint32(firstMorph)}
}

// bakeSteps puts frames on the clip's keys if those lie on a grid, so that no corner of the motion is
// cut. Otherwise it doubles the rate.
func bakeSteps(c *model.Clip) int {
	duration := float64(c.Duration)
	if duration <= 0 {
		return 0
	}
	onGrid := func(steps float64) bool {
		for _, channel := range c.Channels {
			for _, time := range channel.Times {
				if at := float64(time) / duration * steps; math.Abs(at-math.Round(at)) > 0.02 {
					return false
				}
			}
		}
		return true
	}
	for _, rate := range []float64{bakeRate, 72, 75, 90, 100} { // multiples of the rates that animators key at
		if steps := math.Round(duration * rate); steps >= 1 && onGrid(steps) {
			return int(min(steps, maxClipTexels))
		}
	}
	return int(min(math.Ceil(duration*2*bakeRate), maxClipTexels))
}

// weightsOf returns the morph weights at the end of a palette.
func (g *rig) weightsOf(palette []vmath.Affine) []float32 {
	if len(g.morphs) == 0 {
		return nil
	}
	return unsafe.Slice(&palette[len(g.bones)].X.X, len(g.morphs))
}

func (g *rig) boundPalette(palette []vmath.Affine) vmath.Box {
	box := vmath.EmptyBox
	for i := range g.bones {
		box = box.Union(g.bones[i].bounds.Transform(palette[i]))
	}
	if box.Empty() {
		return vmath.Box{}
	}
	return box
}

// travel bounds how far any vertex moves from one palette to another.
func (g *rig) travel(from, to []vmath.Affine) float32 {
	var skinned, scale, morphed float32
	for i := range g.bones {
		a, b := &from[i], &to[i]
		change := vmath.Affine{X: b.X.Sub(a.X), Y: b.Y.Sub(a.Y), Z: b.Z.Sub(a.Z), Origin: b.Origin.Sub(a.Origin)}
		skinned = max(skinned, farthestCorner(g.bones[i].bounds.Transform(change)))
		if len(g.morphs) > 0 {
			scale = max(scale, b.Scale().Largest())
		}
	}
	for i, weight := range g.weightsOf(to) {
		morphed += g.morphs[i].travel * vmath.Abs(weight-g.weightsOf(from)[i])
	}
	return skinned + scale*morphed
}

// measureReach stretches every chain of limbs out straight, which bounds any blend of the baked clips.
func (s *Shape) measureReach() (reach float32) {
	stretched := make([]limb, len(s.limbs))
	for n, own := range s.limbs {
		above := limb{scale: 1}
		if parent := s.Model.Nodes[n].Parent; parent != model.None {
			above = stretched[parent]
		}
		stretched[n] = limb{above.offset + above.scale*own.offset, above.scale * own.scale}
	}
	for _, b := range s.bones {
		reach = max(reach, stretched[b.node].offset+stretched[b.node].scale*farthestCorner(b.bounds.Transform(b.inverseBind)))
	}
	return reach
}

func farthestCorner(b vmath.Box) float32 {
	if b.Empty() {
		return 0
	}
	return b.Min.Abs().Max(b.Max.Abs()).Len()
}
