package model

import (
	"slices"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

// sourceMaterial is what an FBX or MTL file says of a material's maps, and assimp leaves out.
type sourceMaterial struct {
	name                      string
	color, normal, emissive   sourceMap // assimp passes on their pictures, but not an MTL's tiling
	roughness, metal, opacity sourceMap
}

// sourceMap is unused if it has no file.
type sourceMap struct {
	file     string
	content  []byte // if it is embedded
	inverted bool
	channel  string // r, g, b, or m for alpha; empty for the usual one

	tiling *[2]vmath.Vec3 // the map's Transform, if the file gives one
	clamp  bool
}

// set takes the map of an MTL statement or an FBX property. It reports whether it is one of the three grey ones.
func (s *sourceMaterial) set(role string, to sourceMap, fromBlender bool) (grey bool) {
	// Blender puts roughness and metal in the older slots of gloss and reflection. From other
	// programs, only the picture's name tells.
	holds := func(word string) bool { return fromBlender || strings.Contains(foldName(lastPart(to.file)), word) }
	switch strings.ToLower(role) {
	case "map_kd", "diffusecolor", "basecolor", "base_color_map", "basecolor_map", "tex_color_map":
		s.color = to
		return false
	case "norm", "map_kn":
		s.normal = to
		return false
	case "map_ke":
		s.emissive = to
		return false
	case "map_pr", "specularroughness", "roughness_map", "tex_roughness_map":
		s.roughness = to
	case "map_ns", "shininess", "shininessexponent", "glossiness_map":
		if to.inverted = !holds("rough"); s.roughness.file == "" {
			s.roughness = to
		}
	case "map_pm", "metalness", "metalness_map", "tex_metallic_map":
		s.metal = to
	case "map_refl", "refl", "reflectionfactor", "reflectioncolor":
		if holds("metal") && s.metal.file == "" {
			s.metal = to
		}
	case "map_d", "map_opacity", "transparentcolor", "transparencyfactor", "opacity", "opacity_map", "cutout_map":
		s.opacity = to
	default:
		return false
	}
	return true
}

// place gives a map the tiling that the file asks for.
func (s *sourceMap) place(m *Map) {
	if s.tiling != nil {
		m.Transform = *s.tiling
	}
	if s.clamp {
		m.WrapU, m.WrapV = Clamp, Clamp
	}
}

// sourceMaterials holds by name those not yet matched to the model's.
type sourceMaterials map[string][]*sourceMaterial

// take returns what m was converted from. 3ds Max lets materials share a name, and then their colour maps tell them apart.
func (all sourceMaterials) take(m *Material) *sourceMaterial {
	color := ""
	if m.BaseColorMap.Image != nil {
		color = foldedStem(m.BaseColorMap.Image.Name)
	}
	named := all[m.Name]
	if len(named) == 0 {
		return new(sourceMaterial)
	}
	i := max(slices.IndexFunc(named, func(s *sourceMaterial) bool { return foldedStem(s.color.file) == color }), 0)
	found := named[i]
	all[m.Name] = slices.Delete(named, i, i+1)
	return found
}
