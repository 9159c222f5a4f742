package madang

import (
	"image"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/asset"
	"github.com/madang-engine/madang/internal/picture"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/vmath"
)

// Texture is a picture on the GPU and the way to sample it.
type Texture struct {
	resource
	target   renderTarget // with depth only if a camera can draw on it
	sampler  *gfx.Sampler
	model    *Model // that it came with
	uses     map[textureUse]bool
	revision int // counts the writes
}

// textureUse is a parameter of a material that is set to a texture.
type textureUse struct {
	material *Material
	name     string
}

// TextureOptions says how to use a picture. The zero value suits colours: sRGB, with mipmaps, repeating.
type TextureOptions struct {
	Linear  bool // the values are data, such as normals
	Sampler gfx.SamplerDesc
	Name    string // by which scene files know a texture from NewTexture
}

func textureKind() AssetKind[Texture, image.Image] {
	return AssetKind[Texture, image.Image]{
		Name: "texture", Read: decoding(picture.DecodeFullRange), Free: freeTexture,
		Install: func(_ *Scene, t *Texture, pixels image.Image) error { return t.paint(pixels, t.options()) },
		uses:    func(t *Texture, use func(*asset.Entry)) { use(entryOf(t.scene, t.model)) },
		key:     (*sceneWriter).texture, find: (*sceneReader).texture,
	}
}

// LoadTexture reads a PNG, JPEG, WebP, BMP, TIFF, TGA, DDS or Radiance HDR file, or returns the
// scene's copy of it with the same options.
func (s *Scene) LoadTexture(path string, options TextureOptions) (*Texture, error) {
	return load[Texture](s, options.request(path))
}

func (options TextureOptions) request(path string) asset.Request {
	if options.Name = ""; options == (TextureOptions{}) {
		return asset.Request{Path: path}
	}
	return asset.Request{Path: path, Options: options}
}

// options returns those that t was loaded with.
func (t *Texture) options() TextureOptions {
	options, _ := t.entry.Request.Options.(TextureOptions)
	return options
}

// NewTexture copies a picture to the GPU.
func (s *Scene) NewTexture(pixels image.Image, options TextureOptions) (*Texture, error) {
	defer s.take().End()
	t := &Texture{resource: resource{scene: s}}
	if err := t.paint(pixels, options); err != nil {
		return nil, err
	}
	keep(s, options.Name, t)
	return t, nil
}

// paint gives t its first picture, or another.
func (t *Texture) paint(pixels image.Image, options TextureOptions) error {
	color, err := t.scene.game.upload(pixels, options.Linear)
	if err != nil {
		return err
	}
	return t.use(renderTarget{color: color}, options.Sampler)
}

// upload keeps light that is brighter than white, except with raw colours, which are not linear.
func (g *Game) upload(pixels image.Image, linear bool) (*gfx.Texture, error) {
	light, ok := pixels.(*picture.HDR)
	if !ok || g.config.RawColor && !linear {
		return g.device.NewImageTexture(gfx.ImageOptions{Linear: linear || g.config.RawColor}, pixels)
	}
	color, err := g.device.NewTexture(gfx.TextureDesc{Width: light.Rect.Dx(), Height: light.Rect.Dy(), Mips: gfx.AllMips, Format: gfx.Half4})
	if err == nil {
		color.Write(gfx.Level{}, gfx.Bytes(light.Halves))
		color.GenerateMips()
	}
	return color, err
}

// NewRenderTexture makes a texture that can be a camera's Target. Give that camera a lower Priority
// than those that see the texture, or they see its last frame. It leaves out objects that show the texture.
func (s *Scene) NewRenderTexture(width, height int) (*Texture, error) {
	defer s.take().End()
	var target renderTarget
	if err := target.fit(s.game.device, width, height, s.game.config.RawColor); err != nil {
		return nil, err
	}
	t := &Texture{resource: resource{scene: s}}
	if err := t.use(target, gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp}); err != nil {
		return nil, err
	}
	keep(s, "", t)
	return t, nil
}

func (t *Texture) use(target renderTarget, desc gfx.SamplerDesc) error {
	sampler, err := t.scene.game.device.Sampler(desc)
	if err != nil {
		target.release()
		return err
	}
	old := t.target
	t.target, t.sampler = target, sampler
	if old.color != nil {
		t.tellMaterials()
	}
	old.release()
	return nil
}

func (t *Texture) tellMaterials() {
	for use := range t.uses {
		use.material.setTexture(use.name, t)
	}
}

// Release undoes one LoadTexture, NewTexture or NewRenderTexture. The last frees the texture: objects
// whose materials still have it are skipped, and so are cameras that draw on it. It does nothing
// after that, or to a texture that came with a model.
func (t *Texture) Release() { release(t) }

func freeTexture(s *Scene, t *Texture) {
	if t.target.release(); s.assets.Closed {
		return
	}
	if s.assets.blank == nil {
		var err error
		s.assets.blank, err = s.game.device.NewImageTexture(gfx.ImageOptions{}, image.NewNRGBA(image.Rect(0, 0, 1, 1)))
		s.Fail(err)
	}
	t.target.color = s.assets.blank
	t.tellMaterials()
}

// Size returns the size in pixels, which a reload may change. After the last Release it is 0×0.
func (t *Texture) Size() (width, height int) {
	if given(t, "texture").checkScene(); t.entry.Released {
		return 0, 0
	}
	return t.target.color.Size()
}

// GPU returns the texture and its sampler, for components that draw. Ask in each frame: a reload
// replaces the texture, and the last Release leaves one clear pixel. A nil t has neither.
func (t *Texture) GPU() (*gfx.Texture, *gfx.Sampler) {
	if t == nil {
		return nil, nil
	}
	t.checkScene()
	return t.target.color, t.sampler
}

func (t *Texture) checkScene() {
	if given(t.scene, "texture's scene").closed {
		panic(endedRule)
	}
}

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

func (t *renderTarget) clear(device *gfx.Device) {
	device.SetTarget(gfx.Target{Color: t.color, Depth: t.depth, ClearColor: true, ClearDepth: true, ClearTo: vmath.Black})
}

func (t *renderTarget) release() {
	t.color.Release()
	t.depth.Release()
	*t = renderTarget{}
}
