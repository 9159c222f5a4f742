package main

import (
	_ "embed"
	"fmt"
	"math"
	"slices"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

//go:generate go run . shader build crowd.hlsl

//go:embed crowd.shader
var crowdShader []byte

// crowd is the workload that docs/performance.md describes. It is defined in glTF's axes, so each X is negated here.
type crowd struct {
	model      *madang.Model
	fit        vmath.Transform // makes the model 1.8 m large and stands it on the origin
	side       int
	characters []madang.GameObject

	sway  float32
	turn  int // of each hundred, the one that changes its clip
	mover func(int, *vmath.Transform)
}

func newCrowd(s *madang.Scene, path string) (*crowd, error) {
	data, err := model.Load(path)
	if err != nil {
		return nil, err
	}
	for i := range data.Nodes {
		if node := &data.Nodes[i]; node.Skin == model.None {
			node.Mesh, node.Weights = model.None, nil
		}
	}
	for i := range data.Clips {
		data.Clips[i].Channels = slices.DeleteFunc(data.Clips[i].Channels, func(c model.Channel) bool {
			return c.Property == model.Weights && data.Nodes[c.Node].Mesh == model.None
		})
	}
	pose := data.NewPose()
	if len(data.Clips) == 0 || pose.Bounds().Empty() {
		return nil, fmt.Errorf("%s: a crowd needs a skinned mesh and a clip", path)
	}
	pose.Sample(0, 0)
	pose.Update()
	box := pose.Bounds()
	scale, base := 1.8/box.Size().Largest(), vmath.V3(box.Center().X, box.Min.Y, box.Center().Z)
	c := &crowd{fit: vmath.Transform{Position: base.Scale(-scale), Rotation: vmath.NoRotation, Scale: vmath.One.Scale(scale)}}
	if c.model, err = s.NewModel(data); err != nil {
		return nil, err
	}
	return c, c.shade(s)
}

func (c *crowd) shade(s *madang.Scene) error {
	shader, err := s.NewShader(crowdShader, madang.Opaque)
	if err != nil {
		return err
	}
	sources := append(slices.Clip(c.model.Data().Materials), model.DefaultMaterial)
	for i, material := range c.model.Materials() {
		material.SetShader(shader)
		material.SetDoubleSided(false)
		material.SetColor("Factor", sources[i].BaseColor)
		if picture := sources[i].BaseColorMap.Image; picture != nil {
			texture, err := s.NewTexture(picture.Pixels, madang.TextureOptions{})
			if err != nil {
				return err
			}
			material.SetTexture("Albedo", texture)
		}
	}
	return nil
}

func (c *crowd) home(i int) vmath.Vec3 {
	return vmath.V3(float32(c.side-1-2*(i%c.side)), 0, float32(c.side-1-2*(i/c.side))).Add(c.fit.Position)
}

// spawn fills the grid, with every clip as far on as it is in a frame.
func (c *crowd) spawn(s *madang.Scene, count, frame int) {
	c.side = int(math.Ceil(math.Sqrt(float64(count))))
	c.characters = make([]madang.GameObject, count)
	s.Reserve(count)
	clips := c.model.Data().Clips
	for i := range c.characters {
		o := s.New("character")
		o.SetTransform(vmath.Transform{Position: c.home(i), Rotation: c.fit.Rotation, Scale: c.fit.Scale})
		animator, clip := o.Animate(c.model), i%len(clips)
		animator.Start(clip, madang.Playback{})
		if duration := float64(clips[clip].Duration); duration > 0 {
			_, phase := math.Modf(float64(i)*0.618034 + float64(frame)/(60*duration))
			animator.Seek(float32(phase * duration))
		}
		c.characters[i] = o
	}
}

func (c *crowd) aim(camera *madang.Camera, view string) {
	side, reach := float32(c.side), float32(2*c.side+4)
	camera.Near, camera.Far, camera.Clear = 0.5, 2*reach, madang.ClearToColor
	camera.Object().Scene().Environment().AntiAliasing = false
	if view == "all" {
		camera.LookAt(vmath.V3(0, 0.6*reach, 0.8*reach), vmath.Vec3{})
	} else {
		camera.LookAt(vmath.V3(0, 3, side+2), vmath.V3(0, 0, side-10))
	}
}

// Tick has every character pace about its place, and one in a hundred cross-fade into another clip.
// The first frame is that of the still crowd, so the same picture checks both.
func (c *crowd) Tick(o madang.GameObject) {
	s := o.Scene()
	if s.Time().Frame == 0 {
		c.mover = c.move
		return
	}
	c.sway, c.turn = vmath.Sin(float32(s.Time().Total)), s.Time().Frame%100
	s.Parallel(c.characters, c.mover)
}

func (c *crowd) move(i int, local *vmath.Transform) {
	pace := c.sway * (float32(i%8) - 3.5) / 8
	local.Position = c.home(i).Add(vmath.V3(pace, 0, c.sway/2))
	local.Rotation = vmath.Quat{Y: pace, W: 1}.Normalize()
	if i%100 == c.turn {
		animator, _ := madang.Get[madang.ModelAnimator](c.characters[i])
		animator.Start((animator.Clip()+1)%len(c.model.Data().Clips), madang.Playback{Fade: 0.25})
	}
}
