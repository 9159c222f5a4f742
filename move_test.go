package madang_test

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/vmath"
)

// moveWalk walks for some frames under gravity, and counts those spent in the air.
func moveWalk(o madang.GameObject, stride vmath.Vec3, frames int) (last madang.Movement, airborne int) {
	for range frames {
		if stride.Y -= 9.8 / 3600; last.Grounded {
			stride.Y = -9.8 / 3600
		}
		if last = o.Move(stride, madang.Footing{StepHeight: 0.3}); !last.Grounded {
			airborne++
		}
	}
	return last, airborne
}

func TestMove(t *testing.T) {
	_, s := collisionScene(t)
	ground := collisionGround(s)
	var level madang.GameObject
	begin := func() madang.GameObject {
		level.Destroy()
		level = s.New("level")
		hero := level.NewChild("hero")
		hero.SetCollider(collisionPerson)
		return hero
	}
	box := func(at, size vmath.Vec3) madang.GameObject {
		o := level.NewChild("box")
		o.SetPosition(at)
		o.SetCollider(madang.Collider{Shape: madang.BoxShape, Size: size})
		return o
	}
	ramp := func(degrees float32) {
		box(vmath.V3(0, 0, 1), vmath.V3(40, 0, 40)).SetEuler(vmath.V3(-vmath.Radians(degrees), 0, 0))
	}
	ahead := vmath.V3(0, 0, 0.05)

	t.Run("falls, lands and stands still", func(t *testing.T) {
		hero := begin()
		hero.SetPosition(vmath.V3(1000, 3, 1000))
		last, airborne := moveWalk(hero, vmath.Vec3{}, 100)
		expectWithin(t, "the hero", hero.Position(), vmath.V3(1000, 0, 1000), 0.006)
		if last.Ground.Object != ground || last.Ground.Normal != vmath.Up || last.Offset != (vmath.Vec3{}) || airborne < 40 {
			t.Errorf("%+v after %d frames in the air", last, airborne)
		}
		if hero.Move(vmath.V3(0, 0.001, 0), madang.Footing{}).Grounded {
			t.Error("a jump leaves it grounded")
		}
	})
	t.Run("slides along a wall of many boxes, into a corner", func(t *testing.T) {
		hero := begin()
		for i := range 10 {
			box(vmath.V3(float32(i), 1, 1.5), vmath.V3(1, 2, 1))
		}
		last, _ := moveWalk(hero, vmath.V3(0.05, 0, 0.05), 100)
		expectWithin(t, "the hero", hero.Position(), vmath.V3(5, 0, 0.6), 0.02)
		expectWithin(t, "the wall's normal", last.Wall.Normal, vmath.V3(0, 0, -1), 0.01)
		box(vmath.V3(7, 1, 0), vmath.V3(0.1, 2, 9)).SetEuler(vmath.V3(0, 0.5, 0))
		last, _ = moveWalk(hero, vmath.V3(0.05, 0, 0.05), 100)
		expectWithin(t, "a move in the corner", last.Offset, vmath.Vec3{}, 1e-4)
	})
	t.Run("does not tunnel", func(t *testing.T) {
		hero := begin()
		box(vmath.V3(0, 0, 500), vmath.V3(9, 9, 0))
		roof := box(vmath.V3(0, 3, 500), vmath.V3(9, 0, 9))
		hero.Move(vmath.V3(0, -1000, 1000), madang.Footing{})
		if hero.Move(vmath.V3(0, 1000, 0), madang.Footing{}).Ceiling.Object != roof {
			t.Error("no ceiling")
		}
		expectWithin(t, "the hero", hero.Position(), vmath.V3(0, 1.2, 499.6), 0.01)
	})
	t.Run("steps up what is low enough, at any speed", func(t *testing.T) {
		for _, speed := range []float32{0.002, 0.02, 0.1, 1} {
			for _, height := range []float32{0.05, 0.2, 0.3, 0.33, 0.6} {
				hero := begin()
				box(vmath.V3(0, height/2, 6), vmath.V3(9, height, 10))
				_, airborne := moveWalk(hero, vmath.V3(0, 0, speed), int(3/speed))
				if at := hero.Position(); (at.Z > 2.5) != (height <= 0.3) || (at.Y > 0.04) != (height <= 0.3) || airborne > 0 {
					t.Errorf("at %v a frame and a step of %v: at %v, %d frames in the air", speed, height, at, airborne)
				}
			}
		}
	})
	t.Run("keeps to stairs both ways", func(t *testing.T) {
		hero := begin()
		for i := range 10 {
			box(vmath.V3(0, 0.1+0.2*float32(i), 6+0.25*float32(i)), vmath.V3(9, 0.2, 10))
		}
		_, up := moveWalk(hero, ahead, 100)
		expectWithin(t, "the top", hero.Position(), vmath.V3(0, 2, 5), 0.4)
		_, down := moveWalk(hero, ahead.Neg(), 100)
		expectWithin(t, "the bottom", hero.Position(), vmath.Vec3{}, 0.4)
		if up+down > 0 {
			t.Errorf("in the air for %d frames up and %d down", up, down)
		}
	})
	t.Run("keeps to a gentle slope and does not slip", func(t *testing.T) {
		hero := begin()
		ramp(40)
		_, up := moveWalk(hero, vmath.V3(0.03, 0, 0.04), 100)
		top := hero.Position()
		moveWalk(hero, vmath.Vec3{}, 100)
		expectWithin(t, "the hero at rest", hero.Position(), top, 0.003)
		if _, down := moveWalk(hero, ahead.Neg(), 100); top.Y < 1.5 || vmath.Abs(top.X/top.Z-0.75) > 0.01 || hero.Position().Y > 0.01 || up+down > 0 {
			t.Errorf("up to %v and down to %v, in the air for %d and %d frames", top, hero.Position(), up, down)
		}
	})
	t.Run("cannot climb a steep slope, and slips down it", func(t *testing.T) {
		hero := begin()
		ramp(55)
		if _, airborne := moveWalk(hero, ahead, 100); hero.Position().Y > 0.01 || airborne > 0 {
			t.Errorf("climbed to %v, %d frames in the air", hero.Position(), airborne)
		}
		hero.SetPosition(vmath.V3(0, 4, 3))
		if last, _ := moveWalk(hero, vmath.Vec3{}, 200); last.Ground.Object != ground {
			t.Errorf("stays at %v", hero.Position())
		}
	})
	t.Run("is grounded between two steep slopes", func(t *testing.T) {
		hero := begin()
		ramp(70)
		ramp(-70)
		hero.SetPosition(vmath.V3(0, 5, 1.3))
		if last, _ := moveWalk(hero, vmath.Vec3{}, 200); !last.Grounded {
			t.Errorf("hangs at %v", hero.Position())
		}
	})
	t.Run("falls off a ledge", func(t *testing.T) {
		hero := begin()
		box(vmath.V3(0, 1, 0), vmath.V3(2, 2, 2))
		hero.SetPosition(vmath.V3(0, 2, 0))
		if last, airborne := moveWalk(hero, ahead, 100); airborne < 25 || last.Ground.Object != ground {
			t.Errorf("at %v after %d frames in the air", hero.Position(), airborne)
		}
	})
	t.Run("passes triggers, ignored layers and its own children", func(t *testing.T) {
		hero := begin()
		hero.NewChild("shield").SetCollider(collisionBall)
		box(vmath.V3(0, 1, 1), vmath.One).SetCollider(collisionZone)
		box(vmath.V3(0, 1, 2), vmath.One).SetCollider(madang.Collider{Radius: 1, Ignore: madang.Layer(0).Mask()})
		box(vmath.V3(0, 1, 3), vmath.One).SetLayer(2)
		c := collisionPerson
		c.Ignore = madang.Layer(2).Mask()
		hero.SetCollider(c)
		moveWalk(hero, ahead, 100)
		expectWithin(t, "the hero", hero.Position(), vmath.V3(0, 0, 5), 0.01)
	})
	t.Run("is pushed out of others, but not through a wall", func(t *testing.T) {
		hero := begin()
		box(vmath.V3(0, 1, 0.5), vmath.V3(9, 2, 0))
		other := box(vmath.V3(0, 0, 0), vmath.One)
		other.SetCollider(collisionPerson)
		moveWalk(hero, vmath.Vec3{}, 1)
		if apart := hero.Position().Len(); apart < 0.8 || apart > 0.82 {
			t.Errorf("pushed to %v", hero.Position())
		}
		for range 50 {
			other.SetPosition(hero.Position().Sub(vmath.V3(0, 0, 0.05)))
			moveWalk(hero, vmath.Vec3{}, 1)
		}
		if hero.Position().Z > 0.1 {
			t.Errorf("pushed to %v", hero.Position())
		}
	})
}
