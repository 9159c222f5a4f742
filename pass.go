package madang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/render"
)

// Pass is a step that a game adds to the drawing of each camera's picture.
// Like a component's Draw, it must not make or destroy objects or change how they are rendered.
type Pass interface{ Draw(view *View) }

// PassFunc is a function that is a Pass.
type PassFunc func(view *View)

// Draw calls f.
func (f PassFunc) Draw(view *View) { f(view) }

// Place is where in a scene's list of passes a new one goes. Those at one place run in the order they were added.
type Place string

// The places, in the order in which they run.
const (
	AtCompute     Place = "compute"     // before the camera draws anything, with no target
	AtShadow      Place = "shadow"      // on each shadow map, which has only depth
	AtOpaque      Place = "opaque"      // after the opaque and mask queues and the sky
	AtTransparent Place = "transparent" // after the transparent queue, and before billboards
	AtPost        Place = "post"        // on the camera's light, in floating point, before it is tone mapped
)

// AmongTransparent is the place for a pass that sorts what it draws with the transparent queue. It runs
// several times for a camera, from back to front, and each time draws what lies in [View.Slab].
const AmongTransparent Place = "among transparent"

// BeforePass returns the place just before the pass of that name, which may be one of the engine's.
func BeforePass(name string) Place { return Place("before " + name) }

// AfterPass returns the place just after the pass of that name, and after what was added there earlier.
func AfterPass(name string) Place { return Place("after " + name) }

// AddedPass is a pass in a scene's list.
type AddedPass struct {
	// Camera, if it is set, is the only camera that runs the pass. Otherwise all do, except that a
	// camera which draws over another's picture skips post passes, so that no pixel gets them twice.
	Camera *Camera

	scene *Scene
	entry render.Entry
	pass  Pass
	place Place
	view  View
}

// AddPass adds a pass until it is removed or the scene ends. Stats and the overlay time it by its name.
// It panics for a place that does not exist.
func (s *Scene) AddPass(name string, place Place, pass Pass) *AddedPass {
	s.check()
	if f, isFunc := pass.(PassFunc); name == "" || pass == nil || isFunc && f == nil {
		panic("madang: AddPass needs a name, and a pass that is not nil")
	}
	p := &AddedPass{scene: s, pass: pass, place: place}
	at, index := s.findPlace(place)
	p.entry = render.Entry{Name: name, Place: at, Pass: (*userPass)(p), Among: place == AmongTransparent}
	s.renderer.Insert(index, &p.entry)
	return p
}

// Remove takes p out of the list. It does nothing the second time, or when the scene has ended.
func (p *AddedPass) Remove() {
	if s := given(p, "pass").scene; s != nil && !s.closed {
		s.check()
		s.renderer.Remove(&p.entry)
		p.pass = nil
	}
}

// findPlace returns the part of the list that a place is in, and the index for a new pass there.
func (s *Scene) findPlace(place Place) (render.Place, int) {
	passes := s.renderer.Passes()
	// indexOf finds the engine's first pass at a part of the list, or the one of a name there.
	indexOf := func(at render.Place, name string) int {
		return slices.IndexFunc(passes, func(e *render.Entry) bool {
			return e.Place == at && addedAs(e) == nil && (name == "" || e.Name == name)
		})
	}
	endOf := func(at render.Place) int {
		return slices.IndexFunc(passes, func(e *render.Entry) bool { return e.Place > at })
	}
	switch place {
	case AtCompute:
		return render.AtCompute, endOf(render.AtCompute)
	case AtShadow:
		return render.AtShadow, endOf(render.AtShadow)
	case AtOpaque:
		return render.AtOpaque, endOf(render.AtOpaque)
	case AtTransparent:
		return render.AtTransparent, indexOf(render.AtTransparent, billboardsPass)
	case AmongTransparent:
		index := indexOf(render.AtTransparent, "transparent") + 1
		for passes[index].Among {
			index++
		}
		return render.AtTransparent, index
	case AtPost:
		return render.AtPost, indexOf(render.AtPost, temporalPass)
	}

	side, name, _ := strings.Cut(string(place), " ")
	var names []string
	for i, e := range passes {
		switch {
		case e.Place == render.AtLighting:
		case e.Name == name && side == "before":
			return e.Place, i
		case e.Name == name && side == "after":
			for i++; i < len(passes) && passes[i].Place == e.Place && follows(passes[i], name); {
				i++
			}
			return e.Place, i
		default:
			names = append(names, e.Name)
		}
	}
	panic(fmt.Sprintf("madang: there is no place %q; a pass can go before or after %s", place, strings.Join(slices.Compact(names), ", ")))
}

// follows reports whether an entry is part of the pass of a name, or was put after that.
func follows(e *render.Entry, name string) bool {
	p := addedAs(e)
	return e.Name == name || p != nil && p.place == AfterPass(name)
}

// userPass is an AddedPass as the renderer sees it.
type userPass AddedPass

// addedAs returns nil for a pass of the engine's.
func addedAs(e *render.Entry) *userPass {
	p, _ := e.Pass.(*userPass)
	return p
}

func (p *userPass) runsFor(c *Camera) bool {
	if p.Camera != nil {
		return p.Camera == c
	}
	return p.entry.Place != render.AtPost || c.startsPicture
}

func (p *userPass) Draw(v *render.View) {
	if st := &p.scene.stage; p.pass != nil && p.runsFor(st.camera) {
		p.view.begin(p.scene, v, p.entry.Place)
		defer p.view.end()
		p.pass.Draw(&p.view)
	}
}

// askedOfView returns what a camera's added passes need: light that is not yet tone mapped, and shadows and lights.
func (s *Scene) askedOfView(c *Camera) (keepsLight, lit bool) {
	for _, e := range s.renderer.Passes() {
		switch p := addedAs(e); {
		case p == nil && e.Name == toneMapPass:
			return keepsLight, lit
		case p != nil && p.runsFor(c):
			keepsLight = keepsLight || e.Place == render.AtPost
			lit = lit || e.Place == render.AtOpaque || e.Place == render.AtTransparent
		}
	}
	return keepsLight, lit
}
