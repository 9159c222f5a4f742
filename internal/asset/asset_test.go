package asset_test

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang/internal/asset"
)

type note struct{ text string }

// shelf is a library of notes. One whose text is "see" and a path holds that note too.
type shelf struct {
	*asset.Library
	kind  *asset.Kind
	dir   string
	freed []string
	log   bytes.Buffer
}

func newShelf(t *testing.T, files ...string) *shelf {
	s := &shelf{dir: t.TempDir()}
	s.Library = asset.NewLibrary(asset.Files{FS: os.DirFS(s.dir)}, slog.New(slog.NewTextHandler(&s.log, nil)), nil)
	s.kind = &asset.Kind{
		Name: "note", Type: reflect.TypeFor[*note](),
		Read: func(f *asset.File) (any, error) {
			text, err := f.Read(f.Path)
			if string(text) == "bad" {
				err = errors.New("it is bad")
			}
			return string(text), err
		},
		Install: func(e *asset.Entry, text any) (err error) {
			if path, refers := strings.CutPrefix(text.(string), "see "); refers {
				_, err = s.Open(s.kind, asset.Request{Path: path}, &e.Held)
			}
			e.Value.(*note).text = text.(string)
			return err
		},
		Free: func(e *asset.Entry) { s.freed = append(s.freed, e.Name) },
	}
	for pair := range slices.Chunk(files, 2) {
		s.write(pair[0], pair[1])
	}
	t.Cleanup(s.Close)
	return s
}

func (s *shelf) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o666); err != nil {
		panic(err)
	}
}

func (s *shelf) load(path string) *asset.Entry {
	e, err := s.Load(s.kind, asset.Request{Path: path})
	if err != nil {
		panic(err)
	}
	return e
}

func (s *shelf) until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if s.Update(); time.Now().After(deadline) {
			t.Fatal("still waiting for " + what)
		}
	}
}

func TestAnAssetLastsAsLongAsItsHolds(t *testing.T) {
	s := newShelf(t, "a", "one", "b", "two")
	rapid.Check(t, func(t *rapid.T) {
		holds := map[string]asset.Holdings{}
		for _, step := range rapid.SliceOf(rapid.SampledFrom([]string{"a", "./a", `x\..\a`, "b", "-a", "-b"})).Draw(t, "steps") {
			name := step[len(step)-1:]
			switch held := holds[name]; {
			case step[0] != '-':
				if holds[name] = append(held, s.load(step)); holds[name][0] != holds[name][len(held)] {
					t.Fatalf("%s is loaded twice", step)
				}
			case len(held) > 0:
				s.freed, holds[name] = nil, held[1:]
				if held[0].Release(); held[0].Released != (len(held) == 1) || (len(s.freed) == 1) != held[0].Released {
					t.Fatalf("with %d holds, a release freed %q", len(held), s.freed)
				}
			}
		}
		for _, held := range holds {
			held.Release()
		}
	})
}

func TestErrorsNameTheFileOnce(t *testing.T) {
	s := newShelf(t, "broken", "bad", "loop", "see loop")
	for path, want := range map[string]string{"broken": "broken: it is bad", "loop": "loop: loop refers to itself", "gone": "open gone"} {
		_, err := s.Load(s.kind, asset.Request{Path: path})
		if err == nil || !strings.HasPrefix(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != (path == "gone") {
			t.Errorf("%s gives %v", path, err)
		}
	}
}

func TestAnAssetHoldsOthers(t *testing.T) {
	s := newShelf(t, "a", "see b", "b", "see c", "c", "end")
	held, c := asset.Holdings{s.load("a")}, s.load("c")
	if last := held.Last(); len(last) != 2 || last[c] {
		t.Errorf("a release would free %d assets", len(last))
	}
	if held.Release(); !slices.Equal(s.freed, []string{"a", "b"}) {
		t.Errorf("it freed %q", s.freed)
	}
}

func TestPreloadAndReload(t *testing.T) {
	s := newShelf(t, "a", "one")
	job := s.Preload(s.kind, asset.Request{Path: "a"})
	s.until(t, "the load", func() bool { return job.Finished })
	n := s.Loaded(s.kind)[0].Value.(*note)
	s.write("a", "bad")
	s.until(t, "a warning", func() bool { return strings.Contains(s.log.String(), "keeping the last good note: a: it is bad") })
	if n.text != "one" || s.load("a").Value != n {
		t.Errorf("the note is %q", n.text)
	}
	s.write("a", "two")
	s.until(t, "the reload", func() bool { return n.text == "two" })
}

func TestSourcesLeadBack(t *testing.T) {
	s := newShelf(t, "a", "one")
	ready := &note{}
	s.AddBuiltIn(s.kind, "blank", ready)
	s.kind.BuiltIn = func(l *asset.Library, _ string) *asset.Entry { return l.Of(s.kind, ready) }
	for want, e := range map[string]*asset.Entry{"a": s.load("./a"), "made:a": s.Add(s.kind, "a", &note{}), "builtin:blank": s.Of(s.kind, ready)} {
		source, _ := e.Source()
		if found, err := s.Open(s.kind, asset.Request{Path: source}, new(asset.Holdings)); source != want || found != e {
			t.Errorf("%s is called %q, which gives %v", want, source, err)
		}
	}
	for _, name := range []string{"", "a"} {
		if source, err := s.Add(s.kind, name, &note{}).Source(); err == nil {
			t.Errorf("one named %q has the source %q", name, source)
		}
	}
}

func TestCloseFreesFromTheNewest(t *testing.T) {
	s := newShelf(t, "a", "see b", "b", "end")
	s.load("a")
	s.Add(s.kind, "made", &note{})
	job := s.Preload(s.kind, asset.Request{Path: "late"})
	if s.Close(); !slices.Equal(s.freed, []string{"made", "a", "b"}) || job.Err == nil {
		t.Errorf("it freed %q, and the job under way says %v", s.freed, job.Err)
	}
}

// On Windows, a watch that ends while its folder is changing must not close a handle that another file now has.
func TestReleasingInABusyFolderHarmsNoOtherFile(t *testing.T) {
	s := newShelf(t, "a", "one")
	stop := make(chan struct{})
	var writer sync.WaitGroup
	writer.Go(func() {
		for {
			select {
			case <-stop:
				return
			default:
				if err := os.WriteFile(filepath.Join(s.dir, "busy"), []byte("x"), 0o666); err != nil {
					t.Error(err)
				}
			}
		}
	})
	defer writer.Wait()
	defer close(stop)
	for range 100 {
		e, err := s.Load(s.kind, asset.Request{Path: "a"})
		if err != nil {
			t.Fatal(err)
		}
		e.Release()
		s.Update()
	}
}

func TestReloadingOutlastsManyReleasedFolders(t *testing.T) {
	s := newShelf(t, "a", "one")
	kept := s.load("a").Value.(*note)
	for i := range 40 {
		folder := strconv.Itoa(i)
		if err := os.Mkdir(filepath.Join(s.dir, folder), 0o777); err != nil {
			t.Fatal(err)
		}
		s.write(folder+"/b", "old")
		s.load(folder + "/b").Release()
		s.Update()
	}
	first, last := s.load("0/b").Value.(*note), s.load("39/b").Value.(*note)
	for _, name := range []string{"a", "0/b", "39/b"} {
		s.write(name, "new")
	}
	s.until(t, "the reloads", func() bool { return kept.text == "new" && first.text == "new" && last.text == "new" })
}
