package terrain

import (
	"slices"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// Height returns the height of the ground at a place in the world, as the collider has it. Beyond the
// edge it is that of the nearest place on it. Like the other queries it is safe inside Parallel.
func (t *Terrain) Height(x, z float32) float32 {
	space := t.space()
	at, _ := t.beneath(&space, x, z)
	return space.Point(at).Y
}

// Normal returns the normal of the ground's triangle at a place in the world.
func (t *Terrain) Normal(x, z float32) vmath.Vec3 {
	space := t.space()
	_, normal := t.beneath(&space, x, z)
	return space.Normal(normal).Normalize()
}

// LayerAt returns the name of the layer that shows most at a place in the world, as for the sound of a step.
func (t *Terrain) LayerAt(x, z float32) string {
	space := t.space()
	at, _ := t.beneath(&space, x, z)
	shares := t.Ground.shares(t.layers, t.Ground.siteAt(at.X, at.Z))
	return t.layers[max(slices.Index(shares[:len(t.layers)], slices.Max(shares[:len(t.layers)])), 0)].Name
}

// Bounds returns a box in the world around the ground.
func (t *Terrain) Bounds() vmath.Box {
	space := t.space()
	return t.Ground.field.Bounds().Transform(space)
}

// space returns the matrix from the height field's space to the world.
func (t *Terrain) space() vmath.Affine {
	world, space := t.owner().World(), t.Ground.space()
	space.Then(&world)
	return space
}

// beneath returns the point of the height field that lies at a place in the world, and the normal there.
func (t *Terrain) beneath(space *vmath.Affine, x, z float32) (at, normal vmath.Vec3) {
	// On tilted ground the place in the field depends on the height, so that is found by repeating.
	const tries = 24
	tilted := space.Y.X != 0 || space.Y.Z != 0
	perArea := 1 / (space.X.X*space.Z.Z - space.X.Z*space.Z.X)
	for range tries {
		dx, dz := x-space.Origin.X-at.Y*space.Y.X, z-space.Origin.Z-at.Y*space.Y.Z
		at.X, at.Z = (dx*space.Z.Z-dz*space.Z.X)*perArea, (dz*space.X.X-dx*space.X.Z)*perArea
		before := at.Y
		if at.Y, normal = t.Ground.field.At(at.X, at.Z); !tilted || at.Y == before {
			break
		}
	}
	at.X, at.Z = within(at.X, t.Ground.size.X), within(at.Z, t.Ground.size.Y)
	return at, normal
}

// within brings any number, even NaN, onto a row of samples.
func within(x float32, samples int) float32 {
	cell, part := collide.CellAt(x, samples)
	return float32(cell) + part
}
