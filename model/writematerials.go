package model

import (
	"bytes"
	"fmt"
	"image/png"
	"math"

	"github.com/madang-engine/madang/vmath"
)

func (e *encoder) addMaterial(m *Material) (err error) {
	to := gltfMaterial{Name: m.Name, AlphaMode: alphaModeNames[m.AlphaMode], DoubleSided: m.DoubleSided}
	to.PBR.BaseColorFactor = (*[4]float32)(numbersOf(&m.BaseColor))
	to.PBR.MetallicFactor, to.PBR.RoughnessFactor = &m.Metallic, &m.Roughness
	if m.AlphaCutoff != DefaultMaterial.AlphaCutoff {
		to.AlphaCutoff = &m.AlphaCutoff
	}
	if m.Unlit {
		to.Extensions.Unlit, e.extensions["KHR_materials_unlit"] = new(struct{}), true
	}
	emissive := vec3(numbersOf(&m.Emissive))
	if brightest := emissive.Largest(); brightest > 1 {
		_, exponent := math.Frexp(float64(brightest)) // a power of two divides without rounding
		strength := float32(math.Ldexp(1, min(exponent, 127)))
		emissive = emissive.Scale(1 / strength)
		to.Extensions.Emissive.Strength, e.extensions["KHR_materials_emissive_strength"] = &strength, true
	}
	to.EmissiveFactor = [3]float32(numbersOf(&emissive))
	for i, use := range m.Maps() {
		if use.Image == nil {
			continue
		}
		if *to.maps()[i], err = e.addMap(use); err != nil {
			return fmt.Errorf("material %q: %w", m.Name, err)
		}
	}
	if to.NormalTexture != nil {
		to.NormalTexture.Scale = &m.NormalScale
	}
	if to.OcclusionTexture != nil {
		to.OcclusionTexture.Strength = &m.OcclusionStrength
	}
	sheen, glass := &to.Extensions.Sheen, &to.Extensions.Transmission
	sheen.Color, sheen.Roughness, glass.Factor = [3]float32(numbersOf(&m.Sheen)), m.SheenRoughness, m.Transmission
	var plain materialExtensions
	if *sheen != plain.Sheen {
		e.extensions["KHR_materials_sheen"] = true
	}
	if *glass != plain.Transmission {
		e.extensions["KHR_materials_transmission"] = true
	}
	push(&e.Materials, to)
	return nil
}

func (e *encoder) addMap(m *Map) (to *gltfMap, err error) {
	if e.images[m.Image] == 0 {
		start, bin := len(e.bin), bytes.NewBuffer(e.bin)
		if err := png.Encode(bin, m.Image.Pixels); err != nil {
			return nil, err
		}
		e.bin = bin.Bytes()
		e.images[m.Image] = push(&e.Images, gltfImage{Name: m.Image.Name, MimeType: "image/png", BufferView: e.endView(start)})
	}
	sampler := gltfSampler{filterLinear, filterTrilinear, wrapCodes[m.WrapU], wrapCodes[m.WrapV]}
	if m.Nearest {
		sampler.MagFilter = filterNearest
	}
	if m.NoMips {
		sampler.MinFilter = sampler.MagFilter
	}
	texture := gltfTexture{Source: e.images[m.Image], Sampler: push(&e.Samplers, sampler)}
	to = &gltfMap{Index: push(&e.Textures, texture), TexCoord: whole(m.UVSet)}
	if m.Transform != plainMap.Transform {
		e.extensions["KHR_texture_transform"] = true
		to.Extensions.Transform, err = splitMapTransform(m.Transform)
	}
	return to, err
}

func splitMapTransform(rows [2]vmath.Vec3) (gltfMapTransform, error) {
	u, v := rows[0], rows[1]
	rotation := vmath.Atan2(-v.X, u.X)
	if vmath.V2(u.Y, v.Y).Len() > vmath.V2(u.X, v.X).Len() { // the longer axis has the truer angle
		rotation = vmath.Atan2(u.Y, v.Y)
	}
	if u.Y == 0 && v.X == 0 {
		rotation = 0
	}
	sin, cos := vmath.Sin(rotation), vmath.Cos(rotation)
	scale := [2]float32{cos*u.X - sin*v.X, sin*u.Y + cos*v.Y}
	shear := vmath.Abs(sin*u.X+cos*v.X) + vmath.Abs(cos*u.Y-sin*v.Y)
	if shear > slack*max(vmath.Abs(scale[0]), vmath.Abs(scale[1]), slack) {
		return gltfMapTransform{}, fmt.Errorf("glTF cannot store the sheared map transform %v", rows)
	}
	return gltfMapTransform{Offset: [2]float32{u.Z, v.Z}, Rotation: rotation, Scale: &scale}, nil
}
