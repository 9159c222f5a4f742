package model

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

// library is an OBJ file's MTL files, joined into one.
type library struct {
	text      []byte // for assimp
	materials []*sourceMaterial
	warnings  []string
}

func readLibraries(source *files, named []string) (*library, error) {
	l := &library{text: []byte("# materials\n")}
	seen := map[string]bool{}
	for i := 0; i < len(named); i++ {
		name, data, err := source.find(strings.Trim(named[i], `"`))
		if several := strings.Fields(named[i]); errors.Is(err, fs.ErrNotExist) && len(several) > 1 && path.Ext(several[0]) != "" {
			named = append(named, several...) // a list, and not one name with spaces
			continue
		}
		if errors.Is(err, fs.ErrNotExist) && len(named) == 1 { // both files may have been renamed
			if twin, missing := source.readRelative(source.stem + ".mtl"); missing == nil {
				name, data, err = source.stem+".mtl", twin, nil
			}
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEmpty) {
			l.warnings = append(l.warnings, fmt.Sprint("material library ", err))
			continue
		} else if err != nil {
			return nil, fmt.Errorf("material library %w", err)
		}
		if key := strings.ToLower(path.Clean(name)); !seen[key] {
			seen[key] = true
			source.libraryFolder = path.Dir(strings.ReplaceAll(name, `\`, "/"))
			if err := l.add(data); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

func (l *library) add(data []byte) error {
	current, fromBlender, hasOpacity := new(sourceMaterial), false, false
	statements, err := statementsOf(data)
	for keyword, rest := range statements {
		switch role := strings.ToLower(keyword); {
		case role == "#":
			fromBlender = fromBlender || strings.HasPrefix(rest, "Blender")
			continue
		case role == "newmtl":
			current, hasOpacity, keyword = &sourceMaterial{name: rest}, false, role
			l.materials = append(l.materials, current)
		case role == "d":
			hasOpacity, rest = true, strings.TrimPrefix(rest, "-halo ")
		case role == "tr" && hasOpacity: // programs disagree on which way Tr runs, but not d
			continue
		case (role == "kd" || role == "ke") && !strings.Contains(rest, " "):
			rest = strings.Repeat(rest+" ", 3) // a grey
		case strings.HasPrefix(role, "map_") || role == "norm" || role == "refl" || role == "bump":
			rest, _, _ = strings.Cut(rest, " # ")
			from := parseMTLMap(strings.TrimSpace(rest))
			if (role == "map_bump" || role == "bump") && (fromBlender || strings.Contains(foldName(lastPart(from.file)), "normal")) {
				keyword = "norm" // and not the heights that the format means
			}
			if from.file == "" || from.file == "." || current.set(keyword, from, fromBlender) {
				continue
			}
			rest = strings.TrimRight(from.file, `\ `)
		}
		l.text = append(l.text, keyword+" "+rest+"\n"...)
	}
	return err
}

// parseMTLMap reads the options of a map, and then a file's name, which may have spaces.
func parseMTLMap(rest string) (m sourceMap) {
	next := func() (word string) {
		word, rest, _ = strings.Cut(rest, " ")
		rest = strings.TrimSpace(rest)
		return word
	}
	numbers := func(into *[3]float32) {
		for i := range into {
			word, _, more := strings.Cut(rest, " ")
			value, err := strconv.ParseFloat(word, 32)
			if err != nil || !more || !vmath.Finite(float32(value)) {
				return
			}
			into[i] = float32(value)
			next()
		}
	}
	scale, offset := [3]float32{1, 1, 1}, [3]float32{}
	for m.file == "" && rest != "" {
		switch whole := rest; strings.ToLower(next()) {
		case "-s":
			numbers(&scale)
		case "-o":
			numbers(&offset)
		case "-t", "-mm", "-bm", "-boost", "-texres":
			numbers(new([3]float32))
		case "-clamp":
			m.clamp = next() == "on"
		case "-imfchan":
			m.channel = next()
		case "-blendu", "-blendv", "-cc", "-type", "-colorspace":
			next()
		default:
			m.file, rest = strings.Trim(whole, `"`), ""
		}
	}
	u, v := cmp.Or(scale[0], 1), cmp.Or(scale[1], 1)
	m.tiling = &[2]vmath.Vec3{{X: u, Z: offset[0]}, {Y: v, Z: 1 - v - offset[1]}} // the file's v runs up
	return m
}
