package anim

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// nodeKeys is what a clip does to one node.
type nodeKeys struct {
	still  vmath.Transform
	moving [3]*model.Channel // by property; nil where still has it
}

// source is one clip's part in a pose. sources.hlsli lists the same.
type source struct {
	clip   *clip
	phase  float64
	toward float32 // how far it takes the mix of its layer's sources so far
	layer  *layer  // nil on the base
	weight float32 // of the layer, if this is its last source
}

// sources appends those of an object: layer by layer, and in each the newest first.
func (s *State) sources(list []source, slot uint32, g *Rig) []source {
	for i := range g.graph.LayerCount() {
		t, weight, on := s.head(slot, i), s.Weight(slot, i), (*layer)(nil)
		if i > 0 {
			if on = &g.graph.layers[i-1]; weight == 0 || t.clip&trackClip == 0 && t.weightAt(s.clock) == 1 {
				continue
			}
		}
		// Each track takes its weight's share of what the newer ones left.
		for left, sum := 1.0, float32(0); left > 0; t = s.linked(t.from) {
			ofTrack := left * t.weightAt(s.clock)
			left -= ofTrack
			for _, p := range s.strands(g, t) {
				if share := float32(ofTrack) * p.share; share > 0 {
					sum += share
					list = append(list, source{p.clip, t.confine(t.progress(s.clock) + p.shift(t)), share / sum, on, 0})
				}
			}
		}
		list[len(list)-1].weight = weight
	}
	return list
}

func mix(from, to vmath.Transform, weight float32) vmath.Transform {
	switch weight {
	case 0:
		return from
	case 1:
		return to
	}
	return from.Lerp(to, weight)
}

// mixNode returns a node's local transform, as act.hlsl does.
func (g *Rig) mixNode(sources []source, node int) (below vmath.Transform) {
	var mixed vmath.Transform
	for i := range sources {
		from, mask, local := &sources[i], float32(1), below
		if from.layer != nil {
			mask = from.layer.mask[node]
		}
		if mask == 0 {
			continue
		}
		if from.layer == nil || from.clip.source != nil {
			if local = g.sampleNode(from.clip, from.phase, node); from.layer != nil && from.layer.additive {
				local = add(below, g.sampleNode(cmp.Or(from.layer.reference, from.clip), 0, node), local)
			}
		}
		mixed = mix(mixed, local, from.toward)
		below = mix(below, mixed, from.weight*mask)
	}
	return below
}

// add does to a transform, in its own space, what takes a reference to a sample.
func add(to, reference, sample vmath.Transform) vmath.Transform {
	return vmath.Transform{
		Position: to.Position.Add(sample.Position.Sub(reference.Position)),
		Rotation: sample.Rotation.Mul(reference.Rotation.Inverse()).Mul(to.Rotation),
		Scale:    to.Scale.Add(sample.Scale.Sub(reference.Scale)),
	}
}

// NodeTransform returns the matrix from a node of an object's model to the object, in the pose that shows.
func (s *State) NodeTransform(slot uint32, node int) vmath.Affine {
	var room [4]source
	g, matrix := s.rig(slot), vmath.Identity
	sources, own := s.sources(room[:0], slot, g), s.own(slot)
	for ; node >= 0; node = g.model.Nodes[node].Parent {
		local := g.mixNode(sources, node)
		if own != nil {
			local = overlay(own, g.model.Nodes, node, local)
		}
		matrix = matrix.Mul(local.Affine())
	}
	return matrix
}

// ClipPose fills in the local transform that an object's clips give each node, with no regard to its own pose.
func (s *State) ClipPose(slot uint32, locals []vmath.Transform) {
	var room [16]source
	g := s.rig(slot)
	sources := s.sources(room[:0], slot, g)
	for node := range locals {
		locals[node] = g.mixNode(sources, node)
	}
}

// LocalPose is ClipPose with the object's own pose laid over it: the pose that shows.
func (s *State) LocalPose(slot uint32, locals []vmath.Transform) {
	s.ClipPose(slot, locals)
	if own := s.own(slot); own != nil {
		for node := range locals {
			locals[node] = overlay(own, s.rig(slot).model.Nodes, node, locals[node])
		}
	}
}

func (g *Rig) sampleNode(c *clip, phase float64, node int) vmath.Transform {
	if c.source == nil {
		return g.model.Nodes[node].Local
	}
	c.indexed.Do(func() { c.index(g.model) })
	keys := &c.nodes[node]
	local := keys.still
	for _, channel := range keys.moving {
		switch {
		case channel == nil:
		case channel.Interpolation == model.Step:
			apply(channel, c.timeAt(phase*float64(max(c.steps, 1))), &local)
		default:
			apply(channel, float32(phase*float64(c.source.Duration)), &local)
		}
	}
	return local
}

// index sorts a clip's channels by node. Most positions and scales never change, and are sampled only here.
func (c *clip) index(m *model.Model) {
	c.nodes = make([]nodeKeys, len(m.Nodes))
	for n := range m.Nodes {
		c.nodes[n].still = m.Nodes[n].Local
	}
	for i := range c.source.Channels {
		channel := &c.source.Channels[i]
		if channel.Property == model.Weights {
			continue
		}
		keys, values, width := &c.nodes[channel.Node], channel.Values, len(channel.Values)/len(channel.Times)
		keys.moving[channel.Property] = channel
		if channel.Interpolation != model.CubicSpline && slices.Equal(values[width:], values[:len(values)-width]) {
			apply(channel, 0, &keys.still)
			keys.moving[channel.Property] = nil
		}
	}
}

func apply(channel *model.Channel, time float32, local *vmath.Transform) {
	var v [4]float32
	switch channel.Sample(time, v[:]); channel.Property {
	case model.Position:
		local.Position = vmath.V3(v[0], v[1], v[2])
	case model.Rotation:
		local.Rotation = vmath.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}
	default:
		local.Scale = vmath.V3(v[0], v[1], v[2])
	}
}
