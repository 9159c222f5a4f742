package collide_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/madang-engine/madang/collide"
	"github.com/madang-engine/madang/vmath"
)

var everywhere = vmath.BoxAround(vmath.Vec3{}, vmath.One.Scale(float32(math.Inf(1))))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// anySpace is by turns plain, scaled, mirrored, sheared and flat.
func (r random) anySpace() *vmath.Affine {
	space := r.space(1)
	if r.IntN(5) > 0 {
		for _, axis := range []*vmath.Vec3{&space.X, &space.Y, &space.Z} {
			*axis = axis.Scale(r.between(0.3, 2) * float32(r.IntN(2)*2-1))
		}
	}
	if r.IntN(3) == 0 {
		space.X = space.X.Add(space.Y.Scale(r.between(-1, 1))).Add(space.Z.Scale(r.between(-1, 1)))
	}
	if r.IntN(12) == 0 {
		space.Y = space.X.Scale(float32(r.IntN(2)))
	}
	return space
}

func (r random) cloud(count int, reach float32) (points []vmath.Vec3) {
	for range count {
		points = append(points, r.point(reach))
	}
	return points
}

func (r random) convex(reach, size float32) collide.Shape {
	switch r.IntN(5) {
	case 0:
		return collide.Sphere(r.point(reach), 0)
	case 1:
		return collide.Place(r.space(reach), must(collide.NewHull(r.cloud(12, size), 12)))
	}
	return r.shape(reach, size)
}

func triangleShapes(space *vmath.Affine, corners []vmath.Vec3) (pieces []collide.Shape) {
	for c := range slices.Chunk(corners, 3) {
		pieces = append(pieces, (&collide.Triangle{Corners: [3]vmath.Vec3{space.Point(c[0]), space.Point(c[1]), space.Point(c[2])}}).Shape())
	}
	return pieces
}

func fieldCorners(columns, rows int, heights []float32) (corners []vmath.Vec3) {
	at := func(x, z int) vmath.Vec3 { return vmath.V3(float32(x), heights[z*columns+x], float32(z)) }
	for z := range rows - 1 {
		for x := range columns - 1 {
			corners = append(corners, at(x, z), at(x, z+1), at(x+1, z+1), at(x, z), at(x+1, z+1), at(x+1, z))
		}
	}
	return corners
}

// concave returns a shape, and its convex pieces by their numbers.
func (r random) concave(kind collide.Kind) (collide.Shape, []collide.Shape) {
	space := r.anySpace()
	switch kind {
	case collide.MeshKind:
		var corners []vmath.Vec3
		for range 1 + r.IntN(300) {
			center := r.point(3)
			for _, p := range r.cloud(3, []float32{0.05, 0.5, 0.5, 0.5, 3}[r.IntN(5)]) {
				corners = append(corners, center.Add(p))
			}
		}
		return collide.Place(space, must(collide.NewMesh(corners, nil))), triangleShapes(space, corners)
	case collide.HeightFieldKind:
		columns, rows := 2+r.IntN(35), 2+r.IntN(18)
		field := must(collide.NewHeightField(columns, rows, make([]float32, columns*rows)))
		for range 6 {
			level := r.between(-2, 2)
			area := image.Rect(r.IntN(40)-4, r.IntN(24)-4, r.IntN(40)-4, r.IntN(24)-4)
			if err := field.Edit(area, func(int, int, float32) float32 { return level + r.Float32()/2 }); err != nil {
				panic(err)
			}
		}
		space.X, space.Z = space.X.Scale(0.25), space.Z.Scale(0.25)
		space.Origin = space.Point(vmath.V3(float32(-columns/2), 0, float32(-rows/2)))
		return collide.Place(space, field), triangleShapes(space, fieldCorners(columns, rows, field.Heights()))
	}
	var parts []collide.Shape
	for range 1 + r.IntN(40) {
		parts = append(parts, r.convex(3, 0.6))
	}
	whole := collide.Place(space, must(collide.NewCompound(parts...)))
	for i := range parts {
		parts[i] = whole.Part(i)
	}
	return whole, parts
}

