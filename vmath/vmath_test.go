package vmath_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/madang-engine/madang/vmath"
)

// trial is one seeded run of a property.
type trial struct {
	*testing.T
	random *rand.Rand
	seed   uint64
}

func forAll(t *testing.T, property func(trial)) {
	for seed := range uint64(500) {
		property(trial{t, rand.New(rand.NewPCG(seed, 1)), seed})
	}
}

func near[T any](t trial, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-3, 1e-3)); diff != "" {
		t.Fatalf("seed %d: %s (-want +got):\n%s", t.seed, what, diff)
	}
}

func (t trial) between(low, high float32) float32 { return vmath.Lerp(low, high, t.random.Float32()) }

func (t trial) point() vmath.Vec3 {
	return vmath.V3(t.between(-5, 5), t.between(-5, 5), t.between(-5, 5))
}

// angle is often a right angle or nearly one, where formulas change branch or break down.
func (t trial) angle() float32 {
	return float32(t.random.IntN(5)-2)*math.Pi/2 + []float32{0, t.between(-1e-3, 1e-3), t.between(-1, 1)}[t.random.IntN(3)]
}

func (t trial) rotation() vmath.Quat { return vmath.Euler(vmath.V3(t.angle(), t.angle(), t.angle())) }

// transform may mirror.
func (t trial) transform() vmath.Transform {
	factor := func() float32 { return t.between(0.3, 3) * float32(2*t.random.IntN(2)-1) }
	return vmath.Transform{Position: t.point(), Rotation: t.rotation(), Scale: vmath.V3(factor(), factor(), factor())}
}

func (t trial) box() vmath.Box { return vmath.EmptyBox.Include(t.point()).Include(t.point()) }

// axes compares rotations without regard to a quaternion's sign.
func axes(q vmath.Quat) vmath.Affine { return vmath.Transform{Rotation: q, Scale: vmath.One}.Affine() }

func corners(b vmath.Box) (points []vmath.Vec3) {
	for i := range 8 {
		points = append(points, b.Min.Add(b.Size().Mul(vmath.V3(float32(i&1), float32(i>>1&1), float32(i>>2)))))
	}
	return points
}

func TestConventions(t *testing.T) {
	once, quarter := trial{T: t}, vmath.Radians(90)
	near(once, "cross product", vmath.Right.Cross(vmath.Up), vmath.Forward)
	near(once, "a right turn", vmath.AxisAngle(vmath.Up, quarter).Rotate(vmath.Forward), vmath.Right)
	near(once, "X before Y", vmath.Euler(vmath.V3(quarter, quarter, 0)).Rotate(vmath.Up), vmath.Right)
	near(once, "hex", vmath.Hex(0xff8000), vmath.RGB(1, 0.2159, 0))
}

func TestDegenerateInputsGiveNoNaN(t *testing.T) {
	once := trial{T: t}
	near(once, "vector", vmath.Vec3{}.Normalize(), vmath.Vec3{})
	near(once, "quaternion", vmath.Quat{}.Normalize(), vmath.NoRotation)
	near(once, "no direction", vmath.LookRotation(vmath.Vec3{}, vmath.Up), vmath.NoRotation)
	near(once, "no axis", vmath.AxisAngle(vmath.Vec3{}, 2), vmath.NoRotation)
	near(once, "affine", vmath.Affine{}.Inverse(), vmath.Affine{})
	near(once, "matrix", vmath.Mat4{}.Inverse(), vmath.Mat4{})
	near(once, "empty box", vmath.EmptyBox.Transform(vmath.Identity).Empty(), true)
	_, hit := vmath.Ray{Direction: vmath.One}.HitBox(vmath.EmptyBox)
	near(once, "ray at an empty box", hit, false)
}

