package madang

import (
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// Bone returns the world matrix of one of the model's nodes, in the pose that this frame shows. It has
// the object's scale, and not the one that the default pose gives the node, so its unit is the metre
// whatever the file's is. A clip that scales the node scales it too. It panics if there is no node of that name.
func (r ModelRenderer) Bone(name string) vmath.Affine {
	s, slot := r.open()
	return s.anim.BoneSpace(slot, r.nodeNamed(name), false).Mul(s.world.Matrix(slot))
}

// Attach makes an object a child of this one, with its local transform relative to what Bone returns.
// SetParent takes it off again. The GPU moves it and its children with the bone, so it costs the CPU
// nothing until game code asks where it is, or it has a collider.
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
	return s.anim.BoneSpace(parent, socket.Node, socket.Scaled)
}
