package physics

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// spoil has a body built again once the mirror has heard all its news.
func (w *World) spoil(b *body) {
	if !b.stale {
		b.stale, w.stale = true, append(w.stale, b)
	}
}

// build gives a body its shapes and its mass, and puts it in play or takes it out.
func (w *World) build(b *body) {
	if b.stale = false; b.node.body != b {
		return
	}
	if b.settings.Disabled || !b.node.object.Active() {
		b.err = nil
		w.takeOut(b)
		return
	}
	t := b.node.object.World().Decompose()
	origin, before := b.origin(b.pose), b.origin(b.previous)
	if !b.inPlay {
		origin, before, b.shown, b.born = poseOf(t), poseOf(t), poseOf(t), w.steps
	}
	if err := w.shape(b, t); err != nil {
		if b.err == nil {
			w.faulty = append(w.faulty, b)
		}
		b.err = err
		w.takeOut(b)
		return
	}
	b.jump(before)
	previous := b.pose
	b.jump(origin)
	b.previous, b.scale, b.depth, b.err = previous, t.Scale, w.depthOf(b), nil
	b.inPlay, b.dynamic = true, !b.settings.Kinematic

	if asleep := b.settings.Asleep && !b.settings.NeverSleeps; b.born != w.steps || b.dynamic && !asleep || b.propelled() {
		w.wake(b)
	}
	b.aim(0)
	for _, f := range b.fixtures {
		f.fatten()
		w.reindex(f)
		w.disturb(f)
	}
}

// takeOut leaves a body where it is, touching nothing.
func (w *World) takeOut(b *body) {
	if !b.inPlay {
		return
	}
	w.wake(b)
	w.wakeLinked(b.node)
	for _, f := range b.fixtures {
		w.unindex(f)
	}
	b.release()
	b.inPlay, b.awake, b.dynamic, b.mass, b.force, b.torque = false, false, false, 0, vec{}, vec{}
}

// shape measures a body whose object has some transform in the world.
func (w *World) shape(b *body, t vmath.Transform) error {
	if err := b.settings.Validate(); err != nil {
		return err
	}
	if !poseOf(t).sound() || !soundVec(t.Scale) {
		return fmt.Errorf("its object's transform is %w: %v", ErrNotFinite, t)
	}
	var solid solid
	for _, f := range b.fixtures {
		f.space = f.spaceIn(t)
		shape, err := w.colliders.Shape(f.node.object, f.space)
		if bounds := shape.Bounds(); err == nil && (!soundVec(bounds.Min) || !soundVec(bounds.Max)) {
			err = fmt.Errorf("the collider of %q is %w", f.node.object.Name(), ErrNotFinite)
		}
		if err == nil && !b.settings.Kinematic {
			if shape, err = w.hulls.convex(shape); err == nil {
				solid.add(&shape)
			}
		}
		if f.local = shape; err != nil {
			return err
		}
	}
	var properties massProperties
	if !b.settings.Kinematic {
		if err := properties.weigh(&solid, &b.settings, len(b.fixtures) == 0); err != nil {
			if len(b.fixtures) == 0 && b.unfitted != nil {
				return fmt.Errorf("%w, and %w", err, b.unfitted)
			}
			return err
		}
	}
	b.massProperties, b.core = properties, nil
	for _, f := range b.fixtures {
		f.local.Center = f.local.Center.Sub(b.center)
		f.shape, f.extent = f.local, extentOf(&f.local, b.settings.Kinematic)
		if b.radius = max(b.radius, f.reach); b.core == nil || f.thickness > b.core.thickness {
			b.core = f
		}
	}
	b.radius = cmp.Or(b.radius, bareRadius)
	return nil
}

// spaceIn returns the matrix of f's object, in the unscaled space of a body with some transform.
func (f *fixture) spaceIn(t vmath.Transform) vmath.Affine {
	if f.node == f.body.node {
		return vmath.Affine{X: vec{X: t.Scale.X}, Y: vec{Y: t.Scale.Y}, Z: vec{Z: t.Scale.Z}}
	}
	var basis matrix
	basis.setRotation(t.Rotation)
	m := f.node.object.World()
	return vmath.Affine{X: basis.undo(m.X), Y: basis.undo(m.Y), Z: basis.undo(m.Z), Origin: basis.undo(m.Origin.Sub(t.Position))}
}

// inPlace reports whether f's object is where it was in its body's.
func (f *fixture) inPlace() bool {
	t := f.body.node.object.World().Decompose()
	now, was := f.spaceIn(t), &f.space
	return near(now.X, was.X) && near(now.Y, was.Y) && near(now.Z, was.Z) && near(now.Origin.Add(t.Position), was.Origin.Add(t.Position))
}

// hulls holds the hull around each mesh that a dynamic body has been given, as a surface has no mass.
type hulls map[collide.Geometry]*collide.Hull

const (
	hullVertices = 64
	hullsKept    = 256 // so that released meshes are not kept for ever
)

// convex returns a shape with hulls in place of its meshes and height fields.
func (known hulls) convex(shape collide.Shape) (collide.Shape, error) {
	if shape.Convex() {
		return shape, nil
	}
	if shape.Kind == collide.CompoundKind {
		return known.convexParts(shape)
	}
	hull, space := known[shape.Geometry], shape.Space()
	if hull == nil {
		var points []vec
		own := collide.Place(&vmath.Identity, shape.Geometry)
		own.Triangles(own.Bounds(), func(t collide.Triangle) { points = append(points, t.Corners[:]...) })
		var err error
		if hull, err = collide.NewHull(points, hullVertices); err != nil {
			return shape, err
		}
		if len(known) == hullsKept {
			clear(known)
		}
		known[shape.Geometry] = hull
	}
	return collide.Place(&space, hull), nil
}

func (known hulls) convexParts(shape collide.Shape) (_ collide.Shape, err error) {
	parts, changed := make([]collide.Shape, shape.PartCount()), false
	for i := range parts {
		part := shape.Part(i)
		if parts[i], err = known.convex(part); err != nil {
			return shape, err
		}
		changed = changed || !part.Convex()
	}
	if !changed {
		return shape, nil
	}
	compound, err := collide.NewCompound(parts...)
	if err != nil {
		return shape, err
	}
	return collide.Place(&vmath.Identity, compound), nil
}
