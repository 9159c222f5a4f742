package madang

import (
	"iter"
	"slices"
	"sync"

	"github.com/madang-engine/madang/internal/flat"
	"github.com/madang-engine/madang/internal/world"
)

// Table holds a T for some of a scene's objects, side by side in memory. Objects that are not in it
// cost it nothing, and one that is destroyed leaves it at once. It lasts as long as the scene.
//
// Inside Parallel it may be read, and the function may change the value of its own object.
type Table[T any] struct {
	// Lazy holds back the news of what has moved until Sync is called. It suits an index that may
	// never be asked anything.
	Lazy bool

	scene  *Scene
	rows   world.Rows
	values []T
	walks  int   // calls of All that are under way
	gaps   []int // rows that were vacated during them

	listener func(*Changes[T])
	changes  Changes[T]
	gone     []Row[T] // since the listener was last told
	telling  bool
	synced   sync.Once // within one Parallel
}

// Row is an object and its value in a Table.
type Row[T any] struct {
	Object GameObject
	Value  T
}

// Changes is what has happened to a Table's objects since its listener was last told. Each list has an
// object at most once, in an order that is the same in every run, and is valid only during the call.
type Changes[T any] struct {
	Moved     []GameObject // in the world, with an ancestor or a bone too, or given to Set
	Activated []GameObject // they have become active or inactive, maybe more than once; ask Active
	Altered   []GameObject // they have changed their layer, parent or mesh, or gained or lost a component
	Destroyed []Row[T]     // with the values that they had
}

// anyTable is a Table of any type.
type anyTable interface {
	tell(lazyToo bool)
	unsettled() bool
	beginParallel()
}

// NewTable returns an empty table. Unless listener is nil, it is told of changes to the table's objects
// in batches: before the components of each phase, before each system, after the last, before Parallel, and in Sync.
func NewTable[T any](s *Scene, listener func(*Changes[T])) *Table[T] {
	s.check()
	t := &Table[T]{scene: s, listener: listener}
	if s.world.AddRows(&t.rows, listener != nil, t.destroyed); listener != nil {
		s.tables = append(s.tables, t)
	}
	return t
}

// Len returns the number of objects in t.
func (t *Table[T]) Len() int { return len(t.values) - len(t.gaps) }

// Get returns an object's value, or nil if it has none or has been destroyed. The pointer is valid
// until an object enters or leaves t.
func (t *Table[T]) Get(o GameObject) *T {
	if o.scene == t.scene && o.Alive() {
		return t.at(o.slot)
	}
	return nil
}

func (t *Table[T]) at(slot uint32) *T {
	if row := t.rows.Find(slot); row >= 0 {
		return &t.values[row]
	}
	return nil
}

// Set gives an object a value, in place of any that it has. It panics for an object of another scene.
func (t *Table[T]) Set(o GameObject, value T) {
	o.change()
	t.scene.checkOwner(o.scene, "object")
	row := t.rows.Find(o.slot)
	if row < 0 {
		row = len(t.values)
		t.rows.Append(o.slot)
		t.values = flat.Grow(t.values, row+1)
	}
	t.values[row] = value
	t.rows.Note(world.Moved, o.slot)
}

// Remove takes an object out, if it is in t, and the last one takes its place. The listener is not told.
func (t *Table[T]) Remove(o GameObject) {
	if t.Get(o) != nil {
		o.change()
		t.vacate(t.rows.Find(o.slot))
	}
}

func (t *Table[T]) destroyed(slot uint32) {
	row := t.rows.Find(slot)
	if t.listener != nil {
		t.gone = flat.Grow(t.gone, len(t.gone)+1)
		t.gone[len(t.gone)-1] = Row[T]{t.scene.object(slot), t.values[row]}
	}
	t.vacate(row)
}

func (t *Table[T]) vacate(row int) {
	if t.rows.Vacate(row); t.walks > 0 {
		t.gaps = append(t.gaps, row)
	} else {
		t.fill(row)
	}
}

func (t *Table[T]) fill(gap int) {
	last := len(t.values) - 1
	t.rows.Fill(gap)
	t.values[gap] = t.values[last]
	t.values = slices.Delete(t.values, last, last+1)
}

// All yields each object with its value. The loop may change the scene and t freely: an object that
// leaves before its turn is not yielded, nor is one that enters.
func (t *Table[T]) All() iter.Seq2[GameObject, *T] {
	return func(yield func(GameObject, *T) bool) {
		if t.scene.checkOpen(); !t.scene.world.Editing {
			t.walks++
			defer t.endWalk()
		}
		for row := range len(t.values) {
			if slot := t.rows.Slots[row]; slot != 0 && !yield(t.scene.object(slot), &t.values[row]) {
				return
			}
		}
	}
}

