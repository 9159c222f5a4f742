package madang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// targetNames lets a load find the scene's render textures again, so that whatever shows one goes on
// showing its camera. Each is named after the first camera that was seen to draw on it.
type targetNames map[string]*Texture

// nameTargets brings the names up to date.
func nameTargets(s *Scene) targetNames {
	names := s.assets.level.targets
	maps.DeleteFunc(names, func(_ string, t *Texture) bool { return t.entry.Released })
	for _, c := range Listed[Camera](s) {
		if c.Target != nil && c.Target.target.depth != nil {
			names.of(c.Target, c.Object().Name())
		}
	}
	return names
}

// of returns a texture's name, after giving it one if need be.
func (names targetNames) of(t *Texture, camera string) string {
	for name, named := range names {
		if named == t {
			return name
		}
	}
	name := freeName(camera, names)
	names[name] = t
	return name
}

func freeName[T any](camera string, taken map[string]T) string {
	wanted := cmp.Or(camera, "target")
	for name, n := wanted, 2; ; name, n = fmt.Sprintf("%s (%d)", wanted, n), n+1 {
		if _, used := taken[name]; !used {
			return name
		}
	}
}

// fileTarget is one of a scene file's render textures.
type fileTarget struct {
	name    string
	texture *Texture
	resized *Texture // has the file's size, if that of the scene's texture differs
}

// matchTargets pairs the file's render textures with the scene's: by the names that Save wrote, and then by their cameras'.
func (r *sceneReader) matchTargets() {
	r.targets = map[string]*fileTarget{}
	for key, saved := range r.File.Textures {
		if saved.Size != [2]int{} && saved.Model == "" {
			r.targets[key] = &fileTarget{name: saved.Name}
		}
	}
	if len(r.targets) == 0 {
		return
	}
	names, drawn := nameTargets(r.scene), r.drawnTargets()
	taken, busy := map[*Texture]bool{}, map[*Texture]bool{}
	for _, c := range Listed[Camera](r.scene) {
		busy[c.Target] = busy[c.Target] || outlivesLoads(c.Object())
	}
	match := func(key, name string) {
		// The file's camera must not draw over one that stays.
		if t := names[name]; t != nil && r.targets[key].texture == nil && !taken[t] && (drawn[key] == "" || !busy[t]) {
			r.targets[key].texture, taken[t] = t, true
		}
	}
	keys := slices.Sorted(maps.Keys(r.targets))
	for _, key := range keys {
		match(key, r.targets[key].name)
	}
	for _, key := range keys {
		match(key, drawn[key])
		r.targets[key].name = cmp.Or(r.targets[key].name, drawn[key])
	}
}

func outlivesLoads(o GameObject) bool {
	for o.Parent().Alive() {
		o = o.Parent()
	}
	return !o.Saved()
}

// drawnTargets returns, by key, the names that nameTargets would give the textures that the file's cameras draw on.
func (r *sceneReader) drawnTargets() map[string]string {
	type camera struct {
		name, target string
		rank         int
	}
	var cameras []camera
	for i := range r.File.Objects {
		for _, c := range r.File.Objects[i].Components {
			var data struct{ Target map[string]string }
			if c.Type == "Camera" && json.Unmarshal(c.Data, &data, json.MatchCaseInsensitiveNames(true)) == nil && data.Target["$texture"] != "" {
				cameras = append(cameras, camera{r.File.Objects[i].Name, data.Target["$texture"], c.Rank})
			}
		}
	}
	slices.SortStableFunc(cameras, func(a, b camera) int { return cmp.Compare(a.rank, b.rank) })
	drawn, taken := map[string]string{}, map[string]bool{}
	for _, c := range cameras {
		if drawn[c.target] == "" {
			drawn[c.target] = freeName(c.name, taken)
			taken[drawn[c.target]] = true
		}
	}
	return drawn
}

// loadTarget returns the scene's texture that matchTargets has chosen, or a new one.
func (r *sceneReader) loadTarget(key string, size [2]int) (*Texture, error) {
	target := cmp.Or(r.targets[key], &fileTarget{})
	if t := target.texture; t != nil {
		r.Held = append(r.Held, t.entry.Hold())
		if width, height := t.Size(); size == [2]int{width, height} {
			return t, nil
		}
	}
	fresh, err := r.scene.NewRenderTexture(size[0], size[1])
	if err != nil {
		return nil, err
	}
	if r.Held = append(r.Held, fresh.entry); target.texture == nil {
		target.texture = fresh
	} else {
		target.resized = fresh
	}
	return target.texture, nil
}

// installTargets gives the render textures the file's names and sizes.
func (r *sceneReader) installTargets() {
	names := r.scene.assets.level.targets
	for _, key := range slices.Sorted(maps.Keys(r.targets)) {
		target := r.targets[key]
		t := target.texture
		if spare := target.resized; spare != nil && !t.entry.Released {
			t.target, spare.target = spare.target, t.target
			t.tellMaterials()
			spare.Release()
		}
		if target.name != "" {
			maps.DeleteFunc(names, func(_ string, named *Texture) bool { return named == t })
			names[target.name] = t
		}
	}
}