func TestScalars(t *testing.T) {
	once := trial{T: t}
	near(once, "signs", vmath.V3(vmath.Sign(-2), vmath.Sign(0), vmath.Sign(3)), vmath.V3(-1, 1, 1))
	near(once, "finite", []bool{vmath.Finite(-math.MaxFloat32), vmath.Finite(float32(math.Inf(-1))), vmath.Finite(float32(math.NaN()))}, []bool{true, false, false})
	near(once, "rising", vmath.V3(vmath.Smoothstep(2, 6, 1), vmath.Smoothstep(2, 6, 3), vmath.Smoothstep(2, 6, 7)), vmath.V3(0, 5.0/32, 1))
	near(once, "falling", vmath.Smoothstep(6, 2, 3), 27.0/32)
}

func TestVectors(t *testing.T) {
	forAll(t, func(t trial) {
		a, b := t.point(), t.point()
		near(t, "cross product", vmath.V2(a.Cross(b).Dot(a), a.Cross(b).Dot(b)), vmath.Vec2{})
		near(t, "unit length", a.Normalize().Len(), 1)
		near(t, "lerp", a.Lerp(b, 0.25).Distance(a), a.Distance(b)/4)
		near(t, "min and max", a.Min(b).Add(a.Max(b)), a.Add(b))
		u, v := vmath.V2(a.X, a.Y), vmath.V2(b.X, b.Y)
		near(t, "2D", u.Lerp(v, 0.5).Sub(u).Normalize().Dot(v.Sub(u)), v.Sub(u).Len())
	})
}

func TestQuaternions(t *testing.T) {
	forAll(t, func(t trial) {
		q, r, p := t.rotation(), t.rotation(), t.point()
		near(t, "order", q.Mul(r).Rotate(p), r.Rotate(q.Rotate(p)))
		near(t, "inverse", q.Inverse().Rotate(q.Rotate(p)), p)
		near(t, "matrix", axes(q).Point(p), q.Rotate(p))
		near(t, "Euler angles", axes(vmath.Euler(q.Euler())), axes(q))
		near(t, "look", axes(vmath.LookRotation(q.Rotate(vmath.Forward), q.Rotate(vmath.Up))), axes(q))
		near(t, "look along up", vmath.LookRotation(p, p).Rotate(vmath.Forward), p.Normalize())
		almost := p.Add(t.point().Scale(3e-5))
		near(t, "look almost along up", vmath.LookRotation(p, almost).Rotate(vmath.Forward), p.Normalize())
	})
}

func TestSlerpIsSteadyAndShort(t *testing.T) {
	forAll(t, func(t trial) {
		from, axis, angle, fraction := t.rotation(), t.point(), t.angle()*0.7, t.between(0, 1)
		to, want := from.Mul(vmath.AxisAngle(axis, angle)), axes(from.Mul(vmath.AxisAngle(axis, angle*fraction)))
		near(t, "slerp", axes(from.Slerp(to, fraction)), want)
		near(t, "to the negated quaternion", axes(from.Slerp(vmath.Quat(vmath.Vec4(to).Scale(-1)), fraction)), want)
	})
}

func TestAffines(t *testing.T) {
	forAll(t, func(t trial) {
		parts, b, p := t.transform(), t.transform().Affine(), t.point()
		a := parts.Affine()
		near(t, "scale, rotate, move", a.Point(p), parts.Rotation.Rotate(p.Mul(parts.Scale)).Add(parts.Position))
		near(t, "order", a.Mul(b).Point(p), b.Point(a.Point(p)))
		near(t, "inverse", a.Mul(b).Mul(a.Mul(b).Inverse()), vmath.Identity)
		near(t, "determinant", a.Determinant(), parts.Scale.X*parts.Scale.Y*parts.Scale.Z)
		near(t, "as 4×4", a.Mat4().Mul(b.Mat4()), a.Mul(b).Mat4())
		near(t, "lerp", parts.Lerp(b.Decompose(), 1).Affine(), b)
		near(t, "normal against its surface", a.Normal(p).Dot(a.Direction(p.Cross(t.point()).Normalize())), 0)
		near(t, "normal points out", a.Normal(p).Dot(a.Direction(p)) > 0, true)
	})
}

