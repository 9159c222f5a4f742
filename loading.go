package madang

import (
	"errors"

	"github.com/madang-engine/madang/audio"
	"github.com/madang-engine/madang/internal/asset"
)

// Loading is a set of files that load in the background while frames go on. Once it is Done, the
// scene's Load methods return them at once. Before then those wait for the file that they are asked for.
type Loading struct {
	scene *Scene
	jobs  []*asset.Job
}

// Preload returns an empty set. Each file that is added to it starts to load at once.
func (s *Scene) Preload() *Loading {
	s.check()
	return &Loading{scene: s}
}

func (l *Loading) read() *Loading {
	given(l, "Loading").scene.checkGoroutine()
	return l
}

// Models adds files for LoadModel.
func (l *Loading) Models(paths ...string) *Loading { return PreloadAssets[Model](l, paths...) }

// ModelWithClips adds one model for LoadModel with the same clip files.
func (l *Loading) ModelWithClips(path string, clipFiles ...string) *Loading {
	return preload[Model](l, asset.Request{More: clipFiles}, path)
}

// Textures adds files for LoadTexture with the same options.
func (l *Loading) Textures(options TextureOptions, paths ...string) *Loading {
	return preload[Texture](l, options.request(""), paths...)
}

// Sounds adds files for LoadSound.
func (l *Loading) Sounds(paths ...string) *Loading { return PreloadAssets[audio.Sound](l, paths...) }

// Shaders adds files for LoadShader.
func (l *Loading) Shaders(paths ...string) *Loading { return PreloadAssets[Shader](l, paths...) }

// Programs adds files for LoadProgram.
func (l *Loading) Programs(paths ...string) *Loading { return PreloadAssets[Program](l, paths...) }

// PreloadAssets adds files for [LoadAsset] to a set, and returns the set.
func PreloadAssets[T any](l *Loading, paths ...string) *Loading {
	return preload[T](l, asset.Request{}, paths...)
}

func preload[T any](l *Loading, request asset.Request, paths ...string) *Loading {
	defer l.read().scene.take().End()
	for _, request.Path = range paths {
		l.jobs = append(l.jobs, l.scene.assets.Preload(kindOf[T](l.scene), request))
	}
	return l
}

// Progress returns the share of the files that have loaded or failed, from 0 to 1.
func (l *Loading) Progress() float32 {
	if len(l.read().jobs) == 0 {
		return 1
	}
	finished := 0
	for _, j := range l.jobs {
		if j.Finished {
			finished++
		}
	}
	return float32(finished) / float32(len(l.jobs))
}

// Done reports whether every file has loaded or failed. That changes only between frames, or in a Load.
func (l *Loading) Done() bool { return l.Progress() == 1 }

// Err returns the errors of the files that have failed so far.
func (l *Loading) Err() error {
	var failures []error
	for _, j := range l.read().jobs {
		if j.Err != nil {
			failures = append(failures, j.Err)
		}
	}
	return errors.Join(failures...)
}
