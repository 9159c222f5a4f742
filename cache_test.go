package madang_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/figure"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

// drawCoarsely runs a game whose picture is made of a model file's coarse levels.
func drawCoarsely(t *testing.T, cache string, file []byte) *image.NRGBA {
	config := madang.Config{Width: 64, Height: 64, Cache: cache, Assets: inMemory(map[string][]byte{"it.glb": file})}
	g := madangtest.Start(t, config, plainSetup)
	defer g.Close()
	s := g.Scene()
	s.Camera().Tolerance = 4
	o := s.New("it")
	o.SetScale(vmath.One.Scale(2))
	o.Render(must(s.LoadModel("it.glb")))
	g.Frames(1)
	return g.Picture()
}

func figureFile(look figure.Look) []byte { return encodeGLB(figure.New(figure.Style{Look: look})) }

func cachedLevels(cache string) []string {
	return must(filepath.Glob(filepath.Join(cache, "levels", "*", "*-d")))
}

func TestCacheNeverChangesThePicture(t *testing.T) {
	cache, dancer, goblin := t.TempDir(), figureFile(figure.Dancer), figureFile(figure.Dokkaebi)
	want := drawCoarsely(t, "off", dancer)
	expectSame := func(when, cache string) {
		t.Helper()
		expectEqual(t, "the difference "+when, madangtest.Difference(drawCoarsely(t, cache, dancer), want, 1), 0)
	}
	expectSame("at first", cache)
	entry := cachedLevels(cache)[0]
	whole := must(os.ReadFile(entry))

	earlier := time.Now().Add(-2 * time.Hour)
	check(os.Chtimes(entry, earlier, earlier))
	expectSame("from the cache", cache)
	expectEqual(t, "that the entry was used", must(os.Stat(entry)).ModTime().After(earlier.Add(time.Hour)), true)

	for damage, content := range map[string][]byte{"cut short": whole[:len(whole)/2], "zeroed": make([]byte, len(whole))} {
		check(os.WriteFile(entry, content, 0o666))
		expectSame("with an entry that is "+damage, cache)
		expectEqual(t, "that it is mended", string(must(os.ReadFile(entry))) == string(whole), true)
	}
	expectSame("where the folder cannot be made", entry)

	other := drawCoarsely(t, cache, goblin)
	expectEqual(t, "the difference once the file has changed", madangtest.Difference(other, drawCoarsely(t, "off", goblin), 1), 0)
	expectEqual(t, "that the models look alike", madangtest.Difference(other, want, 1) < 0.01, false)
}

func TestCacheHoldsOnlyFilesInUse(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("MADANG_CACHE", cache)
	_, s := startGame(t)
	s.Sphere()
	must(s.NewModel(figure.New(figure.Style{})))
	expectEqual(t, "what models made by code leave", len(must(os.ReadDir(cache))), 0)

	drawCoarsely(t, "", figureFile(figure.Dancer))
	old, lastWeek := cachedLevels(cache)[0], time.Now().AddDate(0, 0, -7)
	check(os.Chtimes(old, lastWeek, lastWeek))
	check(os.Remove(filepath.Join(cache, "levels", "trim.txt"))) // it holds off the next tidying for a day
	drawCoarsely(t, "", figureFile(figure.Dokkaebi))
	if kept := cachedLevels(cache); len(kept) != 1 || kept[0] == old {
		t.Errorf("the cache holds %v", kept)
	}
}
