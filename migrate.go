package madang

import (
	"errors"

	"github.com/madang-engine/madang/internal/jsonfile"
	"github.com/madang-engine/madang/vmath"
)

// Version 1 differs in two ways: an object on a bone took the bone's whole scale, and the environment
// held the quality settings.

// migrateBone puts an object of a version 1 file where it was, given the look of its parent.
func migrateBone(o *savedObject, parent *appearance) {
	data := parent.model.Data()
	rest, shears := restScale(data, data.Node(*o.Bone))
	if shears || !isEven(rest) {
		o.BoneScale = true // no transform could make up for it in every pose
		return
	}
	o.Position, o.Scale = o.Position.Mul(rest), unlessUsual(orUsual(o.Scale, vmath.One).Mul(rest), vmath.One)
}

// checkQuality refuses quality settings in any later version.
func (f *sceneFile) checkQuality() error {
	if e := f.Environment; f.Version > 1 && e != nil && (e.Shadows != nil || e.ShadowSize != nil || e.AntiAliasing != nil) {
		return jsonfile.In(errors.New("a file cannot set Shadows, ShadowSize or AntiAliasing, which are the player's"), "environment")
	}
	return nil
}

// playerQuality tells the quality settings that the program has set from those that a version 1 file may.
type playerQuality struct {
	shadows, antiAliasing setting[bool]
	shadowSize            setting[int]
}

type setting[T comparable] struct {
	left   *T // by the last load, if that is not the usual value
	chosen bool
}

// load returns a setting's value after a load: the player's if there has been one, or else the file's.
func (s *setting[T]) load(current T, file *T, usual T) T {
	if s.chosen = s.chosen || current != orUsual(s.left, usual); s.chosen {
		return current
	}
	s.left = file
	return orUsual(file, usual)
}

// environment returns a file's environment with the player's quality settings.
func (q *playerQuality) environment(current Environment, file *savedEnvironment) Environment {
	usual := defaultEnvironment()
	saved := orUsual(file, savedEnvironment{Environment: usual})
	e := saved.Environment
	e.Shadows = q.shadows.load(current.Shadows, saved.Shadows, usual.Shadows)
	e.ShadowSize = q.shadowSize.load(current.ShadowSize, saved.ShadowSize, usual.ShadowSize)
	e.AntiAliasing = q.antiAliasing.load(current.AntiAliasing, saved.AntiAliasing, usual.AntiAliasing)
	return e
}
