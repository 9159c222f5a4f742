package gfx

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/madang-engine/madang/vmath"
)

// Transform is the cbuffer of that name, which the ready shaders read and the engine binds for a
// component that draws.
type Transform struct {
	World, View, Projection, WorldView, WorldViewProjection vmath.Mat4
}

// NewTransform works out the products of the three matrices.
func NewTransform(world, view, projection vmath.Mat4) Transform {
	worldView := world.Mul(view)
	return Transform{world, view, projection, worldView, worldView.Mul(projection)}
}

var (
	spaceWords   = regexp.MustCompile(`(?i)world|model|view|proj`)
	spaceLetters = regexp.MustCompile(`([WM]?VP|[WM]V)$|(?i:^([WM]?VP|[WM]V|[WMVP])$)`)
)

// matchTransform refuses a cbuffer that would get one matrix where it means another. They all have one
// type, so only their names can tell. A cbuffer of all five may also use names that tell nothing.
func matchTransform(members []Member) error {
	fields := [...]struct{ name, spaces string }{
		{"World", "W"}, {"View", "V"}, {"Projection", "P"}, {"WorldView", "WV"}, {"WorldViewProjection", "WVP"},
	}
	whole := Type{Members: members}.Size() == 64*len(fields)
	for _, m := range members {
		if m.Offset >= 64*len(fields) {
			continue
		}
		spaces := ""
		for _, word := range spaceWords.FindAllString(m.Name, -1) {
			spaces += word[:1]
		}
		if spaces == "" {
			spaces = spaceLetters.FindString(m.Name)
		}
		spaces = strings.ReplaceAll(strings.ToUpper(spaces), "M", "W")
		if field := fields[m.Offset/64]; spaces != field.spaces && (spaces != "" || !whole) {
			return fmt.Errorf("%v %s lies where %s does: declare float4x4 World, View, Projection, WorldView, WorldViewProjection, in that order",
				m.Type, m.Name, field.name)
		}
	}
	return nil
}
