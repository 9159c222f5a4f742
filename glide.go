package madang

import (
	"fmt"

	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/vmath"
)

// Glide has o move at a velocity and turn about the Y axis at a rate, both in its parent's space, for some
// seconds of the scene's clock. That takes the place of any glide that it has, so zeros stop it.
//
// Its transform is then worked out only when it is read or drawn, so code that steers very many objects
// may look at each a few times a second. Setting the position ends the travel, and setting the rotation
// ends the turn. A glide is neither cloned nor saved. Inside Parallel it starts from the transform that the function leaves.
func (o GameObject) Glide(velocity vmath.Vec3, spin, seconds float32) {
	if o.changeOwn(); !(seconds >= 0) || !vmath.Finite(velocity.X+velocity.Y+velocity.Z+spin) {
		panic(fmt.Sprintf("madang: a glide needs a finite velocity and spin, and a time that is not negative, not %v, %v and %v", velocity, spin, seconds))
	}
	o.scene.world.Launch(o.slot, world.Glide{Velocity: velocity, Spin: spin, Seconds: seconds})
}
