package lod_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

func TestBuildGivesSoundLevelsOfDamagedMeshes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var levelCount int
	for range 25 {
		poses := make([][]vmath.Affine, 1+r.IntN(4))
		for k := range poses {
			scale := vmath.One.Scale([]float32{1, 1, 1, 0, -1, 3}[r.IntN(6)])
			poses[k] = []vmath.Affine{vmath.Identity, vmath.Transform{Rotation: vmath.Euler(randomVec3(r)), Scale: scale}.Affine()}
		}
		parts := []model.Primitive{damaged(r, 2), damaged(r, 1), damaged(r, 2)}
		parts[0].Material, parts[2].Mode = 7, model.Points
		if r.IntN(4) == 0 {
			parts[1].Positions[r.IntN(4)].X = float32(math.Inf(1))
		}
		levels := lod.Build(parts, poses)
		if !reflect.DeepEqual(levels, lod.Build(parts, poses)) {
			t.Fatal("two builds differ")
		}
		finer := lod.Level{Parts: parts}
		for _, level := range levels {
			if count := triangles(level.Parts...); count == 0 || count >= triangles(finer.Parts...) || !(level.Error >= finer.Error) {
				t.Fatalf("%d triangles with error %g follow %d with %g", count, level.Error, triangles(finer.Parts...), finer.Error)
			}
			if level.Parts[0].Material != 7 || !reflect.DeepEqual(level.Parts[2], parts[2]) {
				t.Fatal("a material or the points changed")
			}
			checkVertices(t, level.Parts[0])
			checkVertices(t, level.Parts[1])
			finer = level
		}
		levelCount += len(levels)
	}
	if levelCount < 25 {
		t.Errorf("only %d levels in all", levelCount)
	}
}

func checkVertices(t *testing.T, p model.Primitive) {
	t.Helper()
	for _, index := range p.Indices {
		v := vertexOf(p, index)
		w := v.influences.Weights
		sound := v.position.Len() < 4 && v.normal.Len() < 1.001 && v.tangent.XYZ().Len() < 1.001 && v.tangent.W == -1 &&
			v.uvs[0].Len() < 1.5 && v.uvs[1].Len() < 2 && vmath.Abs(v.color.G-0.5) < 1e-3 &&
			vmath.Abs(w[0]+w[1]+w[2]+w[3]-1) < 1e-3 && w[0] >= w[1] && w[1] >= w[2] && w[2] >= w[3]
		if !sound {
			t.Fatalf("bad vertex %+v", v)
		}
	}
}

func TestMinimalMeshesHaveNoLevels(t *testing.T) {
	for _, parts := range [][]model.Primitive{nil, {{}}, {sheet(1)}} {
		if levels := lod.Build(parts, still); len(levels) > 0 {
			t.Errorf("%d triangles gave %d levels", triangles(parts...), len(levels))
		}
	}
}

func TestSheetKeepsItsArea(t *testing.T) {
	for _, level := range build(t, still, sheet(30)) {
		p := level.Parts[0]
		var area float32
		for v := range slices.Chunk(p.Indices, 3) {
			a := p.Positions[v[0]]
			area += p.Positions[v[1]].Sub(a).Cross(p.Positions[v[2]].Sub(a)).Len() / 2
		}
		if vmath.Abs(area-1) > 0.03 {
			t.Errorf("%d triangles have area %g", triangles(p), area)
		}
	}
}

func TestPartsThatMeetStayJoined(t *testing.T) {
	north, south := rock(24), rock(24)
	north.Indices, south.Indices = north.Indices[:len(north.Indices)/2], south.Indices[len(south.Indices)/2:]
	south.Material = 1
	for _, level := range build(t, still, north, south) {
		open := map[[2]vmath.Vec3]int{}
		for _, p := range level.Parts {
			for i, v := range p.Indices {
				from, to := p.Positions[v], p.Positions[p.Indices[i/3*3+(i+1)%3]]
				open[[2]vmath.Vec3{from, to}]++
				open[[2]vmath.Vec3{to, from}]--
			}
		}
		for edge, count := range open {
			if count != 0 {
				t.Fatalf("%d triangles have a crack at %v", triangles(level.Parts...), edge)
			}
		}
	}
}

