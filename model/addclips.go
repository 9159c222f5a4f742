package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// mixamoClipName is what Mixamo calls every clip.
const mixamoClipName = "mixamo.com"

// AddClips appends the clips of another model, binding each bone that they move to the node of the
// same name here; "mixamorig1:Hips" also binds to "mixamorig:Hips" or "Hips". If any bone has no
// match, the error lists them all and nothing is added. If one skeleton is in metres and the other
// in centimetres or millimetres, or their armatures are turned differently, the keys are converted.
//
// A clip with no name or an exporter's stock one, such as "mixamo.com" or "Take 001", takes the
// other model's Name, and a name that is already in use gets a number. The two models share keys.
func (m *Model) AddClips(other *Model) error {
	if other == nil {
		panic("model: the model to take clips from is nil")
	}
	if len(other.Clips) == 0 {
		return errors.New("it has no clips to add")
	}
	binding, unbound := bindByName(other.Nodes, m.Nodes), map[string]bool{}
	for _, clip := range other.Clips {
		for _, c := range clip.Channels {
			bone, match := &other.Nodes[c.Node], binding[c.Node]
			if match == None || c.Property.width(bone) != c.Property.width(&m.Nodes[match]) {
				unbound[bone.Name] = true
			}
		}
	}
	if len(unbound) > 0 {
		return fmt.Errorf("the clips of %q move bones that have no match in %q: %q", other.Name, m.Name, slices.Sorted(maps.Keys(unbound)))
	}
	keys, unusedName := newRefit(other, m, binding), m.clipNamer()
	for _, clip := range other.Clips {
		clip.Channels = slices.Clone(clip.Channels)
		keys.apply(clip.Channels)
		for i, c := range clip.Channels {
			clip.Channels[i].Node = binding[c.Node]
		}
		if isStockClipName(clip.Name) && other.Name != "" {
			clip.Name = other.Name
		}
		clip.Name = unusedName(clip.Name)
		m.Clips = append(m.Clips, clip)
	}
	m.Files = append(m.Files, other.Files...)
	return nil
}

// bindByName returns the index in to of each node of from, or None. Nodes that share a name are
// paired in order, and whole names are paired before those that differ in their namespace.
func bindByName(from, to []Node) []int {
	binding, taken := slices.Repeat([]int{None}, len(from)), make([]bool, len(to))
	for _, key := range []func(string) string{
		func(name string) string { return name },
		func(name string) string { return name[strings.LastIndex(name, ":")+1:] },
	} {
		free := map[string][]int{}
		for i, node := range to {
			if !taken[i] {
				free[key(node.Name)] = append(free[key(node.Name)], i)
			}
		}
		for i, node := range from {
			if matches := free[key(node.Name)]; binding[i] == None && len(matches) > 0 {
				binding[i], taken[matches[0]], free[key(node.Name)] = matches[0], true, matches[1:]
			}
		}
	}
	return binding
}

func isStockClipName(name string) bool {
	stock := []string{"", "Take 001", "Take 01", "Default Take", "Unreal Take", "Scene", "Animation"}
	return slices.Contains(stock, name) || strings.Contains(name, mixamoClipName)
}

// clipNamer returns a function that numbers a name if a clip has it or an earlier call gave it.
func (m *Model) clipNamer() func(name string) string {
	uses := map[string]int{}
	for _, clip := range m.Clips {
		uses[clip.Name] = 1
	}
	return func(name string) string {
		unused := name
		for uses[unused] > 0 {
			uses[name]++
			unused = fmt.Sprint(name, " ", uses[name])
		}
		uses[unused] = 1
		return unused
	}
}
