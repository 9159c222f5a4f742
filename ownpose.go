package madang

import (
	"fmt"

	"github.com/madang-engine/madang/vmath"
)

// ClipPose fills in the local transform that the clips, blends and layers give each of the model's
// nodes now, whatever SetPose has set. Like the other pose calls, it panics unless there is one for each node.
func (a ModelAnimator) ClipPose(locals []vmath.Transform) {
	a.checkNodes(len(locals), "transforms")
	a.object.scene.anim.ClipPose(a.object.slot, locals)
}

// Pose is ClipPose with what SetPose has set laid over it: the pose that shows.
func (a ModelAnimator) Pose(locals []vmath.Transform) {
	a.checkNodes(len(locals), "transforms")
	a.object.scene.anim.LocalPose(a.object.slot, locals)
}

// SetPose lays a copy of a pose over the clips, until it is set again or cleared. Bone and attached objects
// follow it, and while it is left alone it costs the CPU nothing.
//
// Weights says, from 0 to 1 for each node, how much of the pose shows; nil is all of it. A node at 0 goes on
// playing its clips. SetPose returns ErrOutOfMemory if the scene's poses would pass 120 MiB, at 16 bytes a
// node, or 32 if any is scaled. It panics inside Parallel, and for a number that is not finite.
func (a ModelAnimator) SetPose(locals []vmath.Transform, weights []float32) error {
	if a.checkNodes(len(locals), "transforms"); weights != nil {
		a.checkNodes(len(weights), "weights")
	}
	for n, local := range locals {
		turn := vmath.Vec4(local.Rotation)
		if checkFinite(local.Position.Len()+local.Scale.Len()+turn.Dot(turn), "pose"); weights != nil {
			checkFinite(weights[n], "weight")
		}
	}
	a.object.change()
	if state, slot := a.change(); !state.SetOwnPose(slot, locals, weights) {
		return fmt.Errorf("keeping the pose of %q: %w", a.object.Name(), ErrOutOfMemory)
	}
	return nil
}

// HasPose reports whether SetPose has set one.
func (a ModelAnimator) HasPose() bool {
	s, slot := a.open()
	return s.anim.HasOwnPose(slot)
}

// ClearPose hands the object back to its clips. It panics inside Parallel.
func (a ModelAnimator) ClearPose() {
	a.object.change()
	state, slot := a.change()
	state.ClearOwnPose(slot)
}

func (a ModelAnimator) checkNodes(count int, what string) {
	if data := a.data(); count != len(data.Nodes) {
		panic(fmt.Sprintf("madang: model %q has %d nodes, and so its pose cannot have %d %s", data.Name, len(data.Nodes), count, what))
	}
}
