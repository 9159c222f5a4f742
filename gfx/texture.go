package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math/bits"
	"reflect"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/shader"
)

// TextureDesc describes a texture by its Width, Height, Layers, Mips, Shape, Format and Usage.
// By default it is flat with UseRead, one mip and one layer, or six for a cube. The default Format is
// SRGBA8, so that colours come out as they went in, or RGBA8 with UseStorage, which SRGBA8 cannot have.
// A shader that writes a texture sees mip 0.
type TextureDesc = driver.TextureDesc

// AllMips is the value of Mips that asks for every size down to one texel.
const AllMips = -1

// The limits of a texture.
const (
	MaxTextureSize   = 16384
	MaxTextureLayers = 2048
)

// Texture is a picture, or several of one size, on the GPU.
type Texture struct {
	handle
	desc    TextureDesc
	drawnOn bool // it is part of the current target
}

// NewTexture makes a texture of zeros or, for depth, ones.
func (d *Device) NewTexture(desc TextureDesc) (*Texture, error) {
	if desc.Usage&UseStorage != 0 {
		desc.Format = cmp.Or(desc.Format, RGBA8)
	}
	desc.Format, desc.Usage, desc.Mips = cmp.Or(desc.Format, SRGBA8), cmp.Or(desc.Usage, UseRead), cmp.Or(desc.Mips, 1)
	if desc.Shape == Cube {
		desc.Layers = cmp.Or(desc.Layers, 6)
	}
	desc.Layers = cmp.Or(desc.Layers, 1)
	if desc.Mips == AllMips {
		desc.Mips = mostMips(desc)
	}
	t := &Texture{handle: handle{device: d}, desc: desc}
	err := checkTexture(desc)
	if err == nil {
		t.resource, err = d.gpu().NewTexture(desc)
	}
	if err != nil {
		return nil, fmt.Errorf("gfx: %v: %w", t, err)
	}
	return t, nil
}

func mostMips(t TextureDesc) int { return bits.Len(uint(max(t.Width, t.Height))) }

func checkTexture(t TextureDesc) error {
	switch {
	case min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > MaxTextureSize:
		return fmt.Errorf("its Width and Height must be from 1 to %d", MaxTextureSize)
	case t.Layers < 1 || t.Layers > MaxTextureLayers:
		return fmt.Errorf("its Layers must be from 1 to %d", MaxTextureLayers)
	case t.Mips < 1 || t.Mips > mostMips(t):
		return fmt.Errorf("it cannot have %d Mips: at this size the most is %d", t.Mips, mostMips(t))
	case t.Shape > Cube:
		return errors.New("its Shape must be Flat, Array or Cube")
	case t.Shape == Flat && t.Layers > 1:
		return errors.New("more than one layer needs Shape Array or Cube")
	case t.Shape == Cube && (t.Layers != 6 || t.Width != t.Height):
		return errors.New("a cube has six square layers")
	case !knownFormat(t.Format) || formats[t.Format].channels == 3:
		return errors.New("its Format must have one, two or four channels")
	case t.Usage&^(UseRead|UseStorage|UseTarget) != 0:
		return errors.New("a texture's only usages are UseRead, UseStorage and UseTarget")
	case t.Usage&UseStorage != 0 && (t.Format == SRGBA8 || t.Format == Depth32 || t.Shape == Cube):
		return errors.New("UseStorage does not go with SRGBA8, Depth32 or Cube")
	case int64(t.Width*t.Height)*int64(t.Layers*t.Format.Size()) > maxResource:
		return fmt.Errorf("%w: a texture must be smaller than 2 GiB", ErrOutOfMemory)
	}
	return nil
}

// ImageOptions says how pictures become a texture. The zero value suits colours.
type ImageOptions struct {
	Linear bool  // the values are data, such as normals, and not sRGB colours
	NoMips bool  // make no smaller copies
	Shape  Shape // several pictures make an Array unless this is Cube
}

