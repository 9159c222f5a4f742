package shader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/driver"
)

// Slot returns the number by which one code knows the resource, or Absent if it does not use it.
func (r *Resource) Slot(code Codes) int {
	if code == DXBC {
		return r.Register
	}
	return r.Binding
}

// Load returns an entry point as a driver takes it. Its bindings are those of e.Resources that have a slot.
func (e *Entry) Load(code Codes) (*driver.Shader, error) {
	s := &driver.Shader{Entry: e.Name, Code: e.SPIRV}
	missing := "SPIR-V, which Vulkan runs: install glslangValidator (the packages glslang-tools and spirv-tools, or the Vulkan SDK)"
	if code == DXBC {
		s.Code = e.DXBC
		missing = "DXBC, which Direct3D runs: go to Windows, or install vkd3d-compiler 2 or later,"
	}
	if s.Code == nil {
		return nil, fmt.Errorf("%s was built without %s and %s", e.Name, missing, rebuild)
	}
	for _, r := range e.Resources {
		b := driver.Binding{Kind: r.Class.Kind(), Slot: r.Slot(code)}
		if r.Class == Buffer || r.Class == RWBuffer {
			b.Format = r.Type.Format()
		}
		if b.Slot != Absent {
			s.Bindings = append(s.Bindings, b)
		}
	}
	return s, nil
}

// Link returns the two stages of a graphics pipeline as a driver takes them. pixel may be nil.
// points says that the pipeline draws points.
func Link(code Codes, vertex, pixel *Entry, points bool) (vs, ps *driver.Shader, err error) {
	if vs, err = vertex.Load(code); err != nil {
		return nil, nil, err
	}
	var locations map[int]int
	if pixel != nil {
		if locations, err = matchStages(vertex, pixel); err != nil {
			return nil, nil, err
		}
		if ps, err = pixel.Load(code); err != nil {
			return nil, nil, err
		}
	}
	if code != SPIRV {
		return vs, ps, nil
	}
	var read []int
	if ps != nil {
		base := len(vs.Bindings)
		for i := range ps.Bindings {
			ps.Bindings[i].Slot += base
		}
		if err = edit(ps, func(m *module) {
			m.relink(base, locations)
			read = m.prune(storageInput, nil)
		}); err != nil {
			return nil, nil, err
		}
	}
	return vs, ps, edit(vs, func(m *module) {
		if m.prune(storageOutput, read); points {
			m.writePointSize()
		}
	})
}

func edit(s *driver.Shader, change func(*module)) error {
	m, err := parseSPIRV(s.Code)
	if err != nil {
		return fmt.Errorf("%s: %w: %s", s.Entry, err, rebuild)
	}
	change(m)
	s.Code = m.bytes()
	return nil
}

// matchStages returns, for the SPIR-V location of each of the pixel shader's inputs, that of the
// vertex shader's output. Direct3D links by register, so the inputs must be the first outputs, in order.
func matchStages(vertex, pixel *Entry) (map[int]int, error) {
	clips := func(p Parameter) bool {
		return p.Semantic == "SV_CLIPDISTANCE" || p.Semantic == "SV_CULLDISTANCE"
	}
	outputs := slices.DeleteFunc(slices.Clone(vertex.Outputs), clips)
	inputs := slices.DeleteFunc(slices.Clone(pixel.Inputs), func(p Parameter) bool { return p.Generated() || clips(p) })
	mismatch := func(format string, args ...any) error {
		return fmt.Errorf("%s; %s writes (%s) and %s reads (%s): have both use one struct",
			fmt.Sprintf(format, args...), vertex.Name, List(outputs), pixel.Name, List(inputs))
	}
	for _, in := range inputs {
		if find(outputs, in) < 0 {
			return nil, mismatch("the pixel shader reads %v, which the vertex shader does not write", in)
		}
	}
	locations := map[int]int{}
	for i, in := range inputs {
		out := outputs[find(outputs, in)]
		if in.Type.Format() != out.Type.Format() {
			return nil, mismatch("%v is written as %v and read as %v", in, out.Type, in.Type)
		}
		// Registers tell for certain, but a bundle without DXBC must get the same answer.
		if find(outputs, in) != i || in.Register != Absent && out.Register != Absent && in.Register != out.Register {
			return nil, mismatch("%v is not in the same place in both stages, and Direct3D links them by place: only the last outputs may be left out", in)
		}
		locations[in.Location] = out.Location
	}
	return locations, nil
}

// List spells parameters out for a message.
func List(parameters []Parameter) string {
	var parts []string
	for _, p := range parameters {
		parts = append(parts, fmt.Sprintf("%v %v", p.Type, p))
	}
	return strings.Join(parts, ", ")
}
