package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// BoneMap says what bones are, where their names do not. Each key is a bone of a clip's file, and
// its value the bone of the model that should follow it, or "" to leave it out.
//
// One name of each pair must be one that [Model.Humanoid] knows, if the bone is a part of the body.
// Where neither file has such names, give each bone of both files an entry whose value is a usual
// name, such as "LeftForeArm".
type BoneMap map[string]string

// AddClipFiles adds the clips of the files that load reads. A name that ends in .json comes from
// read, and adds to Bones before any clip is added, as in {"b_07": "LeftForeArm"}. The errors of the two
// functions are returned as they are. After an error, m may have the clips of the earlier files.
func (m *Model) AddClipFiles(names []string, load func(name string) (*Model, error), read func(name string) ([]byte, error)) error {
	var clipFiles []string
	for _, name := range names {
		if !strings.EqualFold(path.Ext(name), ".json") {
			clipFiles = append(clipFiles, name)
			continue
		}
		text, err := read(name)
		if err != nil {
			return err
		}
		if text, err = withoutBOM(text); err == nil {
			err = json.Unmarshal(text, &m.Bones)
		}
		if err != nil {
			return fmt.Errorf("%s: a bone map is a JSON object of names: %w", name, err)
		}
	}
	for _, name := range clipFiles {
		other, err := load(name) // its textures go unused, so its warnings do not matter
		if err != nil {
			return err
		}
		if err := m.AddClips(other); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// meanings returns what each node is. In a clip's file an entry overrules the name; in the model that
// takes the clip it only explains one that means nothing.
func (b BoneMap) meanings(nodes []Node, overrule bool) []boneName {
	keyOf := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(b)) {
		keyOf[b[key]] = key
	}
	names := make([]boneName, len(nodes))
	for i, node := range nodes {
		names[i] = readBoneName(node.Name)
		value, mapped := b[node.Name]
		if told := readBoneName(value); mapped && (names[i].part == noPart || overrule && (told.part != noPart || value == "")) {
			names[i] = told
		}
		if key, mapped := keyOf[node.Name]; mapped && node.Name != "" && names[i].part == noPart {
			names[i] = readBoneName(key)
		}
	}
	return names
}

// bind overrules a binding by name. A key that from lacks is no fault, as one map may serve many files.
func (b BoneMap) bind(from, to *Model, binding []int) error {
	for i, node := range from.Nodes {
		value, mapped := b[node.Name]
		if !mapped {
			continue
		}
		match := None
		if value != "" {
			if match = to.Node(value); match == None && readBoneName(value).part == noPart {
				return fmt.Errorf("the bone map gives %q to %q, which is neither a bone of %q nor a usual name for one", node.Name, value, to.Name)
			}
		}
		if rival := slices.Index(binding, match); rival != None {
			binding[rival] = None
		}
		binding[i] = match
	}
	return nil
}
