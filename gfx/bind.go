package gfx

import (
	"fmt"
	"reflect"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/shader"
)

// Resource is what can be bound: a *[Buffer], *[Constants], *[Texture] or *[Sampler].
type Resource interface {
	// bindable returns a *Buffer, *Texture or *Sampler, or nil for a nil pointer.
	bindable() Resource
}

func (b *Buffer) bindable() Resource  { return unlessNil(b, b == nil) }
func (t *Texture) bindable() Resource { return unlessNil(t, t == nil) }
func (s *Sampler) bindable() Resource { return unlessNil(s, s == nil) }

func unlessNil(r Resource, isNil bool) Resource {
	if isNil {
		return nil
	}
	return r
}

// Bind gives a resource to every shader that has one of that name, until another replaces it; nil
// unbinds it. A cbuffer goes by its own name, and loose global variables by "$Globals".
// [Device.BindRegister] is the other way to bind.
//
// Nothing is checked until a draw or dispatch uses the name. That call panics if the resource is
// missing, released, not what the shader declares, or written while it is also read.
func (d *Device) Bind(name string, r Resource) { d.put(d.intern(name), r) }

// bound is what a name or a register holds.
type bound struct {
	resource Resource
	order    uint64 // higher for a later call
}

func (d *Device) put(i int, r Resource) {
	if r != nil {
		r = r.bindable()
	}
	d.binds++
	d.bound[i] = bound{r, d.binds}
}

func (d *Device) intern(name string) int {
	i, ok := d.names[name]
	if !ok {
		i = len(d.bound)
		d.names[name], d.bound = i, append(d.bound, bound{})
	}
	return i
}

// binding is one resource that a pipeline needs, with what checking it takes worked out.
type binding struct {
	*ShaderResource
	shader         *Shader
	name, register int // indices into Device.bound
	kind           driver.Kind
	shape          Shape
	usage          Usage          // that it must have
	passed         bool           // the back end's code uses it, and not only the other's
	matched        []reflect.Type // the structs found to fit a cbuffer

	unordered error // about a matrix that Go cannot know how to fill
}

func (d *Device) appendBindings(bindings []binding, s *Shader, code shader.Codes) []binding {
	for i := range s.entry.Resources {
		r := &s.entry.Resources[i]
		b := binding{
			ShaderResource: r, shader: s, name: d.intern(r.Name), register: registerPlace(s.Stage(), r.At),
			kind: r.Class.Kind(), shape: r.Class.Shape(), usage: UseRead, passed: r.Slot(code) != shader.Absent,
			unordered: checkOrder(r),
		}
		if r.Class == CBuffer {
			b.usage = UseConstant
		} else if r.Class.Writable() {
			b.usage = UseStorage
		}
		bindings = append(bindings, b)
	}
	return bindings
}

// gather checks what is bound for a pipeline, and returns it in the driver's order.
func (d *Device) gather(p *Pipeline) []driver.Resource {
	d.gathered = d.gathered[:0]
	for i := range p.bindings {
		b := &p.bindings[i]
		var h *handle
		fits := false
		given := d.bound[d.source(b)].resource
		switch r := given.(type) {
		case *Buffer:
			h, fits = &r.handle, b.takesBuffer(r)
		case *Texture:
			h, fits = &r.handle, b.takesTexture(r)
			if r.drawnOn {
				misuse("%v uses %s, which is the current target: set another target first", b.shader, b.Name)
			}
		case *Sampler:
			h, fits = &r.handle, b.kind == driver.Sampler && r.desc.Comparison == (b.Class == SamplerComparisonState)
		default:
			b.refuseUnbound()
		}
		if h.resource == nil || h.device != d {
			h.refuse(d, "what is bound to "+b.Name)
		}
		if !fits {
			misuse("%v needs %s for %s %s, and what is bound is %v", b.shader, b.needs(), b.Class, b.Name, given)
		}
		if b.passed {
			d.gathered = append(d.gathered, h.resource)
		}
	}
	return d.gathered
}

func (b *binding) refuseUnbound() {
	if b.register == noRegister {
		misuse("%v uses %s %s, and nothing is bound to that name: call Bind", b.shader, b.Class, b.Name)
	}
	misuse("%v uses %s %s, and nothing is bound to that name or to %v: call Bind or BindRegister", b.shader, b.Class, b.Name, b.At)
}

// maxTypedElements is the most elements in a view of a buffer in Direct3D 11.
const maxTypedElements = 1 << 27

func (b *binding) takesBuffer(r *Buffer) bool {
	if r.desc.Usage&b.usage == 0 {
		return false
	}
	switch b.kind {
	case driver.Constants:
		if r.constants != nil {
			b.checkConstants(r.constants)
		} else if b.unordered != nil {
			misuse("%v: %v", b.shader, b.unordered)
		}
		return r.desc.Size >= b.Size
	case driver.TypedBuffer, driver.RWTypedBuffer:
		element := 4 * b.Type.Columns
		return r.desc.Stride == 0 && r.desc.Size&(element-1) == 0 && r.desc.Size <= maxTypedElements*element
	case driver.StructuredBuffer, driver.RWStructuredBuffer:
		if b.unordered != nil {
			misuse("%v: %v", b.shader, b.unordered)
		}
		return r.desc.Stride == b.Size
	}
	return false
}

func (b *binding) takesTexture(r *Texture) bool {
	format := &formats[r.desc.Format]
	if r.desc.Usage&b.usage == 0 || r.desc.Shape != b.shape || format.scalar != b.Type.Scalar {
		return false
	}
	if b.kind == driver.RWTexture {
		return r.desc.Format == b.Type.Format() || b.Type.Format() == Float4 && format.channels == 4
	}
	return b.kind == driver.Texture
}

// needs says in words what takesBuffer and takesTexture accept.
func (b *binding) needs() string {
	shape := [...]string{Flat: "Flat", Array: "Array", Cube: "Cube"}[b.shape]
	switch usage := usageName(b.usage); b.kind {
	case driver.Constants:
		return fmt.Sprintf("a constant buffer of at least %d bytes", b.Size)
	case driver.Sampler:
		return (&Sampler{desc: SamplerDesc{Comparison: b.Class == SamplerComparisonState}}).String()
	case driver.Texture:
		return fmt.Sprintf("a texture of %s values with Shape %s and %s", b.Type.Scalar, shape, usage)
	case driver.RWTexture:
		return fmt.Sprintf("a %s texture with Shape %s and %s", formatName(b.Type.Format()), shape, usage)
	case driver.TypedBuffer, driver.RWTypedBuffer:
		return fmt.Sprintf("a buffer of up to %d whole %v with no Stride and %s", maxTypedElements, b.Type, usage)
	default:
		return fmt.Sprintf("a buffer with Stride %d and %s", b.Size, usage)
	}
}

// checkWrites panics if what a dispatch writes is also bound under another name, or holds its arguments.
func (d *Device) checkWrites(p *Pipeline, arguments *Buffer) {
	for i := range p.bindings {
		written := &p.bindings[i]
		if written.usage != UseStorage {
			continue
		}
		r := d.bound[d.source(written)].resource
		if r == Resource(arguments) {
			misuse("%v writes %s, which holds the arguments of the same dispatch", written.shader, written.Name)
		}
		for j := range p.bindings {
			if other := &p.bindings[j]; j != i && d.bound[d.source(other)].resource == r {
				misuse("%v has one resource as both %s and %s: what a dispatch writes can have only one name in it", written.shader, written.Name, other.Name)
			}
		}
	}
}
