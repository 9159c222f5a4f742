package madang

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/parallel"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// hullVertices is the most that a hull from a model has. The cost of a contact grows with it.
const hullVertices = 64

// MakeSolid gives o and each of its descendants a collider in the form of what it draws, which makes
// a level solid whether it is one object or came from Instantiate. The shape is MeshShape, HullShape
// or CompoundShape. Objects that have a collider keep it, and those that draw no triangles get none.
//
// It prepares the geometry at once, on all cores. If there is nothing to collide with, or a hull is
// flat, it changes nothing and returns an error that wraps one of package collide's.
func (o GameObject) MakeSolid(shape ColliderShape) error {
	if o.change(); !shape.modelled() {
		panic("madang: MakeSolid takes MeshShape, HullShape or CompoundShape")
	}
	c := o.collisions()
	var objects []GameObject
	var solids []*solid
	var kept bool
	for queue := []GameObject{o}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if queue = next.Children(queue); c.id(next) != 0 {
			kept = true
		} else if m := drawnModel(next); m != nil {
			objects, solids = append(objects, next), append(solids, c.solids.of(m))
		}
	}
	parallel.NewLoop(1, func(i, _ int) { _, _ = solids[i].geometry(shape) }).Run(len(solids))
	for i, solid := range solids {
		switch _, err := solid.geometry(shape); {
		case errors.Is(err, collide.ErrEmpty):
			objects[i] = GameObject{}
		case err != nil:
			return fmt.Errorf("object %q: %w", objects[i].Name(), err)
		}
	}
	if objects = slices.DeleteFunc(objects, func(o GameObject) bool { return !o.Alive() }); len(objects) == 0 && !kept {
		return fmt.Errorf("object %q has %w: neither it nor a descendant draws a triangle", o.Name(), collide.ErrEmpty)
	}
	for _, object := range objects {
		object.SetCollider(Collider{Shape: shape})
	}
	return nil
}

// SetGeometry gives a name to a geometry that the program has made, such as a height field, for
// colliders of GeometryShape. Those that have the name already take the new form.
// With nil the name is forgotten, and they collide with nothing.
//
// Files hold only the name, so the program must set it again in each run.
func (s *Scene) SetGeometry(name string, g collide.Geometry) {
	s.check()
	c := SystemOf[collisions](s)
	if c.named[name] = g; g == nil || reflect.ValueOf(g).IsZero() {
		delete(c.named, name)
	}
	for id := range c.shaped.All() {
		if b := &c.bodies[id]; b.Shape == GeometryShape && b.Geometry == name {
			c.reshape(id)
		}
	}
}

// GeometryEdited brings the colliders of a named geometry up to date after it has been changed in
// place, as by [collide.HeightField.Edit]. The area, in the geometry's own space, holds all that has
// changed, as it was and as it is. Those who [Colliders.Watch] can leave the rest alone.
func (s *Scene) GeometryEdited(name string, area vmath.Box) {
	s.check()
	c := s.colliders()
	c.updates, c.edited = c.updates+1, area
	for id := range c.shaped.All() {
		if b := &c.bodies[id]; b.Shape == GeometryShape && b.Geometry == name {
			b.altered = true
			c.place(id)
		}
	}
	c.edited = vmath.EmptyBox
}

// drawnModel returns the model or the mesh of an object's render component, or nil.
func drawnModel(o GameObject) *Model {
	if r, found := Get[MeshRenderer](o); found {
		return r.Mesh().asModel()
	}
	if r, found := Get[ModelRenderer](o); found {
		return r.Model()
	}
	if r, found := Get[ModelAnimator](o); found {
		return r.Model()
	}
	return nil
}

// sourceOf returns the model that a collider would take its form from, or nil.
func sourceOf(collider *Collider, o GameObject) *Model {
	if m := cmp.Or(collider.Model, collider.Mesh.asModel()); m != nil || !o.Alive() {
		return m
	}
	return drawnModel(o)
}

// geometryOf returns the form of a collider, or nil if it needs none. Its object may be zero.
func (c *collisions) geometryOf(collider *Collider, o GameObject) (collide.Geometry, error) {
	switch {
	case collider.Shape == GeometryShape:
		if g := c.named[collider.Geometry]; g != nil {
			return g, nil
		}
		return nil, fmt.Errorf("it has %w: SetGeometry has not been given %q", collide.ErrEmpty, collider.Geometry)
	case !collider.Shape.modelled():
		return nil, nil
	}
	m := sourceOf(collider, o)
	if m == nil {
		return nil, fmt.Errorf("it has %w: it names no Model or Mesh, and draws none", collide.ErrEmpty)
	}
	return c.solids.of(m).geometry(collider.Shape)
}

// followModels lets go of the geometry of models that have been reloaded, updated or released.
func (c *collisions) followModels() {
	dropped := c.solids.dropStale()
	if dropped == nil {
		return
	}
	for id := range c.shaped.All() {
		if b := &c.bodies[id]; b.object.Alive() && dropped[sourceOf(&b.Collider, b.object)] {
			c.reshape(id)
		}
	}
}

