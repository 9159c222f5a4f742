package outside_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
)

// Dialogue is a kind of asset: a file with a line for each thing that is said. A line that starts with < names another file.
type Dialogue struct{ lines []string }

type Speaker struct {
	Says     *Dialogue
	Replies  map[string][]*Dialogue
	Glow     *madang.Shader
	remember *Dialogue `json:"-"`
}

type theatre struct {
	*madangtest.Game
	t     *testing.T
	s     *madang.Scene
	dir   string
	freed []string
}

func readDialogue(file madang.AssetFile) (Dialogue, error) {
	text, err := file.Bytes()
	if other, includes := strings.CutPrefix(string(text), "<"); includes {
		text, err = file.ReadFile(other)
	}
	if err == nil && len(text) == 0 {
		err = errors.New("nothing is said")
	}
	return Dialogue{strings.Split(string(text), "\n")}, err
}

func openTheatre(t *testing.T) *theatre {
	h := &theatre{t: t, dir: t.TempDir()}
	h.Game = madangtest.Start(t, madang.Config{Width: 16, Height: 16, Assets: os.DirFS(h.dir)}, func(s *madang.Scene) error {
		s.Camera().Object().Destroy()
		madang.DefineAsset(s, madang.AssetKind[Dialogue, Dialogue]{
			Name: "dialogue", Read: readDialogue,
			Free: func(_ *madang.Scene, d *Dialogue) { h.freed = append(h.freed, d.lines[0]) },
		})
		madang.Register[Speaker](s, "Speaker")
		return nil
	})
	h.s = h.Scene()
	h.write("hello.txt", "hello")
	h.write("bye.txt", "bye")
	return h
}

func (h *theatre) check(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *theatre) write(name, text string) {
	h.check(os.WriteFile(filepath.Join(h.dir, name), []byte(text), 0o666))
}

func (h *theatre) load(path string) *Dialogue {
	d, err := madang.LoadAsset[Dialogue](h.s, path)
	h.check(err)
	return d
}

func (h *theatre) until(done func() bool) {
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if h.Frames(1); time.Now().After(deadline) {
			h.t.Fatal("it did not happen")
		}
	}
}

func (h *theatre) expectFreed(want ...string) {
	if h.t.Helper(); !slices.Equal(h.freed, want) {
		h.t.Errorf("%q have been freed, not %q", h.freed, want)
	}
}

func TestOwnAssetIsSharedAndReleased(t *testing.T) {
	h := openTheatre(t)
	d := h.load("hello.txt")
	if h.load("./hello.txt") != d {
		t.Error("it was loaded twice")
	}
	madang.ReleaseAsset(h.s, d)
	h.expectFreed()
	madang.ReleaseAsset(h.s, d)
	madang.ReleaseAsset(h.s, d)
	h.expectFreed("hello")
	h.load("bye.txt")
	h.s.Switch(func(*madang.Scene) error { return nil })
	h.Frames(1)
	h.expectFreed("hello", "bye")
}

func TestOwnAssetPreloadsAndReloads(t *testing.T) {
	h := openTheatre(t)
	h.write("act.txt", "<hello.txt")
	h.write("empty.txt", "")
	loading := madang.PreloadAssets[Dialogue](h.s.Preload(), "act.txt", "empty.txt")
	if h.until(loading.Done); loading.Err() == nil || loading.Err().Error() != "empty.txt: nothing is said" {
		t.Errorf("the error is %v", loading.Err())
	}
	d := h.load("act.txt")
	h.write("hello.txt", "good day")
	h.until(func() bool { return d.lines[0] == "good day" })
}

func TestOwnAssetInFiles(t *testing.T) {
	h := openTheatre(t)
	h.check(h.s.Save(filepath.Join(h.dir, "bare.json")))
	hello, bye, aside := h.load("hello.txt"), h.load("bye.txt"), &Dialogue{[]string{"aside"}}
	madang.AddAsset(h.s, "aside", aside)
	h.s.New("guard").Add(&Speaker{Says: hello, Replies: map[string][]*Dialogue{"go": {bye, nil, aside}}, Glow: h.s.Unlit(madang.Mask)})
	path := filepath.Join(h.dir, "level.json")
	h.check(h.s.Save(path))
	if text, _ := os.ReadFile(path); !strings.Contains(string(text), `"Says": {"$dialogue": "hello.txt"}`) {
		t.Errorf("the file is %s", text)
	}
	madang.ReleaseAsset(h.s, hello)
	madang.ReleaseAsset(h.s, bye)
	if err := h.s.Save(path); err == nil || !strings.Contains(err.Error(), "dialogue has been released") {
		t.Errorf("saving a released asset gives %v", err)
	}

	h.freed = nil
	h.check(h.s.Load("level.json"))
	guard, _ := h.s.Find("guard")
	speaker, _ := madang.Get[*Speaker](guard)
	replies := speaker.Replies["go"]
	if speaker.Says.lines[0] != "hello" || replies[0].lines[0] != "bye" || replies[1] != nil || replies[2] != aside || speaker.Glow != h.s.Unlit(madang.Mask) {
		t.Errorf("the speaker is %+v", speaker)
	}
	ghost := h.s.New("ghost")
	ghost.SetSaved(false)
	ghost.Add(&Speaker{remember: speaker.Says})
	h.check(h.s.Load("bare.json"))
	h.expectFreed("bye")
	ghost.Destroy()
	h.check(h.s.Load("bare.json"))
	h.expectFreed("bye", "hello")
}
