package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

// kind is an HLSL type of so many 32-bit words.
type kind struct {
	name  string
	words int
	cast  string // from uint
}

var kinds = map[string]kind{
	"uint32": {"uint", 1, ""}, "int32": {"int", 1, "asint"}, "float32": {"float", 1, "asfloat"}, "gpu.Texel": {"uint4", 4, ""},
	"vmath.Vec2": {"float2", 2, "asfloat"}, "vmath.Vec3": {"float3", 3, "asfloat"}, "vmath.Vec4": {"float4", 4, "asfloat"},
	"vmath.Quat": {"float4", 4, "asfloat"}, "vmath.Color": {"float4", 4, "asfloat"}, "vmath.Mat4": {"row_major float4x4", 16, ""},
}

// member is a field of a struct, other than padding.
type member struct {
	kind
	field, length, comment string // the length is empty, or as in "[6]"
	offset                 int    // in words
}

// translate returns the HLSL of a declaration, given the words of its directive.
func translate(d *ast.GenDecl, words []string, info *types.Info) (string, error) {
	doc := ""
	for line := range strings.Lines(d.Doc.Text()) {
		doc += strings.TrimSpace("// "+line) + "\n"
	}
	if len(words) == 2 && words[0] == "const" && d.Tok == token.CONST {
		text, err := constants(d, info)
		return doc + text, err
	}
	spec, _ := d.Specs[0].(*ast.TypeSpec)
	if onStruct := len(words) == 2 && words[0] == "record" || len(words) == 3 && words[0] == "cbuffer"; spec == nil || !onStruct {
		return "", errors.New("want `const FILE` on constants, or `record FILE` or `cbuffer FILE NAME` on a struct")
	}
	members, size, err := membersOf(spec, info)
	if err != nil {
		return "", err
	}
	name := strings.ToUpper(spec.Name.Name[:1]) + spec.Name.Name[1:]
	if words[0] == "cbuffer" {
		return strings.Replace(doc, spec.Name.Name, words[2], 1) + block("cbuffer "+words[2], members), nil
	}
	unpack, err := unpacker(name, members, size)
	return strings.Replace(doc, spec.Name.Name, name, 1) + block("struct "+name, members) + unpack, err
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func capitals(name string) string {
	return strings.ToUpper(wordStart.ReplaceAllString(name, "${1}_$2"))
}

func remark(c *ast.CommentGroup) string {
	if c == nil {
		return ""
	}
	return " // " + strings.TrimSpace(c.Text())
}

// constants makes macros, since one of the compilers takes nothing else in numthreads.
func constants(d *ast.GenDecl, info *types.Info) (text string, _ error) {
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		for _, name := range spec.Names {
			value := info.Defs[name].(*types.Const).Val()
			literal := value.String() + "u"
			if value.Kind() == constant.Float {
				number, _ := constant.Float32Val(value)
				literal = strconv.FormatFloat(float64(number), 'e', -1, 32)
			} else if value.Kind() != constant.Int || constant.Sign(value) < 0 {
				return "", fmt.Errorf("%s is no uint or float that this package alone decides", name)
			}
			text += fmt.Sprintf("#define %s %s%s\n", capitals(name.Name), literal, remark(spec.Comment))
		}
	}
	return text, nil
}

// membersOf also returns the words in the struct.
func membersOf(spec *ast.TypeSpec, info *types.Info) (members []member, size int, _ error) {
	fields, ok := spec.Type.(*ast.StructType)
	if !ok {
		return nil, 0, fmt.Errorf("%s is no struct", spec.Name)
	}
	for _, field := range fields.Fields.List {
		element, count, length := field.Type, int64(1), ""
		if array, ok := element.(*ast.ArrayType); ok && info.Types[array.Len].Value != nil {
			count, _ = constant.Int64Val(info.Types[array.Len].Value)
			element, length = array.Elt, fmt.Sprintf("[%d]", count)
		}
		k, known := kinds[types.ExprString(element)]
		if !known || field.Names == nil {
			return nil, 0, fmt.Errorf("HLSL has nothing for a field of type %s", types.ExprString(field.Type))
		}
		for _, name := range field.Names {
			if name.Name != "_" {
				if size%4+min(k.words, 4) > 4 {
					return nil, 0, fmt.Errorf("%s lies across two texels", name)
				}
				members = append(members, member{k, name.Name, length, remark(field.Comment), size})
			}
			size += k.words * int(count)
		}
	}
	return members, size, nil
}

func block(head string, members []member) string {
	text := head + "\n{\n"
	for _, m := range members {
		text += fmt.Sprintf("    %s %s%s;%s\n", m.name, m.field, m.length, m.comment)
	}
	return text + "};\n"
}

func unpacker(name string, members []member, size int) (string, error) {
	if size%4 != 0 {
		return "", fmt.Errorf("%s is not a whole number of texels", name)
	}
	var texels []string
	for i := range size / 4 {
		texels = append(texels, fmt.Sprint("uint4 t", i))
	}
	text := fmt.Sprintf("\n#define %s_TEXELS %du\n\n%s Unpack%[3]s(%s)\n{\n    %[3]s record;\n", capitals(name), size/4, name, strings.Join(texels, ", "))
	for _, m := range members {
		if m.words > 4 || m.length != "" {
			return "", fmt.Errorf("%s is more than a texel", m.field)
		}
		value := fmt.Sprintf("t%d.%s", m.offset/4, "xyzw"[m.offset%4:][:m.words])
		if m.cast != "" {
			value = m.cast + "(" + value + ")"
		}
		text += fmt.Sprintf("    record.%s = %s;\n", m.field, value)
	}
	return text + "    return record;\n}\n", nil
}