// NewImageTexture makes a texture with one layer for each picture. They must be of one size.
// Alpha is straight, not premultiplied.
func (d *Device) NewImageTexture(options ImageOptions, layers ...image.Image) (*Texture, error) {
	if len(layers) == 0 {
		return nil, errors.New("gfx: a texture needs at least one picture")
	}
	for i, layer := range layers {
		if v := reflect.ValueOf(layer); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
			misuse("the picture of layer %d is nil", i)
		}
	}
	size := layers[0].Bounds().Size()
	for i, layer := range layers {
		if s := layer.Bounds().Size(); s != size {
			return nil, fmt.Errorf("gfx: layer %d is %dx%d and layer 0 is %dx%d: a texture's layers have one size", i, s.X, s.Y, size.X, size.Y)
		}
	}
	desc := TextureDesc{Width: size.X, Height: size.Y, Layers: len(layers), Mips: AllMips, Shape: options.Shape, Format: SRGBA8}
	if options.Linear {
		desc.Format = RGBA8
	}
	if options.NoMips {
		desc.Mips = 1
	}
	if len(layers) > 1 && desc.Shape == Flat {
		desc.Shape = Array
	}
	t, err := d.NewTexture(desc)
	if err != nil {
		return nil, err
	}
	for i, layer := range layers {
		t.Write(Level{Layer: i}, texels(layer))
	}
	t.GenerateMips()
	return t, nil
}

// texels returns a picture as rows of straight RGBA with no gaps.
func texels(picture image.Image) []byte {
	bounds := picture.Bounds()
	row := 4 * bounds.Dx()
	if p, ok := picture.(*image.NRGBA); ok && p.Stride == row {
		return p.Pix[:row*bounds.Dy()]
	}
	out := image.NewNRGBA(bounds)
	var to draw.Image = out
	if p, ok := picture.(interface{ Opaque() bool }); ok && p.Opaque() {
		to = (*image.RGBA)(out) // the same bytes, by package draw's fast paths
	}
	draw.Draw(to, bounds, picture, bounds.Min, draw.Src)
	return out.Pix
}

// String describes the texture.
func (t *Texture) String() string {
	shape := "texture"
	switch t.desc.Shape {
	case Array:
		shape = fmt.Sprintf("texture array of %d layers", t.desc.Layers)
	case Cube:
		shape = "cube texture"
	}
	return fmt.Sprintf("a %dx%d %s %s with %s", t.desc.Width, t.desc.Height, formatName(t.desc.Format), shape, usageName(t.desc.Usage))
}

// Desc returns the texture's description, with its defaults filled in.
func (t *Texture) Desc() TextureDesc { return t.desc }

// Size returns the width and height of mip 0.
func (t *Texture) Size() (width, height int) { return t.desc.Width, t.desc.Height }

// Release frees the texture once the GPU has finished with it. It does nothing the second time, or to nil.
func (t *Texture) Release() {
	if t != nil {
		t.release()
	}
}

// Level is one mip of one layer of a texture. A call panics if its texture has no such level.
type Level struct{ Layer, Mip int }

func (t *Texture) level(d *Device, l Level) (_ driver.Region, size image.Point) {
	r := t.on(d, "the texture")
	if l.Layer < 0 || l.Layer >= t.desc.Layers || l.Mip < 0 || l.Mip >= t.desc.Mips {
		misuse("there is no layer %d, mip %d in %v and %d mips", l.Layer, l.Mip, t, t.desc.Mips)
	}
	return driver.Region{Resource: r, Layer: l.Layer, Mip: l.Mip}, image.Pt(max(t.desc.Width>>l.Mip, 1), max(t.desc.Height>>l.Mip, 1))
}

// exactly is level for a transfer of n bytes.
func (t *Texture) exactly(l Level, n int) driver.Region {
	region, size := t.level(t.device, l)
	if want := size.X * size.Y * t.desc.Format.Size(); n != want {
		misuse("mip %d of %v has %d bytes, not %d", l.Mip, t, want, n)
	}
	return region
}

// part is level for an area of it, and also returns the bytes in that.
func (t *Texture) part(d *Device, l Level, area image.Rectangle) (_ driver.Region, bytes int) {
	region, size := t.level(d, l)
	if min(area.Min.X, area.Min.Y) < 0 || area.Min.X > area.Max.X || area.Min.Y > area.Max.Y || area.Max.X > size.X || area.Max.Y > size.Y {
		misuse("the area %v is not inside mip %d of %v", area, l.Mip, t)
	}
	if area.Size() != size {
		if t.desc.Format == Depth32 { // as Direct3D 11 has it
			misuse("a depth texture is written and read in whole levels, and %v is a part of %v", area, t)
		}
		region.Area = area
	}
	return region, area.Dx() * area.Dy() * t.desc.Format.Size()
}

