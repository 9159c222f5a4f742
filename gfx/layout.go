package gfx

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/shader"
)

// MaxVertexBuffers is the number of input slots.
const MaxVertexBuffers = driver.MaxVertexBuffers

const maxElements = 32

// AppendAligned is the Offset that places an element right after the one before it in its slot.
const AppendAligned = -1

// Element says where one input of a vertex shader comes from, as D3D11_INPUT_ELEMENT_DESC does.
// A format with fewer components than the input gives it 0 for y and z, and 1 for w.
type Element struct {
	Semantic    string // in any case, without its index; POSITION and SV_POSITION stand for each other
	Index       int
	Format      Format
	Slot        int
	Offset      int // in bytes, or AppendAligned
	PerInstance bool
	StepRate    int // instances drawn with each value, if PerInstance; 0 means 1

	vertex reflect.Type // what the slot holds, if that is known
}

// Layout is an input layout. Join the layouts of several slots with append.
// [Device.Pipeline] checks it against the shader, and against the Go types it knows.
type Layout []Element

// LayoutOf derives a layout for slot 0 from the fields of V.
//
// A field's tag gives its semantic and, if the type does not tell, its format: `gfx:"TEXCOORD1"`,
// `gfx:"COLOR,RGBA8"`. Without a tag the field's name is the semantic, and UV means TEXCOORD.
// A matrix takes one index for each row. Fields named _ or tagged `gfx:"-"` are left out.
func LayoutOf[V any]() Layout {
	t := reflect.TypeFor[V]()
	fields, err := vertexFields(t)
	if err != nil {
		return Layout{{vertex: t}} // for Device.Pipeline to report
	}
	var layout Layout
	for _, f := range fields {
		layout = append(layout, Element{Semantic: f.semantic, Index: f.index, Format: f.format, Offset: f.offset, vertex: t})
	}
	return layout
}

// InstanceLayoutOf is [LayoutOf] for a slot that holds one V for every stepRate instances.
func InstanceLayoutOf[V any](slot, stepRate int) Layout {
	layout := LayoutOf[V]()
	for i := range layout {
		layout[i].Slot, layout[i].PerInstance, layout[i].StepRate = slot, true, stepRate
	}
	return layout
}

// LayoutFor returns elements that are written out, marked as describing V: they are checked against
// its fields, and its size is their slot's stride.
func LayoutFor[V any](elements ...Element) Layout {
	layout := slices.Clone(elements)
	for i := range layout {
		layout[i].vertex = reflect.TypeFor[V]()
	}
	return layout
}

func (e Element) name() string { return fmt.Sprintf("%s%d", e.Semantic, e.Index) }

func (e Element) end() int { return e.Offset + e.Format.Size() }

// String describes the element.
func (e Element) String() string {
	return fmt.Sprintf("element %s (%s, %d bytes at offset %d)", e.name(), formatName(e.Format), e.Format.Size(), e.Offset)
}

// canonical returns the one spelling of a semantic by which vertex inputs are matched.
func canonical(semantic string) string {
	if semantic = strings.ToUpper(semantic); semantic == "SV_POSITION" {
		return "POSITION"
	}
	return semantic
}

// inputSlot is one vertex buffer as a pipeline reads it.
type inputSlot struct {
	driver.Slot
	number   int
	elements []Element      // with their offsets worked out
	vertex   reflect.Type   // what the layout says the slot holds, if it says
	matched  []reflect.Type // other types found to fit
	used     bool           // by the shader
}

// resolve checks a layout in itself and against its Go types, and sorts it into slots.
func (l Layout) resolve(strides [MaxVertexBuffers]int) (slots [MaxVertexBuffers]inputSlot, _ error) {
	if len(l) > maxElements {
		return slots, fmt.Errorf("the layout has %d elements and the limit is %d", len(l), maxElements)
	}
	for i, e := range l {
		if err := e.check(); err != nil {
			return slots, err
		}
		if slices.ContainsFunc(l[:i], func(f Element) bool { return canonical(f.Semantic) == canonical(e.Semantic) && f.Index == e.Index }) {
			return slots, fmt.Errorf("the layout has %s twice: give one another Index", e.name())
		}
		if err := slots[e.Slot].add(e); err != nil {
			return slots, err
		}
	}
	for i := range slots {
		s := &slots[i]
		s.number = i
		for _, e := range s.elements {
			s.Stride = max(s.Stride, (e.end()+3)&^3)
		}
		end := s.Stride
		if strides[i] != 0 {
			s.Stride = strides[i]
		} else if s.vertex != nil {
			s.Stride = int(s.vertex.Size())
		}
		if s.vertex != nil {
			if err := s.fit(s.vertex); err != nil {
				return slots, err
			}
		}
		if s.Stride < end || s.Stride%4 != 0 || s.Stride > shader.MaxStride {
			return slots, fmt.Errorf("slot %d has a stride of %d: it must be a multiple of 4, from %d where its elements end, up to %d", i, s.Stride, end, shader.MaxStride)
		}
	}
	return slots, nil
}

