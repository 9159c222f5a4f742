package madangtest_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// witness keeps the failures that would otherwise be the test's.
type witness struct {
	testing.TB
	heard string
}

func (w *witness) Error(args ...any)                 { w.heard += fmt.Sprint(args...) }
func (w *witness) Errorf(format string, args ...any) { w.heard += fmt.Sprintf(format, args...) }
func (w *witness) Fatal(args ...any)                 { w.Error(args...); runtime.Goexit() }
func (w *witness) Fatalf(format string, args ...any) { w.Fatal(fmt.Sprintf(format, args...)) }

// expect checks that a call fails with some words, or with none given that it passes.
func (w *witness) expect(words string, call func()) {
	w.Helper()
	w.heard = ""
	done := make(chan struct{})
	go func() {
		defer close(done)
		call()
	}()
	if <-done; !strings.Contains(w.heard, words) || words == "" && w.heard != "" {
		w.TB.Errorf("the failure is %q, want %q", w.heard, words)
	}
}

func red(s *madang.Scene) error {
	s.Camera().Clear, s.Camera().Background = madang.ClearToColor, vmath.Hex(0xc00000)
	return nil
}

func TestWhatIsWrongFailsTheTest(t *testing.T) {
	folder, w := t.TempDir(), &witness{TB: t}
	t.Setenv("TMPDIR", folder) // for the frames that do not match
	t.Setenv("TMP", folder)
	path := filepath.Join(folder, "testdata", "red.png")
	g := madangtest.Start(w, madang.Config{Width: 8, Height: 8}, red)
	compare := func() { g.ExpectPicture(path) }
	w.expect("nothing has been drawn", compare)
	g.Frames(1)

	t.Setenv("MADANG_UPDATE", "")
	w.expect("MADANG_UPDATE=1", compare)
	t.Setenv("MADANG_UPDATE", "1")
	w.expect("", compare)
	t.Setenv("MADANG_UPDATE", "")
	w.expect("", compare)
	w.expect("", func() { g.ExpectColor(7, 7, 0xc20000) })
	w.expect("is c00000, want c80000", func() { g.ExpectColor(7, 7, 0xc80000) })
	w.expect("outside", func() { g.ExpectColor(8, 0, 0) })

	g.Scene().Camera().Background = vmath.Hex(0xb00000)
	g.Frames(1)
	w.expect("differs from", compare)
	_, kept, _ := strings.Cut(w.heard, "; see ")
	w.expect("", func() { g.ExpectPicture(kept) })
	if err := os.WriteFile(path, []byte("not a picture"), 0o666); err != nil {
		t.Fatal(err)
	}
	w.expect("red.png: png", compare)

	w.expect("still waiting", func() { g.Until(0.05, func() bool { return false }) })
	g.Scene().Fail(errors.New("the level is broken"))
	w.expect("the level is broken", func() { g.Frames(1) })
}

func TestInputAndTime(t *testing.T) {
	var phases []input.Phase
	var kept []byte
	g := madangtest.Start(t, madang.Config{Width: 8, Height: 4}, func(s *madang.Scene) error {
		s.New("listener").OnTick(func(madang.GameObject) {
			phases = append(phases, max(s.Input().Key(input.W), s.Input().Mouse(input.MouseLeft)))
			kept = make([]byte, 100+len(kept))
		})
		return red(s)
	})
	g.Press(input.W)
	g.Frames(2)
	g.Release(input.W)
	g.Frames(2)
	g.Tap(input.W)
	g.Click(vmath.V2(3, 2))
	if got := fmt.Sprintf("%v %v", phases, g.Scene().Input().MousePosition()); got != "[Down Press Up None Down Up Down Up] {3 2}" {
		t.Errorf("the game saw %s", got)
	}
	g.Skip(1)
	if frames, size := g.Scene().Time().Frame, g.Picture().Rect.Size(); frames != 8+60 || size != image.Pt(8, 4) {
		t.Errorf("after Skip it is frame %d, of the size %v", frames, size)
	}
	if g.Allocations() == 0 {
		t.Error("Allocations has missed the listener's")
	}
}

func TestAllocationsWaitsForBuffersToGrow(t *testing.T) {
	var kept [][]byte
	g := madangtest.Start(t, madang.Config{Width: 8, Height: 4}, func(s *madang.Scene) error {
		s.New("grower").OnTick(func(madang.GameObject) {
			if len(kept) < 45 {
				kept = append(kept, make([]byte, 100))
			}
		})
		return red(s)
	})
	if count := g.Allocations(); count != 0 || len(kept) != 45 {
		t.Errorf("a frame makes %d allocations, with %d buffers grown", count, len(kept))
	}
}

func TestDifference(t *testing.T) {
	dot := func(x int) image.Image {
		picture := image.NewGray(image.Rect(10, 10, 14, 11))
		picture.SetGray(10+x, 10, color.Gray{Y: 200})
		return picture
	}
	for _, c := range []struct {
		got   image.Image
		block int
		want  float64
	}{{dot(0), 1, 0}, {dot(1), 1, 2}, {dot(1), 2, 0}, {dot(2), 2, 2}, {dot(9), 3, 1}, {image.NewGray(image.Rect(0, 0, 1, 4)), 1, math.Inf(1)}} {
		if got := madangtest.Difference(c.got, dot(0), c.block); got != c.want {
			t.Errorf("%v in blocks of %d differs by %v, want %v", c.got, c.block, got, c.want)
		}
	}
}
