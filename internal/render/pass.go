package render

import "slices"

// Pass is one step in drawing a view. It sets the target and binds what it reads, as by View.Use.
type Pass interface{ Draw(v *View) }

// PassFunc is a pass with no state of its own.
type PassFunc func(v *View)

// Draw calls f.
func (f PassFunc) Draw(v *View) { f(v) }

// Preparer is a pass with work to do once a frame, before any view.
type Preparer interface{ Prepare() }

// Binder is a pass whose results the shaders of other passes read.
type Binder interface{ Bind(v *View) }

// Place is a part of the list of passes.
type Place uint8

// The places, in order.
const (
	AtCompute     Place = iota
	AtLighting          // finds the shadows and lights that the view needs
	AtShadow            // runs for a shadow's view, and no other place does
	AtOpaque            // clears, and draws what writes depth
	AtTransparent       // blends over that
	AtPost              // works on the finished picture
)

// Entry is a pass in the list.
type Entry struct {
	Name  string
	Place Place
	Pass  Pass
	Parts []string // the names under which it times parts of its work; see View.Time
	Among bool     // it also runs between the objects of the transparent queue; see CutSlab
}

// Insert puts a pass in the list, at an index among those of its place. A view that is being drawn keeps to the old list.
func (r *Renderer) Insert(index int, entries ...*Entry) {
	r.passes = slices.Concat(r.passes[:index], entries, r.passes[index:])
}

// Remove takes a pass out of the list in the same way, if it is there.
func (r *Renderer) Remove(e *Entry) {
	if i := slices.Index(r.passes, e); i >= 0 {
		r.passes = slices.Concat(r.passes[:i], r.passes[i+1:])
	}
}

// Passes returns the list. The caller must not change it.
func (r *Renderer) Passes() []*Entry { return r.passes }

// Draw runs the passes for a view.
func (r *Renderer) Draw(v *View) {
	for _, e := range r.passes {
		if r.GPU.Err == nil && v.Shadow == (e.Place == AtShadow) {
			r.Profiler.Begin(e.Name)
			e.Pass.Draw(v)
		}
	}
}
