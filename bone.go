package madang

import (
	"math"

	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// Bone returns the world matrix of one of the model's nodes, in the pose that this frame shows. It has
// the object's scale, and not the one that the default pose gives the node, so its unit is the metre
// whatever the file's is. A clip that scales the node scales it too. It panics if there is no node of that name.
func (r ModelRenderer) Bone(name string) vmath.Affine {
	s, slot := r.open()
	return s.boneInObject(slot, r.nodeNamed(name)).Mul(s.world.Matrix(slot))
}

// Attach makes an object a child of this one, with its local transform relative to what Bone returns.
// SetParent takes it off again. Each attached object costs the CPU a walk up the skeleton in every
// frame, so give a crowd its props as parts of the model.
//
// Attach returns what SetParent does, and panics if there is no node of that name.
func (r ModelRenderer) Attach(child GameObject, bone string) error {
	s, _ := r.open()
	node := r.nodeNamed(bone)
	if err := child.SetParent(r.object); err != nil {
		return err
	}
	s.world.JoinBone(child.slot, world.Socket{Node: node})
	return nil
}

// AttachedTo returns the name of the bone that o is attached to, if it is.
func (o GameObject) AttachedTo() (bone string, attached bool) {
	w := o.read()
	socket, attached := w.Bone(o.slot)
	if !attached {
		return "", false
	}
	return o.scene.renderer.Shape(w.Nodes[o.slot].Parent).Model.Nodes[socket.Node].Name, true
}

// boneSpace returns the matrix from the space of an attached object's local transform to its parent.
func (s *Scene) boneSpace(parent uint32, socket world.Socket) vmath.Affine {
	if socket.Scaled {
		return s.anim.NodeTransform(parent, socket.Node)
	}
	return s.boneInObject(parent, socket.Node)
}

// boneInObject returns the matrix from a node to its object, less the scale of the default pose.
func (s *Scene) boneInObject(slot uint32, node int) vmath.Affine {
	m := s.anim.NodeTransform(slot, node)
	rest, shears := restScale(s.renderer.Shape(slot).Model, node)
	if !shears {
		m.X, m.Y, m.Z = m.X.Scale(1/rest.X), m.Y.Scale(1/rest.Y), m.Z.Scale(1/rest.Z)
		return m
	}
	// The axes stretch as the bone turns, and only the volume tells what a clip has done to its size.
	rigid := m.Decompose()
	rigid.Scale = vmath.One.Scale(evenScale(m.Determinant() / (rest.X * rest.Y * rest.Z)))
	return rigid.Affine()
}

// restScale returns the scale that the default pose gives a node in its model, with a mirror as a
// negative X. If an ancestor is scaled unevenly the node shears, and only the product of the three holds.
func restScale(data *model.Model, node int) (scale vmath.Vec3, shears bool) {
	scale = vmath.One
	for n := node; n != model.None; n = data.Nodes[n].Parent {
		local := data.Nodes[n].Local.Scale
		volume := local.X * local.Y * local.Z
		if local == vmath.One || volume == 0 { // the second is hidden until a clip gives it a size
			continue
		}
		size := vmath.V3(vmath.Abs(local.X), vmath.Abs(local.Y), vmath.Abs(local.Z))
		scale, shears = scale.Mul(size), shears || n != node && !isEven(size)
		scale.X *= vmath.Sign(volume)
	}
	return scale, shears
}

// isEven reports whether a scale is positive and the same along every axis, but for an exporter's rounding.
func isEven(scale vmath.Vec3) bool {
	return min(scale.X, scale.Y, scale.Z) > 0.9999*scale.Largest()
}

// evenScale returns the scale that changes a volume by a factor.
func evenScale(factor float32) float32 { return float32(math.Cbrt(math.Abs(float64(factor)))) }
