package model

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

func decodeOBJ(source *files, data []byte, options []Option) (*Model, error) {
	const staged, stagedLibrary = "model.obj", "model.mtl"
	geometry, libraries, err := splitOBJ(data, stagedLibrary)
	if err != nil {
		return nil, err
	}
	materials, warnings, err := readLibraries(source, libraries)
	if err != nil {
		return nil, err
	}
	d, err := convertWithAssimp(source, staged, map[string][]byte{staged: geometry, stagedLibrary: materials})
	if err != nil {
		return nil, err
	}
	for i := range d.doc.Nodes {
		if d.doc.Nodes[i].Name == staged {
			d.doc.Nodes[i].Name = source.stem
		}
	}
	d.model.Warnings = append(warnings, d.model.Warnings...)
	return d.decodeConverted(options)
}

// eachStatement visits the lines of an OBJ or MTL file. It ends a line wherever assimp might, so
// that one statement cannot hide inside another.
func eachStatement(data []byte, visit func(keyword, rest string)) error {
	data, err := withoutBOM(data)
	text := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\t", " ", "\r", "\n", "\f", "\n", "\x00", "\n").Replace(string(data))
	for line := range strings.Lines(text) {
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		visit(keyword, strings.TrimRight(strings.TrimSpace(rest), `\ `))
	}
	return err
}

// splitOBJ keeps only the statements that open no file, under one that names library, and returns
// what the file's own mtllib statements named.
func splitOBJ(data []byte, library string) (geometry []byte, libraries []string, err error) {
	kept, shapes := bytes.NewBuffer(make([]byte, 0, len(data))), 0
	kept.WriteString("mtllib " + library + "\n")
	err = eachStatement(data, func(keyword, rest string) {
		switch keyword {
		case "mtllib":
			libraries = append(libraries, rest)
		case "f", "l", "p":
			shapes++
			fallthrough
		case "v", "vt", "vn":
			rest, _, _ = strings.Cut(rest, "#")
			rest = strings.TrimRight(rest, `\ `)
			fallthrough
		case "o", "g", "s", "usemtl":
			kept.WriteString(keyword + " " + rest + "\n")
		}
	})
	if err == nil && shapes == 0 {
		err = errors.New("it has no faces: it is truncated, or not an OBJ file")
	}
	return kept.Bytes(), libraries, err
}

// readLibraries joins the named MTL files into one.
func readLibraries(source *files, libraries []string) (joined []byte, warnings []string, err error) {
	joined = []byte("# materials\n")
	seen := map[string]bool{}
	for i := 0; i < len(libraries); i++ {
		name, data, err := source.find(strings.Trim(libraries[i], `"`))
		if several := strings.Fields(libraries[i]); errors.Is(err, fs.ErrNotExist) && len(several) > 1 && path.Ext(several[0]) != "" {
			libraries = append(libraries, several...) // a list, and not one name with spaces
			continue
		} else if errors.Is(err, fs.ErrNotExist) {
			warnings = append(warnings, fmt.Sprint("material library ", err))
			continue
		} else if err != nil {
			return nil, nil, fmt.Errorf("material library %w", err)
		}
		if key := strings.ToLower(path.Clean(name)); !seen[key] {
			seen[key] = true
			source.libraryFolder = path.Dir(strings.ReplaceAll(name, `\`, "/"))
			if joined, err = appendLibrary(joined, data); err != nil {
				return nil, nil, err
			}
		}
	}
	return joined, warnings, nil
}

func appendLibrary(joined, data []byte) ([]byte, error) {
	fromBlender := false
	err := eachStatement(data, func(keyword, rest string) {
		fromBlender = fromBlender || keyword == "#" && strings.HasPrefix(rest, "Blender")
		if fromBlender && strings.EqualFold(keyword, "map_Bump") {
			keyword = "norm" // what Blender writes there is a normal map
		}
		joined = append(joined, keyword+" "+rest+"\n"...)
	})
	return joined, err
}
