package asset

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/madang-engine/madang/internal/clock"
)

// installTime is how long a frame goes on putting finished loads on the GPU.
const installTime = 4 * time.Millisecond

// Job is one load or reload of an asset.
type Job struct {
	Finished bool
	Err      error

	entry  *Entry
	file   *File
	reload bool
	read   func() (any, error) // runs once, on whichever goroutine asks first
	ready  atomic.Bool
}

// background is the jobs whose slow part runs beside the frames.
type background struct {
	jobs    []*Job
	first   map[key]*Job // those that are no reload
	workers *semaphore.Weighted
	life    context.Context
	cancel  context.CancelFunc
}

// Load takes a hold on the library's copy of a file, and first reads that if there is none.
func (l *Library) Load(k *Kind, request Request) (*Entry, error) {
	fresh := l.describe(k, request)
	if slices.Contains(l.installing, fresh.key) {
		return nil, fmt.Errorf("%s refers to itself, which a %s may not do", fresh.Name, k.Name)
	}
	if l.loaded[fresh.key] == nil {
		j := l.background.first[fresh.key]
		if j == nil {
			j = newJob(fresh)
		}
		if l.finish(j); j.Err != nil {
			return nil, j.Err
		}
	}
	return l.loaded[fresh.key].Hold(), nil
}

// Preload starts to read a file in the background, unless that has been done. It takes no hold.
func (l *Library) Preload(k *Kind, request Request) *Job {
	fresh := l.describe(k, request)
	j := l.background.first[fresh.key]
	if l.loaded[fresh.key] != nil {
		j = &Job{Finished: true}
	} else if j == nil {
		j = newJob(fresh)
		l.background.start(j)
	}
	return j
}

// Update runs once a frame. It installs what has been read, and starts to reload what has changed.
func (l *Library) Update() {
	l.reloadChanged()
	b := &l.background
	if len(b.jobs) == 0 {
		return
	}
	began := clock.Now()
	for i := 0; i < len(b.jobs) && clock.Now()-began < installTime; i++ {
		if j := b.jobs[i]; !j.Finished && j.ready.Load() {
			l.finish(j)
		}
	}
	b.jobs = slices.DeleteFunc(b.jobs, func(j *Job) bool { return j.Finished })
}

// describe returns the entry of an asset that is yet to be read.
func (l *Library) describe(k *Kind, request Request) *Entry {
	e := &Entry{Library: l, Kind: k, Name: CleanPath(request.Path)}
	e.Request, e.key = Request{Path: e.Name, Options: request.Options}, key{k, l.Files.identify(e.Name), request.Options}
	for _, path := range request.More {
		e.Request.More = append(e.Request.More, CleanPath(path))
		e.key.name += "\x00" + l.Files.identify(CleanPath(path))
	}
	return e
}

func newJob(e *Entry) *Job {
	k, file := e.Kind, &File{Request: e.Request, Files: e.Library.Files}
	j := &Job{entry: e, file: file, reload: e.Value != nil}
	if j.reload && k.Recall != nil {
		file.Recalled = k.Recall(e.Value)
	}
	j.read = sync.OnceValues(func() (any, error) {
		if k.Read == nil {
			return nil, fmt.Errorf("a %s cannot come from a file", k.Name)
		}
		return k.Read(file)
	})
	return j
}

// finish waits for a job's slow part, or does it, and fills the asset.
func (l *Library) finish(j *Job) {
	e := j.entry
	data, err := j.read()
	if err == nil && !e.Released {
		err = l.install(e, data)
	}
	switch err = InFile(e.Name, err); {
	case e.Released:
	case j.reload:
		l.reloaded(e, j.file.OnDisk, err)
	default:
		if delete(l.background.first, e.key); err == nil {
			l.loaded[e.key] = e
			l.enter(e)
			l.watch(e, j.file.OnDisk)
		}
	}
	j.end(err)
}

func (l *Library) install(e *Entry, data any) error {
	if e.Value == nil {
		if e.Value = reflect.New(e.Kind.Type.Elem()).Interface(); e.Kind.Bind != nil {
			e.Kind.Bind(e)
		}
	}
	l.installing = append(l.installing, e.key)
	defer func() { l.installing = l.installing[:len(l.installing)-1] }()
	return e.Kind.Install(e, data)
}

func (j *Job) end(err error) { j.entry, j.file, j.read, j.Finished, j.Err = nil, nil, nil, true, err }

func (b *background) start(j *Job) {
	if b.workers == nil {
		b.first, b.workers = map[key]*Job{}, semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0)-1, 1)))
		b.life, b.cancel = context.WithCancel(context.Background())
	}
	if b.jobs = append(b.jobs, j); !j.reload {
		b.first[j.entry.key] = j
	}
	life, workers, read := b.life, b.workers, j.read
	go func() {
		if workers.Acquire(life, 1) == nil {
			defer workers.Release(1)
			_, _ = read() // finish asks for the result again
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
		if !j.Finished {
			j.end(errors.New("the scene ended before " + j.entry.Name + " had loaded"))
		}
	}
}
