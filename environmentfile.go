package madang

import (
	"errors"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/internal/scenefile"
)

// savedEnvironment hides the quality settings behind fields that only version 1 fills.
type savedEnvironment struct {
	Environment
	Sky          string `json:",omitzero"` // the texture's key
	Shadows      *bool  `json:",omitzero"`
	ShadowSize   *int   `json:",omitzero"`
	AntiAliasing *bool  `json:",omitzero"`
}

// sky adds the sky's picture to a scene's file.
func (w *sceneWriter) sky() (err error) {
	if e, _ := w.File.Environment.(*savedEnvironment); e != nil && e.Environment.Sky != nil && !e.Environment.Sky.entry.Released {
		e.Sky, err = w.texture(e.Environment.Sky)
	}
	return jsonfile.In(err, "environment", "Sky")
}

// sky loads the picture that a file names.
func (r *sceneReader) sky() (err error) {
	if e, _ := r.File.Environment.(*savedEnvironment); e != nil && e.Sky != "" {
		if e.Environment.Sky, err = r.texture(e.Sky); err == nil && (r.File.Textures[e.Sky].Size != [2]int{} || !e.Environment.Sky.suitsSky()) {
			err = errors.New(skyRule)
		}
	}
	return jsonfile.In(err, "environment", "Sky")
}

// checkQuality refuses quality settings in any later version.
func checkQuality(f *scenefile.File) error {
	if e, _ := f.Environment.(*savedEnvironment); f.Version > 1 && e != nil && (e.Shadows != nil || e.ShadowSize != nil || e.AntiAliasing != nil) {
		return jsonfile.In(errors.New("a file cannot set Shadows, ShadowSize or AntiAliasing, which are the player's"), "environment")
	}
	return nil
}

// playerQuality tells the quality settings that the program has set from those that a version 1 file may.
type playerQuality struct {
	shadows, antiAliasing setting[bool]
	shadowSize            setting[int]
}

// choose makes all of them the player's.
func (q *playerQuality) choose() {
	q.shadows.chosen, q.antiAliasing.chosen, q.shadowSize.chosen = true, true, true
}

type setting[T comparable] struct {
	left   *T // by the last load, if that is not the usual value
	chosen bool
}

// load returns a setting's value after a load: the player's if there has been one, or else the file's.
func (s *setting[T]) load(current T, file *T, usual T) T {
	if s.chosen = s.chosen || current != scenefile.OrUsual(s.left, usual); s.chosen {
		return current
	}
	s.left = file
	return scenefile.OrUsual(file, usual)
}

// environment returns a file's environment with the player's quality settings.
func (q *playerQuality) environment(current Environment, file *savedEnvironment, preset Quality) Environment {
	usual := defaultEnvironment(preset)
	saved := scenefile.OrUsual(file, savedEnvironment{Environment: usual})
	e := saved.Environment
	e.Effects = current.Effects
	e.Shadows = q.shadows.load(current.Shadows, saved.Shadows, usual.Shadows)
	e.ShadowSize = q.shadowSize.load(current.ShadowSize, saved.ShadowSize, usual.ShadowSize)
	e.AntiAliasing = q.antiAliasing.load(current.AntiAliasing, saved.AntiAliasing, usual.AntiAliasing)
	return e
}
