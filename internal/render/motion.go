package render

import (
	"github.com/madang-engine/madang/internal/render/gpu"
)

// motionDepthScale keeps far depths, taken from 1, clear of the least that a 16-bit float can hold.
//
//hlsl:const include/madang/records/motion.hlsli
const motionDepthScale = 4096 //nolint:unused // shaders read it

// uploadObjects first copies the last frame's world matrices aside, if they are wanted. That happens
// on the GPU, so the host holds and sends no more for it.
func (r *Renderer) uploadObjects() {
	const matrixSize = 3 * gpu.TexelSize
	size := matrixSize * len(r.World.Matrices.Items)
	keep := func() {
		if r.worldsBefore.Fit(size); r.GPU.Err == nil {
			r.worldsBefore.CopyFrom(r.worlds.Buffer, 0, 0, size)
		}
	}
	switch {
	case !r.KeepPoses:
		r.Objects.upload()
	case r.worlds.Buffer != nil && r.worlds.Size() >= size:
		keep()
		r.Objects.upload()
	default: // the buffer is about to be made again, and for one frame nothing has moved
		r.Objects.upload()
		keep()
	}
}
