// Package decals projects pictures onto the ground and scenery: blood, scorch marks and selection rings.
//
//	blood := decals.Add(s.New("blood"), decals.Blood())
//	blood.Stamp(decals.Decal{Position: feet})
package decals

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Set is a component that holds any number of decals with one picture, and draws them together. They lie
// in the world, wherever its object is, and show on that object's layer while it is active.
type Set struct {
	Look      Look
	Texture   *madang.Texture // in place of the Look
	Color     vmath.Color     // multiplies each decal's; white by default
	Glow      float32         // above 0 they are not lit, and shine so many times their colour
	Roughness float32         // of those that are lit; 0.8 by default

	Life  float32 // the seconds that a stamped one lasts, fading in the last quarter; 0 for ever
	Limit int     // on those that are stamped, past which the oldest go; 10,000 by default, up to MaxDecals

	Stamped stamps // for files and clones

	shown  []record `json:"-"` // in this frame
	system *system  `json:"-"` // while it is on an object
	gpu    buffers  `json:"-"`
}

// MaxDecals is the most that a Set keeps, and the most that it shows in a frame besides.
const MaxDecals = 1_000_000

// Look is a ready picture.
type Look uint8

// The looks.
const (
	Splat Look = iota // no two are alike
	Ring
	Spot // round, with a soft edge
)

// Decal is a square picture, laid on whatever faces it within its reach.
type Decal struct {
	Position vmath.Vec3
	Normal   vmath.Vec3  // of the surface; up by default
	Size     float32     // across; a metre by default
	Reach    float32     // to each side of the surface; half the Size by default
	Angle    float32     // clockwise. At 0, the top of a picture on the ground is towards +Z, and on a wall it is up
	Color    vmath.Color // white by default
}

// Blood returns a set of wet, dark red splats.
func Blood() Set {
	return Set{Color: vmath.Color{R: 0.14, G: 0.004, B: 0.002, A: 0.92}, Roughness: 0.55}
}

// Rings returns a set of bright rings, to show under what is selected.
func Rings() Set { return Set{Look: Ring, Glow: 1} }

func init() { madang.DefineEverywhere(define) }

func define(s *madang.Scene) {
	madang.DefineComponent(s, madang.ComponentKind[Set]{
		Name: "decals.Set", Listed: true,
		Validate: func(set *Set, _ []madang.Component) error { return set.validate() },
		Attach:   func(set *Set, o madang.GameObject) { set.system = madang.SystemOf[system](o.Scene()) },
		Detach:   func(set *Set, _ madang.GameObject) { set.leave() },
		Clone:    (*Set).unshare,
	})
}

// Add puts a copy of a set on an object, and returns it. It panics for a field that is out of range.
func Add(o madang.GameObject, set Set) *Set {
	if err := set.validate(); err != nil {
		panic("decals: " + err.Error())
	}
	set.unshare()
	o.Add(&set)
	return &set
}

// Stamp adds a decal that stays, and is saved with the scene. Like Show and Clear, it panics inside Parallel.
func (set *Set) Stamp(d Decal) {
	set.check()
	set.Stamped.add(recordOf(&d, float32(set.Stamped.clock)), min(max(cmp.Or(set.Limit, 10_000), 1), MaxDecals))
}

// Show adds a decal for this frame alone.
func (set *Set) Show(d Decal) {
	if set.check(); set.system != nil && len(set.shown) < MaxDecals {
		set.shown = append(set.shown, recordOf(&d, float32(set.Stamped.clock)))
	}
}

// Len returns the number of stamped decals that are left.
func (set *Set) Len() int { return len(set.Stamped.living()) }

// Clear removes the stamped decals.
func (set *Set) Clear() {
	set.check()
	set.Stamped.first = len(set.Stamped.all)
}

func (set *Set) check() {
	if set.system != nil {
		set.system.scene.CheckChange()
	}
}

func (set *Set) unshare() {
	set.Stamped, set.shown, set.system, set.gpu = set.Stamped.clone(), nil, nil, buffers{}
}

func (set *Set) leave() {
	set.gpu.release()
	set.system, set.shown, set.Stamped.sent = nil, nil, 0
}

func (set *Set) validate() error {
	switch {
	case set.Look > Spot:
		return fmt.Errorf("there is no Look %d", set.Look)
	case set.Limit < 0 || set.Limit > MaxDecals:
		return fmt.Errorf("a set's Limit must be from 0 to %d, not %d", MaxDecals, set.Limit)
	case !(set.Life >= 0 && set.Glow >= 0):
		return fmt.Errorf("a set's Life and Glow must not be negative, and are %v and %v", set.Life, set.Glow)
	}
	return nil
}
