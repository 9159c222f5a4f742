package madang

import (
	"errors"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// RootMotion is a component that moves and turns its object as the clips that it plays would have,
// had [model.Model.ExtractRootMotion] not taken that out of them. It does so in its Tick.
type RootMotion struct {
	Collide  bool       // go by way of GameObject.Move, which needs a sphere or capsule collider
	Footing  Footing    // for that
	Velocity vmath.Vec3 // added to the clips' own, in the world: the place for gravity

	travel   model.Travel `json:"-"` // in this frame
	movement Movement     `json:"-"`
}

func rootMotionKind() ComponentKind[RootMotion] {
	return ComponentKind[RootMotion]{Name: "RootMotion", Validate: func(r *RootMotion, beside []Component) error {
		if !r.Collide {
			return nil
		}
		for _, c := range beside {
			if collider, ok := c.(*Collider); ok && collider.Shape.round() {
				return r.Footing.validate()
			}
		}
		return errors.New("a RootMotion with Collide needs a sphere or capsule collider")
	}}
}

// Movement returns how the last Tick's move ended. Without Collide it has only an Offset.
func (r *RootMotion) Movement() Movement { return r.movement }

// Tick moves o.
func (r *RootMotion) Tick(o GameObject) {
	offset := o.World().Direction(r.travel.Offset).Add(r.Velocity.Scale(o.scene.time.Delta))
	if r.Collide {
		r.movement = o.Move(offset, r.Footing)
	} else if r.movement = (Movement{Offset: offset}); offset != (vmath.Vec3{}) {
		o.SetWorldPosition(o.WorldPosition().Add(offset))
	}
	if scale := o.Scale(); r.travel.Turn != 0 {
		o.Rotate(vmath.Up, r.travel.Turn*vmath.Sign(scale.X*scale.Z))
	}
}

// measure adds the travel of the clips that have shown since an earlier clock.
func (r *RootMotion) measure(s *Scene, sc *script, since float64) {
	if s.animatedModel(sc) != nil {
		travel := s.anim.Travel(sc.object.slot, since)
		r.travel = model.Travel{Offset: r.travel.Offset.Add(travel.Offset), Turn: r.travel.Turn + travel.Turn}
	}
}
