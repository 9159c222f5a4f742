package collide_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

var everything = collide.Class{Layers: math.MaxUint32, Kinds: math.MaxUint32}

type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 1))} }

func (r random) between(low, high float32) float32 { return vmath.Lerp(low, high, r.Float32()) }

func (r random) point(reach float32) vmath.Vec3 {
	return vmath.V3(r.between(-reach, reach), r.between(-reach, reach), r.between(-reach, reach))
}

// space is often upright and on a grid, where parallel edges and ties are.
func (r random) space(reach float32) *vmath.Affine {
	t := vmath.Transform{Position: r.point(reach), Rotation: vmath.Euler(r.point(3)), Scale: vmath.One}
	if r.IntN(3) == 0 {
		snap := func(x float32) float32 { return float32(int(x*2)) / 2 }
		t.Position, t.Rotation = vmath.V3(snap(t.Position.X), snap(t.Position.Y), snap(t.Position.Z)), vmath.NoRotation
	}
	return new(t.Affine())
}

func (r random) round(reach, size float32) collide.Shape {
	if r.IntN(2) == 0 {
		return collide.PlaceSphere(r.space(reach), r.between(0.1, 0.5)*size)
	}
	return collide.PlaceCapsule(r.space(reach), r.between(0.1, 0.3)*size, r.between(0.5, 2)*size)
}

func (r random) box(reach, size float32) collide.Shape {
	return collide.PlaceBox(r.space(reach), r.point(2*size).Abs())
}

func (r random) shape(reach, size float32) collide.Shape {
	if r.IntN(3) == 0 {
		return r.box(reach, size)
	}
	return r.round(reach, size)
}

// distance is the textbook distance from a point to a shape; inside a box it is 0.
func distance(s *collide.Shape, p vmath.Vec3) float32 {
	nearest := s.Center
	for i, axis := range s.Axes {
		nearest = nearest.Add(axis.Scale(vmath.Clamp(p.Sub(s.Center).Dot(axis), -s.Half[i], s.Half[i])))
	}
	return p.Distance(nearest) - s.Radius
}

// sampledGap tries many points of a round shape's segment.
func sampledGap(round, other *collide.Shape) float32 {
	gap := float32(math.MaxFloat32)
	for i := -250; i <= 250; i++ {
		gap = min(gap, distance(other, round.Center.Add(round.Axes[1].Scale(round.Half[1]*float32(i)/250))))
	}
	return gap - round.Radius
}

func TestContactsMatchSampling(t *testing.T) {
	r := seeded(1)
	for range 4000 {
		a, b := r.round(1.5, 1), r.shape(1.5, 1)
		c, want := a.Against(&b), sampledGap(&a, &b)
		deep := b.Kind == collide.BoxKind && want < 0.003-a.Radius
		if c.Gap > want+1e-4 || !deep && c.Gap < want-0.003 {
			t.Fatalf("%+v against %+v: gap %v, want %v", a, b, c.Gap, want)
		}
		if !deep && vmath.Abs(distance(&b, c.Point)) > 1e-3 && c.Gap+a.Radius+b.Radius > 0.01 {
			t.Fatalf("%+v is not on %+v", c, b)
		}
		a.Center = a.Center.Sub(c.Normal.Scale(c.Gap))
		if gap := sampledGap(&a, &b); vmath.Abs(gap) > 0.003 {
			t.Fatalf("closing %+v between %+v and %+v leaves %v", c, a, b, gap)
		}
	}
}

