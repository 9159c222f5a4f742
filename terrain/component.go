package terrain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

const (
	partsName      = "terrain parts"
	geometryPrefix = "terrain "
)

func init() { madang.DefineEverywhere(define) }

func define(s *madang.Scene) {
	madang.DefineComponent(s, madang.ComponentKind[Terrain]{
		Name: "terrain.Terrain", Listed: true,
		Validate: (*Terrain).validate,
		Attach:   (*Terrain).attach,
		Detach:   func(t *Terrain, _ madang.GameObject) { t.close() },
		Clone: func(t *Terrain) {
			t.Ground, t.Felled, t.live = t.Ground.clone(), growth{felled: t.Felled.list()}, live{}
		},
		Inspect: (*Terrain).inspect,
	})
}

func (t *Terrain) validate(beside []madang.Component) error {
	for _, c := range beside {
		if other, ok := c.(*Terrain); ok && other != t {
			return ErrTaken
		}
	}
	if t.Ground == nil {
		return fmt.Errorf("%w: there is no Ground", ErrDamaged)
	}
	if err := checkLayers(t.Layers); err != nil {
		return err
	}
	return t.checkScatters(t.Scatters)
}

func (t *Terrain) attach(o madang.GameObject) {
	switch {
	case t.Ground == nil:
		panic("terrain: a Terrain comes from New")
	case t.object == madang.GameObject{}:
		o.Scene().Fail(t.open(o))
	case t.object != o:
		panic("terrain: a Terrain can be on only one object")
	}
}

// open gives an object the ground's picture and its collider.
func (t *Terrain) open(o madang.GameObject) (err error) {
	s := o.Scene()
	t.object, t.system = o, madang.SystemOf[system](s)
	for _, child := range o.Children(nil) {
		if child.Name() == partsName && !child.Saved() {
			t.copied = child // Clone may have yet to add components beneath it
			child.SetActive(false)
		}
	}
	t.parts = o.NewChild(partsName)
	t.parts.SetSaved(false)
	if err = t.surface.open(t.system, t.Ground); err == nil {
		err = t.applyFields()
	}
	if err != nil {
		t.close()
		return err
	}
	t.geometry = t.system.nameGeometry(t.Ground.field)
	collider, _ := o.Collider()
	if !strings.HasPrefix(collider.Geometry, geometryPrefix) { // a clone's or a file's keeps its settings
		collider = madang.Collider{Shape: madang.GeometryShape}
	}
	cell := t.Ground.cell
	collider.Geometry, collider.Center, collider.Size = t.geometry, t.Ground.corner(), vmath.V3(cell, 1, cell)
	o.SetCollider(collider)
	return nil
}

func (t *Terrain) close() {
	if t.system == nil {
		return
	}
	t.Felled = growth{felled: t.Felled.list()}
	t.parts.Destroy()
	t.copied.Destroy()
	t.surface.release()
	if t.geometry != "" {
		if collider, _ := t.object.Collider(); collider.Geometry == t.geometry {
			t.object.RemoveCollider()
		}
		t.system.forgetGeometry(t.geometry)
	}
	t.live = live{}
}

// applyFields follows what the game has done to Layers and Scatters.
func (t *Terrain) applyFields() error {
	newLayers := !slices.Equal(t.layers, t.Layers)
	if !newLayers && t.Felled.follows(t.Scatters) {
		return nil
	}
	if err := t.validate(nil); err != nil {
		return err
	}
	t.layers = append(t.layers[:0], t.Layers...)
	t.surface.setLayers(t.layers)
	return t.replant(newLayers)
}

// update brings what is drawn up to date with the object, the fields and the cameras.
func (t *Terrain) update() error {
	if t.system == nil { // it could not be opened, which has ended the game
		return nil
	}
	t.copied.Destroy()
	if !t.parts.Alive() {
		panic(fmt.Sprintf("terrain: the child %q of %q is its terrain's, and must not be destroyed", partsName, t.object.Name()))
	}
	if shown := t.object.Enabled(t); shown != t.parts.ActiveSelf() {
		t.parts.SetActive(shown)
	}
	if layer := t.object.Layer(); layer != t.parts.Layer() {
		for queue := []madang.GameObject{t.parts}; len(queue) > 0; queue = queue[0].Children(queue)[1:] {
			queue[0].SetLayer(layer)
		}
	}
	if err := t.applyFields(); err != nil || !t.parts.Active() {
		return err
	}
	t.eyes = appendEyes(t.eyes[:0], t.object)
	if t.patches.follow(t) {
		for _, c := range t.Felled.crops {
			c.follow()
		}
	}
	return t.surface.tiles.follow(t.system.scene, t.surface.material, t.layers)
}

func (t *Terrain) inspect(show func(name string, value any)) {
	show("samples", t.Ground.size)
	show("cell", t.Ground.cell)
	show("layers", len(t.Layers))
	show("patches", t.patches.used)
	for i := range t.Scatters {
		show(fmt.Sprint("scatter ", i), len(t.Scattered(nil, i)))
	}
}