// WriteArea replaces a rectangle of one level with rows from top to bottom, and keeps the rest. It panics
// unless the area is inside the level and data is the area's size, and for a part of a depth texture.
func (t *Texture) WriteArea(to Level, area image.Rectangle, data []byte) {
	region, bytes := t.part(t.device, to, area)
	if len(data) != bytes {
		misuse("the area %v of %v has %d bytes, not %d", area, t, bytes, len(data))
	}
	if bytes > 0 {
		t.device.driver.Write(region, data)
	}
}

// Write replaces one level with rows from top to bottom. It panics unless data is the level's size.
func (t *Texture) Write(to Level, data []byte) {
	region := t.exactly(to, len(data))
	t.device.driver.Write(region, data)
}

// Read waits for earlier commands and fills data from one level. It panics unless data is the level's size.
func (t *Texture) Read(from Level, data []byte) error {
	region := t.exactly(from, len(data))
	return t.device.driver.Read(region, data)
}

// Image waits for earlier commands and returns the first level. It panics unless that is RGBA8 or SRGBA8.
func (t *Texture) Image() (*image.NRGBA, error) {
	if !t.holdsPicture() {
		misuse("Image needs RGBA8 or SRGBA8, and this is %v: use Read", t)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, t.desc.Width, t.desc.Height))
	if err := t.Read(Level{}, picture.Pix); err != nil {
		return nil, err
	}
	return picture, nil
}

func (t *Texture) holdsPicture() bool { return t.desc.Format == RGBA8 || t.desc.Format == SRGBA8 }

// CopyFrom copies the bytes of one level of another texture, on the GPU. It panics if they differ in
// size or format; RGBA8 and SRGBA8 count as one.
func (t *Texture) CopyFrom(source *Texture, from, to Level) {
	if source == nil {
		misuse("the texture to copy from is nil")
	}
	toRegion, toSize := t.level(t.device, to)
	fromRegion, fromSize := source.level(t.device, from)
	if source == t {
		misuse("a texture cannot be copied into itself")
	}
	if toSize != fromSize || t.desc.Format != source.desc.Format && (!t.holdsPicture() || !source.holdsPicture()) {
		misuse("mip %d of %v cannot be copied to mip %d of %v: size and format must be the same", from.Mip, source, to.Mip, t)
	}
	t.device.driver.Copy(toRegion, fromRegion, toSize.X*toSize.Y*t.desc.Format.Size())
}

// GenerateMips filters mip 0 of every layer down into the other mips, if there are any.
// It panics for a texture of integers or depths, or without UseRead.
func (t *Texture) GenerateMips() {
	r := t.on(t.device, "the texture")
	if formats[t.desc.Format].scalar != shader.Float || t.desc.Format == Depth32 || t.desc.Usage&UseRead == 0 {
		misuse("GenerateMips needs a colour format and UseRead, and this is %v", t)
	}
	if t.desc.Mips > 1 {
		t.device.driver.GenerateMips(r)
	}
}

// Sampler says how a shader reads textures. It lasts as long as its device.
type Sampler struct {
	handle
	desc SamplerDesc
}

// Sampler returns the sampler for a description; equal descriptions share one.
func (d *Device) Sampler(desc SamplerDesc) (*Sampler, error) {
	if s := d.samplers[desc]; s != nil {
		return s, nil
	}
	if desc.Anisotropy < 0 || desc.Anisotropy > 16 {
		return nil, fmt.Errorf("gfx: a sampler's Anisotropy is from 0 to 16, not %d", desc.Anisotropy)
	}
	if !(-2 <= desc.MipBias && desc.MipBias <= 2) {
		return nil, fmt.Errorf("gfx: a sampler's MipBias is from -2 to 2, not %v", desc.MipBias)
	}
	if max(desc.Min, desc.Mag, desc.Mip) > Nearest || max(desc.WrapU, desc.WrapV) > Mirror || desc.Compare > Never {
		return nil, fmt.Errorf("gfx: the sampler %+v has a value that is none of the named ones", desc)
	}
	r, err := d.gpu().NewSampler(desc)
	if err != nil {
		return nil, fmt.Errorf("gfx: making a sampler: %w", err)
	}
	s := &Sampler{handle{d, r}, desc}
	d.samplers[desc] = s
	return s, nil
}

// Desc returns what the sampler was made from.
func (s *Sampler) Desc() SamplerDesc { return s.desc }

// String describes the sampler.
func (s *Sampler) String() string {
	if s.desc.Comparison {
		return "a sampler with Comparison"
	}
	return "a sampler without Comparison"
}
