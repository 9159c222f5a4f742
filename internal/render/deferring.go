package render

import (
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// FinishTarget is the one of a target's More on which the standard materials leave their finishes, if it has a texture.
const FinishTarget = 1

// defers reports whether s has the pixel shaders of deferred.hlsli.
func (s *Shader) defers() bool { return s != nil && s.deferring != "" }

func (s *Shader) deferredEntry(v variant) *gfx.Shader {
	name := [...]string{Opaque: "PSOpaqueDeferred", Mask: "PSMaskDeferred"}[v.domain]
	if v.moving {
		name += "Moving"
	}
	return materialPrograms[s.deferring].Entry(name)
}

// Deferring returns the name of the built-in shader that draws m, if that can leave its lighting for later.
func (m *Material) Deferring() string {
	if s := m.running(); s != nil {
		return s.deferring
	}
	return ""
}

// SeesDeferrable reports whether anything that the view may draw can leave its lighting for later.
func (v *View) SeesDeferrable() bool {
	return slices.ContainsFunc(v.renderer.Queues.Solid, func(d Draw) bool { return v.Levels[d.Batch].Any() && d.Material.running().defers() })
}
