package model

import (
	"errors"
	"iter"
	"strings"
)

func decodeOBJ(source *files, data []byte, options []Option) (*Model, error) {
	const staged, stagedLibrary = "model.obj", "model.mtl"
	geometry, libraries, err := splitOBJ(data, stagedLibrary)
	if err != nil {
		return nil, err
	}
	materials, err := readLibraries(source, libraries)
	if err != nil {
		return nil, err
	}
	d, err := convertWithAssimp(source, staged, map[string][]byte{staged: geometry, stagedLibrary: materials.text})
	if err != nil {
		return nil, err
	}
	for i := range d.doc.Nodes {
		if d.doc.Nodes[i].Name == staged {
			d.doc.Nodes[i].Name = source.stem
		}
	}
	d.model.Warnings = append(materials.warnings, d.model.Warnings...)
	return d.decodeConverted(materials.materials, options)
}

// statementsOf gives the keyword and the rest of each line of an OBJ or MTL file. It ends a line
// wherever assimp might, so that one statement cannot hide inside another.
func statementsOf(data []byte) (iter.Seq2[string, string], error) {
	data, err := withoutBOM(data)
	text := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\t", " ", "\r", "\n", "\f", "\n", "\x00", "\n").Replace(string(data))
	return func(yield func(keyword, rest string) bool) {
		for line := range strings.Lines(text) {
			keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if !yield(keyword, strings.TrimRight(strings.TrimSpace(rest), `\ `)) {
				return
			}
		}
	}, err
}

// splitOBJ keeps only the statements that open no file, under one that names library, and returns
// what the file's own mtllib statements named.
func splitOBJ(data []byte, library string) (geometry []byte, libraries []string, err error) {
	geometry = append(make([]byte, 0, len(data)), "mtllib "+library+"\n"...)
	var hasShapes, hasUVs, hasNormals bool
	statements, err := statementsOf(data)
	for keyword := range statements { // they may follow the faces that use them
		if hasUVs, hasNormals = hasUVs || keyword == "vt", hasNormals || keyword == "vn"; hasUVs && hasNormals {
			break
		}
	}
	for keyword, rest := range statements {
		switch keyword {
		case "mtllib":
			libraries = append(libraries, rest)
		case "v":
			geometry = appendNumbers(geometry, keyword, rest, 6) // assimp skips a vertex whose colour has alpha
		case "vt":
			geometry = appendNumbers(geometry, keyword, rest, 2) // it writes invalid glTF for three
		case "vn":
			geometry = appendNumbers(geometry, keyword, rest, 3)
		case "f", "l", "p":
			geometry, hasShapes = appendCorners(geometry, keyword, rest, hasUVs, hasNormals), true
		case "o", "g", "s", "usemtl":
			geometry = append(geometry, keyword+" "+rest+"\n"...)
		}
	}
	if err == nil && !hasShapes {
		err = errors.New("it has no faces: it is truncated, or not an OBJ file")
	}
	return geometry, libraries, err
}

// appendNumbers writes a statement in the one spelling that assimp reads rightly.
func appendNumbers(to []byte, keyword, numbers string, most int) []byte {
	to = append(to, keyword...)
	count := 0
	for number := range strings.FieldsSeq(numbers) {
		if number[0] == '#' || count == most {
			break
		}
		number, comment, ends := strings.Cut(number, "#")
		if strings.HasSuffix(number, "1.") && (strings.HasPrefix(comment, "IN") || strings.HasPrefix(comment, "QNAN")) {
			number, ends = "nan", false // as Windows programs print it
		}
		if to = append(to, ' '); number[0] == '.' {
			to = append(to, '0')
		}
		if to, count = append(to, strings.TrimRight(number, `\`)...), count+1; ends {
			break
		}
	}
	if count == 1 && keyword == "vt" {
		to = append(to, " 0"...)
	}
	return append(to, '\n')
}

// appendCorners leaves out the indices of what the file does not have, for which assimp would drop the face.
func appendCorners(to []byte, keyword, corners string, hasUVs, hasNormals bool) []byte {
	to = append(to, keyword...)
	corners, _, _ = strings.Cut(corners, "#")
	for corner := range strings.FieldsSeq(strings.TrimRight(corners, `\ `)) {
		position, rest, _ := strings.Cut(corner, "/")
		uv, normal, _ := strings.Cut(rest, "/")
		if !hasUVs || uv == "0" {
			uv = ""
		}
		to = append(append(to, ' '), position...)
		if hasNormals && normal != "" && normal != "0" {
			to = append(append(append(append(to, '/'), uv...), '/'), normal...)
		} else if uv != "" {
			to = append(append(to, '/'), uv...)
		}
	}
	return append(to, '\n')
}
