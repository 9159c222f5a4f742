// Package particles makes smoke, fire, sparks and debris by the million:
//
//	particles.Add(torch, particles.Fire())
//
// The CPU only says where and when particles are born. The GPU works out where each one is from its
// age, so a run is the same at any frame rate, and then culls, lights and sorts them all together.
package particles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// Emitter is a component that gives off particles, along its object's up axis and at its scale. Its
// fields may be changed at any time. Those of motion and look also change the particles that are alive.
//
// While it is off or its object is inactive it makes no new particles. Removing it removes them all.
type Emitter struct {
	Rate     float32 // particles a second
	Bursts   []Burst
	Duration float32 // the Age at which Rate and Bursts end; 0 for never
	// Age is the seconds for which it has run. One that starts with an Age, as after a clone or a load,
	// begins with the particles that it would have by then. Set it to 0 to play the Bursts again.
	Age  float64
	Seed uint32 // for another random outcome

	Shape    Shape
	Extent   vmath.Vec3 // half the size of the Shape
	Spread   float32    // the widest angle from the up axis at which they leave: π for every direction
	Speed    Range
	Life     Range // in seconds; 1 by default
	Attached bool  // particles move along with the object

	Gravity    vmath.Vec3 // an acceleration in the world
	Drag       float32    // how fast a particle takes on the Wind's velocity, in 1/s
	Wind       vmath.Vec3
	Turbulence float32 // the speed at which they wander
	Swirl      float32 // radians a second about the vertical through the place of emission
	Spin       float32 // the most radians a second at which they turn; with 0 they stay upright
	Lands      bool    // particles come to rest at Floor
	Floor      float32 // a height, from the place of emission; those born below it rest where they began

	Size     Range         // in metres; 1 by default
	Growth   []float32     // multiplies Size, in even steps from birth to death
	Colors   []vmath.Color // in even steps from birth to death; white by default
	Glow     float32       // above 0 they are not lit, and shine so many times their colour
	Additive float32       // from 0, which covers what lies behind, to 1, which only adds light
	Softness float32       // the metres over which they fade into what is opaque; half their size by default

	Look    Look
	Texture *madang.Texture // in place of the Look
	Book    FlipBook        // of the Texture

	Trail    float32 // draws each as a ribbon along its path of the last so many seconds
	Segments int     // of that ribbon, up to MaxSegments; 1 by default

	Mesh *madang.Mesh // draws each as an opaque mesh that casts a shadow, scaled by Size

	source *source `json:"-"`
}

// Range is the values from which each particle draws one. If Max is less than Min, all get Min.
type Range struct{ Min, Max float32 }

// Between returns a Range.
func Between(low, high float32) Range { return Range{low, high} }

func (r Range) ends() vmath.Vec2 { return vmath.V2(r.Min, max(r.Min, r.Max)) }

// Burst is Count particles at once, at an Age and then Every so many seconds, unless that is 0.
type Burst struct {
	Count     int
	At, Every float32
}

// FlipBook divides a texture into frames, row by row from the top left.
type FlipBook struct {
	Columns, Rows int     // 1 by default, and up to 255
	Frames        int     // if the grid is not full
	FPS           float32 // at which they loop; with 0 they play once in a particle's life
	Random        bool    // each particle keeps one frame
}

// Shape is the volume in which particles are born.
type Shape uint8

// The shapes. With no Extent, each is a point.
const (
	Sphere Shape = iota
	Box
	Cylinder // upright; with no height, a disc
	Ring     // the side of that cylinder, where Spread leans them outwards
)

// Look is a ready picture.
type Look uint8

// The looks.
const (
	Dot   Look = iota // round and soft
	Puff              // a cloud
	Flame             // an upright tongue
	looks
)

const (
	// MaxParticles is the most that a scene holds, in which each segment of a trail counts as one.
	// Any more are not born.
	MaxParticles = 2_000_000
	// MaxSegments is the most segments in a trail.
	MaxSegments = 64
	// MaxLife is the longest life, in seconds.
	MaxLife = 3600
)

func init() { madang.DefineEverywhere(define) }

