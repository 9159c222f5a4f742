package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/madang-engine/madang/vmath"
)

func (d *decoder) readMaterials(used []int) error {
	d.images = make([]*Image, len(d.doc.Images))
	for _, i := range used {
		if err := d.readMaterial(&d.doc.Materials[i]); err != nil {
			return fmt.Errorf("%s: %w", label("material", i, d.doc.Materials[i].Name), err)
		}
	}
	return nil
}

func (d *decoder) readMaterial(from *gltfMaterial) error {
	if d.authored && from.Extensions.Glossiness != nil {
		d.readGlossiness(from)
	}
	m := DefaultMaterial
	m.Name, m.DoubleSided, m.Unlit = from.Name, from.DoubleSided, from.Extensions.Unlit != nil
	if factor := from.PBR.BaseColorFactor; factor != nil {
		m.BaseColor = grouped[vmath.Color](factor[:])[0]
	}
	assign(&m.Metallic, from.PBR.MetallicFactor)
	assign(&m.Roughness, from.PBR.RoughnessFactor)
	assign(&m.AlphaCutoff, from.AlphaCutoff)
	if d.authored {
		readFinishes(&m, &from.Extensions)
	}
	strength := float32(1)
	assign(&strength, from.Extensions.Emissive.Strength)
	m.Emissive = vmath.RGB(from.EmissiveFactor[0], from.EmissiveFactor[1], from.EmissiveFactor[2]).Scale(strength)
	if from.NormalTexture != nil {
		assign(&m.NormalScale, from.NormalTexture.Scale)
	}
	if from.OcclusionTexture != nil {
		assign(&m.OcclusionStrength, from.OcclusionTexture.Strength)
	}
	mode := slices.Index(alphaModeNames, cmp.Or(from.AlphaMode, alphaModeNames[Opaque]))
	if mode < 0 {
		return fmt.Errorf("alpha mode %.20q is unknown", from.AlphaMode)
	}
	m.AlphaMode = AlphaMode(mode)
	for i, use := range from.maps() {
		if *use != nil {
			if err := d.readMap(m.Maps()[i], *use); err != nil {
				return err
			}
		}
	}
	sources, err := chooseUVSets(&m)
	d.model.Materials, d.uvSources = append(d.model.Materials, m), append(d.uvSources, sources)
	return err
}

func (d *decoder) readMap(m *Map, from *gltfMap) error {
	texture, err := at(d.doc.Textures, from.Index, "texture")
	if err != nil {
		return err
	}
	source := texture.image()
	if source == 0 {
		return nil
	}
	image, err := at(d.images, source, "image")
	if err != nil {
		return err
	}
	if *image == nil {
		*image = &Image{Name: d.doc.Images[source.index()].Name}
	}
	m.Image = *image

	t, set, scale := from.Extensions.Transform, from.TexCoord, [2]float32{1, 1}
	assign(&set, t.TexCoord)
	assign(&scale, t.Scale)
	sin, cos := vmath.Sin(t.Rotation), vmath.Cos(t.Rotation)
	m.UVSet = int(set)
	m.Transform[0] = vmath.V3(cos*scale[0], sin*scale[1], t.Offset[0])
	m.Transform[1] = vmath.V3(-sin*scale[0], cos*scale[1], t.Offset[1])

	if texture.Sampler == 0 {
		return nil
	}
	sampler, err := at(d.doc.Samplers, texture.Sampler, "sampler")
	if err != nil {
		return err
	}
	m.WrapU = Wrap(max(slices.Index(wrapCodes, sampler.WrapS), 0))
	m.WrapV = Wrap(max(slices.Index(wrapCodes, sampler.WrapT), 0))
	m.Nearest = sampler.MagFilter == filterNearest
	m.NoMips = sampler.MinFilter == filterNearest || sampler.MinFilter == filterLinear
	return nil
}

// chooseUVSets moves a map that uses the file's third or later UV set to one that the material
// leaves free, and returns which of the file's sets fills each of the engine's two.
func chooseUVSets(m *Material) (sources [2]whole, err error) {
	sources = [2]whole{0, 1}
	var taken [2]bool
	for _, use := range m.Maps() {
		if use.Image != nil && use.UVSet < len(taken) {
			taken[use.UVSet] = true
		}
	}
	for _, use := range m.Maps() {
		set := slices.Index(sources[:], whole(use.UVSet))
		if use.UVSet < len(taken) {
			continue
		}
		if set < 0 {
			if set = slices.Index(taken[:], false); set < 0 {
				return sources, errors.New("its maps pass the limit of two UV sets")
			}
			sources[set], taken[set] = whole(use.UVSet), true
		}
		use.UVSet = set
	}
	return sources, nil
}
