package jsonfile

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Spelling is how some types are written and read.
type Spelling struct {
	Write *json.Marshalers
	Read  *json.Unmarshalers
}

// Join returns the spelling of all the types of several.
func Join(spellings ...Spelling) Spelling {
	writes, reads := make([]*json.Marshalers, len(spellings)), make([]*json.Unmarshalers, len(spellings))
	for i, s := range spellings {
		writes[i], reads[i] = s.Write, s.Read
	}
	return Spelling{json.JoinMarshalers(writes...), json.JoinUnmarshalers(reads...)}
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
	})}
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
	})}
}