func TestQueriesMatchBruteForce(t *testing.T) {
	for _, kind := range []collide.Kind{collide.MeshKind, collide.HeightFieldKind, collide.CompoundKind} {
		var hits, overlaps int
		for seed := range uint64(60) {
			r := seeded(seed)
			whole, pieces := r.concave(kind)
			var index collide.Index
			index.Put(1, &whole, everything)
			for range 25 {
				s, length := r.convex(4, 0.7), []float32{0.5, 4, float32(math.Inf(1))}[r.IntN(3)]
				direction := []vmath.Vec3{r.point(2).Sub(s.Center).Normalize(), r.point(1).Normalize(), vmath.Up.Neg()}[r.IntN(3)]
				point, around := collide.Sphere(s.Center.Scale(r.between(0, 5)), 0), s.Bounds()
				var want, got, nearest collide.Hit
				var overlap bool
				gap, pointGap, listed := float32(math.MaxFloat32), float32(math.MaxFloat32), map[uint32]bool{}
				if kind == collide.CompoundKind {
					whole.Parts(around, func(_ collide.Shape, i uint32) { listed[i] = true })
				} else {
					whole.Triangles(around, func(t collide.Triangle) { listed[t.Index] = true })
				}
				for i := range pieces {
					if distance, _, hit := s.Cast(direction, length, &pieces[i]); hit && (want.ID == 0 || distance < want.Distance) {
						want = collide.Hit{ID: 1, Distance: distance}
					}
					gap, pointGap = min(gap, s.Against(&pieces[i]).Gap), min(pointGap, point.Against(&pieces[i]).Gap)
					if s.Overlaps(&pieces[i]) {
						if overlap = true; !listed[uint32(i)] {
							t.Fatalf("kind %d, seed %d: piece %d is not listed", kind, seed, i)
						}
					}
				}
				index.CastShape(&s, direction, length, everything, func(h collide.Hit) float32 { got = h; return length })
				if got.ID != want.ID || vmath.Abs(got.Distance-want.Distance) > 2e-3 {
					t.Fatalf("kind %d, seed %d: cast of %+v gives %+v, want %+v", kind, seed, s, got, want)
				}
				if distance, _, _ := s.Cast(direction, length, &pieces[got.Piece]); got.ID != 0 && vmath.Abs(distance-got.Distance) > 2e-3 {
					t.Fatalf("kind %d, seed %d: %+v names the wrong piece", kind, seed, got)
				}
				index.Nearest(point.Center, float32(math.Inf(1)), everything, func(h collide.Hit) float32 { nearest = h; return h.Distance })
				if vmath.Abs(nearest.Distance-max(pointGap, 0)) > 1e-4 || vmath.Abs(s.Against(&whole).Gap-gap) > 1e-4 {
					t.Fatalf("kind %d, seed %d: gaps %v and %v, want %v and %v", kind, seed, nearest.Distance, s.Against(&whole).Gap, pointGap, gap)
				}
				if s.Overlaps(&whole) != overlap || whole.Overlaps(&s) != overlap {
					t.Fatalf("kind %d, seed %d: overlap should be %v", kind, seed, overlap)
				}
				if hits += int(got.ID); overlap {
					overlaps++
				}
			}
		}
		if hits < 150 || overlaps < 60 {
			t.Errorf("kind %d: %d hits and %d overlaps test little", kind, hits, overlaps)
		}
	}
}

