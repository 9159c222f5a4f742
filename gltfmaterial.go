package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// imageUse is what makes one texture of a model differ from another.
type imageUse struct {
	image   *model.Image
	options TextureOptions
}

// mapNames are the standard shader's textures, in the order of model.Material.Maps.
var mapNames = [...]string{"BaseColorMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap", "EmissiveMap"}

// materialsToDraw returns a model's materials, then the default one if a part has none. As glTF
// asks, one that only points and lines without normals use shows its colour and glow unlit.
func materialsToDraw(data *model.Model) []model.Material {
	materials := append(slices.Clone(data.Materials), model.DefaultMaterial)
	fallback := len(data.Materials)
	used, withNormals := make([]bool, len(materials)), make([]bool, len(materials))
	for _, mesh := range data.Meshes {
		for _, p := range mesh.Primitives {
			i := p.Material
			if i == model.None {
				i = fallback
			}
			used[i], withNormals[i] = true, withNormals[i] || p.Normals != nil
		}
	}
	for i := range materials {
		if m := &materials[i]; used[i] && !withNormals[i] && !m.Unlit {
			sum := rgb(m.BaseColor).Add(rgb(m.Emissive))
			m.Unlit, m.BaseColor = true, vmath.RGB(sum.X, sum.Y, sum.Z).WithAlpha(m.BaseColor.A)
		}
	}
	if !used[fallback] {
		return materials[:fallback]
	}
	return materials
}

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
			Sampler: gfx.SamplerDesc{WrapU: gfx.Wrap(use.WrapU), WrapV: gfx.Wrap(use.WrapV), NoMips: use.NoMips},
		}}
		if use.Nearest {
			key.options.Sampler.Mag = gfx.Nearest
		} else if !use.NoMips {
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
