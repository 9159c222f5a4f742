package madang

import (
	"fmt"
	"slices"

	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// usualParts is what a model says of its parts, by the names of their nodes.
type usualParts struct {
	hidden, team []string
	given        bool
}

// SetHiddenParts names the parts that objects with this model do not show, such as all its weapons but
// one. An object's own SetHidden overrides that. It panics if the model has no node of one of the names.
func (m *Model) SetHiddenParts(parts ...string) {
	m.setParts(usualParts{slices.Clone(parts), given(m, "model").parts.team, true}, parts)
}

// SetTeamParts names the parts that take each object's team colour. It panics as SetHiddenParts does.
func (m *Model) SetTeamParts(parts ...string) {
	m.setParts(usualParts{given(m, "model").parts.hidden, slices.Clone(parts), true}, parts)
}

func (m *Model) setParts(parts usualParts, named []string) {
	defer m.scene.take().End()
	m.scene.checkNotDrawing()
	for _, name := range named {
		nodeNamed(m.Data(), name)
	}
	m.parts = parts
	m.markParts()
}

// markParts tells the renderer of them.
func (m *Model) markParts() {
	if nodes := m.Data().Nodes; m.parts.given && m.index != 0 {
		among := func(names []string) func(int) bool {
			return func(node int) bool { return slices.Contains(names, nodes[node].Name) }
		}
		m.scene.renderer.SetUsualParts(m.shape, among(m.parts.hidden), among(m.parts.team))
	}
}

// present leaves out the names that a reload has taken from a model.
func present(data *model.Model, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return data.Node(name) == model.None })
}

func nodeNamed(data *model.Model, name string) int {
	node := data.Node(name)
	if node == model.None {
		names := make([]string, len(data.Nodes))
		for i := range names {
			names[i] = data.Nodes[i].Name
		}
		panic(fmt.Sprintf("madang: model %q has no node %q; it has %q", data.Name, name, slices.Compact(names)))
	}
	return node
}

// TeamColor returns what SetTeamColor set, to within 0.002; white at first.
func (r Renderer) TeamColor() vmath.Color {
	s, slot := r.open()
	return s.renderer.TeamColor(slot)
}

// SetTeamColor tints this object's team parts, and wherever its standard material has red in its TeamMask.
// Each channel is kept within 0 to 1, and alpha is ignored. SetColor still tints the whole.
func (r Renderer) SetTeamColor(color vmath.Color) {
	s, slot := r.open()
	r.object.changeOwn()
	s.renderer.SetTeamColor(slot, color)
}
