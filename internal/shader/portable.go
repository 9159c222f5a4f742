package shader

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/madang-engine/madang/internal/driver"
)

var (
	unportableWord = regexp.MustCompile(`\b((RW)?ByteAddressBuffer|(Append|Consume)StructuredBuffer|(In|De)crementCounter|tbuffer|double[1-4]?)\b`)
	threeWide      = regexp.MustCompile(`\b(Buffer|RWBuffer|RWTexture2D|RWTexture2DArray)\s*<[\w\s]*(float|half|int)3\s*>`)
	orderedTypedef = regexp.MustCompile(`\btypedef\s[^;{]*\b(row|column)_major\b`)
)

var errThreeWide = errors.New("its element has three components, which no such resource can hold: use one, two or four")

// refuseUnportableWords catches what leaves no trace in SPIR-V.
func (u *unit) refuseUnportableWords() error {
	text := u.text.String()
	if m := unportableWord.FindStringIndex(text); m != nil {
		return fmt.Errorf("%v: %s does not work on every back end: use 32-bit types in a cbuffer, Buffer or StructuredBuffer, and count with InterlockedAdd",
			u.originAt(m[0]), text[m[0]:m[1]])
	}
	if m := threeWide.FindStringIndex(text); m != nil {
		return fmt.Errorf("%v: %s: %w", u.originAt(m[0]), text[m[0]:m[1]], errThreeWide)
	}
	if m := orderedTypedef.FindStringSubmatchIndex(text); m != nil {
		return fmt.Errorf("%v: the compiler for Vulkan drops %s_major from a typedef: put it on the variable, or use #pragma pack_matrix",
			u.originAt(m[0]), text[m[2]:m[3]])
	}
	return nil
}

func errUnsupported(name string) error {
	return fmt.Errorf("%s is not a kind of resource that the engine binds: use one cbuffer, sampler, Texture2D, Texture2DArray, TextureCube, Buffer or StructuredBuffer, or its RW form, and no array of them", name)
}

// The limits of Direct3D 11 at feature level 11_0.
const (
	// MaxConstants is the most bytes in a cbuffer.
	MaxConstants = 65536
	// MaxStride is the most bytes in a vertex, or in an element of a structured buffer.
	MaxStride = 2048

	maxThreads = 1024
	maxDepth   = 64 // of a thread group
)

// checkPortable refuses what one back end would run and another would not, or not alike.
func (e *Entry) checkPortable() error {
	if x, y, z := e.Threads[0], e.Threads[1], e.Threads[2]; x*y*z > maxThreads || z > maxDepth {
		return fmt.Errorf("numthreads(%d, %d, %d) is too large: a group has at most %d threads, and %d in z", x, y, z, maxThreads, maxDepth)
	}
	if e.Stage == Vertex && find(e.Outputs, Parameter{Semantic: "SV_POSITION"}) < 0 {
		return errors.New("a vertex shader must write SV_Position; a function that is no entry point needs a name that does not start with VS")
	}
	for _, p := range e.Outputs {
		if p.Semantic == "SV_TARGET" && p.Index >= driver.MaxColorTargets {
			return fmt.Errorf("it writes %v, but a draw has at most %d colour targets", p, driver.MaxColorTargets)
		}
	}
	counts := map[string]int{}
	for _, r := range e.Resources {
		if r.Class.Writable() && e.Stage != Compute {
			return fmt.Errorf("%s %s is written outside a compute shader, which the engine does not support", r.Class, r.Name)
		}
		if err := r.checkPortable(); err != nil {
			return fmt.Errorf("%s %s: %w", r.Class, r.Name, err)
		}
		what, limit := r.Class.registers()
		if counts[what]++; counts[what] > limit {
			return fmt.Errorf("it uses more than %d %s, which is Direct3D 11's limit", limit, what)
		}
	}
	return nil
}

func (c Class) registers() (what string, limit int) {
	switch {
	case c == CBuffer:
		return "cbuffers", 14
	case c.Kind() == driver.Sampler:
		return "samplers", 16
	case c.Writable():
		return "RW buffers and textures", 8
	}
	return "textures and buffers", 128
}

