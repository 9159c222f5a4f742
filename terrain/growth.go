package terrain

import (
	"cmp"
	"encoding/json"
	"image"
	"maps"
	"slices"
)

// growth is all that is scattered over a terrain. Files hold only which of it the game has destroyed,
// since the rest grows again from its seed.
type growth struct {
	crops  []*crop
	felled [][]image.Point // by Scatter, while there are no crops
}

func (g *growth) follows(scatters []Scatter) bool {
	return slices.EqualFunc(g.crops, scatters, func(c *crop, s Scatter) bool { return c.Scatter == s })
}

func (g *growth) list() [][]image.Point {
	felled := slices.Clone(g.felled)
	for _, c := range g.crops {
		for _, p := range c.plots {
			c.noteFelled(p)
		}
		felled = append(felled, slices.SortedFunc(maps.Keys(c.felled), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }))
	}
	return felled
}

// MarshalJSON lists the empty spots of each Scatter.
func (g *growth) MarshalJSON() ([]byte, error) { return json.Marshal(g.list()) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (g *growth) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &g.felled) }

// replant gives each of Scatters a crop. One that has not changed keeps its objects, wherever in the list it is now.
func (t *Terrain) replant(newLayers bool) error {
	old := slices.Clone(t.Felled.crops)
	crops := make([]*crop, len(t.Scatters))
	for i, s := range t.Scatters {
		if kept := slices.IndexFunc(old, func(c *crop) bool { return c.Scatter == s }); kept >= 0 {
			crops[i] = old[kept]
			old = slices.Delete(old, kept, kept+1)
			continue
		}
		var felled []image.Point
		if i < len(t.Felled.felled) {
			felled = t.Felled.felled[i]
		}
		var err error
		if crops[i], err = newCrop(t, s, felled); err != nil {
			return err
		}
	}
	for _, c := range old {
		for _, p := range c.plots {
			c.close(p)
		}
	}
	t.Felled, t.eyes = growth{crops: crops}, appendEyes(t.eyes[:0], t.object)
	for _, c := range crops {
		if newLayers || len(c.plots) == 0 {
			c.sow()
		}
	}
	return nil
}

// regrow has what is scattered follow a change to an area of samples.
func (t *Terrain) regrow(area image.Rectangle) {
	for _, c := range t.Felled.crops {
		c.regrow(area)
	}
}
