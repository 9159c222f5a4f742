package gfx

import (
	"fmt"
	"strings"

	"github.com/madang-engine/madang/internal/shader"
)

// formatInfo is what the checks need to know of a format.
type formatInfo struct {
	name     string
	scalar   shader.Scalar // what a shader sees
	channels int
}

var formats = [...]formatInfo{
	Float1: {"Float1", shader.Float, 1}, Float2: {"Float2", shader.Float, 2}, Float3: {"Float3", shader.Float, 3}, Float4: {"Float4", shader.Float, 4},
	Uint1: {"Uint1", shader.Uint, 1}, Uint2: {"Uint2", shader.Uint, 2}, Uint3: {"Uint3", shader.Uint, 3}, Uint4: {"Uint4", shader.Uint, 4},
	Int1: {"Int1", shader.Int, 1}, Int2: {"Int2", shader.Int, 2}, Int3: {"Int3", shader.Int, 3}, Int4: {"Int4", shader.Int, 4},
	Half2: {"Half2", shader.Float, 2}, Half4: {"Half4", shader.Float, 4},
	Byte4: {"Byte4", shader.Uint, 4}, Ushort4: {"Ushort4", shader.Uint, 4},
	R8: {"R8", shader.Float, 1}, RGBA8: {"RGBA8", shader.Float, 4}, SRGBA8: {"SRGBA8", shader.Float, 4},
	Depth32: {"Depth32", shader.Float, 1},
}

func knownFormat(f Format) bool { return f >= Float1 && int(f) < len(formats) }

func formatName(f Format) string {
	if !knownFormat(f) {
		return fmt.Sprintf("Format(%d)", f)
	}
	return formats[f].name
}

func usageName(u Usage) string {
	var names []string
	for bit, name := range []string{"UseVertex", "UseIndex", "UseConstant", "UseIndirect", "UseRead", "UseStorage", "UseTarget", "128"} {
		if u&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "no usage"
	}
	return strings.Join(names, "|")
}
