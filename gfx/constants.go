package gfx

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/madang-engine/madang/internal/shader"
	"github.com/madang-engine/madang/vmath"
)

// Constants is a constant buffer that holds one T: a struct of 32-bit numbers, and of vectors,
// matrices, arrays and structs of them, with fields named _ for padding.
//
// T's fields must lie where the cbuffer's members do, in order. T may go on past the cbuffer's end.
// A draw or dispatch that finds otherwise panics and names both sides.
type Constants[T any] struct {
	buffer *Buffer
	padded []byte
}

// NewConstants makes a constant buffer of zeros.
func NewConstants[T any](d *Device) (*Constants[T], error) {
	t := reflect.TypeFor[T]()
	b, err := d.NewBuffer(BufferDesc{Size: (int(t.Size()) + 15) &^ 15, Usage: UseConstant})
	if err != nil {
		return nil, err
	}
	b.constants = &constantLayout{of: t}
	if err := b.constants.add(t, "", 0); err != nil {
		b.Release()
		return nil, fmt.Errorf("gfx: %w", err)
	}
	return &Constants[T]{b, make([]byte, b.Size())}, nil
}

// NewConstantsFor is [NewConstants] with the check made at once, against one of a shader's cbuffers.
func NewConstantsFor[T any](d *Device, s *Shader, cbuffer string) (*Constants[T], error) {
	if s == nil {
		misuse("the shader is nil")
	}
	r, ok := s.Resource(cbuffer)
	if !ok || r.Class != CBuffer {
		return nil, fmt.Errorf("gfx: %v uses no cbuffer named %s", s, cbuffer)
	}
	c, err := NewConstants[T](d)
	if err != nil {
		return nil, err
	}
	if err := c.buffer.constants.match(&r); err != nil {
		c.Release()
		return nil, fmt.Errorf("gfx: %v: %w", s, err)
	}
	return c, nil
}

// Set replaces the value for the commands that follow. It is cheap, even between draws.
func (c *Constants[T]) Set(value *T) {
	copy(c.padded, Bytes(unsafe.Slice(value, 1)))
	c.buffer.Write(0, c.padded)
}

// Release frees the buffer once the GPU has finished with it. It does nothing the second time, or to nil.
func (c *Constants[T]) Release() {
	if c != nil {
		c.buffer.Release()
	}
}

func (c *Constants[T]) bindable() Resource {
	if c == nil {
		return nil
	}
	return c.buffer
}

// word is one 32-bit number of a Go struct or a cbuffer.
type word struct {
	path    string
	offset  int
	integer bool
	spare   bool // the tail of a Vec4, which may hang over the padding after a shorter vector
}

// constantLayout is a Go type as a list of words.
type constantLayout struct {
	of    reflect.Type
	words []word // without padding
}

func (l *constantLayout) add(t reflect.Type, path string, offset int) error {
	switch t.Kind() {
	case reflect.Float32, reflect.Int32, reflect.Uint32:
		l.words = append(l.words, word{path: strings.TrimPrefix(path, "."), offset: offset, integer: t.Kind() != reflect.Float32})
	case reflect.Array:
		for i := range t.Len() {
			if err := l.add(t.Elem(), fmt.Sprintf("%s[%d]", path, i), offset+i*int(t.Elem().Size())); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name == "_" {
				continue
			}
			if err := l.add(f.Type, path+"."+f.Name, offset+int(f.Offset)); err != nil {
				return err
			}
			if t == reflect.TypeFor[vmath.Vec4]() && f.Offset > 0 {
				l.words[len(l.words)-1].spare = true
			}
		}
	default:
		return fmt.Errorf("%v%s is of type %v, which no shader can read: use float32, int32 or uint32, which also stands for HLSL's bool", l.of, path, t)
	}
	return nil
}

