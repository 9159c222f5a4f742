package collide_test

import (
	"fmt"
	"image"
	"math"
	"sync"
	"testing"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/internal/storeys"
	"github.com/madang-engine/madang/vmath"
)

func anything(uint32) bool { return true }

// person has its feet at a point.
func person(feet vmath.Vec3) collide.Walker {
	w := collide.Walker{Shape: collide.PlaceCapsule(&vmath.Identity, 0.4, 1.8), StepHeight: 0.3, MaxSlope: math.Pi / 4, Blockers: everything}
	w.Shape.Center = feet.Add(vmath.V3(0, 0.9, 0))
	return w
}

func indexOf(shapes ...collide.Shape) *collide.Index {
	index := &collide.Index{}
	for i := range shapes {
		index.Put(uint32(i+1), &shapes[i], everything)
	}
	return index
}

// building is turned, mirrored and far from the origin for any seed but 0.
func building(seed uint64) (*collide.Index, vmath.Affine) {
	space := vmath.Identity
	if r := seeded(seed); seed > 0 {
		space = vmath.Transform{Position: r.point(700), Rotation: vmath.AxisAngle(vmath.Up, r.between(0, 6)), Scale: vmath.V3(-1.2, 1, 0.9)}.Affine()
	}
	return indexOf(collide.Place(&space, must(collide.NewMesh(storeys.Triangles(seed), nil)))), space
}

func TestWalkersTourABuildingWithoutSnagging(t *testing.T) {
	for seed := range uint64(4) {
		index, space := building(seed)
		for _, speed := range []float32{0.01, 0.05, 0.15, 0.6} {
			tour := storeys.Tour()
			for i := len(tour) - 2; i >= 0; i-- {
				tour = append(tour, tour[i])
			}
			w := person(space.Point(tour[0]))
			for _, place := range tour {
				goal := space.Point(place).Add(vmath.V3(0, 0.9, 0))
				way := func() vmath.Vec3 { return goal.Sub(w.Shape.Center).Mul(vmath.V3(1, 0, 1)) }
				for steps := int(1.2*way().Len()/speed) + 3; steps > 0 && way().Len() > 0.01; steps-- {
					end := index.Walk(w, way().Normalize().Scale(min(speed, way().Len())).Add(vmath.V3(0, -0.003, 0)), anything)
					if w.Shape.Center = end.Center; end.Ground.ID == 0 && speed < 0.5 {
						t.Fatalf("seed %d, speed %v: in the air at %v", seed, speed, space.Inverse().Point(end.Center))
					}
				}
				if w.Shape.Center = index.Walk(w, vmath.V3(0, -3, 0), anything).Center; w.Shape.Center.Distance(goal) > 0.03 {
					t.Fatalf("seed %d, speed %v: at %v on the way to %v", seed, speed, space.Inverse().Point(w.Shape.Center), place)
				}
			}
		}
	}
}

func TestSeamsDoNotSlowOrTurnAWalker(t *testing.T) {
	field := must(collide.NewHeightField(200, 200, make([]float32, 200*200)))
	wall := must(collide.NewMesh(fieldCorners(200, 200, field.Heights()), nil))
	index := indexOf(
		collide.Place(&vmath.Affine{X: vmath.Right.Scale(0.13), Y: vmath.Up, Z: vmath.Forward.Scale(0.13), Origin: vmath.V3(-5, 0, -1)}, field),
		collide.Place(&vmath.Affine{X: vmath.Up.Scale(0.17), Y: vmath.Right, Z: vmath.Forward.Scale(0.17), Origin: vmath.V3(0.405, -1, -1)}, wall))
	for _, speed := range []float32{0.003, 0.07, 1, 20} {
		w, steps := person(vmath.V3(0, collide.Skin, 0)), min(300, int(20/speed))
		for range steps {
			w.Shape.Center = index.Walk(w, vmath.V3(speed, -speed, speed), anything).Center
		}
		if want := vmath.V3(0, 0.905, speed*float32(steps)); w.Shape.Center.Distance(want) > 0.003 {
			t.Errorf("at %v a move: at %v, want %v", speed, w.Shape.Center, want)
		}
	}
}

func TestSteepGroundIsNotClimbedAtItsSeams(t *testing.T) {
	// Strips of a slope of 55°, each a shape of its own, which are also more than a walk can list.
	shapes := []collide.Shape{collide.PlaceBox(&vmath.Identity, vmath.V3(99, 0, 99))}
	strip := must(collide.NewMesh(fieldCorners(2, 2, make([]float32, 4)), nil))
	for i := range 200 {
		rise := vmath.V3(0, 0.0287, 0.02)
		shapes = append(shapes, collide.Place(&vmath.Affine{X: vmath.Right.Scale(20), Y: vmath.Up, Z: rise, Origin: rise.Scale(float32(i)).Add(vmath.V3(-10, 0, 1))}, strip))
	}
	index := indexOf(shapes...)
	for _, w := range []collide.Walker{person(vmath.Vec3{}), person(vmath.V3(0, 4, 3))} {
		for range 150 {
			w.Shape.Center = index.Walk(w, vmath.V3(0.01, -0.1, 0.05), anything).Center
		}
		if w.Shape.Center.Y > 0.91 {
			t.Errorf("at %v", w.Shape.Center)
		}
	}
}

