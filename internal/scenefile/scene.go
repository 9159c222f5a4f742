// Package scenefile turns objects into scene and prefab files and back, and copies them. It sees a scene
// only through [Scene], and components and assets only through their [Kinds], so it needs no device.
package scenefile

import (
	"cmp"
	"fmt"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/world"
)

// ID is an object of a scene.
type ID = world.ID

// Part is one component of an object.
type Part struct {
	Value any   // a pointer; to a copy, if its kind is stored
	Kind  *Kind // nil if it has none
	State

	// Of one in a file.
	touched, ready bool // its reading has begun, and is over
	linked         bool // it refers to an object
}

// Scene is what this package needs of one. A handle is a component's field that stands for an object.
type Scene interface {
	World() *world.World
	// Outline returns what an object has besides its place in the tree and its components.
	Outline(id ID) Object
	// Parts appends an object's components, with the stored ones last.
	Parts(parts []Part, id ID) []Part
	// Pointers appends only the values of those that are not stored.
	Pointers(components []any, id ID) []any
	// Referent takes a pointer to a handle. The ID is zero unless the object is alive and of this scene.
	Referent(handle any) (id ID, name string, alive bool)

	// Create adds an object that has no components yet, and is on no bone.
	Create(outline *Object, parent ID) ID
	JoinBone(id ID, outline *Object)
	Attach(id ID, part *Part)
	// SetHandle takes a pointer to a handle.
	SetHandle(handle any, id ID)
}

// assemble gives new objects their components and bones. Stored components come first, since a bone
// is part of one, and so that the Attach of the others finds them. An Attach may destroy any of the objects.
func assemble(s Scene, ids []ID, outlines []Object, parts [][]Part) {
	tree := s.World()
	attach := func(stored bool) {
		for i, id := range ids {
			for j := range parts[i] {
				if part := &parts[i][j]; stored == part.stored() && tree.Alive(id) {
					s.Attach(id, part)
				}
			}
		}
	}
	attach(true)
	for i, id := range ids {
		if outlines[i].Bone != nil && tree.Alive(id) {
			s.JoinBone(id, &outlines[i])
		}
	}
	attach(false)
}

func (p *Part) stored() bool { return p.Kind != nil && p.Kind.Stored }

// anyCore reports whether reading and writing the component runs none of the game's code that expects the scene's goroutine.
func (p *Part) anyCore() bool { return p.Kind != nil && (p.Kind.Stored || !p.Kind.custom) }

func (p *Part) member() string {
	if p.Kind == nil {
		return ""
	}
	return p.Kind.Member
}

// name returns what a file calls the component, or nothing if it cannot be saved.
func (p *Part) name() string {
	if p.Kind != nil {
		return cmp.Or(p.Kind.Member, p.Kind.Name)
	}
	if unknown, is := p.Value.(*Unknown); is {
		return unknown.Type
	}
	return ""
}

// blame puts the component's name, and the path within it, in front of an error in saving it.
func (p *Part) blame(err error) error {
	if path, cause := jsonfile.Explain(err); p.name() != "" {
		return fmt.Errorf("%s%s: %w", p.name(), path, cause)
	}
	return err
}

func appendValues(all []any, parts []Part) []any {
	for i := range parts {
		all = append(all, parts[i].Value)
	}
	return all
}
