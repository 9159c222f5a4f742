package model

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"golang.org/x/image/draw"

	"github.com/madang-engine/madang/internal/picture"
)

// greyMaps packs the separate pictures that FBX and OBJ have for roughness, metal and opacity into
// the channels where glTF keeps them.
type greyMaps struct {
	*decoder
	byFile map[string]*Image // nil for one that is left out
	packed map[[4]channel]*Image
}

// channel is a byte of each pixel of an image. Without an image it is 255.
type channel struct {
	image    *Image
	index    int
	inverted bool
}

const redChannel, greenChannel, blueChannel, alphaChannel = 0, 1, 2, 3

// readGreyMaps decodes the pictures that the materials need.
func (d *decoder) readGreyMaps(materials []*sourceMaterial) (*greyMaps, error) {
	g := &greyMaps{d, map[string]*Image{}, map[[4]channel]*Image{}}
	var images []encodedImage
	for _, s := range materials {
		for _, from := range []*sourceMap{&s.roughness, &s.metal, &s.opacity} {
			if _, seen := g.byFile[from.file]; seen || from.file == "" || from == &s.opacity && from.file == s.color.file {
				continue
			}
			g.byFile[from.file] = nil
			name, data, err := d.findTexture(from.file, from.content)
			if err != nil {
				return nil, err
			} else if data == nil {
				continue
			}
			encoded := encodedImage{label: fmt.Sprintf("texture %.80q", name), data: data, into: &Image{Name: name}}
			if err := d.measureImage(&encoded); err != nil {
				return nil, fmt.Errorf("%s: %w", encoded.label, err)
			}
			g.byFile[from.file], images = encoded.into, append(images, encoded)
		}
	}
	return g, decodeImages(images)
}

func (g *greyMaps) channel(from *sourceMap, usual int) channel {
	c := channel{g.byFile[from.file], usual, from.inverted}
	if index := strings.Index("rgbm", from.channel); len(from.channel) == 1 && index >= 0 {
		c.index = index
	}
	return c
}

func (g *greyMaps) addRoughnessAndMetal(m *Material, s *sourceMaterial) (err error) {
	roughness, metal := g.channel(&s.roughness, greenChannel), g.channel(&s.metal, redChannel)
	if s.metal.file == s.roughness.file {
		metal = g.channel(&s.metal, blueChannel) // packed already
	}
	if roughness.image == nil && metal.image == nil {
		return nil
	}
	m.MetallicRoughnessMap = plainMap
	if metal.image != nil {
		m.Metallic = 1
		s.metal.place(&m.MetallicRoughnessMap)
	}
	if roughness.image != nil {
		m.Roughness = 1
		s.roughness.place(&m.MetallicRoughnessMap)
	}
	m.MetallicRoughnessMap.Image, err = g.pack([4]channel{greenChannel: roughness, blueChannel: metal})
	return err
}

// addOpacity takes a picture's alpha or, if it has none and is not the colour map too, its brightness.
func (g *greyMaps) addOpacity(m *Material, s *sourceMaterial) (err error) {
	color := &m.BaseColorMap
	if s.opacity.file != s.color.file || s.opacity.file == "" {
		opacity := g.channel(&s.opacity, alphaChannel)
		if opacity.image == nil {
			return nil
		}
		if opacity.index == alphaChannel && opacity.image.Pixels.Opaque() {
			opacity.index = greenChannel
		}
		if color.Image == nil {
			s.opacity.place(color)
		}
		color.Image, err = g.pack([4]channel{
			{image: color.Image, index: redChannel}, {image: color.Image, index: greenChannel}, {image: color.Image, index: blueChannel}, opacity,
		})
	} else if m.AlphaMode == Mask {
		return nil
	}
	if color.Image != nil && (m.BaseColor.A == 0 || m.BaseColor.A == 1) { // exporters write 0 where a map takes over
		m.BaseColor.A, m.AlphaMode = 1, modeForOpacity(color.Image.Pixels)
	}
	return err
}

// modeForOpacity cuts out a picture that is partly clear only along its edges, as that needs no sorting and casts a shadow.
func modeForOpacity(pixels *image.NRGBA) AlphaMode {
	const noise = 15 // of a JPEG
	var holes, solid, partial int
	for i := alphaChannel; i < len(pixels.Pix); i += 4 {
		switch alpha := pixels.Pix[i]; {
		case alpha <= noise:
			holes++
		case alpha >= 255-noise:
			solid++
		default:
			partial++
		}
	}
	switch {
	case holes+partial == 0:
		return Opaque
	case partial <= min(holes, solid):
		return Mask
	}
	return Blend
}

// pack makes an image of four channels, at the size of the largest.
func (g *greyMaps) pack(channels [4]channel) (*Image, error) {
	if made := g.packed[channels]; made != nil {
		return made, nil
	}
	made := new(Image)
	var bounds image.Rectangle
	for _, c := range channels {
		if c.image != nil {
			made.Name, bounds = cmp.Or(made.Name, c.image.Name), bounds.Union(c.image.Pixels.Rect)
		}
	}
	if err := cmp.Or(picture.CheckSize(bounds.Dx(), bounds.Dy()), g.memory.spend(bounds.Dx()*bounds.Dy(), 4)); err != nil {
		return nil, fmt.Errorf("texture %.80q, with the maps that join it: %w", made.Name, err)
	}
	made.Pixels = image.NewNRGBA(bounds)
	for index, c := range channels {
		c.fill(made.Pixels, index)
	}
	g.packed[channels] = made
	return made, nil
}

func (c channel) fill(into *image.NRGBA, index int) {
	if c.image == nil {
		for i := index; i < len(into.Pix); i += 4 {
			into.Pix[i] = 255
		}
		return
	}
	from, at := c.image.Pixels.Pix, c.index
	if bounds := c.image.Pixels.Rect; bounds != into.Rect {
		alone, scaled := image.NewGray(bounds), image.NewRGBA(into.Rect) // alone, so that alpha does not weigh it
		for i := range alone.Pix {
			alone.Pix[i] = from[4*i+at]
		}
		draw.ApproxBiLinear.Scale(scaled, into.Rect, alone, bounds, draw.Src, nil)
		from, at = scaled.Pix, redChannel
	}
	for i := 0; i < len(into.Pix); i += 4 {
		if into.Pix[i+index] = from[i+at]; c.inverted {
			into.Pix[i+index] = 255 - from[i+at]
		}
	}
}
