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
	color         vmath.Color
	data          vmath.Vec4
	hidden        []string
	morphs        map[string]float32

	clip     string
	playback anim.Playback // its Clip tells clips of one name apart
	seconds  float64
}

// replacement is a material that one object has in place of its model's.
type replacement struct {
	index int
	with  *Material
}

func (a *appearance) replace(index int, with *Material) {
	a.replacements, a.own = append(a.replacements, replacement{index, with}), a.model.materials
}

// outwardAppearance is appearanceOf without what takes memory: replaced materials, hidden parts and morph weights.
func outwardAppearance(s *Scene, slot uint32) appearance {
	look := s.renderer.Look(slot)
	if look.Form == render.Nothing {
		return appearance{}
	}
	a := appearance{form: look.Form, model: s.modelOf(slot), off: !s.renderer.Enabled(slot), noShadow: look.NoShadow}
	a.color, a.data = s.renderer.Paint(slot)
	if a.playback = (anim.Playback{Clip: model.None, Speed: 1}); a.form == render.Mesh {
		a.material = s.assets.materials[s.renderer.Material(look.Materials, 0)]
	} else if a.model != nil {
		if a.playback = s.anim.Playback(slot); a.playback.Clip != model.None {
			clip := &a.model.Data().Clips[a.playback.Clip]
			a.clip, a.seconds = clip.Name, a.playback.Phase*float64(clip.Duration)
		}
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
			if node.Mesh != model.None && s.renderer.Hidden(slot, i) && !slices.Contains(a.hidden, node.Name) {
				a.hidden = append(a.hidden, node.Name)
			}
			for target := range node.Weights {
				if weight, set := s.renderer.Morph(slot, i, target); set {
					a.morphs[targetName(data.Meshes[node.Mesh], target)] = weight
				}
			}
		}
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
	if a.noShadow {
		Renderer{o}.SetCastsShadow(false)
	}
	if a.form == render.Mesh || s.modelOf(o.slot) == nil {
		return
	}
	if data := a.model.Data(); len(a.hidden)+len(a.morphs) > 0 {
		for i, node := range data.Nodes {
			if slices.Contains(a.hidden, node.Name) {
				s.renderer.SetHidden(o.slot, i, true)
			}
			for target := range node.Weights {
				if weight, set := a.morphs[targetName(data.Meshes[node.Mesh], target)]; set {
					s.renderer.SetMorph(o.slot, i, target, weight)
				}
			}
		}
	}
	if a.form == render.Animator {
		a.resume(o)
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

func (a *appearance) hasNode(name string) bool {
	return a.form != render.Mesh && a.model != nil && a.model.Data().Node(name) != model.None
}

func (a *appearance) resume(o GameObject) {
	state, data, p := o.scene.anim, a.model.Data(), a.playback
	if p.Clip != model.None && (p.Clip >= len(data.Clips) || data.Clips[p.Clip].Name != a.clip) {
		p.Clip = data.Clip(a.clip)
	}
	if p.Speed != 1 {
		state.SetSpeed(o.slot, p.Speed)
	}
	if p.Clip != model.None || p.Loops {
		state.Play(o.slot, p.Clip, p.Loops, 0)
	}
	if p.Paused {
		state.SetPaused(o.slot, true)
	}
	if p.Clip != model.None && data.Clips[p.Clip].Duration > 0 {
		state.Seek(o.slot, a.seconds/float64(data.Clips[p.Clip].Duration))
	}
	if now := state.Playback(o.slot); now.Clip != a.playback.Clip || !samePhase(now.Phase, a.playback.Phase) {
		o.restartClip()
	}
}

func (a *appearance) inspect(show func(name string, value any)) {
	show("shows", a.model)
	if a.form == render.Mesh {
		show("material", a.material)
	}
	show("color", &a.color)
	if a.form == render.Animator {
		show("clip", &a.clip)
		show("seconds", &a.seconds)
	}
}
