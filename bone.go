package madang

import "github.com/madang-engine/madang/vmath"

// Bone returns the world matrix of one of the model's nodes, in the pose that this frame shows.
// It panics if there is no node of that name.
func (r ModelRenderer) Bone(name string) vmath.Affine {
	s, slot := r.open()
	return s.anim.NodeTransform(slot, r.nodeNamed(name)).Mul(s.world(slot))
}

// Attach makes an object a child of this one, with its local transform relative to a bone.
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
	s.joinBone(child.slot, node)
	return nil
}

// AttachedTo returns the name of the bone that o is attached to, if it is.
func (o GameObject) AttachedTo() (bone string, attached bool) {
	n, s := o.node(), o.scene
	if n.flags&onBone == 0 {
		return "", false
	}
	return s.renderer.Shape(n.parent).Model.Nodes[s.bones[o.slot]].Name, true
}

func (s *Scene) joinBone(slot uint32, node int) {
	s.nodes[slot].flags |= onBone
	s.bones[slot] = node
}

func (s *Scene) leaveBone(slot uint32) {
	if n := &s.nodes[slot]; n.flags&onBone != 0 {
		n.flags.put(onBone, false)
		delete(s.bones, slot)
	}
}

// clearBones takes an object's children off its bones.
func (s *Scene) clearBones(parent uint32) {
	s.invalidate(parent)
	for slot := s.nodes[parent].firstChild; slot != 0; slot = s.following(slot, parent, false) {
		s.leaveBone(slot)
	}
}
