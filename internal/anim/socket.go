package anim

import (
	"math"
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// BoneSpace returns the matrix from a node to its object, less the scale of the default pose unless it is to be kept.
func (s *State) BoneSpace(slot uint32, node int, scaled bool) vmath.Affine {
	m := s.NodeTransform(slot, node)
	if scaled {
		return m
	}
	rest, shears := RestScale(s.rig(slot).model, node)
	if !shears {
		m.X, m.Y, m.Z = m.X.Scale(1/rest.X), m.Y.Scale(1/rest.Y), m.Z.Scale(1/rest.Z)
		return m
	}
	// The axes stretch as the bone turns, and only the volume tells what a clip has done to its size.
	rigid := m.Decompose()
	rigid.Scale = vmath.One.Scale(EvenScale(m.Determinant() / (rest.X * rest.Y * rest.Z)))
	return rigid.Affine()
}

// RestScale returns the scale that the default pose gives a node in its model, with a mirror as a
// negative X. If an ancestor is scaled unevenly the node shears, and only the product of the three holds.
func RestScale(data *model.Model, node int) (scale vmath.Vec3, shears bool) {
	scale = vmath.One
	for n := node; n != model.None; n = data.Nodes[n].Parent {
		local := data.Nodes[n].Local.Scale
		volume := local.X * local.Y * local.Z
		if local == vmath.One || volume == 0 { // the second is hidden until a clip gives it a size
			continue
		}
		size := vmath.V3(vmath.Abs(local.X), vmath.Abs(local.Y), vmath.Abs(local.Z))
		scale, shears = scale.Mul(size), shears || n != node && !IsEven(size)
		scale.X *= vmath.Sign(volume)
	}
	return scale, shears
}

// IsEven reports whether a scale is positive and the same along every axis, but for an exporter's rounding.
func IsEven(scale vmath.Vec3) bool {
	return min(scale.X, scale.Y, scale.Z) > 0.9999*scale.Largest()
}

// EvenScale returns the scale that changes a volume by a factor.
func EvenScale(factor float32) float32 { return float32(math.Cbrt(math.Abs(float64(factor)))) }

// Socket is how a shader gets BoneSpace from a palette.
type Socket struct {
	Before vmath.Affine // comes before the entry
	Entry  int
	Rigid  bool // the entry is first made square and even, at the same volume
}

// Socket finds one for a node. A node that moves no vertex gets an entry of its own, for which the clips are baked again.
func (s *State) Socket(g *Rig, node int, scaled bool) Socket {
	socket := Socket{Before: vmath.Identity}
	if rest, shears := RestScale(g.model, node); !scaled {
		unscale := vmath.V3(1/rest.X, 1/rest.Y, 1/rest.Z)
		if socket.Rigid = shears; shears {
			unscale = vmath.One.Scale(EvenScale(unscale.X * unscale.Y * unscale.Z))
		}
		socket.Before = vmath.Transform{Rotation: vmath.NoRotation, Scale: unscale}.Affine()
	}
	for i := range g.Bones {
		if b := &g.Bones[i]; b.Node == node && !socket.Rigid && b.InverseBind.Inverse() != (vmath.Affine{}) {
			return Socket{Before: socket.Before.Mul(b.InverseBind.Inverse()), Entry: i}
		}
	}
	if !slices.Contains(g.sockets, node) {
		g.sockets, s.outgrown = append(g.sockets, node), true
		s.touch(g)
	}
	socket.Entry = g.boxEntry() + 1 + slices.Index(g.sockets, node)
	return socket
}

// Bear notes that something on an object's bones reaches so far from them. From then on the object is
// posed before each view is culled, whether or not it is drawn itself.
func (s *State) Bear(slot uint32, reach float32) {
	if s.Tracks.Items[slot].clip&trackBears == 0 {
		s.edit(slot).clip |= trackBears
		s.bearers++
	}
	if g := s.rig(slot); reach > g.borne {
		g.borne = 1.1 * reach
		s.touch(g)
	}
}

// Acts reports whether an object is an actor or a bearer.
func (s *State) Acts(slot uint32) bool { return s.Tracks.Items[slot].clip&(trackCast|trackBears) != 0 }

// Acting reports whether any object is.
func (s *State) Acting() bool { return s.actorCount+s.bearers > 0 }
