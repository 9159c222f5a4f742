package jsonfile

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unsafe"
)

// field is a member of a struct, or of one that is embedded in it.
type field struct {
	*codec
	key       string // its name in quotes, and a colon
	offset    uintptr
	leftOut   func(unsafe.Pointer) bool // may be nil
	omitEmpty bool
}

var plainName = regexp.MustCompile(`^[\w$]+$`)

// fieldsOf appends those of a struct, unless one has a tag that is not plain.
func (c *Coder) fieldsOf(fields []field, t reflect.Type, offset uintptr) (_ []field, plain bool) {
	for f := range t.Fields() {
		tag := f.Tag.Get("json")
		options := strings.Split(tag, ",")
		name, options := cmp.Or(options[0], f.Name), options[1:]
		made := field{key: `"` + name + `":`, offset: offset + f.Offset, omitEmpty: slices.Contains(options, "omitempty")}
		switch kind := f.Type.Kind(); {
		case tag == "-":
			continue
		case f.Anonymous && tag == "" && kind == reflect.Struct && MethodsOf(f.Type) == Methods{}:
			if fields, plain = c.fieldsOf(fields, f.Type, made.offset); !plain {
				return nil, false
			}
			continue
		case f.Anonymous && tag == "" && kind == reflect.Pointer: // it is plain only while it is nil
			fields = append(fields, field{codec: &codec{giveUp, giveUp}, key: `"":`, offset: made.offset, leftOut: zeroTest(f.Type)})
			continue
		case f.Anonymous, !f.IsExported(), !plainName.MatchString(name),
			slices.ContainsFunc(options, func(option string) bool { return option != "omitzero" && option != "omitempty" }),
			slices.ContainsFunc(fields, func(other field) bool { return strings.EqualFold(other.key, made.key) }):
			return nil, false
		case slices.Contains(options, "omitzero"):
			if JudgesZero(f.Type) {
				return nil, false
			}
			made.leftOut = zeroTest(f.Type)
		case made.omitEmpty && (kind == reflect.Map || kind == reflect.Slice) && MethodsOf(f.Type) == Methods{}:
			made.leftOut = zeroTest(f.Type)
		}
		made.codec = c.codecOf(f.Type)
		fields = append(fields, made)
	}
	return fields, len(fields) <= 64
}

// JudgesZero reports whether a type has the method by which package json leaves out its values.
func JudgesZero(t reflect.Type) bool {
	judge := reflect.TypeFor[interface{ IsZero() bool }]()
	return t.Implements(judge) || reflect.PointerTo(t).Implements(judge)
}

func zeroTest(t reflect.Type) func(unsafe.Pointer) bool {
	switch t.Kind() {
	case reflect.Bool, reflect.Uint8:
		return isZero[uint8]
	case reflect.Int:
		return isZero[int]
	case reflect.Float32:
		return isZero[float32]
	case reflect.String:
		return isZero[string]
	case reflect.Pointer, reflect.Map, reflect.Slice:
		return isZero[unsafe.Pointer]
	}
	return func(p unsafe.Pointer) bool { return reflect.NewAt(t, p).Elem().IsZero() }
}

func isZero[T comparable](p unsafe.Pointer) bool {
	var zero T
	return *(*T)(p) == zero
}

func (c *Coder) structCodec(t reflect.Type) codec {
	fields, plain := c.fieldsOf(nil, t, 0)
	if !plain {
		return codec{giveUp, giveUp}
	}
	return codec{
		func(c *Coder, p unsafe.Pointer) bool { return c.writeFields(fields, p) },
		func(c *Coder, p unsafe.Pointer) bool { return c.readFields(fields, p) },
	}
}

func (c *Coder) writeFields(fields []field, p unsafe.Pointer) bool {
	c.text = append(c.text, '{')
	inside := len(c.text)
	for i := range fields {
		f, start := &fields[i], len(c.text)
		if f.leftOut != nil && f.leftOut(unsafe.Add(p, f.offset)) {
			continue
		} else if start > inside {
			c.text = append(c.text, ',')
		}
		c.text = append(c.text, f.key...)
		value := len(c.text)
		if !f.write(c, unsafe.Add(p, f.offset)) {
			return false
		}
		if text := c.text[value:]; f.omitEmpty && (string(text) == "null" || string(text) == `""` || string(text) == "{}" || string(text) == "[]") {
			c.text = c.text[:start]
		}
	}
	c.text = append(c.text, '}')
	return true
}

// readFields looks for each member first where it would have been written.
func (c *Coder) readFields(fields []field, p unsafe.Pointer) bool {
	if !c.take('{') {
		return false
	}
	var seen uint64
	for next := 0; !c.take('}'); next++ {
		if seen != 0 && !c.take(',') || len(c.text)-c.at < 2 {
			return false
		}
		for tried := 0; ; tried, next = tried+1, next+1 {
			if tried == len(fields) {
				return false
			} else if next == len(fields) {
				next = 0
			}
			if key := fields[next].key; key[1] == c.text[c.at+1] && c.takeWord(key) {
				break
			}
		}
		if f := &fields[next]; seen&(1<<next) != 0 || !f.read(c, unsafe.Add(p, f.offset)) {
			return false
		}
		seen |= 1 << next
	}
	return true
}