// Two boxes overlap exactly when an edge of one touches the other.
func TestBoxesOverlapWhereAnEdgeTouches(t *testing.T) {
	edgeGap := func(a, b *collide.Shape) float32 {
		gap := float32(math.MaxFloat32)
		for edge := range 12 {
			i, j, k := edge%3, (edge+1)%3, (edge+2)%3
			center := a.Center.Add(a.Axes[j].Scale(a.Half[j] * float32(edge/3%2*2-1))).Add(a.Axes[k].Scale(a.Half[k] * float32(edge/6*2-1)))
			gap = min(gap, sampledGap(&collide.Shape{Center: center, Axes: [3]vmath.Vec3{1: a.Axes[i]}, Half: [3]float32{1: a.Half[i]}}, b))
		}
		return gap
	}
	r, overlaps := seeded(2), 0
	for range 600 {
		a, b := r.box(1, 1), r.box(1, 1)
		got, gap := a.Overlaps(&b), min(edgeGap(&a, &b), edgeGap(&b, &a))
		if got && gap > 0.003 || !got && gap == 0 {
			t.Fatalf("%+v and %+v: overlap %v with edges %v apart", a, b, got, gap)
		}
		if got {
			overlaps++
		}
	}
	if overlaps < 60 || overlaps > 540 {
		t.Fatalf("%d of 600 overlap, which tests little", overlaps)
	}
}

func TestCastsMatchMarching(t *testing.T) {
	r, hits := seeded(3), 0
	for range 4000 {
		target, sphere := r.shape(0.5, 1), collide.Sphere(r.point(3), float32(r.IntN(2))*0.2)
		ray := vmath.Ray{Origin: sphere.Center, Direction: r.point(0.7).Sub(sphere.Center).Normalize()}
		gapAt := func(along float32) float32 { return distance(&target, ray.At(along)) - sphere.Radius }
		length := r.between(1, 6)
		got, c, hit := sphere.Cast(ray.Direction, length, &target)
		if gapAt(0) < 1e-5 {
			if hit {
				t.Fatalf("%+v hits %+v, in which it starts", sphere, target)
			}
			continue
		}
		if hit {
			hits++
			outside := distance(&target, c.Point.Add(c.Normal.Scale(0.1)))
			if got > length || vmath.Abs(gapAt(got)) > 1e-4 || vmath.Abs(outside-0.1) > 1e-3 {
				t.Fatalf("%v at %+v: %v, %+v is not on the surface", ray, target, got, c)
			}
			length = got - 1e-3
		}
		for along := float32(0); along < length; along += 0.01 {
			if gapAt(along) < -1e-4 || target.Kind == collide.BoxKind && sphere.Radius == 0 && gapAt(along) < 1e-6 {
				t.Fatalf("%v passes through %+v at %v", ray, target, along)
			}
		}
	}
	if hits < 500 {
		t.Fatalf("only %d hits", hits)
	}
}

func TestIndexMatchesBruteForce(t *testing.T) {
	type member struct {
		shape collide.Shape
		class collide.Class
	}
	for seed, reach := range []float32{0.01, 5, 40, 3000} {
		r, index, members := seeded(uint64(seed)), collide.Index{}, make([]*member, 400)
		class := func() collide.Class { return collide.Class{Layers: 1 + r.Uint32N(7), Kinds: 1 + r.Uint32N(3)} }
		for round := range 400 {
			for range 25 {
				id := 1 + r.Uint32N(399)
				switch m := members[id]; {
				case r.IntN(10) == 0 || round%200 > 130: // now and then it empties
					members[id] = nil
					index.Remove(id)
					continue
				case m == nil || r.IntN(5) == 0:
					members[id] = &member{r.shape(reach, []float32{0.01, 1, 1, 1, 1, 1, 5, 300}[r.IntN(8)]), class()}
				default:
					m.shape.Center = m.shape.Center.Add(r.point(0.5))
				}
				index.Put(id, &members[id].shape, members[id].class)
			}
			asked, probe := class(), r.shape(reach, 1+reach/4)
			point, radius := collide.Sphere(probe.Center, 0), r.between(0, reach)
			ray := vmath.Ray{Origin: probe.Center, Direction: r.point(1).Normalize()}
			var got, want [3][]uint32
			for id, m := range members {
				if m == nil || m.class.Layers&asked.Layers == 0 || m.class.Kinds&asked.Kinds == 0 {
					continue
				}
				_, _, hit := point.Cast(ray.Direction, 2*reach, &m.shape)
				for query, found := range []bool{probe.Overlaps(&m.shape), hit, point.Against(&m.shape).Gap <= radius} {
					if found {
						want[query] = append(want[query], uint32(id))
					}
				}
			}
			index.Overlapping(&probe, asked, func(id uint32) { got[0] = append(got[0], id) })
			index.Cast(ray, 0, 2*reach, asked, func(h collide.Hit) float32 { got[1] = append(got[1], h.ID); return 2 * reach })
			index.Nearest(probe.Center, radius, asked, func(h collide.Hit) float32 { got[2] = append(got[2], h.ID); return radius })
			for query, name := range []string{"overlap", "cast", "nearest"} {
				if slices.Sort(got[query]); !slices.Equal(got[query], want[query]) {
					t.Fatalf("reach %v, round %d, %s: got %v, want %v", reach, round, name, got[query], want[query])
				}
			}
		}
	}
}