func define(s *madang.Scene) {
	madang.DefineComponent(s, madang.ComponentKind[Emitter]{
		Name:     "particles.Emitter",
		Validate: func(e *Emitter, _ []madang.Component) error { return e.validate() },
		Attach:   func(e *Emitter, o madang.GameObject) { madang.SystemOf[system](o.Scene()).attach(e, o) },
		Detach:   func(e *Emitter, _ madang.GameObject) { e.source.emitter, e.source = nil, nil },
		Clone:    func(e *Emitter) { e.source = nil },
	})
}

// Add puts a copy of an emitter on an object, and returns it. It panics for a field that is out of range.
func Add(o madang.GameObject, e Emitter) *Emitter {
	e.mustBeValid()
	e.Bursts, e.Growth, e.Colors, e.source = slices.Clone(e.Bursts), slices.Clone(e.Growth), slices.Clone(e.Colors), nil
	o.Add(&e)
	return &e
}

// Emission is particles that are born together, anywhere in the world.
type Emission struct {
	Position  vmath.Vec3
	Count     int
	Direction vmath.Vec3  // in place of the up axis
	Velocity  vmath.Vec3  // added to each particle's
	Scale     float32     // of sizes and distances; 1 by default
	Color     vmath.Color // multiplies Colors; white by default
}

// Emit gives off particles in this frame. One emitter can do so at any number of places.
// It does nothing while the emitter is off or is on no object, and panics inside Parallel.
func (e *Emitter) Emit(emission Emission) {
	if e.source != nil && emission.Count > 0 {
		e.source.object.Scene().CheckChange()
		e.source.pending = append(e.source.pending, emission)
	}
}

// EmitAt is Emit with only a position and a count.
func (e *Emitter) EmitAt(position vmath.Vec3, count int) {
	e.Emit(Emission{Position: position, Count: count})
}

// Count returns the number of particles that it holds room for: the living, and those that died
// within the longest Life of their birth or soon after. It is 0 once all are gone.
func (e *Emitter) Count() int {
	if e.source == nil || len(e.source.pages) == 0 {
		return 0
	}
	pages := e.source.pages
	return (len(pages)-1)*pageSize + int(pages[len(pages)-1].count)
}

func (e *Emitter) life() vmath.Vec2 { return cmp.Or(e.Life, Range{Min: 1}).ends() }

// segments returns how many sprites each particle takes.
func (e *Emitter) segments() int {
	if e.Trail > 0 && e.Mesh == nil {
		return max(e.Segments, 1)
	}
	return 1
}

func (e *Emitter) mustBeValid() {
	if err := e.validate(); err != nil {
		panic("particles: " + err.Error())
	}
}

func (e *Emitter) validate() error {
	for _, f := range [...]struct {
		name        string
		value, most float32
	}{
		{"Rate", e.Rate, 1e9}, {"Duration", e.Duration, 1e9}, {"Age", float32(e.Age), 1e9}, {"Drag", e.Drag, 1e9},
		{"Life", e.Life.Min, MaxLife}, {"Life", e.Life.Max, MaxLife}, {"Size", e.Size.Min, 1e9}, {"Size", e.Size.Max, 1e9},
		{"Glow", e.Glow, 1e4}, {"Additive", e.Additive, 1}, {"Softness", e.Softness, 1e4},
		{"Trail", e.Trail, MaxLife}, {"Segments", float32(e.Segments), MaxSegments},
		{"Shape", float32(e.Shape), float32(Ring)}, {"Look", float32(e.Look), float32(looks - 1)},
		{"Book.Columns", float32(e.Book.Columns), 255}, {"Book.Rows", float32(e.Book.Rows), 255}, {"Book.FPS", e.Book.FPS, 1e4},
		{"Book.Frames", float32(e.Book.Frames), float32(max(e.Book.Columns, 1) * max(e.Book.Rows, 1))},
	} {
		if !(f.value >= 0 && f.value <= f.most) {
			return fmt.Errorf("an emitter's %s must be from 0 to %v, not %v", f.name, f.most, f.value)
		}
	}
	for _, b := range e.Bursts {
		if !(b.Count >= 0 && b.At >= 0 && (b.Every == 0 || b.Every >= 0.001)) {
			return errors.New("a burst's Count and At must not be negative, and its Every must be 0 or at least 0.001")
		}
	}
	return nil
}
