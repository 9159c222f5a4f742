package madang

import (
	"maps"
	"slices"

	"github.com/madang-engine/madang/internal/asset"
)

// level is what loads must remember, so that each gives the same scene whatever came before it.
type level struct {
	// The scene's setup is over when its function returns, or at the first Save or load.
	setUp  bool
	layers [LayerCount]string         // as setup named them
	tints  map[*Material]materialEdit // what setup did to models' materials

	held     asset.Holdings             // what the last file brought, and what earlier ones left in use
	overlays map[*Material]materialEdit // what files did to materials that are not theirs
	targets  targetNames
	quality  playerQuality
}

type materialEdit struct{ before, after materialState }

func newLevel() level {
	return level{
		tints: map[*Material]materialEdit{}, overlays: map[*Material]materialEdit{}, targets: targetNames{},
	}
}

// endSetup notes the state to which each load returns. It does nothing the second time.
func (s *Scene) endSetup() {
	l := &s.assets.level
	if l.setUp {
		return
	}
	l.setUp, l.layers = true, s.layerNames
	for _, m := range s.assets.materials {
		if m.model != nil && m.edited() {
			l.tints[m] = materialEdit{m.original, m.state()}
		}
	}
}

// asSetUp returns the state that setup left a model's material in.
func (l *level) asSetUp(m *Material) materialState {
	if !l.setUp {
		return m.state()
	}
	if tint, tinted := l.tints[m]; tinted {
		return tint.applyTo(m.original).unreleased(m.original)
	}
	return m.original
}

// applyTo returns another state with the same changes.
func (e materialEdit) applyTo(base materialState) materialState {
	if e.after.shader != e.before.shader {
		base.shader = e.after.shader
	}
	if e.after.doubleSided != e.before.doubleSided {
		base.doubleSided = e.after.doubleSided
	}
	base.values = rebased(e.after.values, e.before.values, base.values, slices.Equal)
	base.textures = rebased(e.after.textures, e.before.textures, base.textures, func(a, b *Texture) bool { return a == b })
	return base
}

// unreleased returns a remembered state with another's shader and textures in place of any that have been released since.
func (a materialState) unreleased(other materialState) materialState {
	if a.shader != nil && a.shader.entry.Released {
		a.shader = other.shader
	}
	a.textures = maps.Clone(a.textures)
	for name, t := range a.textures {
		if t != nil && t.entry.Released {
			a.textures[name] = other.textures[name]
		}
	}
	return a
}

func (a materialState) equal(b materialState) bool {
	return a.shader == b.shader && a.doubleSided == b.doubleSided &&
		maps.Equal(a.textures, b.textures) && maps.EqualFunc(a.values, b.values, slices.Equal)
}

// enter takes the scene from the last file's assets and settings to those of the next, once the old objects have gone.
func (r *sceneReader) enter() {
	s := r.scene
	l, kept := &s.assets.level, keptAssets(s)
	l.lift(kept)
	for _, m := range s.assets.models.all {
		if use, used := r.modelUses[m]; used {
			m.replaceEvents(use.events, use.complete)
			use.equip(m)
			l.reset(m, use.complete)
		} else if m != nil && !kept[m.entry] {
			m.replaceEvents(nil, false)
		}
	}
	for _, fill := range r.fills {
		if r.fileOwned[fill.material.entry] {
			fill.material.restore(fill.state)
		} else {
			l.overlay(fill.material, fill.state)
		}
	}
	r.installTargets()
	releaseLevel(s, kept, r.Held)
	addPrefabEvents(s)

	saved, _ := r.File.Environment.(*savedEnvironment)
	*s.Environment() = l.quality.environment(*s.Environment(), saved, s.game.quality)
	if s.layerNames = l.layers; r.File.Layers != nil {
		for layer := range s.layerNames {
			s.layerNames[layer] = r.File.Layers[uint8(layer)]
		}
	}
}

// lift undoes what files did to materials, except to those that stay in view. What the program has set since stays.
func (l *level) lift(kept asset.Set) {
	maps.DeleteFunc(l.tints, func(m *Material, _ materialEdit) bool { return m.entry.Released })
	for m, overlay := range l.overlays {
		if m.entry.Released {
			delete(l.overlays, m)
		} else if !kept[m.entry] {
			m.restore(materialEdit{overlay.after, m.state()}.applyTo(overlay.before.unreleased(overlay.after)))
			delete(l.overlays, m)
		}
	}
}

// reset gives a model's materials the state that a file starts from.
func (l *level) reset(m *Model, complete bool) {
	for _, material := range m.materials {
		delete(l.overlays, material)
		_, tinted := l.tints[material]
		if tinted || material.edited() {
			material.restore(l.asSetUp(material))
		}
		if tinted && complete {
			l.overlay(material, material.original)
		}
	}
}

// overlay gives a material a file's state until the next load.
func (l *level) overlay(m *Material, state materialState) {
	before := m.state()
	if earlier, overlaid := l.overlays[m]; overlaid {
		before = materialEdit{earlier.after, before}.applyTo(earlier.before)
	}
	m.restore(state)
	l.overlays[m] = materialEdit{before, m.state()}
}

// releaseLevel lets go of what earlier files brought, apart from what anything that stays still needs.
func releaseLevel(s *Scene, needed asset.Set, next asset.Holdings) {
	l := &s.assets.level
	leaving := l.held.Last()
	for _, m := range s.assets.materials {
		if !leaving[m.entry] && (m.model == nil || !leaving[m.model.entry]) {
			needed.Add(m.entry)
		}
	}
	for m, overlay := range l.overlays {
		if needed[m.entry] {
			overlay.before.uses(needed.Add)
		}
	}
	for a := range leaving {
		if needed[a] {
			next = append(next, a.Hold())
			if _, isMaterial := a.Value.(*Material); isMaterial {
				a.Unlist() // so that no later file fills it
			}
		}
	}
	l.held.Release()
	l.held = next
}
