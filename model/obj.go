package model

import (
	"bytes"
	"errors"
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
			switch keyword {
			case "v":
				rest = firstNumbers(rest, 3, 6)
			case "vt":
				rest = firstNumbers(rest, 2, 2)
			}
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

// firstNumbers gives assimp the count of numbers that it handles well. It refuses one texture
// coordinate, writes invalid glTF for three, and skips a vertex whose colour has alpha.
func firstNumbers(numbers string, least, most int) string {
	if count := strings.Count(numbers, " ") + 1; count == least || count == most && !strings.Contains(numbers, "  ") {
		return numbers
	}
	fields := strings.Fields(numbers)
	if least == 2 && len(fields) == 1 {
		return numbers + " 0"
	}
	return strings.Join(fields[:min(len(fields), most)], " ")
}