// A large mesh is sorted on several cores, and clumps that split unevenly need more room than a grid does.
func TestLargeMeshesKeepEveryTriangle(t *testing.T) {
	for _, clump := range []int{1, 3, 7, 8, 30} {
		r := seeded(uint64(clump))
		var corners []vmath.Vec3
		for count := 3 * (17_000 + r.IntN(30_000)); len(corners) < count; {
			middle := r.point(500)
			for _, corner := range r.cloud(3*clump, 1) {
				corners = append(corners, middle.Add(corner))
			}
		}
		mesh := collide.Place(&vmath.Identity, must(collide.NewMesh(corners, nil)))
		seen := make([]bool, len(corners)/3)
		mesh.Triangles(everywhere, func(triangle collide.Triangle) {
			if seen[triangle.Index] {
				t.Fatalf("in clumps of %d, triangle %d came twice", clump, triangle.Index)
			}
			seen[triangle.Index] = true
		})
		if lost := slices.Index(seen, false); lost >= 0 {
			t.Errorf("in clumps of %d, triangle %d of %d is lost", clump, lost, len(seen))
		}
	}
}

func TestConcaveShapesOverlapWhereTheirPiecesDo(t *testing.T) {
	r, overlaps := seeded(1), 0
	for i := range 90 {
		a, pieces := r.concave(collide.MeshKind + collide.Kind(i%3))
		b, _ := r.concave(collide.MeshKind + collide.Kind(i/3%3))
		b.Center = b.Center.Add(r.point(7))
		want := slices.ContainsFunc(pieces, func(piece collide.Shape) bool { return piece.Overlaps(&b) })
		if a.Overlaps(&b) != want || b.Overlaps(&a) != want {
			t.Fatalf("pair %d: overlap should be %v", i, want)
		}
		if want {
			overlaps++
		}
	}
	if overlaps < 10 || overlaps > 80 {
		t.Errorf("%d of 90 overlap, which tests little", overlaps)
	}
}

// extent returns how far a convex shape reaches along a direction, by the definition of each kind.
func extent(s *collide.Shape, direction vmath.Vec3) float32 {
	reach, corners := float32(-math.MaxFloat32), s.Axes[:]
	switch s.Kind {
	case collide.RoundKind, collide.BoxKind:
		reach, corners = s.Radius, nil
		for i, axis := range s.Axes {
			reach += s.Half[i] * vmath.Abs(axis.Dot(direction))
		}
	case collide.HullKind:
		corners = nil
		for _, v := range s.Geometry.(*collide.Hull).Vertices {
			corners = append(corners, s.Space().Direction(v))
		}
	}
	for _, corner := range corners {
		reach = max(reach, corner.Dot(direction))
	}
	return reach + s.Center.Dot(direction)
}

