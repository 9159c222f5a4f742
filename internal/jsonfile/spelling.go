package jsonfile

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Spelling is how some types are written and read.
type Spelling struct {
	write  *json.Marshalers
	read   *json.Unmarshalers
	codecs map[reflect.Type]codec
}

// Join returns the spelling of all the types of several.
func Join(spellings ...Spelling) Spelling {
	writes, reads := make([]*json.Marshalers, len(spellings)), make([]*json.Unmarshalers, len(spellings))
	codecs := map[reflect.Type]codec{}
	for i, s := range spellings {
		writes[i], reads[i] = s.write, s.read
		maps.Copy(codecs, s.codecs)
	}
	return Spelling{json.JoinMarshalers(writes...), json.JoinUnmarshalers(reads...), codecs}
}

func only[T any](c codec) map[reflect.Type]codec {
	return map[reflect.Type]codec{reflect.TypeFor[T](): c}
}

// Custom spells a type by two functions, which take a *T. write appends a value's compact text, and read must check that it is valid.
func Custom[T any](write func(text []byte, pointer any) ([]byte, error), read func(text []byte, pointer any) error) Spelling {
	return Spelling{json.MarshalToFunc(func(e *jsontext.Encoder, v *T) error {
		text, err := write(e.AvailableBuffer(), v)
		if err != nil {
			return err
		}
		return e.WriteValue(text)
	}), json.UnmarshalFromFunc(func(d *jsontext.Decoder, v *T) error {
		text, err := d.ReadValue()
		if err != nil {
			return err
		}
		return read(text, v)
	}), only[T](codec{func(c *Coder, p unsafe.Pointer) bool {
		var err error
		c.text, err = write(c.text, (*T)(p))
		return err == nil
	}, func(c *Coder, p unsafe.Pointer) bool { return read(c.value(), (*T)(p)) == nil }})}
}

// Numbers spells a struct of float32 fields as a list.
func Numbers[T any]() Spelling {
	count := reflect.TypeFor[T]().NumField()
	return Spelling{json.MarshalToFunc(func(e *jsontext.Encoder, v *T) error {
		text, fields := e.AvailableBuffer(), reflect.ValueOf(v).Elem()
		for i := range count {
			x := fields.Field(i).Float()
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return fmt.Errorf("%v is not finite", *v)
			}
			text = jsontext.AppendFloat(append(text, ','), x, 32)
		}
		text[0] = '['
		return e.WriteValue(append(text, ']'))
	}), json.UnmarshalFromFunc(func(d *jsontext.Decoder, v *T) error {
		numbers, fields := make([]float32, 0, count), reflect.ValueOf(v).Elem()
		if err := json.UnmarshalDecode(d, &numbers); err != nil {
			return err
		}
		if len(numbers) != count {
			return fmt.Errorf("it must be %d numbers, not %d", count, len(numbers))
		}
		for i, x := range numbers {
			fields.Field(i).SetFloat(float64(x))
		}
		return nil
	}), only[T](arrayCodec(new(numberCodecs[reflect.Float32]), 4, count, func(unsafe.Pointer) {}))}
}

// Names spells the values of an enumeration, from 0 up.
func Names[T ~uint8](names ...string) Spelling {
	return Spelling{json.MarshalToFunc(func(e *jsontext.Encoder, v *T) error {
		if int(*v) >= len(names) {
			return fmt.Errorf("there is no %T %d", *v, *v)
		}
		return e.WriteToken(jsontext.String(names[*v]))
	}), json.UnmarshalFromFunc(func(d *jsontext.Decoder, v *T) error {
		var name string
		if err := json.UnmarshalDecode(d, &name); err != nil {
			return err
		}
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("%q is not one of %q", name, names)
		}
		*v = T(i)
		return nil
	}), only[T](codec{func(c *Coder, p unsafe.Pointer) bool {
		return int(*(*T)(p)) < len(names) && c.quote(names[*(*T)(p)])
	}, func(c *Coder, p unsafe.Pointer) bool {
		name, ok := c.quoted()
		i := slices.Index(names, string(name))
		*(*T)(p) = T(i)
		return ok && i >= 0
	}})}
}
