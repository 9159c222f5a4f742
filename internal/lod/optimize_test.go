package lod_test

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/madang-engine/madang/internal/lod"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

type vertex struct {
	position, normal, morph vmath.Vec3
	tangent                 vmath.Vec4
	uvs                     [2]vmath.Vec2
	color                   vmath.Color
	influences              model.Influences
}

func vertexOf(p model.Primitive, v uint32) vertex {
	return vertex{
		p.Positions[v], p.Normals[v], p.Targets[0].Positions[v], p.Tangents[v],
		[2]vmath.Vec2{p.UVs[0][v], p.UVs[1][v]}, p.Colors[v], p.Influences[0][v],
	}
}

func visibleTriangles(p model.Primitive) map[[3]vertex]int {
	counts, same := map[[3]vertex]int{}, lod.SamePosition(p)
	for t := range slices.Chunk(p.Indices, 3) {
		if a, b, c := same[t[0]], same[t[1]], same[t[2]]; a != b && b != c && c != a {
			counts[[3]vertex{vertexOf(p, t[0]), vertexOf(p, t[1]), vertexOf(p, t[2])}]++
		}
	}
	return counts
}

func TestOptimizeKeepsEveryVisibleTriangle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		p := damaged(r, 2)
		got := lod.Optimize(p)
		if !maps.Equal(visibleTriangles(got), visibleTriangles(p)) {
			t.Fatal("the triangles changed")
		}
		seen := map[vertex]bool{}
		for _, v := range got.Indices {
			if seen[vertexOf(got, v)] = true; int(v) >= len(seen) {
				t.Fatalf("vertex %d is a repeat, or out of order", v)
			}
		}
		if len(seen) != len(got.Positions) {
			t.Fatalf("%d of %d vertices are used", len(seen), len(got.Positions))
		}
	}
}

func TestOptimizeWeldsAndOrdersLooseTriangles(t *testing.T) {
	whole, loose := sheet(40), model.Primitive{}
	for _, triangle := range rand.New(rand.NewPCG(1, 1)).Perm(triangles(whole)) {
		for _, v := range whole.Indices[3*triangle:][:3] {
			loose.Indices = append(loose.Indices, uint32(len(loose.Positions)))
			loose.Positions = append(loose.Positions, whole.Positions[v])
		}
	}
	loose.Positions[0].Z = -loose.Positions[0].Z // -0 is still 0
	got := lod.Optimize(loose)
	if len(got.Positions) != len(whole.Positions) {
		t.Errorf("%d vertices, want %d", len(got.Positions), len(whole.Positions))
	}
	var loads []uint32
	for _, v := range got.Indices {
		if !slices.Contains(loads[max(len(loads)-16, 0):], v) {
			loads = append(loads, v)
		}
	}
	if rate := float64(len(loads)) / float64(triangles(got)); rate > 0.7 {
		t.Errorf("%.2f cache misses a triangle", rate)
	}
}

func TestOptimizeLeavesLines(t *testing.T) {
	p := sheet(2)
	p.Mode = model.Lines
	if !reflect.DeepEqual(lod.Optimize(p), p) {
		t.Error("the lines changed")
	}
}

func TestSamePositionSeparatesWhatMovesApart(t *testing.T) {
	p := rigid(model.Primitive{Positions: []vmath.Vec3{{}, {}, {}, {}, vmath.Up}}, 0)
	p.Normals = []vmath.Vec3{vmath.Up, vmath.Right, {}, {}, {}}
	p.Influences[0][2].Joints[0] = 1
	p.Targets = []model.Target{{Positions: []vmath.Vec3{3: vmath.Up, 4: {}}}}
	if got, want := lod.SamePosition(p), []uint32{0, 0, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestClustersHoldEachTriangleOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		p := damaged(r, 2)
		same, seen := lod.SamePosition(p), map[uint32]bool{}
		for _, c := range lod.Clusters(p.Indices, same) {
			if len(c.Vertices) > 64 || len(c.Triangles) > 128 {
				t.Fatalf("%d vertices and %d triangles", len(c.Vertices), len(c.Triangles))
			}
			for _, triangle := range c.Triangles {
				for i, corner := range triangle.Corners {
					if seen[triangle.Index] || c.Vertices[corner] != same[p.Indices[3*int(triangle.Index)+i]] {
						t.Fatalf("triangle %d is repeated or changed", triangle.Index)
					}
				}
				seen[triangle.Index] = true
			}
		}
		if len(seen) != triangles(p) {
			t.Fatalf("%d of %d triangles", len(seen), triangles(p))
		}
	}
}

func TestClustersAreFull(t *testing.T) {
	for want, p := range map[int]model.Primitive{88: lod.Optimize(rock(70)), 54: bush(700)} {
		if got := triangles(p) / len(lod.Clusters(p.Indices, lod.SamePosition(p))); got < want {
			t.Errorf("%d triangles to a cluster, want %d", got, want)
		}
	}
}
