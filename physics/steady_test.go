package physics_test

import (
	"testing"

	"github.com/madang-engine/madang/physics"
	"github.com/madang-engine/madang/vmath"
)

// The solver keeps the contacts of bodies that barely move. These are the ways that one could go stale.

func TestACubeThatCreepsOverAnEdgeFalls(t *testing.T) {
	l := newLab(t)
	l.static(box(2, 1, 2), v3(-1, -0.5, 0))
	r := l.body(cube, v3(-0.02, 0.5, 0), physics.Body{Friction: physics.NoFriction, NeverSleeps: true})
	l.run(0.5)
	r.SetVelocity(v3(0.01, 0, 0))
	l.run(1)
	l.expect("its height before the edge", r.CenterOfMass().Y, 0.5, 0.002)
	l.run(6)
	if at := r.CenterOfMass(); at.Y > -1 {
		t.Errorf("it is still at %v", at)
	}
}

func TestARestingCubeFollowsASmallChange(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	r := l.body(cube, v3(0, 0.5, 0), physics.Body{NeverSleeps: true})
	l.run(0.5)

	r.Teleport(v3(0, 0.505, 0), vmath.NoRotation)
	l.run(0.5)
	l.expect("its height after a lift", r.CenterOfMass().Y, 0.5, 0.001)

	floor.SetPosition(v3(0, -0.505, 0))
	l.run(0.5)
	l.expect("its height on a lower floor", r.CenterOfMass().Y, 0.495, 0.001)
}
