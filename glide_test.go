package madang_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

// A glider is held to a twin that is moved by hand, whatever is done to both.
func TestGlideIsMovingByHand(t *testing.T) {
	g, s := startGame(t)
	g.Send(input.ResizeEvent(0, 0))
	rapid.Check(t, func(t *rapid.T) {
		var gliders, twins [3]madang.GameObject
		var glides [3]struct {
			velocity      vmath.Vec3
			spin, seconds float32
		}
		for i := range gliders {
			gliders[i], twins[i] = s.New("glider"), s.New("twin")
			defer gliders[i].Destroy()
			defer twins[i].Destroy()
		}
		number := func() float32 { return float32(rapid.IntRange(-4, 4).Draw(t, "number")) }
		for range 25 {
			i, inParallel := rapid.IntRange(0, 2).Draw(t, "object"), rapid.Bool().Draw(t, "parallel")
			o, twin, glide := gliders[i], twins[i], &glides[i]
			do := func(plain func(), parallel func(*vmath.Transform)) {
				if inParallel {
					s.Parallel(gliders[:], func(j int, local *vmath.Transform) {
						if j == i {
							parallel(local)
						}
					})
				} else {
					plain()
				}
			}
			switch rapid.IntRange(0, 6).Draw(t, "action") {
			case 0:
				glide.velocity, glide.spin, glide.seconds = vmath.V3(number(), 0, number()), number(), vmath.Abs(number())/8
				launch := func() { o.Glide(glide.velocity, glide.spin, glide.seconds) }
				do(launch, func(*vmath.Transform) { launch() })
			case 1:
				p := twin.Position().Add(vmath.Up)
				do(func() { o.SetPosition(p) }, func(local *vmath.Transform) { local.Position = p })
				twin.SetPosition(p)
				glide.velocity = vmath.Vec3{}
			case 2:
				twin.Rotate(vmath.Right, 1)
				do(func() { o.SetRotation(twin.Rotation()) }, func(local *vmath.Transform) { local.Rotation = twin.Rotation() })
				glide.spin = 0
			case 3:
				twin.SetScale(vmath.One.Scale(1 + number()/8))
				do(func() { o.SetScale(twin.Scale()) }, func(local *vmath.Transform) { local.Scale = twin.Scale() })
			case 4:
				parent, twinParent := madang.GameObject{}, madang.GameObject{}
				if i > 0 && inParallel {
					parent, twinParent = gliders[i-1], twins[i-1]
				}
				check(o.SetParent(parent))
				check(twin.SetParent(twinParent))
			default:
				check(g.Step(0.1))
				for j, twin := range twins {
					seconds := min(glides[j].seconds, 0.1)
					glides[j].seconds -= seconds
					twin.Translate(glides[j].velocity.Scale(seconds))
					twin.SetRotation(twin.Rotation().Mul(vmath.AxisAngle(vmath.Up, glides[j].spin*seconds)))
				}
			}
			for j := 0; j < len(twins) && rapid.Bool().Draw(t, "look"); j++ {
				a, b := gliders[2-j], twins[2-j]
				if a.World().Point(vmath.One).Distance(b.World().Point(vmath.One)) > 1e-3 || a.Position().Distance(b.Position()) > 1e-3 {
					t.Fatalf("glider %d is at %v, and its twin at %v", 2-j, a.World(), b.World())
				}
			}
		}
	})
}

func TestGliderIsDrawnAndHitWhereItIs(t *testing.T) {
	g, s := startGame(t)
	o := placeMesh(s, newQuad(s), newUnlit(s, madang.Opaque, vmath.RGB(1, 0, 0)), -2, 0, 0).Object()
	o.SetCollider(madang.Collider{Radius: 0.2})
	o.Glide(vmath.V3(4, 0, 0), 0, 1)
	for _, x := range []float32{-1, 0, 1, 2, 2} {
		g.Frames(15)
		expectColorAt(t, g, x, 0, 0xff0000)
		_, hit := s.Nearest(vmath.V3(x, 0, 0), 0.1, madang.AllLayers)
		expectEqual(t, "a collider is there", hit, true)
	}
	expectPanic(t, "finite", func() { o.Glide(vmath.Vec3{}, float32(math.NaN()), 1) })
}

// The GPU makes a glider's matrix, so each frame is held to that of a twin which is put where the glider says that it is.
func TestGlidersAreDrawnAsIfPlacedByHand(t *testing.T) {
	g, s := startGame(t)
	quad, red := newQuad(s), newUnlit(s, madang.Opaque, vmath.RGB(1, 0, 0))
	random := rand.New(rand.NewPCG(3, 4))
	number := func() float32 { return 2*random.Float32() - 1 }
	var gliders, twins []madang.GameObject
	for range 6 {
		gliders, twins = append(gliders, placeMesh(s, quad, red, number(), number(), 0).Object()), append(twins, placeMesh(s, quad, red, 0, 0, 0).Object())
		for range 400 { // so that the changes are scattered
			s.New("filler")
		}
	}
	holder := s.New("holder")
	picture := func(shown, hidden []madang.GameObject) []byte {
		for i := range shown {
			shown[i].SetActive(true)
			hidden[i].SetActive(false)
		}
		check(g.Step(0))
		return g.Picture().Pix
	}
	for round := range 40 {
		i := random.IntN(len(gliders))
		o, velocity, spin, seconds := gliders[i], vmath.V3(number(), number(), 0), 9*number(), 1+number()
		switch round % 8 {
		case 0, 1:
			o.Glide(velocity, spin, seconds)
		case 2:
			s.Parallel(gliders[i:], func(j int, local *vmath.Transform) {
				local.Position = vmath.V3(float32(j)/2-1, velocity.Y, 0)
				gliders[i+j].Glide(velocity, spin, seconds*float32(j%3))
			})
		case 3:
			o.SetEuler(velocity)
			o.SetScale(vmath.V3(seconds/2+0.3, 1, 1))
		case 4:
			s.Parallel(gliders[i:], func(_ int, local *vmath.Transform) { local.Scale.Y = seconds/2 + 0.3 })
		case 5:
			check(o.SetParent([]madang.GameObject{holder, {}}[round/8%2]))
		case 6:
			s.Reserve(s.Len() * round / 8)
		case 7:
			o.Glide(velocity.Scale(1e-4), 0.2, float32(math.Inf(1)))
			check(g.Step(4100))
		}
		check(g.Step(0.07))
		got := picture(gliders, twins)
		for j, twin := range twins {
			twin.SetTransform(gliders[j].Transform())
		}
		wrong := 0
		for j, want := range picture(twins, gliders) {
			if got[j] != want {
				wrong++
			}
		}
		if picture(gliders, twins); wrong > 8 {
			t.Fatalf("in round %d, %d bytes of the picture differ", round, wrong)
		}
	}
}
