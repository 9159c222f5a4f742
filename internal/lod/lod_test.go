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
	for range 40 {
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
	if levelCount < 40 {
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
	levels := lod.Build([]model.Primitive{sheet(30)}, still)
	for _, level := range levels {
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

// prepare does all that the renderer does with a model.
func prepare(parts []model.Primitive, poses [][]vmath.Affine) {
	full := lod.Level{}
	for _, p := range parts {
		full.Parts = append(full.Parts, lod.Optimize(p))
	}
	for _, level := range append(lod.Build(full.Parts, poses), full) {
		for _, p := range level.Parts {
			lod.Clusters(p.Indices, lod.SamePosition(p))
		}
	}
}

func BenchmarkPrepareRock(b *testing.B) {
	for _, n := range []int{71, 224, 1000} {
		b.Run(fmt.Sprint(2*n*n), func(b *testing.B) {
			parts := []model.Primitive{rock(n)}
			for b.Loop() {
				prepare(parts, still)
			}
		})
	}
}
