package madang

import (
	"cmp"

	"github.com/madang-engine/madang/internal/sketch"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Billboard is an unlit sprite in the world that faces each camera. It fades in fog.
type Billboard struct {
	Sprite   ui.Sprite  // without a texture, a round glow of its colour
	Position vmath.Vec3 // of its centre
	Size     vmath.Vec2 // in metres; with no Y, it is as tall as the picture's shape asks
	Layer    Layer
	Additive bool // adds light, as sparks and fire do
	OnTop    bool // shows through what is in front of it, fog too
	NoFog    bool // keeps its colour at any distance, as a moon does
}

// DrawBillboard shows a billboard in this frame, to each camera that sees its layer, after the transparent queue.
func (s *Scene) DrawBillboard(b Billboard) {
	s.check()
	picture := sketch.PictureOf(b.Sprite.Texture)
	sprite := sketch.Sprite{
		Position: b.Position, Angle: b.Sprite.Angle, Color: cmp.Or(b.Sprite.Color, vmath.White),
		Opacity: oneIf(!b.Additive), OnTop: oneIf(b.OnTop), Foggy: oneIf(!b.OnTop && !b.NoFog),
	}
	part := b.Sprite.Region
	sprite.Region, sprite.HalfTexel = picture.Region(part.X, part.Y, part.Width, part.Height)
	tallness := float32(1)
	if picture.Texture != nil {
		tallness = vmath.Abs((sprite.Region.W - sprite.Region.Y) * sprite.HalfTexel.X / ((sprite.Region.Z - sprite.Region.X) * sprite.HalfTexel.Y))
	}
	sprite.Size = vmath.V2(b.Size.X, cmp.Or(b.Size.Y, b.Size.X*tallness))
	s.canvas.sprites.Add(&sprite, picture, uint32(b.Layer.Mask()))
}

// Bar is a gauge in the world, such as a soldier's health. It faces each camera, is hidden by what is
// opaque, and is left out where it would be under 4 pixels wide.
type Bar struct {
	Position vmath.Vec3  // of its centre
	Fill     float32     // from 0 to 1
	Color    vmath.Color // of the filled part; green by default
	Size     vmath.Vec2  // in metres; 0.8 wide by default, and an eighth as tall as it is wide
	Layer    Layer
}

// DrawBar shows a bar in this frame, to each camera that sees its layer. A frame shows its first 1,048,576.
func (s *Scene) DrawBar(b Bar) {
	if b.Color == (vmath.Color{}) {
		b.Color = vmath.RGB(0.12, 0.7, 0.1)
	}
	if b.Size.X == 0 {
		b.Size.X = 0.8
	}
	if b.Size.Y == 0 {
		b.Size.Y = b.Size.X / 8
	}
	s.signs().bars.Add(sketch.Bar{Position: b.Position, Fill: b.Fill, Color: b.Color, Size: b.Size, Layers: uint32(b.Layer.Mask())})
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
