// Package asset keeps what a scene has loaded or made: one copy of each file, who holds it, and when
// to read it again. What an asset is, only its Kind knows, so the package needs no device.
package asset

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
)

// Kind describes one type of asset. A value is a pointer of its Type, and stays the same through reloads.
type Kind struct {
	Name string
	Type reflect.Type

	// Read is the slow part of a load or a reload, which any goroutine may run. Install gives its
	// result to the entry's value, or returns an error and leaves that as it was. Without Read there are no files.
	Read    func(f *File) (data any, err error)
	Install func(e *Entry, data any) error
	// Recall returns what a Read that reloads a value must know of it. It may be nil, as may all that follow.
	Recall func(value any) any
	// NoReload keeps the files from being watched.
	NoReload bool
	Free     func(e *Entry)

	// Bind tells a value its entry, and EntryOf asks for that again, even after the last release.
	Bind    func(e *Entry)
	EntryOf func(value any) *Entry
	// Uses passes on the entries that a value is of no use without.
	Uses func(value any, use func(*Entry))
	// BuiltIn returns the ready asset of a name, or nil.
	BuiltIn func(l *Library, name string) *Entry
	// Rename says how to give one of two namesakes another name.
	Rename string
}

// Request says which file an asset comes from. Two that are the same but for the spelling of their
// paths share one asset.
type Request struct {
	Path    string
	More    []string // further files
	Options any      // comparable
}

// Entry is the record of one asset.
type Entry struct {
	Library *Library
	Kind    *Kind
	Value   any
	// Name is the path that it was loaded by, or the name that it was made with.
	Name     string
	Request  Request // zero unless it is from a file
	Released bool
	// Held is what it holds in turn, and releases when it is freed.
	Held Holdings

	key     key
	holds   int // with none it belongs to another asset, or to the scene
	age     int
	builtIn bool
}

// key is what two loads must have in common to share an asset, or two made assets to be namesakes.
type key struct {
	kind    *Kind
	name    string
	options any
}

// Library is the assets of one scene. Only one goroutine may change it at a time.
type Library struct {
	Files  Files
	Logger *slog.Logger
	Owner  any // for the kinds' functions
	Closed bool

	entries    map[any]*Entry // by value
	loaded     map[key]*Entry
	named      map[key]Set
	installing []key // each for the one before
	made       int
	background background
	watcher    *watcher
}

// NewLibrary returns an empty library.
func NewLibrary(files Files, logger *slog.Logger, owner any) *Library {
	return &Library{Files: files, Logger: logger, Owner: owner, entries: map[any]*Entry{}, loaded: map[key]*Entry{}, named: map[key]Set{}}
}

// Add records an asset that the program has made, with one hold. Its name may be empty.
func (l *Library) Add(k *Kind, name string, value any) *Entry {
	e := &Entry{Library: l, Kind: k, Value: value, holds: 1}
	if l.enter(e); k.Bind != nil {
		k.Bind(e)
	}
	e.SetName(name)
	return e
}

// AddBuiltIn records a ready asset, which lasts as long as the library.
func (l *Library) AddBuiltIn(k *Kind, name string, value any) {
	e := l.Add(k, BuiltInPrefix+name, value)
	e.Disown()
	e.builtIn = true
}

func (l *Library) enter(e *Entry) {
	l.made++
	e.age, l.entries[e.Value] = l.made, e
}

// Of returns the entry of a value, which is not nil, or nil if it has none.
func (l *Library) Of(k *Kind, value any) *Entry {
	if k.EntryOf != nil {
		return k.EntryOf(value)
	}
	return l.entries[value]
}

// Loaded returns the assets of a kind that are from files, in the order of their paths.
func (l *Library) Loaded(k *Kind) (entries []*Entry) {
	for _, e := range l.loaded {
		if e.Kind == k {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b *Entry) int { return cmp.Compare(a.Name, b.Name) })
	return entries
}

// Named returns the assets that the program has made with a name. The set must not be changed.
func (l *Library) Named(k *Kind, name string) Set { return l.named[key{kind: k, name: name}] }

// Close frees every asset, from the newest, which may use the older ones.
func (l *Library) Close() {
	l.Closed = true
	l.background.stop()
	l.watcher.close()
	for _, e := range slices.SortedFunc(maps.Values(l.entries), func(a, b *Entry) int { return b.age - a.age }) {
		if e.Kind.Free != nil {
			e.Kind.Free(e)
		}
	}
}

// FromFile reports whether the asset was loaded, and not made.
func (e *Entry) FromFile() bool { return e.Request.Path != "" }

// SetName renames an asset that the program has made.
func (e *Entry) SetName(name string) {
	e.Unlist()
	if e.Name, e.key = name, (key{kind: e.Kind, name: name}); name == "" || e.Released {
		return
	}
	if e.Library.named[e.key] == nil {
		e.Library.named[e.key] = Set{}
	}
	e.Library.named[e.key][e] = true
}

// Unlist keeps Named from finding a made asset.
func (e *Entry) Unlist() {
	if delete(e.Library.named[e.key], e); len(e.Library.named[e.key]) == 0 {
		delete(e.Library.named, e.key)
	}
}

// Disown makes a made asset part of another, which must Discard it. Release then does nothing to it.
func (e *Entry) Disown() {
	e.Unlist()
	e.holds = 0
}

// Hold takes one more hold, and returns e.
func (e *Entry) Hold() *Entry {
	e.holds++
	return e
}

// Releasable reports whether Release would give up a hold. e may be nil.
func (e *Entry) Releasable() bool { return e != nil && !e.Library.Closed && e.holds > 0 }

// Release gives up one hold, and frees the asset with the last.
func (e *Entry) Release() {
	if e.Releasable() {
		if e.holds--; e.holds == 0 {
			e.Discard()
		}
	}
}

// Discard frees an asset, whoever holds it.
func (e *Entry) Discard() {
	l := e.Library
	e.holds, e.Released = 0, true
	if delete(l.entries, e.Value); e.FromFile() {
		delete(l.loaded, e.key)
		l.watcher.forget(e.key)
	} else {
		e.Unlist()
	}
	if e.Kind.Free != nil {
		e.Kind.Free(e)
	}
	e.Held.Release()
}

// Usable returns an error once the asset has been released.
func (e *Entry) Usable() error {
	if e.Released {
		return fmt.Errorf("its %s %q has been released", e.Kind.Name, e.Name)
	}
	return nil
}
