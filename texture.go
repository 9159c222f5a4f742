package madang

import (
	"bytes"
	"fmt"
	"image"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
)

// Texture is a picture on the GPU and the way to sample it.
type Texture struct {
	scene   *Scene
	target  renderTarget // with depth only if a camera can draw on it
	sampler *gfx.Sampler
}

// TextureOptions says how to use a picture. The zero value suits colours: sRGB, with mipmaps, repeating.
type TextureOptions struct {
	Linear  bool // the values are data, such as normals
	Sampler gfx.SamplerDesc
}

// LoadTexture reads a PNG, JPEG or WebP file.
func (s *Scene) LoadTexture(path string, options TextureOptions) (*Texture, error) {
	file, err := s.readFile(path)
	if err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s.NewTexture(picture, options)
}

// NewTexture copies a picture to the GPU.
func (s *Scene) NewTexture(picture image.Image, options TextureOptions) (*Texture, error) {
	s.check()
	color, err := s.game.device.NewImageTexture(gfx.ImageOptions{Linear: options.Linear || s.game.config.RawColor}, picture)
	if err != nil {
		return nil, err
	}
	return s.keepTexture(renderTarget{color: color}, options.Sampler)
}

// NewRenderTexture makes a texture that can be a camera's Target. Give that camera a lower Priority
// than those that see the texture, or they see its last frame. It leaves out objects that show the texture.
func (s *Scene) NewRenderTexture(width, height int) (*Texture, error) {
	s.check()
	var target renderTarget
	if err := target.fit(s.game.device, width, height, s.game.config.RawColor); err != nil {
		return nil, err
	}
	return s.keepTexture(target, gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp})
}

func (s *Scene) keepTexture(target renderTarget, desc gfx.SamplerDesc) (*Texture, error) {
	sampler, err := s.game.device.Sampler(desc)
	if err != nil {
		target.release()
		return nil, err
	}
	t := &Texture{s, target, sampler}
	s.assets.textures[t] = true
	return t, nil
}

// Size returns the size in pixels.
func (t *Texture) Size() (width, height int) { return t.target.color.Size() }

// GPU returns the texture and its sampler, for components that draw.
func (t *Texture) GPU() (*gfx.Texture, *gfx.Sampler) { return t.target.color, t.sampler }

// in returns what a scene's renderer knows t by. t may be nil.
func (t *Texture) in(s *Scene) render.Texture {
	if t == nil {
		return render.Texture{}
	}
	s.checkOwner(t.scene, "texture")
	return render.Texture{Texture: t.target.color, Sampler: t.sampler}
}

func (t *Texture) asTarget(s *Scene) *renderTarget {
	if s.checkOwner(t.scene, "texture"); t.target.depth == nil {
		panic("madang: a camera's Target must come from NewRenderTexture")
	}
	return &t.target
}

// renderTarget is what cameras draw on.
type renderTarget struct{ color, depth *gfx.Texture }

// fit makes the textures, unless they have this size already.
func (t *renderTarget) fit(device *gfx.Device, width, height int, raw bool) (err error) {
	if t.depth != nil {
		if w, h := t.depth.Size(); w == width && h == height {
			return nil
		}
	}
	t.release()
	desc := gfx.TextureDesc{Width: width, Height: height, Format: gfx.SRGBA8, Usage: gfx.UseTarget | gfx.UseRead}
	if raw {
		desc.Format = gfx.RGBA8
	}
	if t.color, err = device.NewTexture(desc); err != nil {
		return err
	}
	desc.Format = gfx.Depth32
	if t.depth, err = device.NewTexture(desc); err != nil {
		t.release()
	}
	return err
}

func (t *renderTarget) release() {
	t.color.Release()
	t.depth.Release()
	*t = renderTarget{}
}
