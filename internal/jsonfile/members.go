package jsonfile

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Members is spelled as a map is, and takes a fraction of the time and memory of a small one.
type Members[T any] []Member[T]

// Member is a value and its name, which no other has.
type Member[T any] struct {
	Name  string
	Value T
}

// Get returns the value of a name, or the zero T.
func (m Members[T]) Get(name string) (value T) {
	for i := range m {
		if m[i].Name == name {
			return m[i].Value
		}
	}
	return value
}

// MarshalJSONTo keeps the order.
func (m Members[T]) MarshalJSONTo(e *jsontext.Encoder) error {
	err := e.WriteToken(jsontext.BeginObject)
	for i := 0; i < len(m) && err == nil; i++ {
		if err = e.WriteToken(jsontext.String(m[i].Name)); err == nil {
			err = json.MarshalEncode(e, &m[i].Value)
		}
	}
	if err != nil {
		return err
	}
	return e.WriteToken(jsontext.EndObject)
}

// UnmarshalJSONFrom sorts them by name.
func (m *Members[T]) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var all map[string]T
	err := json.UnmarshalDecode(d, &all)
	*m = nil
	for _, name := range slices.Sorted(maps.Keys(all)) {
		*m = append(*m, Member[T]{name, all[name]})
	}
	return err
}

// ordered is any Members.
type ordered interface{ ordered() }

func (Members[T]) ordered() {}

func (c *Coder) membersCodec(t reflect.Type) codec {
	field := t.Elem().Field(1)
	value, size := c.codecOf(field.Type), t.Elem().Size()
	list := listCodec(t, "{}", &codec{func(c *Coder, p unsafe.Pointer) bool {
		named := writeString(c, p)
		c.text = append(c.text, ':')
		return named && value.write(c, unsafe.Add(p, field.Offset))
	}, func(c *Coder, p unsafe.Pointer) bool {
		return readString(c, p) && c.take(':') && value.read(c, unsafe.Add(p, field.Offset))
	}})
	return codec{list.write, func(c *Coder, p unsafe.Pointer) bool {
		const few = 32 // of which it is quick to compare each with each
		slice := reflect.NewAt(t, p).Elem()
		if !list.read(c, p) || slice.Len() > few {
			return false
		}
		name := func(i int) string { return *(*string)(unsafe.Add(slice.UnsafePointer(), uintptr(i)*size)) }
		for i := range slice.Len() {
			for j := range i {
				if name(i) == name(j) {
					return false
				}
			}
		}
		return true
	}}
}
