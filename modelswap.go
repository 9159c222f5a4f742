package madang

import (
	"fmt"
	"maps"
	"slices"

	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
)

// install gives m its first contents, or new ones. On an error it is as it was.
func (m *Model) install(shape *render.Shape, pieces map[int]*render.Shape) error {
	s := m.scene
	materials, textures, err := s.convertMaterials(shape.Model)
	for mesh := range m.pieces {
		if err == nil && pieces[mesh] == nil { // it was made while the file was being read
			pieces[mesh], err = m.pieceShape(shape.Model, mesh)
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
func (s *Scene) convertMaterials(data *model.Model) (materials []*Material, _ []*Texture, err error) {
	sources, images := materialsToDraw(data), map[imageUse]*Texture{}
	for i := 0; i < len(sources) && err == nil; i++ {
		var material *Material
		if material, err = s.convertMaterial(&sources[i], images); err == nil {
			s.assets.forgetName(material)
			materials = append(materials, material)
		}
	}
	return materials, slices.Collect(maps.Values(images)), err
}

func discardAll[T holdable](all []T) {
	for _, a := range all {
		discard(a)
	}
}

// adopt makes new materials and textures m's own. Where one has the name of a material that m had,
// that takes its place in the list and its values, so that what the game holds stays in use.
func (m *Model) adopt(materials []*Material, textures []*Texture) {
	for _, t := range textures {
		t.model, t.holds = m, 0
	}
	old := map[string][]*Material{}
	for _, material := range m.materials {
		old[material.name] = append(old[material.name], material)
	}
	successors := map[*Texture]*Texture{}
	for i, fresh := range materials {
		fresh.model, fresh.holds, fresh.original = m, 0, fresh.state()
		if namesakes := old[fresh.name]; len(namesakes) > 0 {
			kept := namesakes[0]
			for name, t := range kept.original.textures {
				successors[t] = fresh.textures[name]
			}
			kept.rebase(fresh.original)
			materials[i], old[fresh.name] = kept, namesakes[1:]
			discard(fresh)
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
		looks[i] = s.appearanceOf(slot)
	}
	var list []byte
	for _, material := range materials {
		list = append(list, render.ListOf(material.material)...)
	}
	m.shape, m.materials, m.list = shape, materials, render.Materials(list)
	m.number()
	for i, slot := range slots {
		s.clearLook(slot)
		looks[i].applyTo(s.object(slot))
		s.world.InvalidateChildren(slot)
		s.findBonesAgain(slot, old.Model, shape.Model)
	}
	s.renderer.ReleaseShape(old)
}

// findBonesAgain moves what is attached to an object to the bones of the same names in its new model.
func (s *Scene) findBonesAgain(slot uint32, old, fresh *model.Model) {
	for child := range s.world.Ring(s.world.Nodes[slot].FirstChild) {
		if socket, attached := s.world.Bone(child); attached {
			if socket.Node = fresh.Node(old.Nodes[socket.Node].Name); socket.Node == model.None {
				s.world.LeaveBone(child)
			} else {
				s.world.JoinBone(child, socket)
			}
		}
	}
}

// number gives m an index, unless it has one.
func (m *Model) number() {
	all := &m.scene.assets
	if m.index != 0 {
		return
	}
	if last := len(all.freeModels) - 1; last >= 0 {
		m.index, all.freeModels = all.freeModels[last], all.freeModels[:last]
	} else {
		m.index, all.models = uint32(len(all.models)), append(all.models, nil)
	}
	all.models[m.index] = m
}

// unload takes a model that no object has from the renderer.
func (m *Model) unload() {
	all := &m.scene.assets
	m.scene.renderer.ReleaseShape(m.shape)
	all.models[m.index], all.freeModels, m.index = nil, append(all.freeModels, m.index), 0
	m.shape = &render.Shape{Model: hollow(m.shape.Model), Snug: m.shape.Snug}
}

func (m *Model) free() {
	s := m.scene
	s.sweepHollow()
	for _, piece := range m.pieces {
		discard(piece)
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

// sweepHollow unloads released models whose objects have gone since. It stops after two that are
// still in use, which go to the back, so that releasing many takes linear time.
func (s *Scene) sweepHollow() {
	for inUse := 0; inUse < min(len(s.assets.hollow), 2); {
		m := s.assets.hollow[0]
		s.assets.hollow[0], s.assets.hollow = nil, s.assets.hollow[1:]
		if s.renderer.Shows(m.shape) {
			s.assets.hollow, inUse = append(s.assets.hollow, m), inUse+1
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
	s.assets.hollow = append(s.assets.hollow, m)
	s.game.config.Logger.Debug(fmt.Sprintf("objects that have %q are skipped: it has been released", m.name))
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
