package asset

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime is how long files must rest before they are read, as a tool may save in several steps.
	settleTime = 60 * time.Millisecond
	// searchTime is the pause between two looks for a folder that has gone.
	searchTime = 250 * time.Millisecond
	// maxIdle is how many folders may stay watched after their last asset has gone.
	maxIdle = 32
)

// watcher knows which files each asset depends on. It watches their folders, since an editor that
// saves by renaming leaves a watch on the file itself with the old one.
type watcher struct {
	notify     *fsnotify.Watcher // nil if the system refused
	assets     map[key]*watched
	folders    map[string]int  // how many watched files each has
	idle       map[string]bool // folders that have none left
	lost       []string        // folders that were removed, as switching branches may do
	nextSearch time.Time

	mu      sync.Mutex
	changes map[string]time.Time
}

type watched struct {
	files     []string
	stale     bool
	reloading bool
	failure   string // of the last reload
}

// watch has an asset reload when one of some files changes.
func (l *Library) watch(e *Entry, files []string) {
	if len(files) == 0 || e.Kind.NoReload {
		return
	}
	var err error
	if l.watcher == nil {
		l.watcher, err = newWatcher()
	}
	if err == nil {
		err = l.watcher.follow(e.key, files)
	}
	if err != nil {
		l.Logger.Warn("files will not reload when they change", "file", e.Name, "cause", err)
	}
}

func newWatcher() (*watcher, error) {
	w := &watcher{assets: map[key]*watched{}, folders: map[string]int{}, idle: map[string]bool{}, changes: map[string]time.Time{}}
	return w, w.renew()
}

// renew starts afresh with the folders in use. It is the only way in which a watch ends: on Windows, fsnotify's
// Remove closes a busy folder's handle twice, and the second time it may be the handle of some other file.
func (w *watcher) renew() error {
	clear(w.idle)
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	go w.listen(notify)
	for folder := range w.folders {
		if notify.Add(folder) != nil {
			w.note(folder) // as if it had just gone
		}
	}
	w.close()
	w.notify = notify
	return nil
}

func (w *watcher) listen(notify *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-notify.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod {
				w.note(event.Name)
			}
		case <-notify.Errors: //nolint:errcheck // events were lost, and the next save sends more
		}
	}
}

func (w *watcher) note(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changes[path] = time.Now()
}

// follow replaces the files of an asset.
func (w *watcher) follow(key key, files []string) (err error) {
	if w.notify == nil {
		return nil
	}
	var paths []string
	for _, file := range files {
		file, _ = filepath.Abs(file)
		// One folder under two names would be reported under only one of them.
		if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
			paths = append(paths, filepath.Join(folder, filepath.Base(file)))
		} else if w.folders[filepath.Dir(file)] > 0 {
			paths = append(paths, file)
		}
		if target, err := filepath.EvalSymlinks(file); err == nil {
			paths = append(paths, target)
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	for _, path := range paths {
		folder := filepath.Dir(path)
		if w.folders[folder]++; w.folders[folder] == 1 && !w.idle[folder] && err == nil {
			err = w.notify.Add(folder)
		}
		delete(w.idle, folder)
	}
	if w.assets[key] == nil {
		w.assets[key] = &watched{}
	}
	w.leave(w.assets[key].files)
	w.assets[key].files = paths
	return err
}

func (w *watcher) leave(files []string) {
	for _, file := range files {
		folder := filepath.Dir(file)
		if w.folders[folder]--; w.folders[folder] == 0 {
			delete(w.folders, folder)
			w.idle[folder] = true
		}
	}
}

func (w *watcher) forget(key key) {
	if w != nil && w.assets[key] != nil {
		w.leave(w.assets[key].files)
		delete(w.assets, key)
	}
}

func (w *watcher) close() {
	if w == nil || w.notify == nil {
		return
	}
	// On Windows, fsnotify's Close never returns if it meets a report of lost events.
	notify, closed := w.notify, make(chan error, 1)
	go func() { closed <- notify.Close() }()
	select {
	case <-closed: //nolint:errcheck // nothing is left to do about a failure
	case <-time.After(time.Second):
	}
}

// settled takes the paths that have changed and then rested.
func (w *watcher) settled() (paths map[string]bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, at := range w.changes {
		if time.Since(at) >= settleTime {
			if paths == nil {
				paths = map[string]bool{}
			}
			paths[path] = true
			delete(w.changes, path)
		}
	}
	return paths
}

func (w *watcher) searchLost() {
	if len(w.lost) == 0 || time.Now().Before(w.nextSearch) {
		return
	}
	w.nextSearch = time.Now().Add(searchTime)
	w.lost = slices.DeleteFunc(w.lost, func(folder string) bool {
		if w.folders[folder] > 0 && w.notify.Add(folder) != nil {
			return false
		}
		w.note(filepath.Join(folder, "*")) // any change there has what failed try again
		return true
	})
}

// reloadChanged starts to reload the assets whose files have changed.
func (l *Library) reloadChanged() {
	w := l.watcher
	if w == nil {
		return
	}
	if len(w.idle) > maxIdle {
		_ = w.renew() // if the system refuses, the old watches go on
	}
	w.searchLost()
	changed := w.settled()
	if changed == nil {
		return
	}
	busy := map[string]bool{}
	for path := range changed {
		delete(w.idle, path) // it may have gone, and its watch with it
		if busy[filepath.Dir(path)] = true; w.folders[path] > 0 && !slices.Contains(w.lost, path) {
			w.lost = append(w.lost, path)
		}
	}
	for key, a := range w.assets {
		// A broken file may be waiting for another that it names, and that nobody watches yet.
		if slices.ContainsFunc(a.files, func(file string) bool {
			return changed[file] || changed[filepath.Dir(file)] || a.failure != "" && busy[filepath.Dir(file)]
		}) {
			a.stale = true
			l.reload(key)
		}
	}
}

// reload runs one job at a time for an asset, so that the last save wins.
func (l *Library) reload(key key) {
	if a := l.watcher.assets[key]; a.stale && !a.reloading {
		a.stale, a.reloading = false, true
		l.background.start(newJob(l.loaded[key]))
	}
}

func (l *Library) reloaded(e *Entry, files []string, err error) {
	state := l.watcher.assets[e.key]
	if state.reloading = false; err == nil {
		state.failure = ""
		l.Logger.Debug("reloaded " + e.Name)
	} else {
		if state.failure != err.Error() {
			l.Logger.Warn("keeping the last good " + e.Kind.Name + ": " + err.Error())
		}
		state.failure = err.Error()
		files = append(files, state.files...)
	}
	l.watch(e, files)
	l.reload(e.key)
}