func (t *Table[T]) endWalk() {
	if t.walks--; t.walks > 0 {
		return
	}
	slices.Sort(t.gaps)
	for _, gap := range slices.Backward(t.gaps) {
		t.fill(gap)
	}
	t.gaps = t.gaps[:0]
}

// Values returns the values as they lie in t, for the tightest loops. They may be changed in place,
// until an object enters or leaves t.
func (t *Table[T]) Values() []T { return t.values }

// Objects appends the objects in the order of Values, so that Parallel's index is that of both.
func (t *Table[T]) Objects(objects []GameObject) []GameObject {
	t.scene.checkOpen()
	for _, slot := range t.rows.Slots {
		objects = append(objects, t.scene.object(slot))
	}
	return objects
}

// Sync tells the listener now of what has changed, so a system can answer a query as the scene is at
// this moment. Inside Parallel the first call does that while the others wait. The listener must not call it.
func (t *Table[T]) Sync() {
	if t.scene.checkOpen(); t.scene.world.Editing {
		t.synced.Do(t.tellAll)
	} else {
		t.tellAll()
	}
}

func (t *Table[T]) tellAll() { t.tell(true) }

func (t *Table[T]) beginParallel() { t.synced = sync.Once{} }

func (t *Table[T]) tell(lazyToo bool) {
	moves := (lazyToo || !t.Lazy) && t.rows.Pending(world.Moved)
	if t.telling || !moves && !t.unsettled() {
		return
	}
	c := &t.changes
	if c.Activated, c.Altered = c.Activated[:0], c.Altered[:0]; t.unsettled() {
		c.Activated, c.Altered = t.take(c.Activated, world.Activated), t.take(c.Altered, world.Altered)
	}
	if c.Moved = c.Moved[:0]; moves {
		c.Moved = t.take(c.Moved, world.Moved)
	}
	for _, o := range c.Moved {
		t.scene.world.Refresh(o.slot)
	}
	if len(c.Destroyed)+len(t.gone) > 0 {
		c.Destroyed, t.gone = t.gone, emptied(c.Destroyed)
	}
	t.telling = true
	defer func() { t.telling = false }()
	t.listener(c)
}

// unsettled reports whether there is news other than of moves, and a listener that is free to hear it.
func (t *Table[T]) unsettled() bool {
	return !t.telling && (len(t.gone) > 0 || t.rows.Pending(world.Activated) || t.rows.Pending(world.Altered))
}

func (t *Table[T]) take(objects []GameObject, change world.Change) []GameObject {
	objects = objects[:0]
	for slot := range t.rows.Take(change) {
		objects = append(objects, t.scene.object(slot))
	}
	return objects
}

// tellTables has every listener told of what has changed, and then of what the listeners have destroyed,
// switched or altered in answer, unless that goes on and on.
func (s *Scene) tellTables() {
	for range maxRespawns {
		for _, t := range s.tables {
			t.tell(false)
		}
		if !slices.ContainsFunc(s.tables, anyTable.unsettled) {
			return
		}
	}
}

// RegisterTable returns the scene's table of a type whose rows are saved, cloned and shown with their objects,
// as components of that name. The first call makes it, and T is subject to the rules of [Register].
//
// It is short for a [ComponentKind] with a [Store], so Add, Get and Remove take a T too.
func RegisterTable[T any](s *Scene, name string) *Table[T] {
	mustBeNamed[T](name)
	DefineComponent(s, ComponentKind[T]{
		Name:   name,
		Attach: func(c *T, o GameObject) { SystemOf[registered[T]](o.scene).table.Set(o, *c) },
		Detach: func(_ *T, o GameObject) { SystemOf[registered[T]](o.scene).table.Remove(o) },
		Store: &Store[T]{Read: func(o GameObject) (value T, found bool) {
			if r, made := FindSystem[registered[T]](o.scene); made {
				if row := r.table.Get(o); row != nil {
					return *row, true
				}
			}
			return value, false
		}},
	})
	return SystemOf[registered[T]](s).table
}

// registered is the system that holds a table from RegisterTable.
type registered[T any] struct{ table *Table[T] }

func (r *registered[T]) Start(s *Scene) { r.table = NewTable[T](s, nil) }
