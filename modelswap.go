package madang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/model"
)

// install gives m its first contents, or new ones. On an error it is as it was.
func (m *Model) install(shape *render.Shape, pieces map[int]*render.Shape) error {
	s := m.scene
	materials, textures, err := convertMaterials(s, shape.Model)
	if err == nil && m.graph != nil { // without it, the game's next Set would panic
		if _, err = shape.Rig.NewGraph(m.graph); err != nil {
			err = fmt.Errorf("its graph no longer fits: %w", err)
		}
	}
	for mesh := range m.pieces {
		if err == nil && pieces[mesh] == nil { // it was made while the file was being read
			pieces[mesh], err = pieceShape(shape.Model, mesh, m.cache)
		}
	}
	shapes := append(slices.Collect(maps.Values(pieces)), shape)
	for i := 0; i < len(shapes) && err == nil; i++ {
		err = s.renderer.AddShape(shapes[i])
	}
	if err != nil {
		for _, shape := range shapes {
			s.renderer.ReleaseShape(shape)
		}
		discardAll(materials)
		discardAll(textures)
		return err
	}
	m.adopt(materials, textures)
	m.swap(shape, materials)
	for mesh, piece := range m.pieces {
		piece.swap(pieces[mesh], m.pieceMaterials(mesh))
	}
	return nil
}

// convertMaterials returns what it has made, even with an error.
func convertMaterials(s *Scene, data *model.Model) (materials []*Material, _ []*Texture, err error) {
	sources, images := materialsToDraw(data), map[imageUse]*Texture{}
	for i := 0; i < len(sources) && err == nil; i++ {
		var material *Material
		if material, err = convertMaterial(s, &sources[i], images); err == nil {
			material.entry.Disown()
			materials = append(materials, material)
		}
	}
	return materials, slices.Collect(maps.Values(images)), err
}

func discardAll[T tracked](all []T) {
	for _, a := range all {
		a.header().entry.Discard()
	}
}

// adopt makes new materials and textures m's own. Where one has the name of a material that m had,
// that takes its place in the list and its values, so that what the game holds stays in use.
func (m *Model) adopt(materials []*Material, textures []*Texture) {
	for _, t := range textures {
		t.model = m
		t.entry.Disown()
	}
	old := map[string][]*Material{}
	for _, material := range m.materials {
		old[material.entry.Name] = append(old[material.entry.Name], material)
	}
	successors := map[*Texture]*Texture{}
	for i, fresh := range materials {
		fresh.model, fresh.original = m, fresh.state()
		if namesakes := old[fresh.entry.Name]; len(namesakes) > 0 {
			kept := namesakes[0]
			for name, t := range kept.original.textures {
				successors[t] = fresh.textures[name]
			}
			kept.rebase(fresh.original)
			materials[i], old[fresh.entry.Name] = kept, namesakes[1:]
			fresh.entry.Discard()
		}
	}
	for _, left := range old {
		discardAll(left)
	}
	for t, successor := range successors {
		for use := range t.uses {
			use.material.setTexture(use.name, successor)
		}
	}
	discardAll(m.textures)
	m.textures = textures
}

// swap puts in a shape that the renderer has. Objects keep all that the new shape allows.
func (m *Model) swap(shape *render.Shape, materials []*Material) {
	s, old := m.scene, m.shape
	var slots []uint32
	if m.index != 0 {
		slots = s.renderer.Showing(old)
	}
	looks := make([]appearance, len(slots))
	for i, slot := range slots {
		looks[i] = appearanceOf(s, slot)
	}
	var list []byte
	for _, material := range materials {
		list = append(list, render.ListOf(material.material)...)
	}
	m.shape, m.materials, m.list = shape, materials, render.Materials(list)
	m.number()
	m.fitGraph()
	m.markParts()
	for i, slot := range slots {
		s.clearLook(slot)
		looks[i].applyTo(s.object(slot))
		s.world.InvalidateChildren(slot)
		findBonesAgain(&s.world, slot, old.Model, shape.Model)
	}
	s.renderer.ReleaseShape(old)
}

