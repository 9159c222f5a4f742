package model

import (
	"image"
	"sync"

	"github.com/madang-engine/madang/vmath"
)

// A specular-glossiness material is read with its diffuse map in place of the base colour's, and its
// specular one in place of the metallic-roughness map. Once the images are decoded, it is converted.

// dielectric is what a surface that is no metal mirrors of light that falls straight on it.
const dielectric = 0.04

// glossySurface is a specular-glossiness material, less the way that its maps are placed.
type glossySurface struct {
	diffuse, specular       vmath.Vec3
	glossiness              float32
	diffuseMap, specularMap *Image
}

// readGlossiness takes the place of a material's metallic-roughness part, which is only a fallback.
func (d *decoder) readGlossiness(from *gltfMaterial) {
	given := from.Extensions.Glossiness
	specular, glossiness := [3]float32{1, 1, 1}, float32(1)
	assign(&specular, given.Specular)
	assign(&glossiness, given.Glossiness)
	from.PBR.BaseColorFactor, from.PBR.BaseColorTexture = given.Diffuse, given.DiffuseTexture
	if from.Extensions.Unlit == nil {
		from.PBR.MetallicRoughnessTexture = given.SpecularTexture
		d.glossy[len(d.model.Materials)] = glossySurface{specular: vec3(specular[:]), glossiness: glossiness}
	}
}

func (d *decoder) convertGlossiness() error {
	baked := map[glossySurface][2]*Image{}
	for i := range d.model.Materials {
		s, glossy := d.glossy[i]
		if !glossy {
			continue
		}
		m := &d.model.Materials[i]
		base, finish := &m.BaseColorMap, &m.MetallicRoughnessMap
		s.diffuse, s.diffuseMap, s.specularMap = vec3(numbersOf(&m.BaseColor)), base.Image, finish.Image
		if finish.Image == nil && (base.Image == nil || brightness(s.specular) <= dielectric) {
			color, metallic := toMetallic(s.diffuse, s.specular)
			m.BaseColor = vmath.RGB(color.X, color.Y, color.Z).WithAlpha(m.BaseColor.A)
			m.Metallic, m.Roughness = metallic, 1-s.glossiness
			continue
		}
		if base.Image == nil {
			*base = *finish
		} else if finish.Image == nil {
			*finish = *base
		}
		// Maps that lie differently on the surface cannot be mixed texel by texel. The diffuse one stays.
		apart := base.UVSet != finish.UVSet || base.Transform != finish.Transform
		if apart {
			s.diffuseMap = nil
		}
		images, done := baked[s]
		if !done {
			size := s.size()
			if err := d.memory.spend(size.X*size.Y, 8); err != nil {
				return err
			}
			images = s.bake(size)
			baked[s] = images
		}
		if !apart {
			m.BaseColor, base.Image = vmath.White.WithAlpha(m.BaseColor.A), images[0]
		}
		m.Metallic, m.Roughness, finish.Image = 1, 1, images[1]
	}
	return nil
}

// size is that of the larger map.
func (s glossySurface) size() (size image.Point) {
	for _, from := range []*Image{s.diffuseMap, s.specularMap} {
		if from != nil {
			if own := from.Pixels.Rect.Size(); own.X*own.Y > size.X*size.Y {
				size = own
			}
		}
	}
	return size
}

// bake returns a base colour map and a metallic-roughness map, with the factors multiplied in.
func (s glossySurface) bake(size image.Point) [2]*Image {
	base, finish := image.NewNRGBA(image.Rectangle{Max: size}), image.NewNRGBA(image.Rectangle{Max: size})
	curve := srgbTables()
	texel := func(from *Image, x, y int) (color vmath.Vec3, alpha uint8) {
		if from == nil {
			return vmath.One, 255
		}
		area := from.Pixels.Rect
		c := from.Pixels.NRGBAAt(area.Min.X+x*area.Dx()/size.X, area.Min.Y+y*area.Dy()/size.Y)
		return vmath.V3(curve.linear[c.R], curve.linear[c.G], curve.linear[c.B]), c.A
	}
	for y := range size.Y {
		for x := range size.X {
			diffuse, alpha := texel(s.diffuseMap, x, y)
			specular, gloss := texel(s.specularMap, x, y)
			color, metallic := toMetallic(diffuse.Mul(s.diffuse), specular.Mul(s.specular))
			roughness := 1 - s.glossiness*float32(gloss)/255
			at := base.PixOffset(x, y)
			copy(base.Pix[at:], []uint8{curve.encode(color.X), curve.encode(color.Y), curve.encode(color.Z), alpha})
			copy(finish.Pix[at:], []uint8{255, uint8(quantize(roughness, 255)), uint8(quantize(metallic, 255)), 255})
		}
	}
	return [2]*Image{{Name: "base colour", Pixels: base}, {Name: "metallic-roughness", Pixels: finish}}
}

// toMetallic finds the mix of a metal and a dielectric of one colour that scatters and mirrors as
// much light as a specular-glossiness surface. With d the scattered share, the two conditions
// d = base (1 - dielectric)(1 - metallic) and specular = lerp(dielectric, base, metallic) give a quadratic.
func toMetallic(diffuse, specular vmath.Vec3) (base vmath.Vec3, metallic float32) {
	mirrored := brightness(specular)
	if mirrored <= dielectric {
		return diffuse, 0
	}
	scattered := diffuse.Scale(max(1-specular.Largest(), 0) / (1 - dielectric))
	b := brightness(scattered) + mirrored - 2*dielectric
	metallic = vmath.Clamp((vmath.Sqrt(b*b+4*dielectric*(mirrored-dielectric))-b)/(2*dielectric), 0, 1)
	// The dielectric's share of the base colour is what is scattered, and the metal's is the rest.
	return scattered.Add(specular.Sub(vmath.One.Scale(dielectric * (1 - metallic))).Max(vmath.Vec3{})).Min(vmath.One), metallic
}

func brightness(color vmath.Vec3) float32 { return color.Dot(vmath.V3(0.2126, 0.7152, 0.0722)) }

// quantize maps 0 to 1 onto the whole numbers up to most.
func quantize(x float32, most int) int {
	if x > 0 { // false for NaN too
		return int(min(x, 1)*float32(most) + 0.5)
	}
	return 0
}

// srgbCurve converts texels, of which there are too many to work out a power for each.
type srgbCurve struct {
	linear  [256]float32
	encoded [4096]uint8
}

func (c *srgbCurve) encode(linear float32) uint8 {
	return c.encoded[quantize(linear, len(c.encoded)-1)]
}

var srgbTables = sync.OnceValue(func() *srgbCurve {
	c := new(srgbCurve)
	for i := range c.linear {
		c.linear[i] = vmath.FromSRGB(float32(i) / 255)
	}
	for i := range c.encoded {
		c.encoded[i] = uint8(quantize(vmath.ToSRGB(float32(i)/float32(len(c.encoded)-1)), 255))
	}
	return c
})
