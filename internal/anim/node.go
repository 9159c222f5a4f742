package anim

import (
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// nodeKeys is what a clip does to one node.
type nodeKeys struct {
	still  vmath.Transform
	moving [3]*model.Channel // by property; nil where still has it
}

// NodeTransform returns the matrix from a node of an object's model to the object. It mixes clips as pose.hlsl does.
func (s *State) NodeTransform(slot uint32, node int) vmath.Affine {
	g, matrix := s.rig(slot), vmath.Identity
	newest := &s.Tracks.Items[slot]
	phase, rest := newest.phaseAt(s.clock), 1-newest.weightAt(s.clock)
	for ; node >= 0; node = g.model.Nodes[node].Parent {
		local := g.sampleNode(g.clipOf(newest), phase, node)
		for t, left := newest, rest; left > 0; {
			t = s.older(t.from)
			share := left * t.weightAt(s.clock)
			left -= share
			local = local.Lerp(g.sampleNode(g.clipOf(t), t.phaseAt(s.clock), node), float32(share/max(1-left, 1e-20)))
		}
		matrix = matrix.Mul(local.Affine())
	}
	return matrix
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