func appendHLSLWords(words []word, t Type, path string, offset int) []word {
	switch {
	case t.Length > 0:
		stride := (t.Element().Size() + 15) &^ 15
		for i := range t.Length {
			words = appendHLSLWords(words, t.Element(), fmt.Sprintf("%s[%d]", path, i), offset+i*stride)
		}
	case t.Scalar == "":
		for _, m := range t.Members {
			words = appendHLSLWords(words, m.Type, path+"."+m.Name, offset+m.Offset)
		}
	default:
		count, width := t.Vectors()
		for i := range count * width {
			words = append(words, word{path: fmt.Sprintf("%v %s", t, path[1:]), offset: offset + i/width*16 + i%width*4, integer: t.Scalar != shader.Float})
		}
	}
	return words
}

// match compares the type with a cbuffer, word by word.
func (l *constantLayout) match(cbuffer *ShaderResource) error {
	mismatch := func(format string, args ...any) error {
		return fmt.Errorf("%v does not match cbuffer %s: %s", l.of, cbuffer.Name, fmt.Sprintf(format, args...))
	}
	if l.of == reflect.TypeFor[Transform]() {
		if err := matchTransform(cbuffer.Type.Members); err != nil {
			return mismatch("%v", err)
		}
	} else if err := checkOrder(cbuffer); err != nil {
		return err
	}
	const packing = "HLSL starts arrays, their elements and the rows of matrices on multiples of 16 bytes, and lets no vector cross one; pad the struct with _ fields"
	// Names catch fields of one type in the wrong order, which offsets cannot.
	if l.of.Kind() == reflect.Struct {
		for f := range l.of.Fields() {
			for _, m := range cbuffer.Type.Members {
				if f.Name != "_" && strings.EqualFold(f.Name, m.Name) && int(f.Offset) != m.Offset {
					return mismatch("field %s is at byte %d and %v %s is at byte %d; keep the order the same, and note that %s", f.Name, f.Offset, m.Type, m.Name, m.Offset, packing)
				}
			}
		}
	}
	have := l.words
	wanted := appendHLSLWords(nil, cbuffer.Type, "", 0)
	slices.SortFunc(wanted, func(a, b word) int { return a.offset - b.offset }) // packoffset may reorder them
	for _, want := range wanted {
		for len(have) > 0 && have[0].spare && have[0].offset < want.offset {
			have = have[1:]
		}
		switch {
		case len(have) == 0 && want.offset >= int(l.of.Size()):
			return mismatch("the struct ends at byte %d, and has no field for %s at byte %d", l.of.Size(), want.path, want.offset)
		case len(have) == 0 || have[0].offset > want.offset:
			// A _ field stands for a member that is padding too.
		case have[0].offset < want.offset:
			return mismatch("field %s is at byte %d and %s is at byte %d; %s", have[0].path, have[0].offset, want.path, want.offset, packing)
		case have[0].integer != want.integer:
			return mismatch("at byte %d, one of field %s and %s is an integer and the other a float", want.offset, have[0].path, want.path)
		default:
			have = have[1:]
		}
	}
	return nil
}

// checkOrder refuses a matrix that Go code written for Direct3D and Go code written for this engine would fill differently.
func checkOrder(r *ShaderResource) error {
	name, found := r.Type.Find(func(t Type) bool { return t.Unmarked })
	if !found {
		return nil
	}
	return fmt.Errorf("%s %s does not say how its matrix %s lies in memory, and Direct3D would read it by columns: "+
		"write row_major before it to give a vmath.Mat4 as it is, or column_major if your code transposes it first; "+
		"#pragma pack_matrix(row_major) or (column_major) does so for a whole file", r.Class, r.Name, name)
}

// checkConstants panics unless the buffer's Go type fits the binding. Each type is compared once.
func (b *binding) checkConstants(l *constantLayout) {
	if slices.Contains(b.matched, l.of) {
		return
	}
	if err := l.match(b.ShaderResource); err != nil {
		misuse("%v: %v", b.shader, err)
	}
	b.matched = append(b.matched, l.of)
}
