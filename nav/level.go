package nav

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/nav/internal/ground"
	"github.com/madang-engine/madang/vmath"
)

// level keeps the ground in step with the colliders, the areas and the links.
//
// Changed tiles are baked a few in each phase, and a batch of them goes in together at the start of a
// step. So the ground changes at the same moment on every machine, and a wall never shows half built.
type level struct {
	world    *World
	settings Settings
	source   ground.Source
	watching bool

	background chan *ground.Ground // nil unless a bake is under way
	missed     []vmath.Box         // changes since it began

	waiting   []ground.Coord
	isWaiting map[ground.Coord]bool
	batch     []ground.Coord
	baked     []*ground.Tile // the first of batch

	areas  *madang.Table[placedArea]
	links  *madang.Table[Link]
	relink bool
}

const (
	leastTilesInPhase = 4
	agentsPerTile     = 32_000
)

func (l *level) start(w *World) {
	l.world, l.isWaiting = w, map[ground.Coord]bool{}
	l.areas = madang.NewTable(w.scene, l.followAreas)
	l.links = madang.NewTable(w.scene, func(*madang.Changes[Link]) { l.relink = true })
}

// collect fills a source with the scene as it is, and returns the bounds of its shapes.
func (l *level) collect(source *ground.Source, ignore madang.LayerMask) vmath.Box {
	colliders, bounds := l.world.scene.Colliders(), vmath.EmptyBox
	index := colliders.Index()
	for id, o := range colliders.All() {
		if index.Has(id) && l.counts(o, ignore) {
			source.Shapes.Put(id, index.Shape(id), ground.Solid)
			bounds = bounds.Union(index.Shape(id).Bounds())
		}
	}
	l.areas.Sync()
	source.Areas = l.listAreas(nil)
	if !l.watching {
		colliders.Watch(l.followCollider)
		l.watching = true
	}
	return bounds
}

// counts reports whether an object's collider is part of the level.
func (l *level) counts(o madang.GameObject, ignore madang.LayerMask) bool {
	for above := o; above.Alive(); above = above.Parent() {
		if l.world.ids.Get(above) != nil {
			return false
		}
	}
	c, _ := o.Collider()
	return !c.Trigger && !ignore.Has(o.Layer())
}

func (l *level) followCollider(change madang.ColliderChange) {
	shape := change.Shape
	if shape != nil && !l.counts(change.Object, l.settings.Ignore) {
		shape = nil
	}
	shapes := &l.source.Shapes
	switch {
	case shape == nil && l.background != nil:
		l.touch(change.Before)
	case shape != nil && !change.Edited.Empty():
		shapes.Put(change.ID, shape, ground.Solid)
		l.touch(change.Edited)
	case shape != nil && l.background != nil:
		l.touch(change.Before)
		l.touch(shape.Bounds())
	case shape == nil || change.Altered || !shapes.Has(change.ID) || *shapes.Shape(change.ID) != *shape:
		l.replace(change.ID, shape)
	}
}

func (l *level) replace(id uint32, shape *collide.Shape) {
	shapes := &l.source.Shapes
	if shapes.Has(id) {
		l.touch(shapes.Shape(id).Bounds())
		shapes.Remove(id)
	}
	if shape != nil {
		shapes.Put(id, shape, ground.Solid)
		l.touch(shape.Bounds())
	}
}

// exclude takes the colliders of a new agent and its descendants out of the level.
func (l *level) exclude(o madang.GameObject) {
	if id := l.world.scene.Colliders().ID(o); id != 0 {
		l.replace(id, nil)
	}
	for _, child := range o.Children(nil) {
		l.exclude(child)
	}
}

// touch has the tiles in a box baked again. What lies too far out for the ground to grow to is left out.
func (l *level) touch(box vmath.Box) {
	g := l.world.crowd().Ground
	if box.Empty() || g == nil && l.background == nil {
		return
	} else if l.background != nil {
		l.missed = append(l.missed, box)
		return
	}
	area := within(g, g.Under(box), l.settings.Bounds)
	g.Cover(area)
	for c := range g.Clip(area).All {
		if !l.isWaiting[c] {
			l.isWaiting[c], l.waiting = true, append(l.waiting, c)
		}
	}
}

// takeBackground puts in the ground of a bake in the background, if it is done or wait is set.
func (l *level) takeBackground(wait bool) {
	if l.background == nil || !wait && len(l.background) == 0 {
		return
	}
	l.install(<-l.background)
}

// install puts in a whole ground.
func (l *level) install(g *ground.Ground) {
	l.source = ground.Source{}
	l.collect(&l.source, l.settings.Ignore)
	l.background, l.waiting, l.batch, l.baked = nil, l.waiting[:0], l.batch[:0], nil
	clear(l.isWaiting)
	l.world.crowd().SetGround(g)
	l.links.Sync()
	l.connect()
	for _, box := range l.missed {
		l.touch(box)
	}
	l.missed = nil
}

// listen gets the news of the colliders, the areas and the links.
func (l *level) listen() {
	if l.watching {
		l.world.scene.Colliders().Index()
	}
	l.areas.Sync()
	l.links.Sync()
}

// rebake does a phase's share of the batch.
func (l *level) rebake() {
	if rest := l.batch[len(l.baked):]; len(rest) > 0 {
		c := l.world.crowd()
		l.baked = c.Ground.Bake(l.baked, rest[:min(len(rest), leastTilesInPhase+len(c.Agents)/agentsPerTile)], &l.source)
	}
}

// update comes between steps. It puts in a batch that is done, and begins the next.
func (l *level) update() {
	g := l.world.crowd().Ground
	if g == nil || len(l.baked) < len(l.batch) {
		return
	}
	l.listen()
	if len(l.baked) > 0 && g.Install(l.baked) || l.relink {
		l.connect()
	}
	l.batch, l.waiting, l.baked = l.waiting, l.batch[:0], slices.Delete(l.baked, 0, len(l.baked))
	clear(l.isWaiting)
}
