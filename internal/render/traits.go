package render

import "slices"

// The values by which a model's transparent material says that it hides what is behind it.
const (
	SolidValue       = "Solid"       // its base colour map and its vertices have an alpha of 1 throughout
	PartlySolidValue = "PartlySolid" // what reaches AlphaCutoff is drawn in the mask queue too, for depth and shadows
)

// traits is what the values of a standard material decide about the way that it is drawn.
type traits struct {
	layered     bool // it is glass or cloth
	solid       bool // it lets nothing through, unless its object's colour does
	partlySolid bool
}

// noteValue follows a change of one value.
func (m *Material) noteValue(name string) {
	switch name {
	case reachValue:
		m.library.stale = true
		return
	case "BaseColor", "Sheen", "Transmission", SolidValue, PartlySolidValue:
	default:
		return
	}
	set := func(name string) bool {
		return slices.ContainsFunc(m.values[name], func(x float32) bool { return x != 0 })
	}
	base, glass := m.Value("BaseColor"), set("Transmission")
	now := traits{
		layered: glass || set("Sheen"), partlySolid: set(PartlySolidValue),
		solid: set(SolidValue) && !glass && len(base) > 3 && base[3] >= 1,
	}
	if now != m.traits {
		m.traits, m.rebuild, m.library.stale = now, true, true
	}
}

// teamMask is a texture of the lit shader that only another, which runs in its place, takes.
const teamMask = "TeamMask"

func (m *Material) takesTeamMask() bool { return m.shader != nil && m.shader.lean != nil }

// chooseLeanest returns the cheapest shader that gives m the same picture as its own.
func (m *Material) chooseLeanest() *Shader {
	s := m.shader
	if _, masked := m.textures[teamMask]; masked && m.takesTeamMask() && !m.traits.layered {
		return m.library.BuiltInShader("teamed")
	}
	for ; s != nil && s.lean != nil && !m.traits.layered; s = s.lean {
		for name := range m.textures {
			if s.takes(name) && !s.lean.takes(name) {
				return s
			}
		}
	}
	return s
}

// domainIn returns the queue that draws m for a batch. Exporters mark many solid materials as blended,
// and those must hide their own far side and cast shadows, until the game fades them.
func (m *Material) domainIn(b *Batch) Domain {
	if m.domain == Transparent && m.traits.solid && m.shader.builtIn && !b.faded {
		return Opaque
	}
	return m.domain
}