func TestBuriedWalkersComeUp(t *testing.T) {
	r, heights := seeded(8), make([]float32, 40*40)
	for i := range heights {
		heights[i] = r.Float32() / 20
	}
	space := &vmath.Affine{X: vmath.Right.Scale(0.2), Y: vmath.Up, Z: vmath.Forward.Scale(0.2), Origin: vmath.V3(-4, 0, -4)}
	field := must(collide.NewHeightField(40, 40, heights))
	check := func(index *collide.Index, feet vmath.Vec3, level float32) {
		w := person(feet)
		var end collide.Walked
		for range 3 {
			end = index.Walk(w, vmath.V3(0, -0.1, 0), anything)
			w.Shape.Center = end.Center
		}
		if end.Ground.ID == 0 || vmath.Abs(end.Center.Y-0.93-level) > 0.05 {
			t.Fatalf("from %v it ends at %+v", feet, end)
		}
	}
	mesh := indexOf(collide.Place(space, must(collide.NewMesh(fieldCorners(40, 40, heights), nil))))
	for range 200 {
		check(mesh, r.point(2).Mul(vmath.V3(1, 0, 1)).Sub(vmath.V3(0, r.between(0, 0.7), 0)), 0)
	}
	if err := field.Edit(image.Rect(5, 5, 35, 35), func(_, _ int, height float32) float32 { return height + 5 }); err != nil {
		t.Fatal(err)
	}
	check(indexOf(collide.Place(space, field)), vmath.Vec3{}, 5)
}

func TestQueriesShareAnIndexAndAllocateNothing(t *testing.T) {
	r, index := seeded(9), &collide.Index{}
	for id := range uint32(6) {
		s, _ := r.concave(collide.MeshKind + collide.Kind(id%3))
		index.Put(id+1, &s, everything)
	}
	probes := []collide.Shape{r.box(1, 1), r.round(1, 1), collide.Place(r.space(1), must(collide.NewHull(r.cloud(9, 1), 9)))}
	ask := func() (sum float32) {
		add := func(h collide.Hit) float32 { sum += h.Distance; return 9 }
		for _, probe := range probes {
			index.CastShape(&probe, vmath.Right, 9, everything, add)
			index.Cast(vmath.Ray{Origin: probe.Center, Direction: vmath.Up}, 0, 9, everything, add)
			index.Nearest(probe.Center, 9, everything, add)
			index.Overlapping(&probe, everything, func(id uint32) {
				index.Shape(id).Triangles(probe.Bounds(), func(t collide.Triangle) { sum += t.Normal().Y })
				index.Shape(id).Parts(probe.Bounds(), func(part collide.Shape, _ uint32) { sum += part.Radius })
			})
			sum += index.Walk(person(probe.Center), vmath.V3(1, -1, 1), func(id uint32) bool { sum++; return id > 1 }).Center.X
		}
		return sum
	}
	want := ask()
	if allocations := testing.AllocsPerRun(3, func() { ask() }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got := ask(); got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}

// hills returns size by size heights, for cells of 1 m.
func hills(size int) []float32 {
	heights := make([]float32, size*size)
	for i := range heights {
		x, z := float32(i%size), float32(i/size)
		heights[i] = 6*vmath.Sin(x/23)*vmath.Cos(z/31) + 0.3*vmath.Sin(x/2+z/3)
	}
	return heights
}

const millionSide = 708 // samples that make a million triangles

func BenchmarkBuild(b *testing.B) {
	corners, heights, points := fieldCorners(millionSide, millionSide, hills(millionSide)), hills(collide.MaxHeightFieldSize), seeded(1).cloud(100_000, 1)
	shuffled := append([]vmath.Vec3(nil), corners...)
	seeded(1).Shuffle(len(shuffled)/3, func(i, j int) {
		p, q := (*[3]vmath.Vec3)(shuffled[3*i:]), (*[3]vmath.Vec3)(shuffled[3*j:])
		*p, *q = *q, *p
	})
	run := func(name string, build func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				build()
			}
		})
	}
	run("MillionTriangles", func() { must(collide.NewMesh(corners, nil)) })
	run("MillionShuffledTriangles", func() { must(collide.NewMesh(shuffled, nil)) })
	run("LargestHeightField", func() { must(collide.NewHeightField(collide.MaxHeightFieldSize, collide.MaxHeightFieldSize, heights)) })
	run("HullOf100000Points", func() { must(collide.NewHull(points, 64)) })
}

