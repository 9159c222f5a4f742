package madang

import (
	"errors"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/vmath"
)

// ColliderShape is the form of a collider. As text it is its name in lower case, such as "box".
type ColliderShape uint8

// The shapes.
const (
	SphereShape  ColliderShape = iota // of Radius
	BoxShape                          // of Size, turned with its object
	CapsuleShape                      // of Radius and Height, along its object's Y axis

	// These take their form from Model or Mesh, or with neither from what the object draws.
	MeshShape     // its triangles, solid from both sides and hollow
	HullShape     // the convex hull around them
	CompoundShape // a hull around each node of the model

	GeometryShape // the height field, compound, hull or mesh that Scene.SetGeometry has named Geometry
)

func (shape ColliderShape) round() bool { return shape == SphereShape || shape == CapsuleShape }

func (shape ColliderShape) modelled() bool { return shape >= MeshShape && shape <= CompoundShape }

var colliderShapeNames = [...]string{"sphere", "box", "capsule", "mesh", "hull", "compound", "geometry"}

// MarshalText returns the shape's name.
func (shape ColliderShape) MarshalText() ([]byte, error) {
	if shape > GeometryShape {
		return nil, fmt.Errorf("there is no collider shape %d", shape)
	}
	return []byte(colliderShapeNames[shape]), nil
}

// UnmarshalText reads a shape's name.
func (shape *ColliderShape) UnmarshalText(name []byte) error {
	index := slices.Index(colliderShapeNames[:], string(name))
	if index < 0 {
		return fmt.Errorf("there is no collider shape %q; use one of %q", name, colliderShapeNames)
	}
	*shape = ColliderShape(index)
	return nil
}

// Collider describes the space that an object takes up. It is plain data, in the object's own
// space, and moves, turns and scales with it. It is on the object's layer.
type Collider struct {
	Shape  ColliderShape `json:"shape"`
	Center vmath.Vec3    `json:"center,omitzero"`
	Size   vmath.Vec3    `json:"size,omitzero"`   // of a box, from face to face; for the shapes after the capsule, a scale
	Radius float32       `json:"radius,omitzero"` // of a sphere or a capsule
	Height float32       `json:"height,omitzero"` // of a capsule, from tip to tip

	// Model or Mesh is the source of a mesh, a hull or a compound, such as a simpler one than is drawn.
	Model *Model `json:"model,omitzero"`
	Mesh  *Mesh  `json:"mesh,omitzero"`
	// Geometry is the name of a GeometryShape's form.
	Geometry string `json:"geometry,omitzero"`

	// A trigger tells components what is in it, and stops neither moves nor casts.
	Trigger bool `json:"trigger,omitzero"`
	// Ignore holds the layers that pass through it, and that it passes through, with no trigger call.
	Ignore   LayerMask `json:"ignore,omitzero"`
	Disabled bool      `json:"disabled,omitzero"`
}

// Validate returns an error if c lacks a measure that its shape needs, or has one that is negative or not finite.
func (c Collider) Validate() error {
	sound := func(x float32) bool { return x >= 0 && vmath.Finite(x) }
	switch {
	case c.Shape > GeometryShape:
		return fmt.Errorf("a collider's Shape cannot be %d", c.Shape)
	case !sound(c.Center.Len()):
		return fmt.Errorf("a collider's Center must be finite, not %v", c.Center)
	case c.Shape == BoxShape && !(sound(c.Size.X) && sound(c.Size.Y) && sound(c.Size.Z) && c.Size.Largest() > 0):
		return fmt.Errorf("a box collider needs a positive Size, not %v", c.Size)
	case c.Shape.round() && !(sound(c.Radius) && c.Radius > 0):
		return fmt.Errorf("a %s collider needs a positive Radius, not %v", colliderShapeNames[c.Shape], c.Radius)
	case c.Shape == CapsuleShape && !(sound(c.Height) && c.Height > 0):
		return fmt.Errorf("a capsule collider needs a positive Height, not %v", c.Height)
	case c.Shape > CapsuleShape && !sound(c.Size.Len()):
		return fmt.Errorf("a collider's Size must be finite, not %v", c.Size)
	case c.Model != nil && c.Mesh != nil, (c.Model != nil || c.Mesh != nil) && !c.Shape.modelled():
		return errors.New("only a mesh, hull or compound collider takes a Model or a Mesh, and not both")
	case (c.Geometry != "") != (c.Shape == GeometryShape):
		return errors.New("a collider needs the name of a Geometry if its Shape is GeometryShape, and only then")
	}
	return nil
}

func (c *Collider) mustBeValid() {
	if err := c.Validate(); err != nil {
		panic("madang: " + err.Error())
	}
}

// place returns c's shape in the world, given its geometry if it is of a kind that has one.
func (c *Collider) place(world vmath.Affine, g collide.Geometry) collide.Shape {
	world.Origin = world.Point(c.Center)
	switch c.Shape {
	case SphereShape:
		return collide.PlaceSphere(&world, c.Radius)
	case BoxShape:
		return collide.PlaceBox(&world, c.Size)
	case CapsuleShape:
		return collide.PlaceCapsule(&world, c.Radius, c.Height)
	}
	if c.Size != (vmath.Vec3{}) {
		world.X, world.Y, world.Z = world.X.Scale(c.Size.X), world.Y.Scale(c.Size.Y), world.Z.Scale(c.Size.Z)
	}
	return collide.Place(&world, g)
}

func colliderKind() ComponentKind[Collider] {
	return ComponentKind[Collider]{
		Name:     "Collider",
		file:     scenefile.Kind{Member: "collider"},
		Validate: func(c *Collider, _ []Component) error { return c.Validate() },
		Attach:   func(c *Collider, o GameObject) { o.SetCollider(*c) },
		Detach:   func(_ *Collider, o GameObject) { o.RemoveCollider() },
		Store: &Store[Collider]{
			Read:       GameObject.Collider,
			Enabled:    func(o GameObject) bool { return !o.mustCollider().Disabled },
			SetEnabled: GameObject.SetColliderEnabled,
		},
	}
}

// SetCollider gives o a collider, in place of any that it has; for more, use children.
// It panics if c does not pass Validate. While c has no form, such as the hull of a flat model, it
// collides with nothing, and the log says why; [GameObject.MakeSolid] returns that as an error.
func (o GameObject) SetCollider(c Collider) {
	c.mustBeValid()
	o.collisions().set(o, c)
}

// Collider returns what SetCollider set, if o has a collider.
func (o GameObject) Collider() (_ Collider, found bool) {
	c := o.collisions()
	id := c.id(o)
	return c.bodies[id].Collider, id != 0
}

// SetColliderEnabled switches o's collider on or off. It panics if there is none.
func (o GameObject) SetColliderEnabled(enabled bool) {
	c := o.mustCollider()
	c.Disabled = !enabled
	o.SetCollider(c)
}

// RemoveCollider takes o's collider away. It does nothing if there is none.
func (o GameObject) RemoveCollider() { o.collisions().remove(o) }

func (o GameObject) mustCollider() Collider {
	c, found := o.Collider()
	if !found {
		panic(fmt.Sprintf("madang: %q has no collider; call SetCollider first", o.Name()))
	}
	return c
}

func (o GameObject) collisions() *collisions {
	o.read()
	return SystemOf[collisions](o.Scene())
}
