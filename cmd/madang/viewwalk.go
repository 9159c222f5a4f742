package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/input"
	"github.com/madang-engine/madang/vmath"
)

const (
	eyeHeight   = 1.6
	walkSpeed   = 3 // metres a second
	runSpeed    = 9
	jumpSpeed   = 6
	walkGravity = 18
)

var visitorBody = madang.Collider{Shape: madang.CapsuleShape, Radius: 0.3, Height: 1.75, Center: vmath.V3(0, 0.875, 0)}

// visit is a walk through the model that the viewer shows, at its true size.
type visit struct {
	level, visitor madang.GameObject
	showcased      vmath.Transform // of the level, before
	box            vmath.Box       // around the level, in its own space
	yaw, pitch     float32
	rise           float32 // metres a second
}

func beginVisit(shown showcase) (*visit, error) {
	level := shown.Object()
	if err := level.MakeSolid(madang.MeshShape); err != nil {
		return nil, err
	}
	s := level.Scene()
	v := &visit{level: level, visitor: s.New("visitor"), showcased: level.Transform(), box: shown.box.Transform(level.World().Inverse()), yaw: math.Pi}
	// Near the origin, wherever the file has it: numbers are precise there.
	level.SetTransform(vmath.NoTransform)
	level.SetPosition(vmath.V3(v.box.Center().X, v.box.Min.Y, v.box.Center().Z).Neg())
	v.visitor.SetPosition(v.entrance())
	v.visitor.SetCollider(visitorBody)
	s.Input().BindAxis2D("walk", input.WASD(), input.Arrows(), input.LeftStick)
	s.Camera().FieldOfView = 1.1
	return v, nil
}

// entrance returns the lowest floor with room to stand, as near to the middle as there is one.
// Failing that, it is a place in front of the level.
func (v *visit) entrance() vmath.Vec3 {
	const cells = 4 // to each side of the middle
	s, box := v.level.Scene(), v.box.Transform(v.level.World())
	var columns []vmath.Vec3
	for x := -cells; x <= cells; x++ {
		for z := -cells; z <= cells; z++ {
			columns = append(columns, vmath.V3(float32(x), 0, float32(z)).Mul(box.Size()).Scale(0.5/(cells+1)))
		}
	}
	slices.SortStableFunc(columns, func(a, b vmath.Vec3) int { return cmp.Compare(a.Len(), b.Len()) })
	for _, column := range columns {
		var floors []vmath.Vec3
		down := vmath.Ray{Origin: column.Add(vmath.V3(0, box.Max.Y+1, 0)), Direction: vmath.Up.Neg()}
		for range 64 {
			hit, found := s.RaycastDrawn(down, box.Size().Y+2, madang.AllLayers)
			if !found {
				break
			}
			standing := vmath.Identity
			standing.Origin, down.Origin = hit.Point.Add(vmath.Up.Scale(0.15)), hit.Point.Sub(vmath.Up.Scale(0.01))
			if hit.Normal.Y > 0.8 && len(s.Overlap(nil, visitorBody, standing, madang.AllLayers)) == 0 {
				floors = append(floors, standing.Origin)
			}
		}
		if len(floors) > 0 && box.Size().Largest() > 2*visitorBody.Height {
			return floors[len(floors)-1]
		}
	}
	return vmath.V3(0, 0, box.Max.Z+2)
}

func (v *visit) end() {
	v.level.SetTransform(v.showcased)
	v.level.Scene().Camera().FieldOfView = showcaseFieldOfView
	v.visitor.Destroy()
}

func (v *visit) tick(s *madang.Scene) {
	in, seconds := s.Input(), s.Time().Delta
	turn := drag(s, input.MouseLeft, input.MouseRight).Scale(radiansPerPixel)
	v.yaw, v.pitch = v.yaw+turn.X, vmath.Clamp(v.pitch+turn.Y, -steepestPitch, steepestPitch)
	if notches := in.Wheel().Y; notches != 0 && !s.Canvas().MouseOver() {
		v.resize(float32(math.Exp2(float64(notches) / 4)))
	}
	stick, speed := in.Axis2D("walk"), float32(walkSpeed)
	if in.Key(input.LeftShift) == input.Press {
		speed = runSpeed
	}
	v.rise -= walkGravity * seconds
	velocity := vmath.AxisAngle(vmath.Up, v.yaw).Rotate(vmath.V3(stick.X*speed, v.rise, stick.Y*speed))
	moved := v.visitor.Move(velocity.Scale(seconds), madang.Footing{StepHeight: 0.4, MaxSlope: vmath.Radians(50)})

	// Beyond the level's edge the visitor walks on at the height of its lowest point.
	feet, box := v.visitor.Position(), v.box.Transform(v.level.World())
	if feet.Y < box.Min.Y {
		feet.Y, moved.Grounded = box.Min.Y, true
		v.visitor.SetPosition(feet)
	}
	if moved.Grounded || moved.Ceiling.Object.Alive() {
		v.rise = 0
	}
	if moved.Grounded && in.Key(input.Space) == input.Down {
		v.rise = jumpSpeed
	}

	camera, eye := s.Camera(), feet.Add(vmath.Up.Scale(eyeHeight))
	camera.LookAt(eye, eye.Add(vmath.Euler(vmath.V3(v.pitch, v.yaw, 0)).Rotate(vmath.Forward)))
	camera.Near, camera.Far = 0.1, eye.Distance(box.Center())+box.Size().Len()+1
	s.Environment().ShadowDistance = min(camera.Far, 60)
}

// resize scales the level about the visitor's feet, for a file that is not in metres.
func (v *visit) resize(factor float32) {
	v.level.SetScale(v.level.Scale().Scale(factor))
	v.level.SetPosition(v.level.Position().Scale(factor))
	v.visitor.SetPosition(v.visitor.Position().Scale(factor))
}

func (v *visit) label() string {
	return fmt.Sprintf("Walking; the level is %.1f m across", v.box.Size().Largest()*v.level.Scale().X)
}
