package inspect

import (
	"math"
	"reflect"
	"strconv"

	"github.com/madang-engine/madang/internal/world"
	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// Object is the panel of one object's transform and components.
type Object struct {
	scroll, height float32

	// While it is drawn.
	pen        Pen
	scene      Scene
	rest       ui.Rect // the room below the last line
	components []Component
	text       []byte
	show       func(string, any) // kept, as making it allocates
}

// Draw takes as much of r as it needs. The wheel scrolls it.
func (o *Object) Draw(p Pen, r ui.Rect, s Scene, id world.ID) {
	if r.Contains(p.mouse()) {
		o.scroll -= 3 * rowHeight * p.Input.Wheel().Y
	}
	if o.show == nil {
		o.show = o.showGiven
	}
	r.Height = min(r.Height, o.height+2*margin)
	r = p.panel(r)
	o.scroll = vmath.Clamp(o.scroll, 0, max(o.height-r.Height, 0))
	top := r.Move(0, -o.scroll)
	o.pen, o.scene, o.rest = p, s, top
	p.Clip(r, func() {
		o.listOutline(id)
		o.components = s.Components(o.components[:0], id)
		for _, c := range o.components {
			o.listComponent(c)
		}
	})
	clear(o.components)
	o.height, o.scene = o.rest.Y-top.Y, nil
}

func (o *Object) listOutline(id world.ID) {
	w, slot := o.scene.World(), id.Slot
	tag, layer := o.scene.Labels(id)
	vector := func(name string, value vmath.Vec3) {
		value = value.Add(vmath.Vec3{}) // turns -0 into 0
		o.line(name, "%.2f,  %.2f,  %.2f", value.X, value.Y, value.Z)
	}
	o.heading("GameObject", !w.Flags[slot].Has(world.Inactive))
	o.line("name", "%s", w.Names[slot])
	o.line("layer", "%d  %s", w.Layers[slot], layer)
	if tag != "" {
		o.line("tag", "%s", tag)
	}
	local := w.Present(slot)
	vector("position", local.Position)
	vector("degrees", local.Rotation.Euler().Scale(180/math.Pi))
	vector("scale", local.Scale)
	if w.Nodes[slot].Parent != 0 {
		vector("in the world", w.Matrix(slot).Origin)
	}
}

func (o *Object) listComponent(c Component) {
	o.heading(c.Type.String(), c.Enabled)
	switch value := reflect.ValueOf(c.Value).Elem(); {
	case c.Inspect != nil:
		c.Inspect(c.Value, o.show)
	case value.Kind() != reflect.Struct:
		o.showValue("value", value)
	default:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() {
				o.showValue(field.Name, value.Field(i))
			}
		}
	}
}

// showGiven shows what a pointer points to, since passing a pointer allocates nothing.
func (o *Object) showGiven(name string, value any) {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		if _, named := o.scene.NameOf(v); !named {
			v = v.Elem()
		}
	}
	o.showValue(name, v)
}

func (o *Object) showValue(name string, v reflect.Value) {
	o.text = appendValue(o.text[:0], o.scene, v, 3)
	o.line(name, "%s", o.text)
}

func (o *Object) heading(title string, on bool) {
	row := o.rest.CutTop(rowHeight+4, 0)
	if o.pen.Text(row, headingStyle(), title); !on {
		o.pen.Text(row, labelStyle(ui.Right), "off")
	}
}

func (o *Object) line(name, format string, args ...any) {
	p, row := o.pen, o.rest.CutTop(rowHeight, 0)
	label := row.CutLeft(90, 4)
	p.Clip(label, func() { p.Text(label, labelStyle(ui.Left), name) })
	p.Textf(row, p.valueStyle(ui.Left), format, args...)
}

// appendValue describes a value in about a line, however large it is. It calls none of the game's
// methods and follows no pointer, so looking changes nothing and always ends.
func appendValue(to []byte, s Scene, v reflect.Value, depth int) []byte {
	const longest = 80
	if !v.IsValid() {
		return append(to, "nil"...)
	}
	if name, named := s.NameOf(v); named {
		return append(to, name...)
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		return strconv.AppendInt(to, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(to, v.Uint(), 10)
	case v.CanFloat():
		return strconv.AppendFloat(to, v.Float(), 'f', 2, 64)
	case kind == reflect.Bool:
		return strconv.AppendBool(to, v.Bool())
	case kind == reflect.String:
		return strconv.AppendQuote(to, v.String()[:min(v.Len(), longest)])
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return append(strconv.AppendInt(to, int64(v.Len()), 10), " items"...)
	case kind == reflect.Struct && depth > 0:
		start := len(to)
		for i := 0; i < v.NumField() && len(to) < longest; i++ {
			if field := v.Field(i); field.CanInterface() {
				if len(to) > start {
					to = append(to, ",  "...)
				}
				to = appendValue(to, s, field, depth-1)
			}
		}
		if len(to) > start {
			return to
		}
	case kind != reflect.Struct && !v.CanComplex() && v.IsNil():
		return append(to, "nil"...)
	}
	return append(to, v.Type().String()...)
}
