package lod

import (
	"bytes"
	"io"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/model"
	"github.com/madang-engine/madang/vmath"
)

// A tape writes values as they lie in memory, or reads them back. One walk does both, so the two
// cannot disagree. It checks nothing: the cache hands over only what this same code has written.
type tape struct {
	out io.Writer     // a hash or a buffer, which cannot fail
	in  *bytes.Buffer // nil when writing
}

func (t tape) source(parts []model.Primitive, poses [][]vmath.Affine) {
	for i := range length(t, &parts) {
		value(t, &parts[i].Mode)
		value(t, &parts[i].Material)
		t.geometry(&parts[i])
	}
	for i := range length(t, &poses) {
		array(t, &poses[i])
	}
}

// levels leaves out what every level shares with the source.
func (t tape) levels(levels *[]Level, source []model.Primitive) {
	for l := range length(t, levels) {
		level := &(*levels)[l]
		value(t, &level.Error)
		for i := range length(t, &level.Parts) {
			p := &level.Parts[i]
			if p.Mode, p.Material = source[i].Mode, source[i].Material; p.Mode == model.Triangles {
				t.geometry(p)
			} else {
				*p = source[i]
			}
		}
	}
}

func (t tape) geometry(p *model.Primitive) {
	array(t, &p.Indices)
	array(t, &p.Positions)
	array(t, &p.Normals)
	array(t, &p.Tangents)
	array(t, &p.Colors)
	for i := range p.UVs {
		array(t, &p.UVs[i])
	}
	for i := range length(t, &p.Influences) {
		array(t, &p.Influences[i])
	}
	for i := range length(t, &p.Targets) {
		array(t, &p.Targets[i].Positions)
		array(t, &p.Targets[i].Normals)
	}
}

func (t tape) bytes(memory []byte) {
	if t.in != nil {
		copy(memory, t.in.Next(len(memory)))
	} else {
		_, _ = t.out.Write(memory)
	}
}

func value[T any](t tape, v *T) {
	one := []T{*v}
	if t.bytes(gfx.Bytes(one)); t.in != nil {
		*v = one[0]
	}
}

// length passes the length of a slice. When reading, it also makes the slice.
func length[T any](t tape, items *[]T) int {
	count := len(*items)
	if value(t, &count); t.in != nil && count > 0 {
		*items = make([]T, count)
	}
	return count
}

func array[T any](t tape, items *[]T) {
	length(t, items)
	t.bytes(gfx.Bytes(*items))
}
