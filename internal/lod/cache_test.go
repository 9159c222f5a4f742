package lod_test

import (
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func newCache(t testing.TB) *lod.Cache {
	return lod.NewCache(t.TempDir(), slog.New(slog.DiscardHandler))
}

// Each edit changes one thing that levels are made from, so a key that missed it would give the last edit's levels.
func TestCacheGivesWhatBuildDoes(t *testing.T) {
	r, cache := rand.New(rand.NewPCG(2, 2)), newCache(t)
	parts := []model.Primitive{damaged(r, 2), damaged(r, 2), damaged(r, 1)}
	p, poses := &parts[0], [][]vmath.Affine{{vmath.Identity, vmath.Identity}}
	bent := vmath.Transform{Rotation: vmath.Euler(vmath.One), Scale: vmath.One}.Affine()
	var last []lod.Level
	for i, edit := range []func(){
		func() {},
		func() { p.Indices = p.Indices[:len(p.Indices)/6*3] },
		func() { p.Positions[p.Indices[0]].X++ },
		func() { clear(p.Normals) },
		func() { clear(p.Tangents) },
		func() { clear(p.Colors) },
		func() { clear(p.UVs[1]) },
		func() { p.UVs[0], p.UVs[1] = p.UVs[1], p.UVs[0] },
		func() { p.Targets[0].Normals = p.Positions },
		func() { clear(p.Targets[0].Positions) },
		func() { poses = append(poses, []vmath.Affine{vmath.Identity, bent}) },
		func() { poses[1][1] = bent.Inverse() },
		func() { *p = rigid(*p, 1) },
		func() { p.Material = 3 },
		func() { parts[2].Mode = model.Points },
	} {
		edit()
		want := lod.Build(parts, poses)
		if cmp.Equal(want, last) {
			t.Fatalf("edit %d changes nothing", i)
		}
		for _, call := range []string{"first", "second"} {
			if diff := cmp.Diff(want, cache.Build(parts, poses), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("after edit %d, the %s call differs:\n%s", i, call, diff)
			}
		}
		last = want
	}
}

func TestCacheStaysWithinItsLimit(t *testing.T) {
	folder := t.TempDir()
	files := func() (names []string, size int64) {
		names, _ = fs.Glob(os.DirFS(folder), "*/*")
		for _, name := range names {
			info, err := os.Stat(filepath.Join(folder, name))
			if err != nil {
				t.Fatal(err)
			}
			size += info.Size()
		}
		return names, size
	}
	open := func(limit int64) *lod.Cache {
		cache := lod.NewCache(folder, slog.New(slog.DiscardHandler))
		cache.MaxBytes = limit
		return cache
	}
	favourite, poses := []model.Primitive{rigid(rock(2), 0)}, [][]vmath.Affine{{vmath.Identity}}
	open(1<<30).Build(favourite, poses)
	kept, size := files()
	limit := 6 * (size + 8192)
	cache := open(limit)
	for i := range 30 {
		names, _ := files()
		for _, name := range names { // two hours pass
			info, _ := os.Stat(filepath.Join(folder, name))
			_ = os.Chtimes(filepath.Join(folder, name), time.Time{}, info.ModTime().Add(-2*time.Hour))
		}
		cache.Build(favourite, poses)
		other := favourite[0]
		other.Positions = slices.Clone(other.Positions)
		other.Positions[other.Indices[0]].X += float32(i+1) / 1000
		cache.Build([]model.Primitive{other}, poses)
		names, size := files()
		if size > limit || len(names) > int(limit/4096) || !slices.Contains(names, kept[0]) || !slices.Contains(names, kept[1]) {
			t.Fatalf("after %d entries it holds %d bytes of %d, in %q; it should keep %q", i, size, limit, names, kept)
		}
	}
}