// findBonesAgain moves what is attached to an object to the bones of the same names in its new model.
func findBonesAgain(w *world.World, slot uint32, old, fresh *model.Model) {
	for child := range w.Ring(w.Nodes[slot].FirstChild) {
		if socket, attached := w.Bone(child); attached {
			if socket.Node = fresh.Node(old.Nodes[socket.Node].Name); socket.Node == model.None {
				w.LeaveBone(child)
			} else {
				w.JoinBone(child, socket)
			}
		}
	}
}

// modelList numbers the models and meshes that the renderer has.
type modelList struct {
	all    []*Model // by index; the first is nil
	free   []uint32
	hollow []*Model // released, but objects may still have them
}

// number gives m an index, unless it has one.
func (m *Model) number() {
	list := &m.scene.assets.models
	if m.index != 0 {
		return
	}
	if last := len(list.free) - 1; last >= 0 {
		m.index, list.free = list.free[last], list.free[:last]
	} else {
		m.index, list.all = uint32(len(list.all)), append(list.all, nil)
	}
	list.all[m.index] = m
}

// unload takes a model that no object has from the renderer.
func (m *Model) unload() {
	list := &m.scene.assets.models
	m.scene.renderer.ReleaseShape(m.shape)
	list.all[m.index], list.free, m.index = nil, append(list.free, m.index), 0
	m.shape = &render.Shape{Model: hollow(m.shape.Model), Snug: m.shape.Snug}
}

func freeModel(s *Scene, m *Model) {
	if s.assets.Closed { // the renderer frees all of its own at once
		return
	}
	s.assets.models.sweep(s.renderer)
	for _, piece := range m.pieces {
		piece.entry.Discard()
	}
	if m.whole == nil {
		discardAll(m.materials)
		discardAll(m.textures)
	}
	if m.textures = nil; s.renderer.Shows(m.shape) {
		m.keepHollow()
	} else {
		m.unload()
	}
}

// sweep unloads released models whose objects have gone since. It stops after two that are
// still in use, which go to the back, so that releasing many takes linear time.
func (list *modelList) sweep(renderer *render.Renderer) {
	for inUse := 0; inUse < min(len(list.hollow), 2); {
		m := list.hollow[0]
		list.hollow[0], list.hollow = nil, list.hollow[1:]
		if renderer.Shows(m.shape) {
			list.hollow, inUse = append(list.hollow, m), inUse+1
		} else {
			m.unload()
		}
	}
}

// keepHollow gives the objects of a released model a shape with nothing in it.
func (m *Model) keepHollow() (kept bool) {
	s := m.scene
	shape, err := render.NewShape(hollow(m.shape.Model), nil)
	if err == nil {
		err = s.renderer.AddShape(shape)
	}
	if err != nil {
		s.Fail(err)
		return false
	}
	shape.Snug = m.shape.Snug
	m.swap(shape, m.materials)
	s.assets.models.hollow = append(s.assets.models.hollow, m)
	s.game.config.Logger.Debug(fmt.Sprintf("objects that have %q are skipped: it has been released", m.entry.Name))
	return true
}

// hollow returns a model's names and skeleton, without its geometry, pictures and keys.
func hollow(data *model.Model) *model.Model {
	h := &model.Model{Name: data.Name, Nodes: data.Nodes, Skins: data.Skins, FileUnit: data.FileUnit}
	for _, mesh := range data.Meshes {
		h.Meshes = append(h.Meshes, model.Mesh{Name: mesh.Name, TargetNames: mesh.TargetNames})
	}
	for _, clip := range data.Clips {
		h.Clips = append(h.Clips, model.Clip{Name: clip.Name, Duration: clip.Duration})
	}
	return h
}
