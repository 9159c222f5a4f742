package anim

import (
	"math"
	"sync"
	"unsafe"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const (
	bakeRate = 60      // frames a second, at least
	maxSteps = 1 << 20 // a float32 phase tells no more apart, so a clip of many hours is baked at a lower rate
)

// clip is one of a model's clips, or its default pose.
type clip struct {
	source   *model.Clip // nil for the default pose
	number   int         // 0 for that, else its index plus 1
	duration float32
	steps    int   // one less than its frames
	alone    point // what it is to a track that plays no blend

	missing int       // pages that are not kept
	pages   []page    // nil until it is first played
	record  flat.Span // of those, in Tables.Clips

	indexed sync.Once
	nodes   []nodeKeys
}

// timeAt returns the time after so many steps. It is a hair late, so that a frame which falls on a
// key that jumps has the value after it.
func (c *clip) timeAt(steps float64) float32 {
	return math.Nextafter32(float32(float64(c.duration)*(steps+hair)/float64(max(c.steps, 1))), math.MaxFloat32)
}

// limb is the most that any baked frame moves and scales a node.
type limb struct{ offset, scale float32 }

// frameSize returns the texels of a frame: a box, every node's local transform, then morph weights.
func (g *Rig) frameSize() int {
	return frameNodes + nodeTexels*len(g.limbs) + g.MorphTexels()
}

// bake samples a page, and keeps each frame twice: as local transforms and as a finished palette.
func (s *State) bake(p *page) {
	g := p.rig
	p.baked, p.steps, p.stride = true, p.stepsAt(s.thinning), 0
	size, frameSize, entries := p.size(p.steps), g.frameSize(), g.Entries()
	p.held, p.start = size, room{s.Frames.Take(size.texels), s.Palettes.Take(size.entries)}
	frames, palettes := s.Frames.Items[p.start.texels:], s.Palettes.Items[p.start.entries:]
	clear(frames)
	clear(palettes)
	markHolds(frames, p.clip.source)

	g.scratch()
	for f := range p.steps + 1 {
		g.pose.Sample(p.clip.number-1, p.clip.timeAt(float64(p.first)+float64(f*p.span)/float64(max(p.steps, 1))))
		g.pose.Update()
		palette := palettes[f*entries:][:entries]
		g.bakeFrame(frames[f*frameSize:][:frameSize], frames, palette)
		if f > 0 {
			p.stride = max(p.stride, g.travel(palettes[(f-1)*entries:][:entries], palette))
		}
	}
}

// markHolds notes in a frame which channels jump from key to key.
func markHolds(frame []Texel, c *model.Clip) {
	head := flat.Record[frameRecord](frame)
	head.holdsMorphs = 1
	for i := 0; c != nil && i < len(c.Channels); i++ {
		if channel := &c.Channels[i]; channel.Interpolation == model.Step {
			nodeIn(frame, channel.Node).holds |= holdFlags[channel.Property]
		} else if channel.Property == model.Weights {
			head.holdsMorphs = 0
		}
	}
}

// bakeFrame writes the rig's pose, with the marks of a frame that has been through markHolds.
func (g *Rig) bakeFrame(frame, holds []Texel, palette []vmath.Affine) {
	g.Palette(palette[:0], g.pose)
	weights := g.weightsOf(palette)
	for n, local := range g.pose.Local {
		*nodeIn(frame, n) = nodeRecord{local.Position, nodeIn(holds, n).holds, local.Rotation, local.Scale, uint32(g.model.Nodes[n].Parent)}
		g.limbs[n] = limb{max(g.limbs[n].offset, local.Position.Len()), max(g.limbs[n].scale, local.Scale.Abs().Largest())}
		copy(weights[g.FirstMorph[n]:], g.pose.Weights[n])
	}
	for i, weight := range weights {
		frame[frameNodes+nodeTexels*len(g.limbs)+i/4][i%4] = math.Float32bits(weight)
	}
	box := g.Bounds(palette)
	*flat.Record[frameRecord](frame) = frameRecord{center: box.Center(), extent: box.Size().Scale(0.5), holdsMorphs: flat.Record[frameRecord](holds).holdsMorphs}
	half := box.Size().Scale(0.5)
	palette[g.boxEntry()] = vmath.Affine{X: box.Center(), Y: vmath.V3(0, half.X, half.Y), Z: vmath.V3(half.Z, 0, 0)} // as texels, a frameRecord
	for i, node := range g.sockets {
		palette[g.boxEntry()+1+i] = g.pose.World[node]
	}
}

// Refit gives new bounds to a rig that has one bone, no clips and no transform.
func (s *State) Refit(g *Rig, box vmath.Box) {
	g.Bones[0].bounds = box
	if p := &g.clips[0].pages[0]; p.baked {
		for i := range frameNodes {
			s.Frames.Edit(p.start.texels + i) // has it sent again
		}
		head := flat.Record[frameRecord](s.Frames.Items[p.start.texels:])
		head.center, head.extent = box.Center(), box.Size().Scale(0.5)
	}
}

// bakeSteps puts frames on the clip's keys if those lie on a grid, so that no corner of the motion is
// cut. Otherwise it doubles the rate.
func bakeSteps(c *model.Clip) int {
	duration := float64(c.Duration)
	if duration <= 0 {
		return 0
	}
	onGrid := func(steps float64) bool {
		for i, channel := range c.Channels {
			if i > 0 && len(channel.Times) == len(c.Channels[i-1].Times) && &channel.Times[0] == &c.Channels[i-1].Times[0] {
				continue // most channels share their times
			}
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
			return int(min(steps, maxSteps))
		}
	}
	return int(min(math.Ceil(duration*2*bakeRate), maxSteps))
}

// weightsOf returns the morph weights at the end of a palette.
func (g *Rig) weightsOf(palette []vmath.Affine) []float32 {
	if len(g.Morphs) == 0 {
		return nil
	}
	return unsafe.Slice(&palette[len(g.Bones)].X.X, len(g.Morphs))
}

// Bounds returns a box around every vertex in a pose.
func (g *Rig) Bounds(palette []vmath.Affine) vmath.Box {
	box := vmath.EmptyBox
	for i := range g.Bones {
		box = box.Union(g.Bones[i].bounds.Transform(palette[i]))
	}
	if box.Empty() {
		return vmath.Box{}
	}
	return box
}

// travel bounds how far any vertex moves from one palette to another.
func (g *Rig) travel(from, to []vmath.Affine) float32 {
	var skinned, scale, morphed float32
	for i := range g.Bones {
		a, b := &from[i], &to[i]
		change := vmath.Affine{X: b.X.Sub(a.X), Y: b.Y.Sub(a.Y), Z: b.Z.Sub(a.Z), Origin: b.Origin.Sub(a.Origin)}
		skinned = max(skinned, farthestCorner(g.Bones[i].bounds.Transform(change)))
		if len(g.Morphs) > 0 {
			scale = max(scale, b.Scale().Largest())
		}
	}
	for i := g.boxEntry() + 1; i < len(to); i++ {
		skinned = max(skinned, from[i].Origin.Distance(to[i].Origin))
	}
	for i, weight := range g.weightsOf(to) {
		morphed += g.Morphs[i].travel * vmath.Abs(weight-g.weightsOf(from)[i])
	}
	return skinned + scale*morphed
}

// measureReach stretches every chain of limbs out straight, which bounds any blend of the baked clips.
func (g *Rig) measureReach() (reach float32) {
	stretched := make([]limb, len(g.limbs))
	for n, own := range g.limbs {
		above := limb{scale: 1}
		if parent := g.model.Nodes[n].Parent; parent != model.None {
			above = stretched[parent]
		}
		stretched[n] = limb{above.offset + above.scale*own.offset, above.scale * own.scale}
	}
	for _, b := range g.Bones {
		reach = max(reach, stretched[b.Node].offset+stretched[b.Node].scale*farthestCorner(b.bounds.Transform(b.InverseBind)))
	}
	for _, node := range g.sockets {
		reach = max(reach, stretched[node].offset)
	}
	once := reach
	for _, l := range g.graph.layers {
		if l.additive { // which may move a limb on from where the others have it
			reach += once / 2
		}
	}
	return reach
}

func farthestCorner(b vmath.Box) float32 {
	if b.Empty() {
		return 0
	}
	return b.Min.Abs().Max(b.Max.Abs()).Len()
}
