package outside_test

import (
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

// Volume is madang.Collider, built again.
type Volume struct {
	Size           vmath.Vec3 // of a box
	Radius, Height float32    // of a sphere or a capsule
	Trigger        bool
	Disabled       bool
}

// Toucher is a component that hears of the volumes that enter and leave its object's trigger.
type Toucher interface {
	OnTouch(o, other madang.GameObject, begins bool)
}

func defineVolume(s *madang.Scene) {
	madang.SystemOf[Volumes](s)
	madang.DefineComponent(s, madang.ComponentKind[Volume]{
		Name:     "Volume",
		Default:  func() Volume { return Volume{Radius: 0.5} },
		Validate: func(v *Volume, _ []madang.Component) error { return v.collider().Validate() },
		Attach:   func(v *Volume, o madang.GameObject) { volumesOf(o).set(o, *v) },
		Detach:   func(_ *Volume, o madang.GameObject) { volumesOf(o).remove(o) },
		Store: &madang.Store[Volume]{
			Read: func(o madang.GameObject) (Volume, bool) {
				if row := volumesOf(o).table.Get(o); row != nil {
					return row.Volume, true
				}
				return Volume{}, false
			},
			Enabled: func(o madang.GameObject) bool { return !volumesOf(o).table.Get(o).Disabled },
			SetEnabled: func(o madang.GameObject, enabled bool) {
				v := volumesOf(o).table.Get(o).Volume
				v.Disabled = !enabled
				volumesOf(o).set(o, v)
			},
		},
	})
}

// collider returns the engine's own form of v, which checks the same measures.
func (v *Volume) collider() madang.Collider {
	c := madang.Collider{Size: v.Size, Radius: v.Radius, Height: v.Height, Trigger: v.Trigger, Disabled: v.Disabled}
	if v.Size != (vmath.Vec3{}) {
		c.Shape = madang.BoxShape
	} else if v.Height > 0 {
		c.Shape = madang.CapsuleShape
	}
	return c
}

// Volumes is the system that keeps them.
type Volumes struct {
	table   *madang.Table[volumeRow]
	index   collide.Index
	owners  []madang.GameObject // by id
	freeIDs []uint32

	touching, touched []touch
	touchers          []Toucher
}

type volumeRow struct {
	Volume
	id uint32
}

type touch struct{ trigger, other madang.GameObject }

const solid, trigger = 1, 2

func volumesOf(o madang.GameObject) *Volumes { return madang.SystemOf[Volumes](o.Scene()) }

func (all *Volumes) Start(s *madang.Scene) {
	all.table, all.owners = madang.NewTable(s, all.follow), make([]madang.GameObject, 1)
	all.table.Lazy = true
}

func (all *Volumes) set(o madang.GameObject, v Volume) {
	id := uint32(len(all.owners))
	if row, last := all.table.Get(o), len(all.freeIDs)-1; row != nil {
		id = row.id
	} else if last >= 0 {
		id, all.freeIDs = all.freeIDs[last], all.freeIDs[:last]
	} else {
		all.owners = append(all.owners, o)
	}
	all.owners[id] = o
	all.table.Set(o, volumeRow{v, id})
}

func (all *Volumes) remove(o madang.GameObject) {
	all.free(all.table.Get(o).id)
	all.table.Remove(o)
}

func (all *Volumes) free(id uint32) {
	all.index.Remove(id)
	all.freeIDs = append(all.freeIDs, id)
}

func (all *Volumes) follow(changes *madang.Changes[volumeRow]) {
	for _, row := range changes.Destroyed {
		all.free(row.Value.id)
	}
	for _, objects := range [...][]madang.GameObject{changes.Moved, changes.Activated, changes.Altered} {
		for _, o := range objects {
			all.place(o, all.table.Get(o))
		}
	}
}

func (all *Volumes) place(o madang.GameObject, row *volumeRow) {
	if row.Disabled || !o.Active() {
		all.index.Remove(row.id)
		return
	}
	world, class := o.World(), collide.Class{Layers: uint32(o.Layer().Mask()), Kinds: solid}
	if row.Trigger {
		class.Kinds = trigger
	}
	var shape collide.Shape
	switch {
	case row.Size != vmath.Vec3{}:
		shape = collide.PlaceBox(&world, row.Size)
	case row.Height > 0:
		shape = collide.PlaceCapsule(&world, row.Radius, row.Height)
	default:
		shape = collide.PlaceSphere(&world, row.Radius)
	}
	all.index.Put(row.id, &shape, class)
}

func (all *Volumes) OverlapSphere(objects []madang.GameObject, center vmath.Vec3, radius float32, layers madang.LayerMask) []madang.GameObject {
	all.table.Sync()
	sphere := collide.Sphere(center, radius)
	all.index.Overlapping(&sphere, collide.Class{Layers: uint32(layers), Kinds: solid | trigger}, func(id uint32) {
		objects = append(objects, all.owners[id])
	})
	return objects
}

func (all *Volumes) Raycast(ray vmath.Ray, distance float32, layers madang.LayerMask) (hit madang.Hit, found bool) {
	all.table.Sync()
	ray.Direction = ray.Direction.Normalize()
	all.index.Cast(ray, 0, distance, collide.Class{Layers: uint32(layers), Kinds: solid}, func(h collide.Hit) float32 {
		hit, found = madang.Hit{Object: all.owners[h.ID], Point: h.Point, Normal: h.Normal, Distance: h.Distance}, true
		return h.Distance
	})
	return hit, found
}

func (all *Volumes) Tick(*madang.Scene) {
	all.table.Sync()
	all.touched, all.touching = all.touching, all.touched[:0]
	for o, row := range all.table.All() {
		if row.Trigger && all.index.Has(row.id) {
			all.index.Overlapping(all.index.Shape(row.id), collide.Class{Layers: uint32(madang.AllLayers), Kinds: solid}, func(id uint32) {
				all.touching = append(all.touching, touch{o, all.owners[id]})
			})
		}
	}
	all.tell(all.touched, all.touching, false)
	all.tell(all.touching, all.touched, true)
}

func (all *Volumes) tell(pairs, except []touch, begins bool) {
	for _, pair := range pairs {
		if pair.trigger.Alive() && !slices.Contains(except, pair) {
			all.touchers = madang.GetAll(all.touchers[:0], pair.trigger)
			for _, c := range all.touchers {
				if pair.trigger.Running(c) {
					c.OnTouch(pair.trigger, pair.other, begins)
				}
			}
		}
	}
}
