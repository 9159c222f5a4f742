package madang

import (
	"slices"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// appearance is the state of a render component. It goes by names, so it outlasts a reload of the model.
type appearance struct {
	form          render.Form
	model         *Model
	material      *Material     // of a mesh
	replacements  []replacement // of a model's materials; a later one wins
	own           []*Material   // the model's, when those were made
	off, noShadow bool
	color, team   vmath.Color
	data          vmath.Vec4
	hidden, shown []string // against what is usual for the model
	morphs        map[string]float32

	playing anim.Saved
}

// replacement is a material that one object has in place of its model's.
type replacement struct {
	index int
	with  *Material
}

func (a *appearance) replace(index int, with *Material) {
	a.replacements, a.own = append(a.replacements, replacement{index, with}), a.model.materials
}

// outwardAppearance is appearanceOf without what takes memory: replaced materials, hidden parts, morph weights,
// and all that plays besides the newest clip.
func outwardAppearance(s *Scene, slot uint32) appearance {
	look := s.renderer.Look(slot)
	if look.Form == render.Nothing {
		return appearance{}
	}
	a := appearance{form: look.Form, model: s.modelOf(slot), off: !s.renderer.Enabled(slot), noShadow: look.NoShadow}
	a.color, a.data = s.renderer.Paint(slot)
	a.team = s.renderer.TeamColor(slot)
	if a.form == render.Mesh {
		a.material = s.assets.materials[s.renderer.Material(look.Materials, 0)]
	} else if a.form == render.Animator && a.model != nil {
		a.playing.SavedLayer = s.anim.Newest(slot, 0)
	}
	return a
}

func appearanceOf(s *Scene, slot uint32) appearance {
	a := outwardAppearance(s, slot)
	if a.form == render.Mesh || a.model == nil {
		return a
	}
	for i, list := 0, s.renderer.Look(slot).Materials; i < list.Len() && list != a.model.list; i++ {
		if list.At(i) != a.model.list.At(i) {
			a.replace(i, s.assets.materials[s.renderer.Material(list, i)])
		}
	}
	if data := a.model.Data(); s.renderer.Customized(slot) {
		a.morphs = map[string]float32{}
		for i, node := range data.Nodes {
			if node.Mesh == model.None {
				continue
			}
			if hidden, usually := s.renderer.Hidden(slot, i); hidden && !usually && !slices.Contains(a.hidden, node.Name) {
				a.hidden = append(a.hidden, node.Name)
			} else if usually && !hidden && !slices.Contains(a.shown, node.Name) {
				a.shown = append(a.shown, node.Name)
			}
			for target := range node.Weights {
				if weight, set := s.renderer.Morph(slot, i, target); set {
					a.morphs[targetName(data.Meshes[node.Mesh], target)] = weight
				}
			}
		}
	}
	if a.form == render.Animator {
		a.playing = s.anim.Save(slot)
	}
	return a
}

// applyTo gives an object with no render component this one, less what the model no longer has.
func (a *appearance) applyTo(o GameObject) {
	s := o.scene
	o.show(a.form, a.model, a.currentMaterials(s))
	s.renderer.SetEnabled(o.slot, !a.off)
	s.renderer.SetColor(o.slot, a.color)
	s.renderer.SetData(o.slot, a.data)
	s.renderer.SetTeamColor(o.slot, a.team)
	if a.noShadow {
		Renderer{o}.SetCastsShadow(false)
	}
	if a.form == render.Mesh || s.modelOf(o.slot) == nil {
		return
	}
	if data := a.model.Data(); len(a.hidden)+len(a.shown)+len(a.morphs) > 0 {
		for i, node := range data.Nodes {
			if hidden := slices.Contains(a.hidden, node.Name); hidden || slices.Contains(a.shown, node.Name) {
				s.renderer.SetHidden(o.slot, i, hidden)
			}
			for target := range node.Weights {
				if weight, set := a.morphs[targetName(data.Meshes[node.Mesh], target)]; set {
					s.renderer.SetMorph(o.slot, i, target, weight)
				}
			}
		}
	}
	if a.form == render.Animator {
		resume(o, &a.playing)
	}
}

// currentMaterials follows each replaced material to the place that it has in the model now.
func (a *appearance) currentMaterials(s *Scene) render.Materials {
	if a.form == render.Mesh {
		return render.ListOf(a.material.in(s))
	}
	list := a.model.materialList()
	moved := len(a.replacements) > 0 && !slices.Equal(a.own, a.model.materials)
	for _, r := range a.replacements {
		if !moved {
			list = list.With(r.index, r.with.in(s))
			continue
		}
		for i, own := range a.model.materials {
			if own == a.own[r.index] {
				list = list.With(i, r.with.in(s))
			}
		}
	}
	return list
}

func (a *appearance) inspect(show func(name string, value any)) {
	show("shows", a.model)
	if a.form == render.Mesh {
		show("material", a.material)
	}
	show("color", &a.color)
	if a.form == render.Animator {
		if a.playing.Clip != nil {
			show("clip", a.playing.Clip)
			show("seconds", &a.playing.Time)
		}
		if a.playing.State != "" {
			show("state", &a.playing.State)
		}
	}
}
