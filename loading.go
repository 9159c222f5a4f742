package madang

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// installTime is how long a frame goes on putting finished loads on the GPU.
const installTime = 4 * time.Millisecond

// job is one load or reload of an asset.
type job struct {
	asset    loadable
	reload   bool
	read     func() reading // runs once, on whichever goroutine asks first
	ready    atomic.Bool
	finished bool
	err      error
}

// background is the jobs whose slow part runs beside the frames.
type background struct {
	jobs    []*job
	first   map[assetKey]*job // those that are no reload
	workers *semaphore.Weighted
	life    context.Context
	cancel  context.CancelFunc
}

func newJob(a loadable) *job { return &job{asset: a, read: sync.OnceValue(a.reader())} }

func (b *background) start(j *job) {
	if b.workers == nil {
		b.first, b.workers = map[assetKey]*job{}, semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0)-1, 1)))
		b.life, b.cancel = context.WithCancel(context.Background())
	}
	if b.jobs = append(b.jobs, j); !j.reload {
		b.first[j.asset.common().key] = j
	}
	life, workers, read := b.life, b.workers, j.read
	go func() {
		if workers.Acquire(life, 1) == nil {
			defer workers.Release(1)
			read()
			j.ready.Store(true)
		}
	}()
}

// stop drops the jobs. Those under way hold nothing but memory, so nobody need wait for them.
func (b *background) stop() {
	if b.cancel != nil {
		b.cancel()
	}
	for _, j := range b.jobs {
		if !j.finished {
			j.end(errors.New("the scene ended before " + j.asset.common().name + " had loaded"))
		}
	}
}

func (j *job) end(err error) { j.asset, j.read, j.finished, j.err = nil, nil, true, err }

func (s *Scene) finishJobs() {
	b := &s.assets.background
	if len(b.jobs) == 0 {
		return
	}
	began := Now()
	for i := 0; i < len(b.jobs) && Now()-began < installTime; i++ {
		if j := b.jobs[i]; !j.finished && j.ready.Load() {
			_ = s.finish(j) // the job keeps its error
		}
	}
	b.jobs = slices.DeleteFunc(b.jobs, func(j *job) bool { return j.finished })
}

// finish waits for a job's slow part, or does it, and fills the asset.
func (s *Scene) finish(j *job) error {
	a, r := j.asset.common(), j.read()
	if r.err == nil && !a.released {
		r.err = r.install()
	}
	switch {
	case a.released:
	case j.reload:
		s.reloaded(a, r)
	default:
		delete(s.assets.background.first, a.key)
		if r.err == nil {
			s.assets.loaded[a.key] = j.asset
			s.watch(a, r.files)
		}
	}
	j.end(r.err)
	return r.err
}

// Loading is a set of files that load in the background while frames go on. Once it is Done, the
// scene's Load methods return them at once. Before then those wait for the file that they are asked for.
type Loading struct {
	scene *Scene
	jobs  []*job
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
func (l *Loading) Models(paths ...string) *Loading {
	for _, path := range paths {
		l.ModelWithClips(path)
	}
	return l
}

// ModelWithClips adds one model for LoadModel with the same clip files.
func (l *Loading) ModelWithClips(path string, clipFiles ...string) *Loading {
	return preload(l, []string{path}, func(path string) *Model { return l.scene.modelFile(path, clipFiles) })
}

// Textures adds files for LoadTexture with the same options.
func (l *Loading) Textures(options TextureOptions, paths ...string) *Loading {
	return preload(l, paths, func(path string) *Texture { return l.scene.textureFile(path, options) })
}

// Sounds adds files for LoadSound.
func (l *Loading) Sounds(paths ...string) *Loading {
	return preload(l, paths, l.read().scene.soundFile)
}

// Shaders adds files for LoadShader.
func (l *Loading) Shaders(paths ...string) *Loading {
	return preload(l, paths, l.read().scene.shaderFile)
}

// Programs adds files for LoadProgram.
func (l *Loading) Programs(paths ...string) *Loading {
	return preload(l, paths, l.read().scene.programFile)
}

func preload[T loadable](l *Loading, paths []string, describe func(path string) T) *Loading {
	defer l.read().scene.take().End()
	all := &l.scene.assets
	for _, path := range paths {
		fresh := describe(path)
		j := all.background.first[fresh.common().key]
		if all.loaded[fresh.common().key] != nil {
			j = &job{finished: true}
		} else if j == nil {
			j = newJob(fresh)
			all.background.start(j)
		}
		l.jobs = append(l.jobs, j)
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
		if j.finished {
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
		if j.err != nil {
			failures = append(failures, j.err)
		}
	}
	return errors.Join(failures...)
}
