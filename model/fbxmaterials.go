package model

import (
	"cmp"
	"strings"
)

// fbxMaterials finds the pictures of each material in an FBX file.
func fbxMaterials(data []byte) (materials []*sourceMaterial) {
	var (
		fromBlender bool
		current     = new(sourceMap)
		byID        = map[string]*sourceMaterial{}
		pictures    = map[string]*sourceMap{} // textures, and the videos that hold their bytes
		links       []fbxRecord
	)
	for _, r := range fbxRecords(data) {
		switch r.name {
		case "Creator":
			fromBlender = fromBlender || strings.HasPrefix(r.text(0), "Blender")
		case "Material":
			name, _, _ := strings.Cut(strings.TrimPrefix(r.text(1), "Material::"), "\x00")
			byID[r.text(0)], current = &sourceMaterial{name: name}, new(sourceMap)
			materials = append(materials, byID[r.text(0)])
		case "Texture", "Video":
			current = new(sourceMap)
			pictures[r.text(0)] = current
		case "FileName":
			current.file = cmp.Or(current.file, r.text(0))
		case "RelativeFilename":
			current.file = cmp.Or(r.text(0), current.file)
		case "Content":
			if len(r.values) > 0 {
				current.content = r.values[0]
			}
		case "C":
			links = append(links, r)
		}
	}
	embedded := map[string][]byte{} // of several videos of one file, only one holds it
	for _, p := range pictures {
		if len(p.content) > 0 {
			embedded[p.file] = p.content
		}
	}
	for _, link := range links { // from a video to its texture, or from a texture to the layers that it is in
		if from, to := pictures[link.text(1)], link.text(2); from != nil && link.text(0) == "OO" {
			if pictures[to] == nil {
				pictures[to] = from
			} else if embedded[pictures[to].file] == nil {
				embedded[pictures[to].file] = embedded[from.file]
			}
		}
	}
	for _, link := range links {
		if p, material := pictures[link.text(1)], byID[link.text(2)]; p != nil && material != nil {
			property := link.text(3)
			material.set(property[strings.LastIndex(property, "|")+1:], sourceMap{file: p.file, content: embedded[p.file]}, fromBlender)
		}
	}
	return materials
}