func (r *Resource) checkPortable() error {
	switch r.Class.Kind() {
	case driver.Constants:
		if r.Size > MaxConstants {
			return fmt.Errorf("it has %d bytes and the limit is %d: use a StructuredBuffer", r.Size, MaxConstants)
		}
		_, err := comparePacking(r.Type, true)
		return err
	case driver.StructuredBuffer, driver.RWStructuredBuffer:
		if r.Size > MaxStride {
			return fmt.Errorf("its element has %d bytes and the limit is %d", r.Size, MaxStride)
		}
		if r.Type.Rows > 0 {
			return errors.New("compilers differ on whether a bare matrix element is row_major: put the matrix in a struct")
		}
		p, err := comparePacking(r.Type, false)
		if stride := roundUp(p.vulkan, p.align); err == nil && stride != p.direct3D {
			err = fmt.Errorf("its elements (%v) lie %d bytes apart in Direct3D and %d in Vulkan: use float4 rows, and follow each float3 with a float", r.Type, p.direct3D, stride)
		}
		return err
	case driver.TypedBuffer, driver.RWTypedBuffer, driver.RWTexture:
		if r.Type.Columns == 3 {
			return errThreeWide
		}
		if r.loaded && r.Type.Columns > 1 {
			return fmt.Errorf("it is read, and Direct3D 11 reads only float, int or uint from such a resource, not %v: use an RWStructuredBuffer, or read in another pass", r.Type)
		}
	}
	return nil
}

// packing is the size of a type under Direct3D's rules and glslang's, and its alignment under glslang's.
type packing struct{ direct3D, vulkan, align int }

// comparePacking lays a type out both ways, for a cbuffer or else for a structured buffer, and
// refuses it if any part lands in two places. Working from the type alone gives the same verdict
// whichever compiler is installed.
func comparePacking(t Type, cbuffer bool) (packing, error) {
	switch {
	case t.Length > 0:
		return compareRepeats(t, t.Element(), t.Length, cbuffer)
	case t.Rows > 0:
		count, width := t.Vectors()
		return compareRepeats(t, Type{Scalar: t.Scalar, Columns: width}, count, cbuffer)
	case t.Scalar != "":
		return packing{4 * t.Columns, 4 * t.Columns, [...]int{1: 4, 8, 16, 16}[t.Columns]}, nil
	}
	whole := packing{align: 4}
	if cbuffer {
		whole.align = 16
	}
	end := 0 // in Vulkan
	for _, m := range t.Members {
		p, err := comparePacking(m.Type, cbuffer)
		if err != nil {
			return whole, fmt.Errorf("member %s: %w", m.Name, err)
		}
		direct3D, vulkan := whole.direct3D, roundUp(end, p.align)
		vector := m.Type.Scalar != "" && m.Type.Rows == 0 && m.Type.Length == 0
		if vector && end%16+p.vulkan <= 16 {
			vulkan = end
		}
		if cbuffer && (!vector || direct3D%16+p.direct3D > 16) {
			direct3D = roundUp(direct3D, 16)
		}
		if direct3D != vulkan {
			return whole, fmt.Errorf("member %v %s lies at byte %d in Direct3D and %d in Vulkan: make what comes before it end on a multiple of 16 bytes, with float4 for the rows of matrices and the elements of arrays",
				m.Type, m.Name, direct3D, vulkan)
		}
		whole.direct3D, end = direct3D+p.direct3D, vulkan+p.vulkan
		// glslang places vectors as Direct3D does, yet sizes the struct as if it had aligned them.
		whole.vulkan = roundUp(whole.vulkan, p.align) + p.vulkan
		whole.align = max(whole.align, p.align)
	}
	whole.vulkan = roundUp(whole.vulkan, whole.align)
	return whole, nil
}

// compareRepeats is comparePacking for the elements of an array or the rows of a matrix.
func compareRepeats(t, part Type, count int, cbuffer bool) (packing, error) {
	p, err := comparePacking(part, cbuffer)
	if err != nil {
		return p, err
	}
	direct3D := p.direct3D
	if cbuffer {
		direct3D, p.align = roundUp(direct3D, 16), 16
	}
	vulkan := roundUp(p.vulkan, p.align)
	if direct3D != vulkan && count > 1 {
		return p, fmt.Errorf("the parts of a %v lie %d bytes apart in Direct3D and %d in Vulkan: use float4 rows, and follow each float3 with a float", t, direct3D, vulkan)
	}
	return packing{(count-1)*direct3D + p.direct3D, count * vulkan, p.align}, nil
}
