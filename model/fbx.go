package model

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

func decodeFBX(source *files, data []byte, options []Option) (*Model, error) {
	const staged = "model.fbx"
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	d, err := convertWithAssimp(source, staged, map[string][]byte{staged: data})
	if err != nil {
		return nil, err
	}
	m, err := d.decodeConverted(fbxMaterials(data), options)
	if err != nil {
		return nil, err
	}
	// Versions of assimp differ in whether the root turns the file's units and axes into glTF's.
	m.FileUnit = float32(fbxSetting(data, "UnitScaleFactor", 1) / 100)
	if m.FileUnit <= 0 {
		return nil, fmt.Errorf("its unit is %g m", m.FileUnit)
	}
	if len(m.Nodes) > 0 {
		m.Nodes[0].Local = vmath.Transform{Rotation: fbxUpright(data), Scale: vmath.One.Scale(m.FileUnit)}
	}
	unusedName := m.clipNamer()
	for i := range m.Clips {
		if strings.Contains(m.Clips[i].Name, mixamoClipName) {
			m.Clips[i].Name = unusedName(source.stem)
		}
	}
	if err := m.foldPivots(&d.memory); err != nil {
		return nil, err
	}
	return m, m.Validate()
}

// fbxSetting reads a number from the GlobalSettings of a binary or a text FBX file.
func fbxSetting(data []byte, name string, otherwise float64) float64 {
	stored := binary.LittleEndian.AppendUint32([]byte("S"), uint32(len(name)))
	if _, rest, ok := bytes.Cut(data, append(stored, name...)); ok {
		// Strings, each an S, a length and the text, come before the value.
		for len(rest) > 8 && rest[0] == 'S' {
			rest = rest[min(5+int64(binary.LittleEndian.Uint32(rest[1:])), int64(len(rest))):]
		}
		if len(rest) > 8 && rest[0] == 'D' {
			return math.Float64frombits(binary.LittleEndian.Uint64(rest[1:]))
		} else if len(rest) > 8 && rest[0] == 'I' {
			return float64(int32(binary.LittleEndian.Uint32(rest[1:])))
		}
	} else if match := regexp.MustCompile(`"` + name + `"(?:,\s*"[^"]*")*,\s*(\S+)`).FindSubmatch(data); match != nil {
		if value, err := strconv.ParseFloat(string(match[1]), 64); err == nil {
			return value
		}
	}
	return otherwise
}

// fbxUpright turns the file's up and front axes onto +Y and +Z. 3ds Max writes Z up.
func fbxUpright(data []byte) vmath.Quat {
	axis := func(name string, otherwise float64) vmath.Vec3 {
		axes := map[float64]vmath.Vec3{0: vmath.Right.Neg(), 1: vmath.Up, 2: vmath.Forward}
		return axes[fbxSetting(data, name, otherwise)].Scale(vmath.Sign(float32(fbxSetting(data, name+"Sign", 1))))
	}
	return vmath.LookRotation(axis("FrontAxis", 2), axis("UpAxis", 1)).Inverse()
}
