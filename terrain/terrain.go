// Package terrain makes ground from a height image or a function. The ground is drawn with painted
// layers, is solid, can be dug and painted while the game runs, and grows grass and trees.
//
//	land, err := terrain.New(s.New("land"), terrain.Desc{Height: terrain.Hills(1, 60, 300)})
//	if err != nil {
//		return err
//	}
//	return land.Scatter(terrain.Grass(), terrain.Pines())
//
// Queries and brushes are in the world. Sizes, rules and densities are in the object's own space.
package terrain

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
)

// The errors of this package wrap one of these.
var (
	ErrSize    = errors.New("bad terrain size")
	ErrHeight  = errors.New("bad terrain height")
	ErrLayer   = errors.New("bad terrain layer")
	ErrBrush   = errors.New("bad brush")
	ErrScatter = errors.New("bad scatter")
	ErrTaken   = errors.New("the object has a terrain or a collider already")
	ErrDamaged = errors.New("damaged terrain data")
)

// The limits.
const (
	MaxSamples   = collide.MaxHeightFieldSize // along a side
	MaxLayers    = 8
	MaxScattered = 1 << 22 // places that one Scatter tries: on the whole terrain, or within its Range
)

// Desc describes new ground. The zero value is a flat meadow, 512 m wide.
type Desc struct {
	// Height gives the height at a place, measured from the middle. It is called on all cores at once.
	Height func(x, z float32) float32
	// Columns and Rows are the samples along X and Z, from 2 to MaxSamples: 513, and as many as Columns, unless set.
	Columns, Rows int

	// Image takes the place of those three, with a sample for each pixel. Its top edge lies towards +Z.
	Image image.Image
	// Relief is the height of white in the Image, where black is 0.
	Relief float32

	Cell   float32 // metres between samples; 1 unless set
	Layers []Layer // DefaultLayers unless set
}

// Terrain is the component that holds the ground, with its middle at its object's origin. It gives the
// object a collider, and a child that holds all that is drawn.
//
// Its fields may be changed at any time, and take effect at the end of the frame. A value that New or
// Scatter would have refused ends the game with that error.
type Terrain struct {
	Layers   []Layer
	Scatters []Scatter
	contents

	live `json:"-"`
}

// contents is what files hold of a terrain, besides its fields.
type contents struct {
	Ground *grid
	Felled growth
}

// live is what a terrain has only while it is on an object.
type live struct {
	object   madang.GameObject
	parts    madang.GameObject // the parent of the patches and of what is scattered
	copied   madang.GameObject // the parts that came with a clone, until they can be destroyed
	system   *system
	geometry string  // the scene's name for the height field
	layers   []Layer // as they were last applied
	surface  surface
	patches  patches
	eyes     []eye
	scratch  []float32 // for Sculpt
}

// New makes a terrain and adds it to an object. On an error the object stays as it was.
func New(o madang.GameObject, desc Desc) (*Terrain, error) {
	_, hasTerrain := madang.Get[*Terrain](o)
	if _, hasCollider := o.Collider(); hasTerrain || hasCollider {
		return nil, fmt.Errorf("%w: %q", ErrTaken, o.Name())
	}
	t := &Terrain{Layers: slices.Clone(desc.Layers)}
	if len(t.Layers) == 0 {
		t.Layers = DefaultLayers()
	}
	err := checkLayers(t.Layers)
	if err == nil {
		t.Ground, err = sampleGrid(desc)
	}
	if err == nil {
		err = t.open(o)
	}
	if err != nil {
		return nil, err
	}
	o.Add(t)
	return t, nil
}

// Object returns the object that t is on, or the zero GameObject.
func (t *Terrain) Object() madang.GameObject { return t.object }

// owner is Object for the calls that need one.
func (t *Terrain) owner() madang.GameObject {
	if !t.object.Alive() {
		panic("terrain: the terrain is on no object; after a load, find it again")
	}
	return t.object
}

// change comes before any change. It panics where the engine allows none, as inside Parallel.
func (t *Terrain) change() { t.owner().SetSaved(t.object.Saved()) }
