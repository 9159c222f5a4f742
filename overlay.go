package madang

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/internal/inspect"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/ui"
)

// Overlay shows what a frame costs and what the scene holds, over the game. Its fields may be changed at any time.
type Overlay struct {
	Open     bool
	Key      input.Key  // opens and closes it; F3 by default
	NoKey    bool       // leaves it to the program to set Open
	Selected GameObject // whose values it shows

	profiling bool         // what SetProfiling asked for
	view      *overlayView // nil while it is closed
}

// Overlay returns the game's overlay, which outlasts the scene.
func (s *Scene) Overlay() *Overlay { return &s.game.overlay }

// overlayView is all that an open overlay holds.
type overlayView struct {
	inspect.Overlay
	canvas         *ui.Canvas
	gameFont, font *ui.Font // the second has the first as its fallback, for the game's own names
	times          []PassTime
	frame          inspect.Frame
	selected       world.ID
}

func (o *Overlay) update(s *Scene) {
	if !o.NoKey && s.Input().Key(cmp.Or(o.Key, input.F3)) == input.Down {
		o.Open = !o.Open
	}
	s.game.profiler.Enabled = o.profiling || o.Open
	if !o.Open {
		if o.view != nil {
			o.view.canvas.Release()
			o.view = nil
		}
		return
	}
	if o.view == nil {
		o.view = &overlayView{canvas: ui.NewCanvas()}
	}
	o.view.measure(s)
	frame := s.canvasFrame()
	// In a small window it shrinks to fit.
	size := o.view.Size(len(o.view.frame.Passes))
	frame.Scale = min(frame.Scale, float32(frame.Height)/size.Y, float32(frame.Width)/size.X)
	frame.MouseTaken = false
	o.view.canvas.Begin(frame)
}

func (o *Overlay) hasMouse() bool { return o.view != nil && o.view.canvas.MouseOver() }

func (o *Overlay) forgetScene() {
	if o.Selected = (GameObject{}); o.view != nil {
		o.view.Tree = inspect.Tree{}
	}
}

// draw comes after the frame's ticks, so that it shows what they left.
func (o *Overlay) draw(s *Scene) error {
	v := o.view
	if v == nil {
		return nil
	}
	if c := s.canvas.screen; c != nil && c.Theme.Font != nil && c.Theme.Font != v.gameFont {
		v.gameFont, v.font = c.Theme.Font, ui.DefaultFont().WithFallback(c.Theme.Font)
	}
	v.measure(s)
	if v.selected = (world.ID{}); o.Selected.scene == s {
		v.selected = o.Selected.id()
	}
	before := v.selected
	if v.Draw(inspect.Pen{Canvas: v.canvas, Input: s.Input(), Font: v.font}, sceneParts{s}, &v.frame, &v.selected); v.selected != before {
		o.Selected = sceneParts{s}.object(v.selected)
	}
	return v.canvas.Draw(s.game.device, s.game.screen.color)
}

func (v *overlayView) measure(s *Scene) {
	stats := s.counts()
	v.frame = inspect.Frame{
		Milliseconds: s.time.UnscaledDelta * 1000, Device: s.game.device.Info().Name, Passes: v.frame.Passes[:0],
		Objects: stats.Objects, Instances: stats.Instances, Batches: stats.Batches,
		Draws: stats.Draws, Dispatches: stats.Dispatches, GPUMemory: stats.GPUMemory,
	}
	v.times = s.appendPassTimes(v.times[:0])
	for _, pass := range v.times {
		v.frame.Passes = append(v.frame.Passes, inspect.Pass(pass))
	}
}

func (p sceneParts) Labels(id world.ID) (tag, layer string) {
	o := p.object(id)
	return o.Tag(), p.scene.LayerName(o.Layer())
}

func (p sceneParts) Components(components []inspect.Component, id world.ID) []inspect.Component {
	o, kinds := p.object(id), p.scene.game.kinds
	for _, sc := range o.scripts() {
		t := reflect.TypeOf(sc.component)
		c := inspect.Component{Type: t.Elem(), Value: sc.component, Enabled: !sc.disabled}
		if k := kinds.byType[t]; k != nil {
			c.Inspect = k.inspect
		}
		components = append(components, c)
	}
	for _, k := range kinds.stored {
		if i := slices.IndexFunc(k.shown, func(h Handle) bool { return h.has(o) }); i >= 0 {
			components = append(components, inspect.Component{
				Type: k.shown[i].field.Type, Value: k.glance(o), Enabled: k.enabled == nil || k.enabled(o), Inspect: k.inspect,
			})
		}
	}
	return components
}

func (p sceneParts) NameOf(v reflect.Value) (name string, named bool) {
	if v.Type() == reflect.TypeFor[GameObject]() {
		if o, _ := reflect.TypeAssert[GameObject](v); o.Alive() {
			return o.Name(), true
		}
		return "no object", true
	}
	if k := p.scene.game.kinds.Asset(v.Type()); k != nil && !v.IsNil() {
		if e := p.scene.assets.Of(&k.Kind, v.Interface()); e != nil {
			return cmp.Or(e.Name, k.Name), true
		}
	}
	return "", false
}
