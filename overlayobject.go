package madang

import (
	"math"
	"reflect"
	"strconv"

	"github.com/madang-engine/madang/ui"
	"github.com/madang-engine/madang/vmath"
)

// drawObject lists an object's transform and the exported fields of its components. The wheel scrolls it.
func (v *overlayView) drawObject(r ui.Rect, o GameObject) {
	c, in := v.canvas, o.scene.Input()
	if r.Contains(c.FromPixels(in.MousePosition())) {
		v.objectScroll -= 3 * overlayRow * in.Wheel().Y
	}
	r.Height = min(r.Height, v.objectHeight+2*overlayMargin)
	r = v.panel(r)
	v.objectScroll = vmath.Clamp(v.objectScroll, 0, max(v.objectHeight-r.Height, 0))
	top := r.Move(0, -v.objectScroll)
	rest := top
	c.Clip(r, func() { v.listObject(&rest, o) })
	v.objectHeight = rest.Y - top.Y
}

func (v *overlayView) listObject(r *ui.Rect, o GameObject) {
	c := v.canvas
	heading := func(title string, on bool) {
		row := r.CutTop(overlayRow+4, 0)
		if c.Text(row, overlayHeading(), title); !on {
			c.Text(row, overlayLabel(ui.Right), "off")
		}
	}
	line := func(name, format string, args ...any) {
		row := r.CutTop(overlayRow, 0)
		label := row.CutLeft(90, 4)
		c.Clip(label, func() { c.Text(label, overlayLabel(ui.Left), name) })
		c.Textf(row, v.valueStyle(ui.Left), format, args...)
	}
	vector := func(name string, value vmath.Vec3) {
		value = value.Add(vmath.Vec3{}) // turns -0 into 0
		line(name, "%.2f,  %.2f,  %.2f", value.X, value.Y, value.Z)
	}

	heading("GameObject", o.Active())
	line("name", "%s", o.Name())
	line("layer", "%d  %s", o.Layer(), o.scene.LayerName(o.Layer()))
	if o.Tag() != "" {
		line("tag", "%s", o.Tag())
	}
	vector("position", o.Position())
	vector("degrees", o.Euler().Scale(180/math.Pi))
	vector("scale", o.Scale())
	if o.Parent().Alive() {
		vector("in the world", o.WorldPosition())
	}
	show := func(name string, value reflect.Value) {
		v.value = appendValue(v.value[:0], value, 3)
		line(name, "%s", v.value)
	}
	v.components = o.Components(emptied(v.components))
	for _, component := range v.components {
		t := reflect.TypeOf(component)
		k := o.scene.game.kinds.byType[t]
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if heading(t.String(), o.Enabled(component)); k != nil && k.Stored {
			component = k.read(o)
		}
		if value := reflect.ValueOf(component).Elem(); k != nil && k.inspect != nil {
			k.inspect(component, func(name string, value any) { show(name, reflect.ValueOf(value)) })
		} else if value.Kind() == reflect.Struct {
			for i := range value.NumField() {
				if field := value.Type().Field(i); field.IsExported() {
					show(field.Name, value.Field(i))
				}
			}
		}
	}
}

// appendValue describes a value in about a line, however large it is. It calls none of the game's
// methods and follows no pointer, so looking changes nothing and always ends.
func appendValue(to []byte, v reflect.Value, depth int) []byte {
	const longest = 80
	switch kind := v.Kind(); {
	case !v.IsValid():
		return append(to, "nil"...)
	case v.Type() == reflect.TypeFor[GameObject]():
		if o, _ := reflect.TypeAssert[GameObject](v); o.Alive() {
			return append(to, o.Name()...)
		}
		return append(to, "no object"...)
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
				to = appendValue(to, field, depth-1)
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
