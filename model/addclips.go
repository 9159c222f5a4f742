package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// mixamoClipName is what Mixamo calls every clip.
const mixamoClipName = "mixamo.com"

// AddClips appends the clips of another model.
//
// If the two have one skeleton, each bone that the clips move binds to the node of the same name here;
// "mixamorig1:Hips" also binds to "mixamorig:Hips" or "Hips". The keys are shared, or converted if one
// skeleton is in metres and the other in centimetres or millimetres, or their armatures are turned differently.
// If they are two different [Humanoid] skeletons, the clips are retargeted. m.Bones overrules the names.
//
// Bones with no match that the rest can do without, such as eyes, are listed in Warnings. If the rest
// cannot, the error lists them and nothing is added.
//
// A clip with no name or an exporter's stock one, such as "mixamo.com" or "Take 001", takes the
// other model's Name, and a name that is already in use gets a number.
func (m *Model) AddClips(other *Model) error {
	if other == nil {
		panic("model: the model to take clips from is nil")
	}
	if len(other.Clips) == 0 {
		return errors.New("it has no clips to add")
	}
	clips, unmatched, err := m.adopt(other)
	if err != nil {
		return err
	}
	unusedName := m.clipNamer()
	for _, clip := range clips {
		if isStockClipName(clip.Name) && other.Name != "" {
			clip.Name = other.Name
		}
		clip.Name = unusedName(clip.Name)
		m.Clips = append(m.Clips, clip)
	}
	unmatched = slices.DeleteFunc(unmatched, func(name string) bool { value, mapped := m.Bones[name]; return mapped && value == "" })
	if len(unmatched) > 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("the clips of %q move bones that have no match, and are left out: %q", other.Name, unmatched))
	}
	m.Files = append(m.Files, other.Files...)
	return nil
}

// adopt returns another model's clips for m's nodes, and the names of the bones that they lose.
func (m *Model) adopt(other *Model) (clips []Clip, unmatched []string, err error) {
	binding := bindByName(other.Nodes, m.Nodes)
	if err := m.Bones.bind(other, m, binding); err != nil {
		return nil, nil, err
	}
	unbound := func(c *Channel) bool { return !bindsWhole(other, m, binding, c) }
	holds := other.holdsBound(binding, unbound)

	from, fromErr := other.humanoid(m.Bones.meanings(other.Nodes, true))
	to, toErr := m.Humanoid()
	if err = cmp.Or(fromErr, toErr); err == nil {
		r := newRetarget(figure{from, other, other.NewPose()}, figure{to, m, m.NewPose()}, binding)
		if holds || !r.alike(binding) {
			followed := r.followed()
			clips, err = r.clips(binding)
			return clips, other.movedBones(func(c *Channel) bool {
				return c.Property == Weights && unbound(c) || c.Property != Weights && !followed[c.Node]
			}), err
		}
	}
	unmatched = other.movedBones(unbound)
	if err != nil && (holds || 2*len(unmatched) > len(other.movedBones(func(*Channel) bool { return true }))) {
		return nil, nil, fmt.Errorf("the clips of %q move bones that have no match in %q: %q; nor can they be retargeted, as %w",
			other.Name, m.Name, unmatched, err)
	}
	keys := newRefit(other, m, binding)
	for _, clip := range other.Clips {
		clip.Channels = slices.DeleteFunc(slices.Clone(clip.Channels), func(c Channel) bool { return unbound(&c) })
		keys.apply(clip.Channels)
		for i, c := range clip.Channels {
			clip.Channels[i].Node = binding[c.Node]
		}
		clips = append(clips, clip)
	}
	return clips, unmatched, nil
}

// bindsWhole reports whether a channel of from has a node of to that can take it.
func bindsWhole(from, to *Model, binding []int, c *Channel) bool {
	match := binding[c.Node]
	return match != None && c.Property.width(&from.Nodes[c.Node]) == c.Property.width(&to.Nodes[match])
}

// holdsBound reports whether a clip moves a bone that is unbound, and has a bound one under it.
func (m *Model) holdsBound(binding []int, unbound func(*Channel) bool) bool {
	above := make([]bool, len(m.Nodes))
	for i, node := range slices.Backward(m.Nodes) {
		if node.Parent != None && (above[i] || binding[i] != None) {
			above[node.Parent] = true
		}
	}
	return len(m.movedBones(func(c *Channel) bool { return c.Property != Weights && above[c.Node] && unbound(c) })) > 0
}

// movedBones returns the sorted names of the nodes of some of the clips' channels.
func (m *Model) movedBones(counts func(*Channel) bool) []string {
	names := map[string]bool{}
	for _, clip := range m.Clips {
		for i := range clip.Channels {
			if c := &clip.Channels[i]; counts(c) {
				names[m.Nodes[c.Node].Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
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
