package ui

import (
	"fmt"
	"reflect"
)

// formatter is fmt.Appendf without garbage. What is handed to fmt moves to the heap, so each argument
// is copied into a cell that is there already, and fmt is handed a reflect.Value of that cell.
type formatter struct {
	cells []*cell
	args  []any
}

type cell struct {
	// fmt would copy an exported field to the heap, to look for its methods.
	signed   int64
	unsigned uint64
	single   float32
	double   float64
	text     string
	truth    bool
	bytes    []byte

	fields [7]any // a reflect.Value for each of the above
}

func newCell() *cell {
	c := &cell{}
	for i := range c.fields {
		c.fields[i] = reflect.ValueOf(c).Elem().Field(i)
	}
	return c
}

// hold copies arg, and returns what stands for it.
func (c *cell) hold(arg any) any {
	v, field := reflect.ValueOf(arg), 0
	switch {
	case v.CanInt():
		c.signed = v.Int()
	case v.CanUint():
		c.unsigned, field = v.Uint(), 1
	case v.Kind() == reflect.Float32:
		c.single, field = float32(v.Float()), 2
	case v.Kind() == reflect.Float64:
		c.double, field = v.Float(), 3
	case v.Kind() == reflect.String:
		c.text, field = v.String(), 4
	case v.Kind() == reflect.Bool:
		c.truth, field = v.Bool(), 5
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		c.bytes, field = append(c.bytes[:0], v.Bytes()...), 6
	default:
		panic("ui: Textf takes numbers, strings, bytes and bools, not a " + v.Kind().String())
	}
	return c.fields[field]
}

func (f *formatter) append(to []byte, format string, args []any) []byte {
	f.args = f.args[:0]
	for i, arg := range args {
		if i == len(f.cells) {
			f.cells = append(f.cells, newCell())
		}
		f.args = append(f.args, f.cells[i].hold(arg))
	}
	return fmt.Appendf(to, format, f.args...)
}
