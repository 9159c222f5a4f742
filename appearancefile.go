package madang

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/scenefile"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// savedRenderer has a Mesh or a Model, which is empty for nil.
type savedRenderer struct {
	Mesh     *string `json:"mesh,omitzero"`
	Material string  `json:"material,omitzero"`

	Model     *string            `json:"model,omitzero"`
	Materials map[int]string     `json:"materials,omitempty"` // in place of the model's
	Hidden    []string           `json:"hidden,omitempty"`
	Shown     []string           `json:"shown,omitempty"` // though the model hides them
	Morphs    map[string]float32 `json:"morphs,omitempty"`
	Animator  *anim.Saved        `json:"animator,omitzero"`

	Color    *vmath.Color `json:"color,omitzero"`
	Team     *vmath.Color `json:"team,omitzero"`
	Data     vmath.Vec4   `json:"data,omitzero"`
	Disabled bool         `json:"disabled,omitzero"`
	NoShadow bool         `json:"noShadow,omitzero"`
}

func rendererInFiles() scenefile.Kind {
	return scenefile.Kind{
		Member:  "renderer",
		NewForm: func() any { return new(savedRenderer) },
		ToFile:  func(w *scenefile.Writer, c any) (any, error) { return w.Scene.(*sceneWriter).renderer(c.(*appearance)) },
		FromFile: func(r *scenefile.Reader, form, c any) error {
			return r.Scene.(*sceneReader).renderer(form.(*savedRenderer), c.(*appearance))
		},
	}
}

func (w *sceneWriter) renderer(a *appearance) (_ *savedRenderer, err error) {
	source := ""
	saved := &savedRenderer{
		Hidden: a.hidden, Shown: a.shown, Team: scenefile.UnlessUsual(a.team, vmath.White),
		Morphs: a.morphs, Color: scenefile.UnlessUsual(a.color, vmath.White), Data: a.data, Disabled: a.off, NoShadow: a.noShadow,
	}
	if a.form == render.Mesh {
		if saved.Mesh = &source; a.model != nil {
			source, err = w.Source(a.model.entry)
		}
		if err == nil {
			saved.Material, err = w.material(a.material)
		}
		return saved, err
	}
	saved.Model = &source
	source, err = w.model(a.model)
	for i := 0; i < len(a.replacements) && err == nil; i++ {
		if saved.Materials == nil {
			saved.Materials = map[int]string{}
		}
		saved.Materials[a.replacements[i].index], err = w.material(a.replacements[i].with)
	}
	if a.form == render.Animator {
		if saved.Animator = &a.playing; a.model != nil && err == nil {
			if err := a.playing.Ambiguous(a.model.Data()); err != nil {
				return nil, fmt.Errorf("model %q %w", a.model.entry.Name, err)
			}
		}
	}
	return saved, err
}

func (r *sceneReader) renderer(saved *savedRenderer, a *appearance) (err error) {
	*a = appearance{
		off: saved.Disabled, noShadow: saved.NoShadow, color: scenefile.OrUsual(saved.Color, vmath.White), data: saved.Data,
		hidden: saved.Hidden, shown: saved.Shown, team: scenefile.OrUsual(saved.Team, vmath.White), morphs: saved.Morphs,
	}
	ofModel := len(saved.Materials)+len(saved.Hidden)+len(saved.Shown)+len(saved.Morphs) > 0 || saved.Animator != nil
	switch {
	case saved.Model != nil && saved.Mesh == nil && saved.Material == "":
		return r.showModel(saved, a)
	case saved.Mesh == nil || saved.Model != nil || ofModel:
		return errors.New("it needs either a mesh, which takes a material, or a model, which takes materials, hidden, morphs and animator")
	}
	if a.form = render.Mesh; *saved.Mesh != "" {
		mesh, err := find[Mesh](r, asset.Request{Path: *saved.Mesh})
		if a.model = mesh.asModel(); err != nil {
			return jsonfile.In(err, "mesh")
		}
	}
	a.material, err = r.material(saved.Material)
	return jsonfile.In(err, "material")
}

func (r *sceneReader) showModel(saved *savedRenderer, a *appearance) (err error) {
	if a.form = render.Model; saved.Animator != nil {
		a.form = render.Animator
	}
	if *saved.Model == "" {
		return nil
	}
	if a.model, err = r.model(*saved.Model); err != nil {
		return jsonfile.In(err, "model")
	}
	m := a.model
	for index := 0; index < len(m.materials) && len(r.standIns) > 0; index++ {
		if standIn := r.standIns[m.materials[index]]; standIn != nil {
			a.replace(index, standIn)
		}
	}
	for index, key := range saved.Materials {
		material, err := r.material(key)
		if err == nil {
			_, err = r.materialOf(*saved.Model, index)
		}
		if err != nil {
			return jsonfile.In(err, "materials", strconv.Itoa(index))
		}
		a.replace(index, material)
	}
	if err := cmp.Or(checkParts(m, saved.Hidden, "hidden"), checkParts(m, saved.Shown, "shown")); err != nil {
		return err
	}
	for target := range saved.Morphs {
		if !slices.Contains(m.Morphs(), target) {
			return jsonfile.In(fmt.Errorf("%s has no morph target %q; it has %q", m.entry.Name, target, m.Morphs()), "morphs", target)
		}
	}
	if saved.Animator == nil {
		return nil
	}
	a.playing = *saved.Animator
	return jsonfile.In(a.playing.Check(m.entry.Name, m.shape.Rig, cmp.Or(r.modelUses[m].made, m.shape.Rig.Graph())), "animator")
}

// modelAmong returns the model that an object of a file shows, or nil.
func modelAmong(parts []scenefile.Part) *Model {
	for i := range parts {
		if a, draws := parts[i].Value.(*appearance); draws && a.form != render.Mesh {
			return a.model
		}
	}
	return nil
}

func (r *sceneReader) Bone(parts []scenefile.Part, name string) (node int, found bool) {
	if m := modelAmong(parts); m != nil {
		node = m.Data().Node(name)
		return node, node != model.None
	}
	return 0, false
}

func (r *sceneReader) RestScale(parts []scenefile.Part, node int) (rest vmath.Vec3, even bool) {
	rest, shears := anim.RestScale(modelAmong(parts).Data(), node)
	return rest, !shears && anim.IsEven(rest)
}