// A contact is right if its normal parts the shapes by its gap, and a point of each is that far apart.
func TestContactsAndCastsOfConvexShapesProveThemselves(t *testing.T) {
	r, hits := seeded(4), 0
	holds := func(s *collide.Shape, p vmath.Vec3) bool {
		for _, direction := range r.cloud(30, 1) {
			if direction = direction.Normalize(); p.Dot(direction) > extent(s, direction)+2e-3 {
				return false
			}
		}
		return new(collide.Sphere(p, 2e-3)).Overlaps(s)
	}
	for i := range 6000 {
		a, b := r.convex(2, 0.7), r.convex(1, 1)
		switch i % 3 {
		case 0:
			b = triangleShapes(r.space(1), []vmath.Vec3{{}, vmath.Right, r.point(2)})[0]
		case 1:
			b = collide.Place(r.anySpace(), must(collide.NewHull(r.cloud(20, 1), 20)))
		}
		room := func(normal vmath.Vec3) float32 { return -extent(&a, normal.Neg()) - extent(&b, normal) }
		c := a.Against(&b)
		if (c.Gap > 0 || a.Kind == collide.RoundKind) && vmath.Abs(room(c.Normal)-c.Gap) > 1e-3 {
			t.Fatalf("%d: %+v between %+v and %+v leaves %v", i, c, a, b, room(c.Normal))
		}
		if a.Overlaps(&b) != (c.Gap <= 0) && vmath.Abs(c.Gap) > 1e-5 {
			t.Fatalf("%d: %+v disagrees with Overlaps", i, c)
		}
		if c.Gap <= 0 {
			for _, direction := range r.cloud(50, 1) {
				if direction = direction.Normalize(); room(direction) > 1e-4 || b.Kind == collide.HullKind && a.Kind == collide.RoundKind && room(direction) > c.Gap+1e-3 {
					t.Fatalf("%d: %+v, but %v leaves %v", i, c, direction, room(direction))
				}
			}
			continue
		}
		if !holds(&b, c.Point) || !holds(&a, c.Point.Add(c.Normal.Scale(c.Gap))) {
			t.Fatalf("%d: %+v does not join %+v and %+v", i, c, a, b)
		}
		start, direction := a.Center, b.Bounds().Center().Add(r.point(0.7)).Sub(a.Center).Normalize()
		distance, c, hit := a.Cast(direction, 5, &b)
		if a.Center = start.Add(direction.Scale(distance)); !hit {
			distance = 5
		} else if hits++; vmath.Abs(room(c.Normal)) > 1e-3 || !holds(&a, c.Point) || !holds(&b, c.Point) {
			t.Fatalf("%d: %+v stops at %+v, %v from %+v", i, a, c, room(c.Normal), b)
		}
		for along := float32(0); along < distance-1e-3; along += 0.1 {
			if a.Center = start.Add(direction.Scale(along)); a.Overlaps(&b) && a.Against(&b).Gap < 1e-5-min(a.Radius, 1e-4) {
				t.Fatalf("%d: %+v passes through %+v", i, a, b)
			}
		}
	}
	if hits < 1500 {
		t.Errorf("only %d hits", hits)
	}
}

func TestPartsFollowTheirCompound(t *testing.T) {
	r := seeded(5)
	for range 300 {
		part, inner, outer := r.convex(2, 1), r.space(2), r.anySpace()
		whole := collide.Place(outer, must(collide.NewCompound(collide.Place(inner, must(collide.NewCompound(part, part))))))
		space, placed, direction := inner.Mul(*outer), whole.Part(1), r.point(1).Normalize()
		pulled := vmath.V3(space.X.Dot(direction), space.Y.Dot(direction), space.Z.Dot(direction))
		want := extent(&part, pulled) + space.Origin.Dot(direction) + part.Radius*(outer.Scale().Largest()-1)
		if got := extent(&placed, direction); whole.PartCount() != 2 || vmath.Abs(got-want) > 1e-3 {
			t.Fatalf("%+v in %+v reaches %v, want %v", part, space, got, want)
		}
	}
}

func TestRaysDoNotSlipBetweenTriangles(t *testing.T) {
	r, heights := seeded(6), make([]float32, 20*20)
	for i := range heights {
		heights[i] = r.Float32() / 4
	}
	field := must(collide.NewHeightField(20, 20, heights))
	for _, g := range []collide.Geometry{field, must(collide.NewMesh(fieldCorners(20, 20, heights), nil))} {
		for range 5000 {
			space, x, z := r.space(500), float32(2+r.IntN(30))/2, float32(2+r.IntN(30))/2
			height, normal := field.At(x, z)
			ground, above := collide.Place(space, g), collide.Sphere(space.Point(vmath.V3(x, 3, z)), 0)
			distance, c, hit := above.Cast(space.Y.Neg(), 10, &ground)
			if !hit || vmath.Abs(3-distance-height) > 1e-3 || c.Normal.Dot(space.Normal(normal)) < 0.7 {
				t.Fatalf("%T at (%v, %v): %v, %v, want a height of %v", g, x, z, hit, distance, height)
			}
		}
	}
}

