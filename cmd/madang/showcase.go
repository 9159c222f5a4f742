package main

import (
	"errors"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

const (
	showcaseFieldOfView = 0.6 // radians
	showcaseMargin      = 1.12
)

// showcaseSunlight comes from above the left shoulder of a viewer on the +Z side.
var showcaseSunlight = vmath.V3(-0.4, -0.6, -0.7)

// showcase is a model that has been centred on the origin and scaled to 1 m, so that one camera, sun
// and shadow distance suit a screw and a city alike.
type showcase struct {
	madang.ModelAnimator
	clips []model.Clip
	box   vmath.Box // around it, as it is now
}

// newShowcase takes the box around the poses that are to show, in the model's own space.
func newShowcase(s *madang.Scene, data *model.Model, box vmath.Box) (showcase, error) {
	if box.Empty() {
		return showcase{}, errors.New("there is no mesh to draw")
	}
	extent := box.Size().Largest()
	if !vmath.Finite(extent) {
		return showcase{}, errors.New("the posed model is too large for 32-bit numbers")
	}
	m, err := s.NewModel(data)
	if err != nil {
		return showcase{}, err
	}
	o, scale := s.New(data.Name), float32(1)
	if extent > 1e-30 { // or it is a point
		scale = 1 / extent
	}
	o.SetScale(vmath.One.Scale(scale))
	o.SetPosition(box.Center().Scale(-scale))

	camera := s.Camera()
	camera.FieldOfView, camera.Tolerance = showcaseFieldOfView, 0
	camera.Clear, camera.Background = madang.ClearToColor, vmath.Hex(0x3a404a)
	s.Sun().Shine(showcaseSunlight)
	c := showcase{clips: data.Clips, box: box.Transform(o.World())}
	if len(data.Clips) > 0 || len(data.Skins) > 0 || len(data.Nodes) < 2*len(data.Meshes)+100 {
		c.ModelAnimator = o.Animate(m)
		return c, nil
	}
	// A level that repeats its meshes is far cheaper in pieces.
	level, err := s.Instantiate(m)
	if err != nil {
		return c, err
	}
	c.ModelAnimator = o.Animate(nil)
	return c, level.SetParent(o)
}

func (c showcase) play(clip int, how madang.Playback) {
	if len(c.clips) > 0 {
		c.Start(clip, how)
	}
}

// distance returns how far to one side a camera must be for the model to fill a picture of a size.
func (c showcase) distance(side vmath.Vec3, width, height int) float32 {
	turn := vmath.Transform{Rotation: vmath.LookRotation(side, vmath.Up).Inverse(), Scale: vmath.One}
	half, aspect := c.box.Transform(turn.Affine()).Size().Scale(0.5), float32(max(width, 1))/float32(max(height, 1))
	return half.Z + max(half.Y, half.X/aspect, 0.05)*showcaseMargin/vmath.Tan(showcaseFieldOfView/2)
}

// look aims the camera, and fits its planes and the shadows to the distance.
func (c showcase) look(eye, target vmath.Vec3) {
	s := c.Object().Scene()
	camera := s.Camera()
	camera.LookAt(eye, target)
	camera.Near, camera.Far = eye.Distance(target)/50, eye.Len()+20
	s.Environment().ShadowDistance = eye.Len() + 1
}