func (e Element) check() error {
	if e.vertex != nil {
		if _, err := vertexFields(e.vertex); err != nil {
			return err
		}
	}
	switch semantic, index := shader.SplitSemantic(e.Semantic); {
	case semantic == "" || e.Index < 0:
		return errors.New("every element needs a Semantic, and an Index that is not negative")
	case len(semantic) != len(e.Semantic):
		return fmt.Errorf("the Semantic %q ends in a number: write Semantic %q with Index %d", e.Semantic, semantic, index)
	case !knownFormat(e.Format) || e.Format == SRGBA8 || e.Format == Depth32:
		return fmt.Errorf("element %s has %s, which is no vertex format", e.name(), formatName(e.Format))
	case e.Slot < 0 || e.Slot >= MaxVertexBuffers:
		return fmt.Errorf("element %s has Slot %d, and slots go from 0 to %d", e.name(), e.Slot, MaxVertexBuffers-1)
	case e.Offset != AppendAligned && (e.Offset < 0 || e.Offset >= shader.MaxStride || e.Offset%min(e.Format.Size(), 4) != 0):
		return fmt.Errorf("%v must lie on a multiple of 4 below %d", e, shader.MaxStride)
	case e.StepRate < 0 || e.StepRate > 0 && !e.PerInstance:
		return fmt.Errorf("element %s has StepRate %d: it must be positive, and goes with PerInstance", e.name(), e.StepRate)
	}
	return nil
}

func (s *inputSlot) add(e Element) error {
	rate := driver.Slot{PerInstance: e.PerInstance, StepRate: max(e.StepRate, 1)}
	next := 0
	if n := len(s.elements); n == 0 {
		s.Slot, s.vertex = rate, e.vertex
	} else if last := s.elements[n-1]; s.Slot != rate || s.vertex != e.vertex {
		return fmt.Errorf("elements %s and %s share slot %d but differ in PerInstance, StepRate or Go type: give one another Slot", last.name(), e.name(), e.Slot)
	} else {
		align := min(e.Format.Size(), 4)
		next = (last.end() + align - 1) / align * align
	}
	if e.Offset == AppendAligned {
		e.Offset = next
	}
	for _, other := range s.elements {
		if e.Offset < other.end() && other.Offset < e.end() {
			return fmt.Errorf("%v overlaps %v: give it its own Offset, or AppendAligned", e, other)
		}
	}
	s.elements = append(s.elements, e)
	return nil
}

// fit reports whether the slot's elements describe the fields of a vertex type.
func (s *inputSlot) fit(vertex reflect.Type) error {
	fields, err := vertexFields(vertex)
	if err != nil {
		return err
	}
	for _, e := range s.elements {
		i := slices.IndexFunc(fields, func(f vertexField) bool { return f.offset == e.Offset })
		named := slices.IndexFunc(fields, func(f vertexField) bool {
			return canonical(f.semantic) == canonical(e.Semantic) && f.index == e.Index
		})
		switch {
		case named >= 0 && named != i:
			return fmt.Errorf("the layout has %v, but %v keeps that in %v: set the element's Offset to %d", e, vertex, fields[named], fields[named].offset)
		case i < 0 || named < 0 && fields[i].claimed():
			return fmt.Errorf("the layout has %v, but %v has no such field, only %s: add the field, or remove the element", e, vertex, listFields(fields))
		case e.Format.Size() != int(fields[i].of.Size()) || e.Format != fields[i].format && min(e.Format, fields[i].format) <= Float4:
			return fmt.Errorf("the layout has %v, but %v has %v: use the format %s", e, vertex, fields[i], formatName(fields[i].format))
		}
	}
	if int(vertex.Size()) != s.Stride {
		return fmt.Errorf("slot %d has a stride of %d bytes, and %v has %d: make the layout with LayoutOf or LayoutFor that type", s.number, s.Stride, vertex, vertex.Size())
	}
	return nil
}

// checkType panics unless a buffer's Go type fits the slot. Each type is compared once.
func (s *inputSlot) checkType(vertex reflect.Type, p *Pipeline) {
	if slices.Contains(s.matched, vertex) {
		return
	}
	if err := s.fit(vertex); err != nil {
		misuse("the buffer in slot %d does not suit %v: %v", s.number, p, err)
	}
	s.matched = append(s.matched, vertex)
}

// claimed reports whether the field clearly means one semantic, so that no other should read it.
func (f vertexField) claimed() bool {
	return f.tagged || f.name != "0" && slices.Contains([]string{"POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR"}, f.semantic)
}

func listFields(fields []vertexField) string {
	var parts []string
	for _, f := range fields {
		parts = append(parts, fmt.Sprintf("%s%d in %v", f.semantic, f.index, f))
	}
	return strings.Join(parts, ", ")
}

// feed finds the element for each input of a vertex shader, and marks the slots that are read.
func feed(inputs []shader.Parameter, slots *[MaxVertexBuffers]inputSlot) (fed []driver.Element, _ error) {
	var elements []Element
	var names []string
	for _, s := range slots {
		for _, e := range s.elements {
			elements, names = append(elements, e), append(names, e.name())
		}
	}
	for _, in := range inputs {
		if in.Generated() {
			continue
		}
		i := slices.IndexFunc(elements, func(e Element) bool { return canonical(e.Semantic) == canonical(in.Semantic) && e.Index == in.Index })
		if i < 0 {
			return nil, fmt.Errorf("the vertex shader takes %v %v, and the layout has only (%s): add the element, or remove the input", in.Type, in, strings.Join(names, ", "))
		}
		e := elements[i]
		if scalar := formats[e.Format].scalar; scalar != in.Type.Scalar {
			return nil, fmt.Errorf("the vertex shader takes %v %v, and %v gives %s: change the format or the input's type", in.Type, in, e, scalar)
		}
		slots[e.Slot].used = true
		fed = append(fed, driver.Element{Semantic: in.Semantic, Index: in.Index, Location: in.Location, Format: e.Format, Slot: e.Slot, Offset: e.Offset})
	}
	return fed, nil
}