// BenchmarkGround asks about a million triangles, from a thousand places.
func BenchmarkGround(b *testing.B) {
	field := must(collide.NewHeightField(millionSide, millionSide, hills(millionSide)))
	for _, g := range []collide.Geometry{must(collide.NewMesh(fieldCorners(millionSide, millionSide, field.Heights()), nil)), field} {
		r, index := seeded(1), indexOf(collide.Place(&vmath.Identity, g))
		var people [1000]collide.Walker
		var ways [len(people)]vmath.Vec3
		for i := range people {
			x, z := r.between(100, 600), r.between(100, 600)
			height, _ := field.At(x, z)
			people[i], ways[i] = person(vmath.V3(x, height, z)), r.point(1).Mul(vmath.V3(1, 0.2, 1)).Normalize()
		}
		first := func(h collide.Hit) float32 { return h.Distance }
		run := func(name string, ask func(w *collide.Walker, way vmath.Vec3)) {
			b.Run(fmt.Sprintf("%T/%s", g, name)[len("*collide."):], func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					ask(&people[i%len(people)], ways[i%len(people)].Scale(float32(i/100_000%2*2-1)))
				}
			})
		}
		run("Ray", func(w *collide.Walker, way vmath.Vec3) {
			index.CastShape(new(collide.Sphere(w.Shape.Center, 0)), way, 1000, everything, first)
		})
		run("SphereCast", func(w *collide.Walker, way vmath.Vec3) {
			index.CastShape(new(collide.Sphere(w.Shape.Center, 0.3)), way, 1000, everything, first)
		})
		run("Nearest", func(w *collide.Walker, _ vmath.Vec3) { index.Nearest(w.Shape.Center, 1000, everything, first) })
		run("Walk", func(w *collide.Walker, way vmath.Vec3) {
			w.Shape.Center = index.Walk(*w, vmath.V3(way.X*0.05, -0.01, way.Z*0.05), anything).Center
		})
	}
}

// Whoever cannot fall any further must be grounded, or he could never jump out.
func TestWalkersComeToRestInCrags(t *testing.T) {
	for seed := range uint64(6) {
		r, heights := seeded(seed), make([]float32, 40*40)
		for i := range heights {
			heights[i] = r.Float32() * float32(1+seed)
		}
		shapes := []collide.Shape{collide.Place(&vmath.Identity, must(collide.NewHeightField(40, 40, heights)))}
		for range 100 {
			rock := collide.Place(r.space(10), must(collide.NewHull(r.cloud(10, 1), 10)))
			rock.Center = vmath.V3(20+rock.Center.X, r.Float32()*float32(seed), 20+rock.Center.Z)
			shapes = append(shapes, rock)
		}
		index := indexOf(shapes...)
		for range 60 {
			w := person(vmath.V3(r.between(10, 30), 8, r.between(10, 30)))
			var end collide.Walked
			for step := 0; step < 300 && (step < 60 || end.Ground.ID == 0); step++ {
				offset := vmath.V3(0, -0.005*float32(step+1), 0)
				if step < 60 {
					offset.X, offset.Z = 0.08, r.between(-0.1, 0.1)
				}
				end = index.Walk(w, offset, anything)
				w.Shape.Center = end.Center
				index.Overlapping(&w.Shape, everything, func(id uint32) { t.Fatalf("seed %d: in shape %d at %v", seed, id, end.Center) })
			}
			if end.Ground.ID == 0 {
				t.Errorf("seed %d: it hangs at %v", seed, end.Center)
			}
		}
	}
}

func TestFastWalkersKeepToHills(t *testing.T) {
	field := must(collide.NewHeightField(200, 200, hills(200)))
	index := indexOf(collide.Place(&vmath.Identity, field))
	for _, speed := range []float32{0.05, 0.3, 1} {
		height, _ := field.At(5, 5)
		w := person(vmath.V3(5, height, 5))
		for range int(100 / speed) {
			end := index.Walk(w, vmath.V3(0.8*speed, -0.003, 0.6*speed), anything)
			if w.Shape.Center = end.Center; end.Ground.ID == 0 || end.Wall.ID != 0 {
				t.Fatalf("at %v a move: %+v", speed, end)
			}
		}
		if at := w.Shape.Center; at.X < 80 || vmath.Abs((at.Z-5)/(at.X-5)-0.75) > 0.01 {
			t.Errorf("at %v a move it ends at %v", speed, at)
		}
	}
}

func TestWalkersFollowAnOverhangingWallUpARamp(t *testing.T) {
	for _, lean := range []float32{-0.3, 0, 0.3} {
		ramp := vmath.Transform{Rotation: vmath.AxisAngle(vmath.Right, -0.4), Scale: vmath.One}.Affine()
		wall := vmath.Transform{Position: vmath.V3(1.5, 0, 0), Rotation: vmath.AxisAngle(vmath.Forward, lean), Scale: vmath.One}.Affine()
		index, w := indexOf(collide.PlaceBox(&ramp, vmath.V3(99, 0, 99)), collide.PlaceBox(&wall, vmath.V3(0, 99, 99))), person(vmath.Up.Scale(0.05))
		for range 200 {
			w.Shape.Center = index.Walk(w, vmath.V3(0.03, -0.01, 0.05), anything).Center
		}
		if w.Shape.Center.Z < 7 {
			t.Errorf("beside a wall that leans by %v it gets to %v", lean, w.Shape.Center)
		}
	}
}
