package nav

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/vmath"
)

// Settings say whom the ground is for. The zero value is for a person.
type Settings struct {
	Radius float32 // kept from walls and ledges; 0.3 by default
	Height float32 // of the room that a walker needs; by default 6 radii
	Step   float32 // the highest that it climbs; by default 2/9 of the height, which is 0.4 for a person
	Slope  float32 // the steepest that it walks, in radians; π/4 by default

	// Ignore holds the layers whose colliders are left out. Triggers, and colliders on agents or under them, always are.
	Ignore madang.LayerMask
	// Bounds leaves out what lies beyond it in X and Z, to the nearest 32 radii. By default nothing is.
	Bounds vmath.Box
}

func (s Settings) walker() (ground.Walker, error) {
	w := ground.Walker{Radius: cmp.Or(s.Radius, personRadius), Slope: cmp.Or(s.Slope, math.Pi/4)}
	w.Height = cmp.Or(s.Height, float32(math.Round(float64(w.Radius)*6e4)/1e4))
	w.Step = cmp.Or(s.Step, w.Height*2/9)
	return w, validateWalker(w)
}

func validateWalker(w ground.Walker) error {
	switch {
	case !(w.Radius >= 0.01 && w.Radius <= mostMeasure):
		return fmt.Errorf("the ground's Radius must be from 0.01 to %d, not %v", mostMeasure, w.Radius)
	case !(w.Height >= w.Radius && vmath.Finite(w.Height)):
		return fmt.Errorf("the ground's Height must be at least its Radius of %v, not %v", w.Radius, w.Height)
	case !(w.Step > 0 && w.Step <= w.Height/2):
		return fmt.Errorf("the ground's Step must be above 0 and at most half its Height of %v, not %v", w.Height, w.Step)
	case !(w.Slope > 0 && w.Slope < math.Pi/2):
		return fmt.Errorf("the ground's Slope must be above 0 and below π/2 radians, not %v", w.Slope)
	}
	return nil
}

// Bake finds the ground among the scene's colliders, on all cores, in place of any that there was.
// From then on the ground follows them: what is near one that comes, goes or moves is baked again.
//
// After an error nothing has changed. It says which setting is wrong or that the level is too large.
func (w *World) Bake(settings Settings) error {
	err := w.BakeInBackground(settings)
	if err == nil {
		w.level.takeBackground(true)
	}
	return err
}

// BakeInBackground is Bake that returns at once, while frames go on. Agents keep to the old ground, or
// wait with their orders, until Baking turns false. No height field may be edited meanwhile.
func (w *World) BakeInBackground(settings Settings) error { return w.beginBake(settings, nil) }

func (w *World) beginBake(settings Settings, known map[ground.Coord]*ground.Tile) error {
	walker, err := settings.walker()
	if err != nil {
		return err
	}
	g, source := ground.New(walker), &ground.Source{Known: known}
	bounds := w.level.collect(source, settings.Ignore)
	area := within(g, g.Under(bounds), settings.Bounds)
	if !g.Cover(area) {
		side := math.Sqrt(ground.MaxTiles) * float64(32*walker.Radius)
		return fmt.Errorf("the colliders reach from %v to %v, and the ground's limit at a radius of %v is the area of %.0f by %.0f m; set Bounds or Ignore",
			bounds.Min, bounds.Max, walker.Radius, side, side)
	}
	l := &w.level
	l.takeBackground(true)
	l.settings, l.background, l.missed = settings, make(chan *ground.Ground, 1), l.missed[:0]
	go func(done chan<- *ground.Ground) {
		g.Install(g.Bake(nil, slices.Collect(area.All), source))
		done <- g
	}(l.background)
	return nil
}

// Baking reports whether the ground is behind the colliders, be it for a bake in the background or for a change.
func (w *World) Baking() bool {
	l := &w.level
	l.listen()
	return l.background != nil || w.crowd().Ground != nil && (len(l.waiting)+len(l.batch) > 0 || l.relink)
}

// within returns the tiles of an area that bounds allow.
func within(g *ground.Ground, area ground.Rect, bounds vmath.Box) ground.Rect {
	if bounds == (vmath.Box{}) {
		return area
	}
	bounds.Min.Y, bounds.Max.Y = 0, 0
	return area.Intersect(g.Under(bounds))
}
