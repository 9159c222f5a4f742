package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// imageUse is what makes one texture of a model differ from another.
type imageUse struct {
	image   *model.Image
	options TextureOptions
}

// mapNames are the standard shader's textures, in the order of model.Material.Maps.
var mapNames = [...]string{"BaseColorMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap", "EmissiveMap", "SheenMap", "TransmissionMap"}

// drawnMaterial is a material of a model, with what its use in that model shows.
type drawnMaterial struct {
	model.Material
	// A blended material whose map and vertices let nothing through is solid. One that is mostly so is
	// likely to cover a whole figure, with only its hair or its visor clear.
	solid, mostlySolid bool
}

// materialsToDraw returns a model's materials, then the default one if a part has none. As glTF
// asks, one that only points and lines without normals use shows its colour and glow unlit.
func materialsToDraw(data *model.Model) (materials []drawnMaterial) {
	for _, m := range append(slices.Clone(data.Materials), model.DefaultMaterial) {
		drawn := drawnMaterial{Material: m}
		if m.AlphaMode == model.Blend && m.BaseColor.A >= 1 {
			share := solidShare(m.BaseColorMap.Image)
			drawn.solid, drawn.mostlySolid = share == 1, share > 0.5 && share < 1
		}
		materials = append(materials, drawn)
	}
	fallback := len(data.Materials)
	used, withNormals := make([]bool, len(materials)), make([]bool, len(materials))
	for _, mesh := range data.Meshes {
		for _, p := range mesh.Primitives {
			i := p.Material
			if i == model.None {
				i = fallback
			}
			used[i], withNormals[i] = true, withNormals[i] || p.Normals != nil
			materials[i].solid = materials[i].solid && !slices.ContainsFunc(p.Colors, func(c vmath.Color) bool { return c.A < solidAlpha })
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

// solidAlpha allows for what rounding and compression do to an alpha of 1.
const solidAlpha = 0.98

// solidShare returns how much of an image lets nothing through. No image is all solid.
func solidShare(from *model.Image) float64 {
	if from == nil {
		return 1
	}
	size, solid := from.Pixels.Rect.Size(), 0
	for y := range size.Y {
		row := from.Pixels.Pix[y*from.Pixels.Stride:][:4*size.X]
		for i := 3; i < len(row); i += 4 {
			if float32(row[i]) >= solidAlpha*255 {
				solid++
			}
		}
	}
	return float64(solid) / float64(size.X*size.Y)
}

// convertMaterial gives a file's material the standard shader and its parameters.
func convertMaterial(s *Scene, source *drawnMaterial, made map[imageUse]*Texture) (*Material, error) {
	shader := s.Lit
	if source.Unlit {
		shader = s.Unlit
	}
	domain, glass := Domain(source.AlphaMode), source.Transmission > 0 && !source.Unlit
	if glass && (source.Metallic < 1 || source.MetallicRoughnessMap.Image != nil) { // metal lets nothing through
		domain = Transparent
	}
	m := s.NewMaterial(source.Name, shader(domain))
	m.SetDoubleSided(source.DoubleSided)
	set, base, glow := m.material.SetValue, source.BaseColor, source.Emissive
	if glass && source.AlphaMode == model.Opaque {
		base.A = 1
	}
	set("BaseColor", base.R, base.G, base.B, base.A)
	set("Emissive", glow.R, glow.G, glow.B)
	set("Metallic", source.Metallic)
	set("Roughness", source.Roughness)
	set("NormalScale", source.NormalScale)
	set("OcclusionStrength", source.OcclusionStrength)
	set("AlphaCutoff", source.AlphaCutoff)
	if sheen := rgb(source.Sheen); sheen.Largest() > 0 {
		set("Sheen", sheen.X, sheen.Y, sheen.Z)
		set("SheenRoughness", source.SheenRoughness)
	}
	if glass {
		set("Transmission", source.Transmission)
	}
	switch mapped := source.TransmissionMap.Image != nil || source.MetallicRoughnessMap.Image != nil; {
	case source.mostlySolid || glass && mapped: // maps put glass and its frame in one material
		set(render.PartlySolidValue, 1)
		set("AlphaCutoff", solidAlpha)
	case source.solid:
		set(render.SolidValue, 1)
	}

	for i, use := range source.Maps() {
		if use.Image == nil {
			continue
		}
		key := imageUse{use.Image, TextureOptions{
			Linear:  use != &source.BaseColorMap && use != &source.EmissiveMap && use != &source.SheenMap,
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
