package nav

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/vmath"
)

// Area is a stored component that gives the ground in a box a cost, as for a swamp or a road. The box is
// centred on its object, and turns and scales with it. Where areas overlap, the dearest counts.
type Area struct {
	Size vmath.Vec3 `json:"size"`
	Cost float32    `json:"cost"` // how many metres of plain ground a metre here is worth, from 0.1 to 1000
}

// Link is a stored component that joins the ground at its object to that at another point, as a ladder
// or a jump does. An agent crosses it in a straight line at its own speed.
type Link struct {
	To     vmath.Vec3 `json:"to"`            // in the object's own space
	Cost   float32    `json:"cost,omitzero"` // as an Area's; 1 by default
	OneWay bool       `json:"oneWay,omitzero"`
}

func validateCost(cost float32) error {
	if !(cost >= 0.1 && cost <= 1000) {
		return fmt.Errorf("a Cost must be from 0.1 to 1000, not %v", cost)
	}
	return nil
}

func (a *Area) validate() error {
	if !finite(a.Size) || min(a.Size.X, a.Size.Z) <= 0 || a.Size.Y < 0 {
		return fmt.Errorf("an area needs a positive Size, not %v", a.Size)
	}
	return validateCost(a.Cost)
}

func (l *Link) validate() error {
	if !finite(l.To) {
		return fmt.Errorf("a link's To must be finite, not %v", l.To)
	}
	return validateCost(cmp.Or(l.Cost, 1))
}

// placedArea is an area with the box that the ground knows it by, which is empty while it is inactive.
type placedArea struct {
	Area
	bounds vmath.Box
}

func areaKind() madang.ComponentKind[Area] {
	detach := func(_ *Area, o madang.GameObject) {
		l := &Of(o.Scene()).level
		if old := l.areas.Get(o); old != nil {
			l.touch(old.bounds)
			l.areas.Remove(o)
			l.source.Areas = l.listAreas(l.source.Areas[:0])
		}
	}
	return madang.ComponentKind[Area]{
		Name:     "nav.Area",
		Validate: func(a *Area, _ []madang.Component) error { return a.validate() },
		Attach: func(a *Area, o madang.GameObject) {
			must(a.validate())
			detach(nil, o)
			Of(o.Scene()).level.areas.Set(o, placedArea{*a, vmath.EmptyBox})
		},
		Detach: detach,
		Store: &madang.Store[Area]{Read: func(o madang.GameObject) (Area, bool) {
			if w, found := madang.FindSystem[World](o.Scene()); found && w.level.areas.Get(o) != nil {
				return w.level.areas.Get(o).Area, true
			}
			return Area{}, false
		}},
	}
}

func (a *Area) place(o madang.GameObject) collide.Shape {
	return collide.PlaceBox(new(o.World()), a.Size)
}

func (l *level) followAreas(changes *madang.Changes[placedArea]) {
	for _, row := range changes.Destroyed {
		l.touch(row.Value.bounds)
	}
	for _, objects := range [...][]madang.GameObject{changes.Moved, changes.Activated} {
		for _, o := range objects {
			a := l.areas.Get(o)
			l.touch(a.bounds)
			if a.bounds = vmath.EmptyBox; o.Active() {
				a.bounds = new(a.place(o)).Bounds()
				l.touch(a.bounds)
			}
		}
	}
	l.source.Areas = l.listAreas(l.source.Areas[:0])
}

func (l *level) listAreas(areas []ground.Area) []ground.Area {
	for o, a := range l.areas.All() {
		if o.Active() {
			areas = append(areas, ground.Area{Box: a.place(o), Cost: a.Cost})
		}
	}
	return areas
}

func linkKind() madang.ComponentKind[Link] {
	return madang.ComponentKind[Link]{
		Name:     "nav.Link",
		Validate: func(link *Link, _ []madang.Component) error { return link.validate() },
		Attach: func(link *Link, o madang.GameObject) {
			must(link.validate())
			Of(o.Scene()).level.links.Set(o, *link)
		},
		Detach: func(_ *Link, o madang.GameObject) {
			l := &Of(o.Scene()).level
			l.links.Remove(o)
			l.relink = true
		},
		Store: &madang.Store[Link]{Read: func(o madang.GameObject) (Link, bool) {
			if w, found := madang.FindSystem[World](o.Scene()); found && w.level.links.Get(o) != nil {
				return *w.level.links.Get(o), true
			}
			return Link{}, false
		}},
	}
}

// connect ties the links to the ground as it now is.
func (l *level) connect() {
	var links []ground.Link
	for o, link := range l.links.All() {
		if world := o.World(); o.Active() {
			links = append(links, ground.Link{From: world.Origin, To: world.Point(link.To), Cost: cmp.Or(link.Cost, 1), OneWay: link.OneWay})
		}
	}
	c := l.world.crowd()
	c.Ground.Connect(links)
	c.Roads, l.relink = slices.ContainsFunc(l.source.Areas, func(a ground.Area) bool { return a.Cost < 1 }), false
}