// solids holds the geometry that has been made from models, so that all their objects share it.
type solids struct {
	lock    sync.Mutex // for queries inside Parallel
	byModel map[*Model]*solid
	all     []*solid
}

// solid is the forms of one model, each made when it is first needed.
type solid struct {
	source   *Model
	data     *model.Model
	revision int // of a mesh that is updated in place
	forms    [CompoundShape - MeshShape + 1]func() (collide.Geometry, error)

	picking // for RaycastDrawn
}

func (s *solid) current() bool {
	return s.source.Data() == s.data && s.source.shape.Revision == s.revision
}

func (s *solid) geometry(shape ColliderShape) (collide.Geometry, error) {
	return s.forms[shape-MeshShape]()
}

func (all *solids) of(m *Model) *solid {
	all.lock.Lock()
	defer all.lock.Unlock()
	data := m.Data()
	if known := all.byModel[m]; known != nil && known.current() {
		return known
	}
	s := &solid{source: m, data: data, revision: m.shape.Revision}
	for i, build := range [...]func(*model.Model) (collide.Geometry, error){meshOf, hullOf, hullsOf} {
		s.forms[i] = sync.OnceValues(func() (collide.Geometry, error) {
			g, err := build(data)
			if err != nil {
				return nil, fmt.Errorf("model %q: %w", data.Name, err)
			}
			return g, nil
		})
	}
	if all.byModel == nil {
		all.byModel = map[*Model]*solid{}
	}
	all.byModel[m], all.all = s, append(all.all, s)
	return s
}

// dropStale returns the models that have changed, or nil.
func (all *solids) dropStale() (dropped map[*Model]bool) {
	all.all = slices.DeleteFunc(all.all, func(s *solid) bool {
		if s.current() {
			return false
		}
		if dropped == nil {
			dropped = map[*Model]bool{}
		}
		if dropped[s.source] = true; all.byModel[s.source] == s {
			delete(all.byModel, s.source)
		}
		return true
	})
	return dropped
}

// soup is triangles that are gathered from a model.
type soup struct {
	vertices []vmath.Vec3
	indices  []uint32
}

// add appends the triangles of a node in a pose.
func (t *soup) add(data *model.Model, pose *model.Pose, node int) *soup {
	if mesh := data.Nodes[node].Mesh; mesh != model.None {
		for i := range data.Meshes[mesh].Primitives {
			if p := &data.Meshes[mesh].Primitives[i]; p.Mode == model.Triangles && len(p.Indices) > 0 {
				first := uint32(len(t.vertices))
				t.vertices, t.indices = pose.Vertices(t.vertices, node, i), slices.Grow(t.indices, len(p.Indices))
				for _, index := range p.Indices {
					t.indices = append(t.indices, first+index)
				}
			}
		}
	}
	return t
}

// hull wraps the vertices that triangles use, which in a shared buffer may be few.
func (t *soup) hull() (*collide.Hull, error) {
	var points []vmath.Vec3
	used := make([]bool, len(t.vertices))
	for _, index := range t.indices {
		if !used[index] {
			used[index], points = true, append(points, t.vertices[index])
		}
	}
	return collide.NewHull(points, hullVertices)
}

func wholeSoup(data *model.Model) *soup {
	t, pose := &soup{}, data.NewPose()
	for node := range data.Nodes {
		t.add(data, pose, node)
	}
	return t
}

// meshOf joins a model's triangles into one mesh, unless it is a forest: then each tree shares one.
func meshOf(data *model.Model) (collide.Geometry, error) {
	if repeatedVertices(data) <= mostRepeats || len(data.Skins) > 0 {
		t := wholeSoup(data)
		return collide.NewMesh(t.vertices, t.indices)
	}
	var parts []collide.Shape
	pose, meshes := data.NewPose(), map[int]*collide.Mesh{}
	for i, node := range data.Nodes {
		space := pose.World[i]
		if _, tried := meshes[node.Mesh]; !tried {
			pose.World[i] = vmath.Identity
			t := new(soup).add(data, pose, i)
			mesh, err := collide.NewMesh(t.vertices, t.indices)
			if meshes[node.Mesh] = mesh; err != nil && !errors.Is(err, collide.ErrEmpty) {
				return nil, err
			}
		}
		if mesh := meshes[node.Mesh]; mesh != nil {
			parts = append(parts, collide.Place(&space, mesh))
		}
	}
	return collide.NewCompound(parts...)
}

func hullOf(data *model.Model) (collide.Geometry, error) { return wholeSoup(data).hull() }

// hullsOf wraps each node by itself. One that is flat, such as a label, is left out.
func hullsOf(data *model.Model) (collide.Geometry, error) {
	var parts []collide.Shape
	var flat error
	pose := data.NewPose()
	for node := range data.Nodes {
		switch hull, err := new(soup).add(data, pose, node).hull(); {
		case err == nil:
			parts = append(parts, collide.Place(&vmath.Identity, hull))
		case errors.Is(err, collide.ErrDegenerate):
			flat = err
		case !errors.Is(err, collide.ErrEmpty):
			return nil, err
		}
	}
	if len(parts) == 0 && flat != nil {
		return nil, flat
	}
	return collide.NewCompound(parts...)
}
