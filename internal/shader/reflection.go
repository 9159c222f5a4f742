package shader

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/madang-engine/madang/internal/driver"
)

// Absent stands for a number that one of the two codes does not give.
const Absent = -1

// Parameter is one input or output of a stage.
type Parameter struct {
	Semantic string // in capitals, without its index
	Index    int
	Type     Type // a scalar or a vector
	Location int  // in SPIR-V
	Register int  // in DXBC: four times the register, plus the first component
}

// String returns the semantic with its index, as in TEXCOORD1.
func (p Parameter) String() string { return p.Semantic + strconv.Itoa(p.Index) }

// Generated reports whether the GPU makes this input up, so that no earlier stage supplies it.
func (p Parameter) Generated() bool {
	switch p.Semantic {
	case "SV_VERTEXID", "SV_INSTANCEID", "SV_ISFRONTFACE", "SV_PRIMITIVEID", "SV_SAMPLEINDEX", "SV_COVERAGE":
		return true
	}
	return false
}

// SplitSemantic turns "TexCoord1" into "TEXCOORD" and 1.
func SplitSemantic(s string) (semantic string, index int) {
	semantic = strings.TrimRight(s, "0123456789")
	index, _ = strconv.Atoi(s[len(semantic):]) // no digits mean 0
	return strings.ToUpper(semantic), index
}

// Class is the HLSL type of a resource, without its element type.
type Class string

// The classes.
const (
	CBuffer                Class = "cbuffer"
	SamplerState           Class = "SamplerState"
	SamplerComparisonState Class = "SamplerComparisonState"
	Texture2D              Class = "Texture2D"
	Texture2DArray         Class = "Texture2DArray"
	TextureCube            Class = "TextureCube"
	RWTexture2D            Class = "RWTexture2D"
	RWTexture2DArray       Class = "RWTexture2DArray"
	Buffer                 Class = "Buffer"
	RWBuffer               Class = "RWBuffer"
	StructuredBuffer       Class = "StructuredBuffer"
	RWStructuredBuffer     Class = "RWStructuredBuffer"
)

// Kind returns how a driver binds the class.
func (c Class) Kind() driver.Kind {
	switch c {
	case CBuffer:
		return driver.Constants
	case SamplerState, SamplerComparisonState:
		return driver.Sampler
	case RWTexture2D, RWTexture2DArray:
		return driver.RWTexture
	case Buffer:
		return driver.TypedBuffer
	case RWBuffer:
		return driver.RWTypedBuffer
	case StructuredBuffer:
		return driver.StructuredBuffer
	case RWStructuredBuffer:
		return driver.RWStructuredBuffer
	}
	return driver.Texture
}

// Shape returns the shape of a texture class.
func (c Class) Shape() driver.Shape {
	switch c {
	case Texture2DArray, RWTexture2DArray:
		return driver.Array
	case TextureCube:
		return driver.Cube
	}
	return driver.Flat
}

// Writable reports whether the class is an unordered access view.
func (c Class) Writable() bool { return strings.HasPrefix(string(c), "RW") }

// Resource is a cbuffer, sampler, texture or buffer that an entry point uses.
type Resource struct {
	Name  string // loose global variables make up the cbuffer "$Globals"
	Class Class
	// Type is the members of a cbuffer, or the element of a buffer or texture.
	// Of a texture that is only read, it gives the scalar alone.
	Type Type `json:",omitzero"`
	Size int  `json:",omitzero"` // bytes in a cbuffer, or in one element of a structured buffer
	// At is the register by which Go code may bind it, the same on every back end.
	At       Register `json:",omitzero"`
	Explicit bool     `json:",omitzero"` // the source gives At, with register()

	Binding  int // in SPIR-V, before linking
	Register int // in DXBC

	loaded bool // a typed unordered access view that is read, known only while compiling
}

// Scalar is the type of one component. A bool is a Uint.
type Scalar string

// The scalars. Each has 32 bits.
const (
	Float Scalar = "float"
	Int   Scalar = "int"
	Uint  Scalar = "uint"
)

// Type is an HLSL type: a scalar, vector, matrix or struct, or an array of one of those.
type Type struct {
	Scalar      Scalar   `json:",omitzero"` // empty for a struct
	Columns     int      `json:",omitzero"` // 1 for a scalar
	Rows        int      `json:",omitzero"` // 0 unless it is a matrix
	ColumnMajor bool     `json:",omitzero"`
	Unmarked    bool     `json:",omitzero"` // a matrix whose order the source does not give
	Length      int      `json:",omitzero"` // 0 unless it is an array; nested arrays count as one
	Members     []Member `json:",omitzero"`
}

// Member is one variable of a cbuffer or struct.
type Member struct {
	Name   string
	Type   Type
	Offset int // in bytes, from the start of what holds it
}

// String returns the type as HLSL spells it.
func (t Type) String() string {
	s := string(t.Scalar)
	switch {
	case t.Scalar == "":
		s = "struct"
	case t.Rows > 0:
		s += fmt.Sprintf("%dx%d", t.Rows, t.Columns)
	case t.Columns > 1:
		s += strconv.Itoa(t.Columns)
	}
	if t.ColumnMajor {
		s = "column_major " + s
	}
	if t.Length > 0 {
		s += fmt.Sprintf("[%d]", t.Length)
	}
	return s
}

// Element returns the type of an array's elements, or t if it is no array.
func (t Type) Element() Type {
	t.Length = 0
	return t
}

// Find returns the path to a part of t, or to t itself, for which is reports true.
func (t Type) Find(is func(Type) bool) (path string, found bool) {
	for _, m := range t.Members {
		if path, found := m.Type.Find(is); found {
			return strings.TrimSuffix(m.Name+"."+path, "."), true
		}
	}
	return "", is(t)
}

// Vectors returns how a scalar, vector or matrix lies in memory: as count vectors of width components.
func (t Type) Vectors() (count, width int) {
	if t.ColumnMajor {
		return t.Columns, t.Rows
	}
	return max(t.Rows, 1), t.Columns
}

// Size returns the bytes that the type spans in a cbuffer, where every row of a matrix and every
// element of an array starts on a multiple of 16.
func (t Type) Size() int {
	if t.Length > 0 {
		element := t.Element().Size()
		return (t.Length-1)*roundUp(element, 16) + element
	}
	if t.Scalar == "" {
		end := 0
		for _, m := range t.Members {
			end = max(end, m.Offset+m.Type.Size())
		}
		return end
	}
	count, width := t.Vectors()
	return (count-1)*16 + width*4
}

// Format returns the format of a scalar or vector.
func (t Type) Format() driver.Format {
	first := driver.Float1
	switch t.Scalar {
	case Int:
		first = driver.Int1
	case Uint:
		first = driver.Uint1
	}
	return first + driver.Format(t.Columns-1)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
