package shader

import (
	"maps"
	"slices"
)

// locations returns the location of each input or output variable that is not built in.
func (m *module) locations(storage uint32) map[uint32]int {
	located := map[uint32]int{}
	for _, i := range m.code {
		switch {
		case i.decorates(decorationLocation):
			located[i.args[0]] = int(i.args[2])
		case i.op == opVariable && i.args[2] != storage:
			delete(located, i.args[1])
		}
	}
	return located
}

// prune removes the inputs or outputs that the code at most stores to, apart from those at wanted
// locations, and returns the locations that are left. A GPU's driver does this when it links two
// stages; lavapipe does not, and would compute and carry every output of every vertex.
func (m *module) prune(storage uint32, wanted []int) (left []int) {
	all := m.locations(storage)
	unused := maps.Clone(all)
	maps.DeleteFunc(unused, func(_ uint32, location int) bool { return slices.Contains(wanted, location) })
	for _, i := range m.code[m.first(opFunction):] {
		if i.op == opStore {
			continue
		}
		for _, word := range i.args { // a literal that looks like a variable only keeps it
			delete(unused, word)
		}
	}
	goes := func(id uint32) bool {
		_, goes := unused[id]
		return goes
	}
	m.code = slices.DeleteFunc(m.code, func(i instruction) bool {
		return (i.op == opDecorate || i.op == opStore) && goes(i.args[0]) || i.op == opVariable && goes(i.args[1])
	})
	entry := &m.code[m.first(opEntryPoint)]
	name := 2 + len(literalString(entry.args[2:]))/4 + 1
	entry.args = append(entry.args[:name], slices.DeleteFunc(entry.args[name:], goes)...)
	for id, location := range all {
		if !goes(id) {
			left = append(left, location)
		}
	}
	return left
}
