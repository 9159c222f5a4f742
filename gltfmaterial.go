package madang

import (
	"fmt"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
)

// imageUse is what makes one texture of a model differ from another.
type imageUse struct {
	image   *model.Image
	options TextureOptions
}

// mapNames are the standard shader's textures, in the order of model.Material.Maps.
var mapNames = [...]string{"BaseColorMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap", "EmissiveMap"}

// convertMaterial gives a file's material the standard shader and its parameters.
func (s *Scene) convertMaterial(source *model.Material, made map[imageUse]*Texture) (*Material, error) {
	shader := s.Lit
	if source.Unlit {
		shader = s.Unlit
	}
	m := s.NewMaterial(source.Name, shader(Domain(source.AlphaMode)))
	m.SetDoubleSided(source.DoubleSided)
	set, base, glow := m.material.SetValue, source.BaseColor, source.Emissive
	set("BaseColor", base.R, base.G, base.B, base.A)
	set("Emissive", glow.R, glow.G, glow.B)
	set("Metallic", source.Metallic)
	set("Roughness", source.Roughness)
	set("NormalScale", source.NormalScale)
	set("OcclusionStrength", source.OcclusionStrength)
	set("AlphaCutoff", source.AlphaCutoff)

	for i, use := range source.Maps() {
		if use.Image == nil {
			continue
		}
		key := imageUse{use.Image, TextureOptions{
			Linear:  use != &source.BaseColorMap && use != &source.EmissiveMap,
			Sampler: gfx.SamplerDesc{WrapU: gfx.Wrap(use.WrapU), WrapV: gfx.Wrap(use.WrapV), NoMips: use.NoMipmaps},
		}}
		if use.Nearest {
			key.options.Sampler.Mag = gfx.Nearest
		} else if !use.NoMipmaps {
			key.options.Sampler.Anisotropy = 8
		}
		if made[key] == nil {
			texture, err := s.NewTexture(use.Image.Pixels, key.options)
			if err != nil {
				return nil, fmt.Errorf("image %q: %w", use.Image.Name, err)
			}
			made[key] = texture
		}
		u, v := use.Transform[0], use.Transform[1]
		m.setTexture(mapNames[i], made[key])
		set(mapNames[i]+"U", u.X, u.Y, u.Z, float32(use.UVSet))
		set(mapNames[i]+"V", v.X, v.Y, v.Z)
	}
	return m, nil
}
