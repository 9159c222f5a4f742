package gfx

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/shader"
	"github.com/madang-engine/madang/vmath"
)

// vertexField is one field of a vertex struct, or one row of a matrix field.
type vertexField struct {
	name     string
	of       reflect.Type
	semantic string
	index    int
	tagged   bool // the semantic comes from a tag, and not from the name
	format   Format
	offset   int
}

func (f vertexField) String() string {
	return fmt.Sprintf("field %s (%v, %d bytes at offset %d)", f.name, f.of, f.of.Size(), f.offset)
}

// semanticOfName gives the usual semantics of fields that have no tag. Any other name is its own.
var semanticOfName = map[string]string{"UV": "TEXCOORD", "POS": "POSITION"}

// vertexFields lists the fields of a vertex struct, as [LayoutOf] describes them.
func vertexFields(t reflect.Type) (fields []vertexField, _ error) {
	if t.Kind() != reflect.Struct || numbersFormat(t) != 0 && isVmath(t) {
		// A bare vector, such as vmath.Vec3, is a vertex of one field.
		if format := numbersFormat(t); format != 0 {
			return []vertexField{{name: "0", of: t, semantic: "POSITION", format: format}}, nil
		}
		return nil, fmt.Errorf("the vertex type %v is neither a struct nor a vector", t)
	}
	for f := range t.Fields() {
		tag := f.Tag.Get("gfx")
		if f.Name == "_" || tag == "-" {
			continue
		}
		rows, err := rowsOf(f, tag)
		if err != nil {
			return nil, fmt.Errorf("field %s of %v: %w", f.Name, t, err)
		}
		fields = append(fields, rows...)
	}
	if len(fields) == 0 {
		return nil, fmt.Errorf("the vertex type %v has no fields", t)
	}
	return fields, nil
}

func isVmath(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[vmath.Vec3]().PkgPath() }

func rowsOf(f reflect.StructField, tag string) (rows []vertexField, _ error) {
	semantic, formatTag, _ := strings.Cut(strings.ReplaceAll(tag, " ", ""), ",")
	if f.Anonymous && tag == "" && f.Type.Kind() == reflect.Struct && !isVmath(f.Type) {
		rows, err := vertexFields(f.Type)
		for i := range rows {
			rows[i].offset += int(f.Offset)
		}
		return rows, err
	}
	row := vertexField{name: f.Name, of: f.Type, tagged: semantic != "", offset: int(f.Offset)}
	if row.semantic, row.index = shader.SplitSemantic(semantic); !row.tagged {
		row.semantic, row.index = shader.SplitSemantic(f.Name)
		if usual, ok := semanticOfName[row.semantic]; ok {
			row.semantic = usual
		}
	}
	count := 1
	if part, n := parts(f.Type); n > 0 && part.Size() > 4 && numbersFormat(part) != 0 { // a matrix
		row.of, count = part, n
	}
	if row.format = numbersFormat(row.of); formatTag != "" {
		i := slices.IndexFunc(formats[:], func(info formatInfo) bool { return strings.EqualFold(info.name, formatTag) })
		if i < 0 {
			return nil, fmt.Errorf("its tag names the format %q, and there is none such", formatTag)
		}
		if row.format = Format(i); row.format.Size() != int(row.of.Size()) {
			return nil, fmt.Errorf("its tag says %s, of %d bytes, and a %v has %d", formatName(row.format), row.format.Size(), row.of, row.of.Size())
		}
	}
	if row.format == 0 {
		return nil, fmt.Errorf("no format fits %v: use one to four float32, int32 or uint32, name a format in the tag, or leave it out with `gfx:\"-\"`", f.Type)
	}
	for range count {
		rows = append(rows, row)
		row.index++
		row.offset += int(row.of.Size())
	}
	return rows, nil
}

// parts returns the type and number of the parts of an array, or of a struct whose fields are all alike.
func parts(t reflect.Type) (part reflect.Type, count int) {
	switch t.Kind() {
	case reflect.Array:
		return t.Elem(), t.Len()
	case reflect.Struct:
		for f := range t.Fields() {
			if part != nil && f.Type != part {
				return nil, 0
			}
			part = f.Type
		}
		return part, t.NumField()
	}
	return t, 1
}

// numbersFormat returns the format of a number or a vector, or 0.
func numbersFormat(t reflect.Type) Format {
	part, count := parts(t)
	if count < 1 || count > 4 {
		return 0
	}
	switch kind := part.Kind(); {
	case kind == reflect.Float32:
		return Float1 + Format(count-1)
	case kind == reflect.Uint32:
		return Uint1 + Format(count-1)
	case kind == reflect.Int32:
		return Int1 + Format(count-1)
	case kind == reflect.Uint8 && count == 4 && t.Kind() == reflect.Struct:
		return RGBA8 // such as color.NRGBA
	case kind == reflect.Uint8 && count == 4:
		return Byte4
	case kind == reflect.Uint16 && count == 4:
		return Ushort4
	}
	return 0
}
