package madang

import (
	"cmp"
	"slices"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// Hit is a place on a collider that a query has found, in the world.
type Hit struct {
	Object   GameObject
	Point    vmath.Vec3
	Normal   vmath.Vec3 // out of the collider
	Distance float32    // in metres
}

func compareHits(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Distance, b.Distance), a.Object.Compare(b.Object))
}

// Raycast returns the first collider on some layers that a ray hits within a distance, which may be
// infinite. Like every cast it passes through triggers, and through any convex collider that it starts in.
// The ray's direction may have any length; with none, nothing is hit.
func (s *Scene) Raycast(ray vmath.Ray, distance float32, layers LayerMask) (_ Hit, found bool) {
	return s.SphereCast(ray, 0, distance, layers)
}

// SphereCast is Raycast with a thick ray. The hit's Distance is how far the sphere's centre gets.
func (s *Scene) SphereCast(ray vmath.Ray, radius, distance float32, layers LayerMask) (_ Hit, found bool) {
	var first collide.Hit
	c := s.colliders()
	c.cast(ray, radius, distance, layers, func(h collide.Hit) float32 {
		first = h
		return h.Distance
	})
	return c.hit(first), first.ID != 0
}

// RaycastAll appends the first hit on each collider that Raycast would choose from, the nearest first.
func (s *Scene) RaycastAll(hits []Hit, ray vmath.Ray, distance float32, layers LayerMask) []Hit {
	c, start := s.colliders(), len(hits)
	c.cast(ray, 0, distance, layers, func(h collide.Hit) float32 {
		hits = append(hits, c.hit(h))
		return distance
	})
	slices.SortFunc(hits[start:], compareHits)
	return hits
}

func (c *collisions) cast(ray vmath.Ray, radius, distance float32, layers LayerMask, found func(collide.Hit) float32) {
	if ray.Direction = ray.Direction.Normalize(); ray.Direction.Len() > 0 && radius >= 0 {
		c.index.Cast(ray, radius, distance, collide.Class{Layers: uint32(layers), Kinds: solidKinds}, found)
	}
}

// ShapeCast is Raycast for a sphere, a box, a capsule or a hull, which starts where a matrix such as an
// object's World places it. The hit's Distance is how far the shape gets.
// It panics if the shape does not pass Validate, has no form, or is not convex.
func (s *Scene) ShapeCast(shape Collider, world vmath.Affine, direction vmath.Vec3, distance float32, layers LayerMask) (_ Hit, found bool) {
	var first collide.Hit
	c := s.colliders()
	placed := c.mustPlace(&shape, world)
	if !placed.Convex() {
		panic("madang: ShapeCast takes a sphere, a box, a capsule or a hull")
	}
	if direction = direction.Normalize(); direction.Len() > 0 {
		c.index.CastShape(&placed, direction, distance, collide.Class{Layers: uint32(layers), Kinds: solidKinds}, func(h collide.Hit) float32 {
			first = h
			return h.Distance
		})
	}
	return c.hit(first), first.ID != 0
}

// mustPlace returns the shape of a collider that is on no object.
func (c *collisions) mustPlace(collider *Collider, world vmath.Affine) collide.Shape {
	collider.mustBeValid()
	g, err := c.geometryOf(collider, GameObject{})
	if err != nil {
		panic("madang: the shape of a query: " + err.Error())
	}
	return collider.place(world, g)
}

// OverlapSphere appends the objects on some layers whose colliders, triggers too, reach into a sphere.
// Their order means nothing, but is the same in every run.
func (s *Scene) OverlapSphere(objects []GameObject, center vmath.Vec3, radius float32, layers LayerMask) []GameObject {
	return s.colliders().overlap(objects, collide.Sphere(center, radius), layers)
}

// Overlap is OverlapSphere for any shape, placed by a matrix such as an object's World.
// It panics if the shape does not pass Validate, or has no form.
func (s *Scene) Overlap(objects []GameObject, shape Collider, world vmath.Affine, layers LayerMask) []GameObject {
	c := s.colliders()
	return c.overlap(objects, c.mustPlace(&shape, world), layers)
}

func (c *collisions) overlap(objects []GameObject, shape collide.Shape, layers LayerMask) []GameObject {
	c.index.Overlapping(&shape, collide.Class{Layers: uint32(layers), Kinds: allKinds}, func(id uint32) {
		objects = append(objects, c.bodies[id].object)
	})
	return objects
}

// Nearest returns the nearest point of any collider on some layers, triggers too, within a distance
// that may be infinite. A collider around the point is at distance 0.
func (s *Scene) Nearest(point vmath.Vec3, distance float32, layers LayerMask) (_ Hit, found bool) {
	var nearest [1]Hit
	found = len(s.NearestN(nearest[:0], 1, point, distance, layers)) > 0
	return nearest[0], found
}

// NearestN appends the hits of up to count colliders, the nearest first, as Nearest finds them.
// It suits a small count; for all within a distance use OverlapSphere.
func (s *Scene) NearestN(hits []Hit, count int, point vmath.Vec3, distance float32, layers LayerMask) []Hit {
	c, start := s.colliders(), len(hits)
	if count <= 0 {
		return hits
	}
	c.index.Nearest(point, distance, collide.Class{Layers: uint32(layers), Kinds: allKinds}, func(h collide.Hit) float32 {
		hit := c.hit(h)
		if place, _ := slices.BinarySearchFunc(hits[start:], hit, compareHits); place < count {
			hits = slices.Insert(hits[:start+min(len(hits)-start, count-1)], start+place, hit)
		}
		if len(hits)-start == count {
			return hits[len(hits)-1].Distance
		}
		return distance
	})
	return hits
}