func TestCoveredPartSurvives(t *testing.T) {
	inner := vmath.Transform{Rotation: vmath.NoRotation, Scale: vmath.One.Scale(0.8)}.Affine()
	for _, level := range build(t, [][]vmath.Affine{{vmath.Identity, inner}}, rock(24), rigid(rock(24), 1)) {
		if outer, covered := triangles(level.Parts[0]), triangles(level.Parts[1]); covered < max(outer/6, 4) {
			t.Errorf("the covered part has %d triangles beside %d", covered, outer)
		}
	}
}

func TestDecalsSurvive(t *testing.T) {
	parts, palette := []model.Primitive{sheet(8)}, []vmath.Affine{vmath.Identity}
	for i := range uint16(9) {
		decal := rigid(sheet(2), i+1)
		decal.Material = 1
		place := vmath.V3(0.1+0.3*float32(i%3), 0.1+0.3*float32(i/3), 0.01)
		parts = append(parts, decal)
		palette = append(palette, vmath.Transform{Position: place, Rotation: vmath.NoRotation, Scale: vmath.One.Scale(0.12)}.Affine())
	}
	levels := lod.Build(parts, [][]vmath.Affine{palette})
	if count := triangles(levels[len(levels)-1].Parts[1:]...); count < 14 {
		t.Errorf("nine decals have %d triangles", count)
	}
}

func TestBindSpaceDoesNotMatter(t *testing.T) {
	want := build(t, still, rock(24))[2]
	for _, scale := range []vmath.Vec3{vmath.One.Scale(1e-4), vmath.One.Scale(1e4), {X: -1, Y: 1, Z: 1}, {X: 1, Y: 3, Z: 1}} {
		toBind := vmath.Transform{Position: scale.Scale(20), Rotation: vmath.Euler(vmath.One), Scale: scale}.Affine()
		p := rock(24)
		for i := range p.Positions {
			p.Positions[i] = toBind.Point(p.Positions[i])
		}
		got := build(t, [][]vmath.Affine{{toBind.Inverse()}}, p)[2]
		if ratio := got.Error / want.Error; ratio < 0.7 || ratio > 1.4 {
			t.Errorf("scale %v: error %g, want %g", scale, got.Error, want.Error)
		}
	}
}

// build fails unless there are a few levels.
func build(t *testing.T, poses [][]vmath.Affine, parts ...model.Primitive) []lod.Level {
	t.Helper()
	levels := lod.Build(parts, poses)
	if len(levels) < 4 {
		t.Fatalf("only %d levels", len(levels))
	}
	return levels
}

// prepare does all that the renderer does with a model.
func prepare(cache *lod.Cache, parts []model.Primitive, poses [][]vmath.Affine) {
	full := lod.Level{}
	for _, p := range parts {
		full.Parts = append(full.Parts, lod.Optimize(p))
	}
	for _, level := range append(cache.Build(full.Parts, poses), full) {
		for _, p := range level.Parts {
			lod.Clusters(p.Indices, lod.SamePosition(p))
		}
	}
}

func benchmarkPrepare(b *testing.B, parts []model.Primitive, poses [][]vmath.Affine) {
	b.Run("uncached", func(b *testing.B) {
		for b.Loop() {
			prepare(nil, parts, poses)
		}
	})
	b.Run("cached", func(b *testing.B) {
		cache := newCache(b)
		prepare(cache, parts, poses)
		for b.Loop() {
			prepare(cache, parts, poses)
		}
	})
}

func BenchmarkPrepareRock(b *testing.B) {
	for _, n := range []int{71, 224, 1000} {
		b.Run(fmt.Sprint(2*n*n), func(b *testing.B) {
			benchmarkPrepare(b, []model.Primitive{rock(n)}, still)
		})
	}
}

// BenchmarkPrepareFan shows that one vertex in every triangle does not make the time quadratic.
func BenchmarkPrepareFan(b *testing.B) {
	for _, n := range []uint32{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			p := model.Primitive{Positions: []vmath.Vec3{vmath.Up}}
			for i := range n {
				turn := 2 * math.Pi * float32(i) / float32(n)
				p.Positions = append(p.Positions, vmath.V3(vmath.Sin(turn), 0, vmath.Cos(turn)))
				p.Indices = append(p.Indices, 0, 1+i, 1+(i+1)%n)
			}
			benchmarkPrepare(b, []model.Primitive{rigid(p, 0)}, still)
		})
	}
}
