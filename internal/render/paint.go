package render

import "github.com/madang-engine/madang/vmath"

// Paint is the values of a standard material that has no map but its base colour's.
type Paint struct {
	BaseColor, MapU, MapV vmath.Vec4
	Emissive              vmath.Vec3
	Metallic, Roughness   float32
	Map                   Texture // white, and without a sampler, if it has none
}

// Paint returns all that lean.hlsl reads of m, and whether that is what draws it.
func (m *Material) Paint() (_ Paint, lean bool) {
	if m.Deferring() != "lean" {
		return Paint{}, false
	}
	value := func(name string) vmath.Vec4 {
		var v [4]float32
		copy(v[:], m.Value(name))
		return vmath.V4(v[0], v[1], v[2], v[3])
	}
	p := Paint{
		BaseColor: value("BaseColor"), MapU: value("BaseColorMapU"), MapV: value("BaseColorMapV"), Emissive: value("Emissive").XYZ(),
		Metallic: value("Metallic").X, Roughness: value("Roughness").X, Map: m.textures["BaseColorMap"],
	}
	if p.Map.Texture == nil {
		p.Map.Texture = m.library.white
	}
	return p, true
}