func TestDecomposeAlsoWhenFlattened(t *testing.T) {
	forAll(t, func(t trial) {
		parts := t.transform()
		for _, keep := range corners(vmath.Box{Max: vmath.One}) {
			a := vmath.Transform{Position: parts.Position, Rotation: parts.Rotation, Scale: parts.Scale.Mul(keep)}.Affine()
			near(t, "recomposed", a.Decompose().Affine(), a)
		}
	})
}

func TestProjections(t *testing.T) {
	forAll(t, func(t trial) {
		fov, aspect, from, to := t.between(0.3, 2), t.between(0.5, 2), t.between(0.5, 1), t.between(5, 20)
		perspective, edge := vmath.Perspective(fov, aspect, from, to), vmath.Tan(fov/2)
		near(t, "near corner", perspective.Project(vmath.V3(edge*aspect, edge, 1).Scale(from)), vmath.V3(1, 1, 0))
		near(t, "far centre", perspective.Project(vmath.V3(0, 0, to)), vmath.Forward)
		orthographic := vmath.Orthographic(4, 2, from, to)
		near(t, "box's near corner", orthographic.Project(vmath.V3(-2, -1, from)), vmath.V3(-1, -1, 0))
		near(t, "box's far corner", orthographic.Project(vmath.V3(2, 1, to)), vmath.One)
		m := t.transform().Affine().Mat4().Mul(perspective)
		near(t, "inverse", m.Mul(m.Inverse()), vmath.Identity.Mat4())
	})
}

func TestFrustumExcludesJustTheBoxesBeyondAPlane(t *testing.T) {
	forAll(t, func(t trial) {
		m, box := t.transform().Affine().Mat4().Mul(vmath.Perspective(1.5, 1.5, 0.1, 8)), t.box()
		beyond := 0b111111
		for _, corner := range corners(box) {
			c := m.Apply(corner.Vec4(1))
			for plane, inside := range []bool{c.X >= -c.W, c.X <= c.W, c.Y >= -c.W, c.Y <= c.W, c.Z >= 0, c.Z <= c.W} {
				if inside {
					beyond &^= 1 << plane
				}
			}
		}
		frustum := vmath.FrustumOf(m)
		near(t, "excluded", frustum.Excludes(box), beyond != 0)
	})
}

func TestBoxesAndRays(t *testing.T) {
	forAll(t, func(t trial) {
		box, other, a, moved := t.box(), t.box(), t.transform().Affine(), vmath.EmptyBox
		for _, corner := range corners(box) {
			moved = moved.Include(a.Point(corner))
		}
		near(t, "transformed", box.Transform(a), moved)
		near(t, "union", box.Union(other), box.Include(other.Min).Include(other.Max))
		near(t, "overlap", box.Overlaps(other), !vmath.Box{Min: box.Min.Max(other.Min), Max: box.Max.Min(other.Max)}.Empty())

		ray := vmath.Ray{Origin: t.point()}
		ray.Direction = box.Center().Sub(ray.Origin).Normalize()
		distance, hit := ray.HitBox(box)
		reach := ray.At(distance).Sub(box.Center()).Abs().Sub(box.Size().Scale(0.5)).Largest()
		near(t, "hits", hit, true)
		if distance > 0 {
			near(t, "enters at the surface", reach, 0)
		}
		ray.Direction = ray.Direction.Neg()
		_, hit = ray.HitBox(box)
		near(t, "hits backwards only from inside", hit, distance == 0)
	})
}

func TestSRGBRoundTrips(t *testing.T) {
	for level := range 256 {
		near(trial{T: t}, "level", 255*vmath.ToSRGB(vmath.FromSRGB(float32(level)/255)), float32(level))
	}
}