func TestShapesThatAreNotFiniteAreLeftOut(t *testing.T) {
	var index collide.Index
	for _, x := range []float64{math.NaN(), math.Inf(1), 3e38, 1e17} {
		index.Put(1, new(collide.Sphere(vmath.Vec3{}, 1)), everything)
		index.Put(2, new(collide.Sphere(vmath.Up, 1)), everything)
		index.Put(2, new(collide.Sphere(vmath.V3(0, float32(x), 0), 1)), everything)
		var found []uint32
		index.Overlapping(new(collide.Sphere(vmath.Up, 1)), everything, func(id uint32) { found = append(found, id) })
		if !slices.Equal(found, []uint32{1}) || index.Has(2) != (x == 1e17) {
			t.Errorf("with a sphere at %v, found %v", x, found)
		}
	}
}

func TestWalkersStayOutOfClutterAndInsideThinWalls(t *testing.T) {
	for seed := range uint64(40) {
		r, index := seeded(seed), collide.Index{}
		var shapes []collide.Shape
		for _, axis := range []vmath.Vec3{vmath.Right, vmath.Up, vmath.Forward} {
			for _, side := range []float32{-4, 4} {
				space := vmath.Identity
				space.Origin = axis.Scale(side)
				shapes = append(shapes, collide.PlaceBox(&space, vmath.One.Sub(axis).Scale(8)))
			}
		}
		walker := collide.Walker{
			Shape:      collide.PlaceCapsule(&vmath.Identity, r.between(0.1, 0.5), 1.5),
			StepHeight: r.between(0, 0.5), MaxSlope: r.between(0.3, 1.2), Blockers: everything,
		}
		for len(shapes) < 50 {
			if s := r.shape(4, 1.5); walker.Shape.Against(&s).Gap > 0.1 {
				shapes = append(shapes, s)
			}
		}
		for i := range shapes {
			index.Put(uint32(i+1), &shapes[i], everything)
		}
		var offset vmath.Vec3
		var travelled float32
		for move := range 600 {
			if move%10 == 0 {
				offset = r.point([]float32{0.002, 0.1, 0.1, 1, 100}[r.IntN(5)])
			}
			from := walker.Shape.Center
			walker.Shape.Center = index.Walk(walker, offset, func(uint32) bool { return true }).Center
			travelled += walker.Shape.Center.Distance(from)
			for i := range shapes {
				if gap := walker.Shape.Against(&shapes[i]).Gap; !(gap > 0) || walker.Shape.Center.Abs().Largest() > 4 {
					t.Fatalf("seed %d, move %d by %v: at %v, %v from shape %d", seed, move, offset, walker.Shape.Center, gap, i)
				}
			}
		}
		if travelled < 10 {
			t.Errorf("seed %d: stuck after %v m", seed, travelled)
		}
	}
}