func TestEdgesAreSmoothUnlessTheSurfaceFallsAway(t *testing.T) {
	// Along X: flat, flat, a rise and a fall. So x = 2 is a valley, and x = 3 a ridge.
	heights := slices.Repeat([]float32{0, 0, 0, 1, 0}, 4)
	corners := fieldCorners(5, 4, heights)
	for i := 0; i < len(corners); i += 9 {
		corners[i], corners[i+1] = corners[i+1], corners[i]
	}
	corners = append(corners, corners[:30]...)
	for _, g := range []collide.Geometry{must(collide.NewHeightField(5, 4, heights)), must(collide.NewMesh(corners, nil))} {
		for _, mirror := range []float32{1, -1} {
			s, count := collide.Place(&vmath.Affine{X: vmath.Right, Y: vmath.Up, Z: vmath.Forward.Scale(mirror)}, g), 0
			s.Triangles(everywhere, func(tri collide.Triangle) {
				up := tri.Normal().Y > 0
				if count++; !up && s.Kind == collide.HeightFieldKind {
					t.Errorf("%+v faces down", tri)
				}
				for edge, from := range tri.Corners {
					middle := from.Lerp(tri.Corners[(edge+1)%3], 0.5).Abs()
					rim := middle.X == 0 || middle.X == 4 || middle.Z == 0 || middle.Z == 3
					if tri.Smooth(edge, up) != (!rim && middle.X != 3) || tri.Smooth(edge, !up) != (!rim && middle.X != 2) {
						t.Errorf("%T, mirror %v: the edge at %v is smooth from above: %v, below: %v", g, mirror, middle, tri.Smooth(edge, up), tri.Smooth(edge, !up))
					}
				}
			})
			if count != 24 {
				t.Errorf("%T has %d triangles", g, count)
			}
		}
	}
	box, area := collide.PlaceBox(&vmath.Identity, vmath.V3(1, 2, 3)), float32(0)
	box.Triangles(everywhere, func(tri collide.Triangle) {
		c := tri.Corners
		area += c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Len() / 2 * vmath.Sign(tri.Normal().Dot(c[0]))
	})
	if area != 22 {
		t.Errorf("a box's triangles have an area of %v", area)
	}
}

func TestHullsAreClosedAndConvex(t *testing.T) {
	for seed := range uint64(420) {
		r := seeded(seed)
		points, faces, limit := r.cloud(4+r.IntN(500), 1), 0, collide.MaxHullVertices
		for i, p := range points {
			switch turn := float32(i/2%12) * math.Pi / 6; seed % 7 {
			case 0: // a lattice, with many points in each face and on each edge
				points[i], faces = vmath.V3(float32(i%3), float32(i/3%3), float32(i/9%3)), 6
			case 1:
				points[i], faces = vmath.V3(vmath.Cos(turn), float32(i%2), vmath.Sin(turn)), 14
			case 2:
				points[i], limit = p.Normalize(), 4+int(seed)%250
			case 3: // a box whose faces are rough by about the tolerance
				points[i] = p.Scale(3).Max(vmath.One.Neg()).Min(vmath.One).Add(r.point(float32(seed) * 2e-7))
			case 4: // a lens that curves very gently
				points[i].Y = (2.2 - p.X*p.X - p.Z*p.Z) * vmath.Sign(p.Y) * 3e-4
			}
		}
		space := r.space([]float32{0, 30}[seed/7%2])
		for i := range points {
			points[i] = space.Point(points[i])
		}
		h, err := collide.NewHull(points, limit)
		if len(points) < 27 {
			continue
		}
		if err != nil || len(h.Vertices) > limit || len(h.Vertices)-len(h.Edges)+len(h.Faces) != 2 || faces > 0 && len(h.Faces) != faces {
			t.Fatalf("seed %d: %+v, %v", seed, h, err)
		}
		for _, face := range h.Faces {
			for _, corner := range face.Corners {
				if gap := face.Offset - face.Normal.Dot(h.Vertices[corner]); gap < 0 || gap > 2e-4 {
					t.Fatalf("seed %d: a corner is %v from its face", seed, gap)
				}
			}
			for _, p := range points {
				if gap := face.Normal.Dot(p) - face.Offset; gap > 5e-4 && seed%7 != 2 && seed%7 != 4 {
					t.Fatalf("seed %d: a point is %v outside", seed, gap)
				}
			}
		}
		for _, edge := range h.Edges {
			for side, face := range edge.Faces {
				corners := h.Faces[face].Corners
				if at := slices.Index(corners, edge.Ends[side]); at < 0 || corners[(at+1)%len(corners)] != edge.Ends[1-side] {
					t.Fatalf("seed %d: %v is not an edge of %v", seed, edge, corners)
				}
			}
		}
	}
}

