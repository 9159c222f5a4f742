package jsonfile

import (
	"encoding"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

func giveUp(*Coder, unsafe.Pointer) bool { return false }

func (c *Coder) codecOf(t reflect.Type) *codec {
	known := c.codecs[t]
	if known == nil {
		known = new(codec) // which a type that contains itself finds before it is filled
		c.codecs[t] = known
		*known = c.compile(t)
	}
	return known
}

func (c *Coder) compile(t reflect.Type) codec {
	if own, spelled := c.spelling.codecs[t]; spelled {
		return own
	}
	switch methods := MethodsOf(t); {
	case t == reflect.TypeFor[jsontext.Value]():
		return codec{writeRaw, readRaw}
	case t.Implements(reflect.TypeFor[ordered]()) && t.Kind() == reflect.Slice:
		return c.membersCodec(t)
	case methods == Methods{"MarshalText", "UnmarshalText"}:
		return textCodec(t)
	case methods != Methods{}, t == reflect.TypeFor[time.Duration]():
		return codec{giveUp, giveUp}
	}
	switch t.Kind() {
	case reflect.Bool:
		return codec{writeBool, readBool}
	case reflect.String:
		return codec{writeString, readString}
	case reflect.Pointer:
		return c.pointerCodec(t)
	case reflect.Struct:
		return c.structCodec(t)
	case reflect.Array, reflect.Slice:
		if element := t.Elem(); element.Kind() == reflect.Uint8 { // which may be base64
			break
		} else if t.Kind() == reflect.Array {
			return arrayCodec(c.codecOf(element), element.Size(), t.Len(), func(p unsafe.Pointer) { reflect.NewAt(t, p).Elem().SetZero() })
		}
		return listCodec(t, "[]", c.codecOf(t.Elem()))
	}
	if number, is := numberCodecs[t.Kind()]; is {
		return number
	}
	return codec{giveUp, giveUp}
}

var numberCodecs = map[reflect.Kind]codec{
	reflect.Int: wholeCodec[int](), reflect.Int8: wholeCodec[int8](), reflect.Int16: wholeCodec[int16](),
	reflect.Int32: wholeCodec[int32](), reflect.Int64: wholeCodec[int64](),
	reflect.Uint: wholeCodec[uint](), reflect.Uint8: wholeCodec[uint8](), reflect.Uint16: wholeCodec[uint16](),
	reflect.Uint32: wholeCodec[uint32](), reflect.Uint64: wholeCodec[uint64](),
	reflect.Float32: floatCodec[float32](32), reflect.Float64: floatCodec[float64](64),
}

func wholeCodec[T int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64]() codec {
	return codec{func(c *Coder, p unsafe.Pointer) bool {
		if n := *(*T)(p); n < 0 {
			c.text = strconv.AppendInt(c.text, int64(n), 10)
		} else {
			c.text = strconv.AppendUint(c.text, uint64(n), 10)
		}
		return true
	}, func(c *Coder, p unsafe.Pointer) bool {
		digits := c.number()
		n, err := strconv.ParseInt(digits, 10, 64)
		*(*T)(p) = T(n)
		return err == nil && int64(T(n)) == n && T(n) < 0 == (digits[0] == '-')
	}}
}

func floatCodec[T float32 | float64](bits int) codec {
	return codec{func(c *Coder, p unsafe.Pointer) bool {
		x := float64(*(*T)(p))
		if x-x != 0 { // it is not finite
			return false
		}
		c.text = jsontext.AppendFloat(c.text, x, bits)
		return true
	}, func(c *Coder, p unsafe.Pointer) bool {
		digits := c.number()
		if len(digits) == 1 {
			*(*T)(p) = T(digits[0] - '0')
			return true
		}
		x, err := strconv.ParseFloat(digits, bits)
		*(*T)(p) = T(x)
		return err == nil
	}}
}

func writeBool(c *Coder, p unsafe.Pointer) bool {
	c.text = strconv.AppendBool(c.text, *(*bool)(p))
	return true
}

func readBool(c *Coder, p unsafe.Pointer) bool {
	*(*bool)(p) = c.takeWord("true")
	return *(*bool)(p) || c.takeWord("false")
}

func writeString(c *Coder, p unsafe.Pointer) bool { return c.quote(*(*string)(p)) }

func readString(c *Coder, p unsafe.Pointer) bool {
	text, ok := c.quoted()
	*(*string)(p) = c.intern(text)
	return ok
}

func writeRaw(c *Coder, p unsafe.Pointer) bool {
	c.text = append(c.text, *(*[]byte)(p)...)
	return len(*(*[]byte)(p)) > 0
}

func readRaw(c *Coder, p unsafe.Pointer) bool {
	*(*[]byte)(p) = c.value()
	return len(*(*[]byte)(p)) > 0
}

func textCodec(t reflect.Type) codec {
	return codec{func(c *Coder, p unsafe.Pointer) bool {
		text, err := reflect.NewAt(t, p).Interface().(encoding.TextMarshaler).MarshalText()
		return err == nil && c.quote(string(text)) && reflect.New(t).Interface().(encoding.TextUnmarshaler).UnmarshalText(text) == nil
	}, func(c *Coder, p unsafe.Pointer) bool {
		text, ok := c.quoted()
		return ok && reflect.NewAt(t, p).Interface().(encoding.TextUnmarshaler).UnmarshalText(text) == nil
	}}
}

func (c *Coder) pointerCodec(t reflect.Type) codec {
	element := t.Elem()
	target := c.codecOf(element)
	return codec{func(c *Coder, p unsafe.Pointer) bool {
		if p = *(*unsafe.Pointer)(p); p == nil {
			c.text = append(c.text, "null"...)
			return true
		}
		return c.enter() && target.write(c, p) && c.leave()
	}, func(c *Coder, p unsafe.Pointer) bool {
		pointer := (*unsafe.Pointer)(p)
		if c.takeWord("null") {
			*pointer = nil
			return true
		} else if *pointer == nil {
			*pointer = reflect.New(element).UnsafePointer()
		}
		return c.enter() && target.read(c, *pointer) && c.leave()
	}}
}

// arrayCodec empties an array before it is read, as package json does.
func arrayCodec(element *codec, size uintptr, count int, empty func(unsafe.Pointer)) codec {
	return codec{
		func(c *Coder, p unsafe.Pointer) bool { return c.writeList("[]", element, p, size, count) },
		func(c *Coder, p unsafe.Pointer) bool { empty(p); return c.readList("[]", element, p, size, count) },
	}
}

// listCodec is for a slice, whose elements it counts before it reads them.
func listCodec(t reflect.Type, brackets string, element *codec) codec {
	size := t.Elem().Size()
	return codec{func(c *Coder, p unsafe.Pointer) bool {
		slice := reflect.NewAt(t, p).Elem()
		if slice.IsNil() {
			c.text = append(c.text, "null"...)
			return true
		}
		return c.writeList(brackets, element, slice.UnsafePointer(), size, slice.Len())
	}, func(c *Coder, p unsafe.Pointer) bool {
		slice := reflect.NewAt(t, p).Elem()
		if slice.SetZero(); c.takeWord("null") {
			return true
		}
		count := c.countElements()
		if count == 0 {
			slice.Set(reflect.MakeSlice(t, 0, 0))
		}
		slice.Grow(count)
		slice.SetLen(count)
		return c.readList(brackets, element, slice.UnsafePointer(), size, count)
	}}
}

func (c *Coder) writeList(brackets string, element *codec, first unsafe.Pointer, size uintptr, count int) bool {
	c.text = append(c.text, brackets[0])
	for i := range uintptr(count) {
		if i > 0 {
			c.text = append(c.text, ',')
		}
		if !c.enter() || !element.write(c, unsafe.Add(first, i*size)) || !c.leave() {
			return false
		}
	}
	c.text = append(c.text, brackets[1])
	return true
}

func (c *Coder) readList(brackets string, element *codec, first unsafe.Pointer, size uintptr, count int) bool {
	if !c.enter() || !c.take(brackets[0]) {
		return false
	}
	for i := range uintptr(count) {
		if i > 0 && !c.take(',') || !element.read(c, unsafe.Add(first, i*size)) {
			return false
		}
	}
	return c.take(brackets[1]) && c.leave()
}

func (c *Coder) enter() bool { c.depth++; return c.depth < maxDepth }

func (c *Coder) leave() bool { c.depth--; return true }
