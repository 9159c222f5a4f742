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

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