func TestBadGeometryGivesANamedError(t *testing.T) {
	nan, flat := float32(math.NaN()), []vmath.Vec3{{}, vmath.Right, vmath.Up, {X: 1, Y: 1}}
	failure := func(_ collide.Geometry, err error) error { return err }
	field := must(collide.NewHeightField(2, 2, make([]float32, 4)))
	for i, c := range []struct{ got, want error }{
		{failure(collide.NewMesh(nil, nil)), collide.ErrEmpty},
		{failure(collide.NewMesh(flat, []uint32{0, 1, 1})), collide.ErrEmpty},
		{failure(collide.NewMesh(flat, []uint32{0, 1, 4})), collide.ErrRange},
		{failure(collide.NewMesh(flat, nil)), collide.ErrRange},
		{failure(collide.NewMesh([]vmath.Vec3{{}, vmath.Up, {X: nan}}, nil)), collide.ErrNotFinite},
		{failure(collide.NewHull(nil, 8)), collide.ErrEmpty},
		{failure(collide.NewHull(flat, 8)), collide.ErrDegenerate},
		{failure(collide.NewHull(flat[:2], 8)), collide.ErrDegenerate},
		{failure(collide.NewHull(make([]vmath.Vec3, 9), 8)), collide.ErrDegenerate},
		{failure(collide.NewHull(flat, 3)), collide.ErrRange},
		{failure(collide.NewHull(append(flat, vmath.V3(0, 0, nan)), 8)), collide.ErrNotFinite},
		{failure(collide.NewHeightField(2, 2, []float32{0, 0, 0, nan})), collide.ErrNotFinite},
		{failure(collide.NewHeightField(2, 3, make([]float32, 4))), collide.ErrRange},
		{failure(collide.NewHeightField(4098, 2, make([]float32, 8196))), collide.ErrRange},
		{field.Edit(image.Rect(0, 0, 1, 1), func(int, int, float32) float32 { return nan }), collide.ErrNotFinite},
		{failure(collide.NewCompound()), collide.ErrEmpty},
		{failure(collide.NewCompound(collide.Sphere(vmath.Up, nan))), collide.ErrNotFinite},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d gives %v, want %v", i, c.got, c.want)
		}
	}
	if field.Heights()[0] != 0 {
		t.Error("a NaN was taken")
	}
}

func TestQueriesThatAreNotFiniteFindNothing(t *testing.T) {
	r, nan := seeded(7), float32(math.NaN())
	var index collide.Index
	for id := range uint32(3) {
		s, _ := r.concave(collide.MeshKind + collide.Kind(id))
		index.Put(id+1, &s, everything)
		for _, bad := range []collide.Shape{collide.Sphere(vmath.V3(nan, 0, 0), 1), collide.Sphere(vmath.Up, nan)} {
			if _, _, hit := bad.Cast(vmath.Right, 9, &s); hit || bad.Overlaps(&s) {
				t.Errorf("%+v finds kind %d", bad, s.Kind)
			}
		}
		s = collide.Place(&vmath.Affine{X: vmath.V3(nan, 0, 0), Y: vmath.Up, Z: vmath.Forward}, s.Geometry)
		index.Put(9, &s, everything)
	}
	index.Cast(vmath.Ray{Direction: vmath.Up}, 0, nan, everything, func(h collide.Hit) float32 { t.Error(h); return 0 })
	if index.Has(9) {
		t.Error("a space that is not finite is in the index")
	}
}
