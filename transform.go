package madang

import "github.com/madang-engine/madang/vmath"

// Transform returns o's position, rotation and scale, relative to its parent.
func (o GameObject) Transform() vmath.Transform { return o.read().Present(o.slot) }

// SetTransform sets o's position, rotation and scale, relative to its parent.
func (o GameObject) SetTransform(t vmath.Transform) { *o.edit(true, true) = t }

// Position returns the position relative to the parent.
func (o GameObject) Position() vmath.Vec3 { return o.read().Position(o.slot) }

// SetPosition sets the position relative to the parent.
func (o GameObject) SetPosition(p vmath.Vec3) { o.edit(true, false).Position = p }

// Rotation returns the rotation relative to the parent.
func (o GameObject) Rotation() vmath.Quat { return o.read().Rotation(o.slot) }

// SetRotation sets the rotation relative to the parent.
func (o GameObject) SetRotation(q vmath.Quat) { o.edit(false, true).Rotation = q.Normalize() }

// Euler returns the rotation relative to the parent as angles about X, then Y, then Z.
// They give the same rotation as those last set, but may be other numbers.
func (o GameObject) Euler() vmath.Vec3 { return o.Rotation().Euler() }

// SetEuler sets the rotation relative to the parent from angles about X, then Y, then Z.
func (o GameObject) SetEuler(angles vmath.Vec3) { o.SetRotation(vmath.Euler(angles)) }

// Scale returns the scale relative to the parent.
func (o GameObject) Scale() vmath.Vec3 { return o.Transform().Scale }

// SetScale sets the scale relative to the parent. A negative component mirrors.
func (o GameObject) SetScale(scale vmath.Vec3) { o.edit(false, false).Scale = scale }

// Translate moves o by an offset in its parent's space.
func (o GameObject) Translate(offset vmath.Vec3) {
	t := o.edit(true, false)
	t.Position = t.Position.Add(offset)
}

// Rotate turns o about one of its own axes.
func (o GameObject) Rotate(axis vmath.Vec3, angle float32) {
	o.SetRotation(vmath.AxisAngle(axis, angle).Mul(o.Rotation()))
}

// World returns scale × rotation × translation × the parent's world matrix. It is never out of date.
func (o GameObject) World() vmath.Affine { return o.read().Matrix(o.slot) }

// ParentSpace returns the matrix that takes o's transform into the world: its parent's, or that of the bone that it is on.
func (o GameObject) ParentSpace() vmath.Affine { return o.read().ParentSpace(o.slot) }

// WorldPosition returns where o is in the world.
func (o GameObject) WorldPosition() vmath.Vec3 { return o.World().Origin }

// SetWorldPosition moves o to a point in the world. Like the other world setters, it does nothing
// under a parent that is scaled to nothing along an axis.
func (o GameObject) SetWorldPosition(p vmath.Vec3) {
	if toParent, ok := o.toParent(); ok {
		o.SetPosition(toParent.Point(p))
	}
}

// WorldRotation returns the rotation that has o's Forward and Up.
func (o GameObject) WorldRotation() vmath.Quat { return o.World().Decompose().Rotation }

// SetWorldRotation turns o so that WorldRotation returns q.
func (o GameObject) SetWorldRotation(q vmath.Quat) {
	if toParent, ok := o.toParent(); ok {
		scale := o.Scale()
		forward, up := q.Rotate(vmath.Forward).Scale(vmath.Sign(scale.Z)), q.Rotate(vmath.Up).Scale(vmath.Sign(scale.Y))
		o.SetRotation(vmath.LookRotation(toParent.Direction(forward), toParent.Direction(up)))
	}
}

// WorldScale returns the length of o's axes in the world.
func (o GameObject) WorldScale() vmath.Vec3 { return o.World().Scale() }

// SetWorldScale scales o so that its axes have these lengths in the world.
func (o GameObject) SetWorldScale(scale vmath.Vec3) {
	o.change()
	unscaled := vmath.Transform{Rotation: o.Rotation(), Scale: vmath.One}
	if unit := unscaled.Affine().Mul(o.scene.world.ParentSpace(o.slot)).Scale(); min(unit.X, unit.Y, unit.Z) > 0 {
		o.SetScale(vmath.V3(scale.X/unit.X, scale.Y/unit.Y, scale.Z/unit.Z))
	}
}

// Right returns o's +X axis in the world, at length 1.
func (o GameObject) Right() vmath.Vec3 { return o.World().X.Normalize() }

// Up returns o's +Y axis in the world, at length 1.
func (o GameObject) Up() vmath.Vec3 { return o.World().Y.Normalize() }

// Forward returns o's +Z axis in the world, at length 1.
func (o GameObject) Forward() vmath.Vec3 { return o.World().Z.Normalize() }

// LookAt turns o's Forward towards a point in the world and keeps it upright.
// It does nothing if o is at that point.
func (o GameObject) LookAt(target vmath.Vec3) {
	if forward := target.Sub(o.WorldPosition()); forward != (vmath.Vec3{}) {
		o.SetWorldRotation(vmath.LookRotation(forward, vmath.Up))
	}
}

// toParent returns the matrix from the world to the space of o's local transform, if there is one.
func (o GameObject) toParent() (_ vmath.Affine, ok bool) {
	if o.change().Nodes[o.slot].Parent == 0 {
		return vmath.Identity, true
	}
	inverse := o.scene.world.ParentSpace(o.slot).Inverse()
	return inverse, inverse != vmath.Affine{}
}

// edit returns the transform to change, and ends the glide of the parts that will be.
func (o GameObject) edit(position, rotation bool) *vmath.Transform {
	return o.change().Change(o.slot, position, rotation)
}
