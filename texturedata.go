package madang

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/madang-engine/madang/gfx"
)

// NewEmptyTexture makes a texture of zeros, of any shape and of any format that shaders read as floats.
// Fill it through [Texture.GPU]. Of the options, Sampler and Name count.
func (s *Scene) NewEmptyTexture(desc gfx.TextureDesc, options TextureOptions) (*Texture, error) {
	defer s.take().End()
	if f := desc.Format; f >= gfx.Uint1 && f <= gfx.Int4 || f == gfx.Byte4 || f == gfx.Ushort4 {
		return nil, fmt.Errorf("texture %q has a Format of integers, and a material's textures hold floats", options.Name)
	}
	desc.Usage |= gfx.UseRead
	color, err := s.game.device.NewTexture(desc)
	if err != nil {
		return nil, err
	}
	t := &Texture{resource: resource{scene: s}}
	if err := t.use(renderTarget{color: color}, options.Sampler); err != nil {
		return nil, err
	}
	keep(s, options.Name, t)
	return t, nil
}

// NewFloatTexture makes a texture of 1, 2 or 4 numbers a texel, such as heights, without mipmaps.
// The values are its rows from the top, or nil for zeros. Of the options, Sampler and Name count.
func (s *Scene) NewFloatTexture(width, height, channels int, values []float32, options TextureOptions) (*Texture, error) {
	if channels != 1 && channels != 2 && channels != 4 {
		return nil, fmt.Errorf("texture %q cannot have %d channels: use 1, 2 or 4", options.Name, channels)
	}
	if want := width * height * channels; values != nil && len(values) != want {
		return nil, fmt.Errorf("texture %q has %d values, and %d by %d by %d channels need %d", options.Name, len(values), width, height, channels, want)
	}
	t, err := s.NewEmptyTexture(gfx.TextureDesc{Width: width, Height: height, Format: gfx.Float1 + gfx.Format(channels-1)}, options)
	if err == nil && values != nil {
		t.WriteFloats(image.Rect(0, 0, width, height), values)
	}
	return t, err
}

// WriteFloats replaces a rectangle of a texture from NewFloatTexture with rows of values, from the top.
// It panics unless the rectangle is inside the texture and the values just fill it. After the last
// Release it does nothing.
func (t *Texture) WriteFloats(area image.Rectangle, values []float32) {
	t.write("WriteFloats needs a texture of floats", gfx.Float1, gfx.Float4, area, gfx.Bytes(values))
}

// WriteImage replaces the rectangle pixels.Bounds() of a texture that was made from a picture, so a
// SubImage of that picture goes where it belongs. All the mipmaps are then made again. It panics unless
// the rectangle is inside the texture. After the last Release it does nothing.
func (t *Texture) WriteImage(pixels image.Image) {
	if pixels == nil {
		panic("madang: the image is nil")
	}
	area := pixels.Bounds()
	tight := image.NewNRGBA(area)
	if straight, ok := pixels.(*image.NRGBA); ok { // package draw would lose the colour of clear pixels
		for y := area.Min.Y; y < area.Max.Y; y++ {
			copy(tight.Pix[tight.PixOffset(area.Min.X, y):][:tight.Stride], straight.Pix[straight.PixOffset(area.Min.X, y):])
		}
	} else {
		draw.Draw(tight, area, pixels, area.Min, draw.Src)
	}
	t.write("WriteImage needs a texture of 8-bit colours", gfx.RGBA8, gfx.SRGBA8, area, tight.Pix)
}

// write panics with a rule unless the texture's format lies from first to last.
func (t *Texture) write(rule string, first, last gfx.Format, area image.Rectangle, data []byte) {
	defer given(t, "texture").scene.take().End()
	if t.entry.Released {
		return
	}
	color := t.target.color
	if format := color.Desc().Format; format < first || format > last {
		panic(fmt.Sprintf("madang: %s, and this is %v", rule, color))
	}
	color.WriteArea(gfx.Level{}, area, data)
	color.GenerateMips()
	t.revision++
}
