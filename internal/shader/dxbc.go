package shader

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"regexp"
	"strings"
)

// chunk is a DXBC container or a part of one. Reading past its end gives zeros.
type chunk []byte

func (c chunk) from(offset int) chunk { return c[min(offset, len(c)):] }

// word returns the nth 32-bit word.
func (c chunk) word(n int) int {
	if 4*n+4 > len(c) {
		return 0
	}
	return int(binary.LittleEndian.Uint32(c[4*n:]))
}

func (c chunk) text(offset int) string {
	s, _, _ := bytes.Cut(c.from(offset), []byte{0})
	return string(s)
}

func (c chunk) set(n, word int) { binary.LittleEndian.PutUint32(c[4*n:], uint32(word)) }

// part is one of a container's chunks, without its head.
type part struct {
	name string
	data chunk
}

func (p part) isProgram() bool { return p.name == "SHEX" || p.name == "SHDR" } // the second is vkd3d's name for it

func (c chunk) parts() (parts []part) {
	for i := range c.word(7) {
		if p := c.from(c.word(8 + i)); len(p) >= 8 {
			parts = append(parts, part{string(p[:4]), p[8:min(8+p.word(1), len(p))]})
		}
	}
	return parts
}

var preciseWord = regexp.MustCompile(`\bprecise\b`)

// entryFromDXBC describes and mends the shader model 5.0 code that was made from source.
func entryFromDXBC(source, name string, stage Stage, code chunk) (*Entry, error) {
	chunks := map[string]chunk{}
	var program chunk
	for _, p := range code.parts() {
		if chunks[p.name] = p.data; p.isProgram() {
			program = p.data
		}
	}
	if chunks["RDEF"] == nil || program == nil {
		return nil, errors.New("the compiler's output is not shader model 5 DXBC with reflection")
	}
	if program.gradientInOpenLoop(source) {
		return nil, errGradientInLoop
	}
	e := &Entry{Name: name, Stage: stage, DXBC: code.mend(preciseWord.MatchString(source))}
	if stage != Compute {
		e.Inputs, e.Outputs = chunks["ISGN"].parameters(), chunks["OSGN"].parameters()
	}
	facts := program.scanProgram()
	if facts.negatesUint {
		return nil, errors.New("it subtracts a uint from a float, which vkd3d-compiler gets wrong: cast the uint, as in x - (float)n")
	}
	e.Threads = facts.threads
	var err error
	e.Resources, err = chunks["RDEF"].resources(facts)
	return e, err
}

func (c chunk) parameters() (list []Parameter) {
	for i := range c.word(0) {
		p := c.from(c.word(1) + 24*i)
		mask := uint8(p.word(5))
		list = append(list, Parameter{
			Semantic: strings.ToUpper(c.text(p.word(0))),
			Index:    p.word(1),
			Type:     Type{Scalar: map[int]Scalar{1: Uint, 2: Int, 3: Float}[p.word(3)], Columns: bits.OnesCount8(mask)},
			Location: Absent,
			Register: max(4*int(int32(p.word(4)))+bits.TrailingZeros8(mask), Absent),
		})
	}
	return list
}

// programFacts is what only the instructions tell.
type programFacts struct {
	threads  [3]int
	loaded   map[int]bool // registers of typed unordered access views that are read
	compared map[int]bool // registers of comparison samplers

	negatesUint bool // and then converts it, which gives a float near 2³²
}

func (c chunk) scanProgram() programFacts {
	var previous chunk
	facts := programFacts{loaded: map[int]bool{}, compared: map[int]bool{}}
	for _, i := range c.instructions() {
		last := i.word(len(i)/4 - 1)
		switch i.opcode() {
		case dxbcDeclareThreads:
			facts.threads = [3]int{i.word(1), i.word(2), i.word(3)}
		case dxbcLoadTypedView:
			facts.loaded[last] = true
		case dxbcUintToFloat:
			facts.negatesUint = facts.negatesUint || previous.opcode() == dxbcNegate && previous.word(2) == last
		case dxbcAdd: // of a constant that has been through the same
			for n := range len(i) / 4 {
				facts.negatesUint = facts.negatesUint || 0x4f7f0000 <= i.word(n) && i.word(n) <= 0x4f800000
			}
		case dxbcDeclareSampler:
			facts.compared[last] = i.word(0)>>11&0xf == 1
		}
		previous = i
	}
	return facts
}

// The values of D3D_SHADER_INPUT_TYPE and D3D_SRV_DIMENSION.
const (
	inputCBuffer      = 0
	inputTexture      = 2
	inputSampler      = 3
	inputRWTyped      = 4
	inputStructured   = 5
	inputRWStructured = 6

	viewBuffer  = 1
	view2D      = 4
	view2DArray = 5
	viewCube    = 9
)

func (c chunk) resources(facts programFacts) (list []Resource, _ error) {
	type form struct{ input, view int }
	classes := map[form]Class{
		{inputCBuffer, 0}: CBuffer, {inputSampler, 0}: SamplerState,
		{inputTexture, view2D}: Texture2D, {inputTexture, view2DArray}: Texture2DArray, {inputTexture, viewCube}: TextureCube,
		{inputRWTyped, view2D}: RWTexture2D, {inputRWTyped, view2DArray}: RWTexture2DArray,
		{inputTexture, viewBuffer}: Buffer, {inputRWTyped, viewBuffer}: RWBuffer,
		{inputStructured, viewBuffer}: StructuredBuffer, {inputRWStructured, viewBuffer}: RWStructuredBuffer,
	}
	for i := range c.word(2) {
		b := c.from(c.word(3) + 32*i)
		r := Resource{Name: c.text(b.word(0)), Class: classes[form{b.word(1), b.word(3)}], Binding: Absent, Register: b.word(5)}
		if r.Class == "" || b.word(6) != 1 || strings.Contains(r.Name, "[") {
			return nil, errUnsupported(r.Name)
		}
		switch r.Class {
		case CBuffer:
			r.Type.Members = c.variables(r.Name)
			r.Size = roundUp(r.Type.Size(), 16)
		case SamplerState:
			if facts.compared[r.Register] {
				r.Class = SamplerComparisonState
			}
		case StructuredBuffer, RWStructuredBuffer:
			r.Size = b.word(4)
			if element := c.variables(r.Name); len(element) == 1 {
				r.Type = element[0].Type
			} else { // the compiler gives only the stride
				r.Type = Type{Scalar: Uint, Columns: 1, Length: r.Size / 4}
			}
		default:
			r.Type.Scalar = map[int]Scalar{1: Float, 2: Float, 3: Int, 4: Uint, 5: Float}[b.word(2)]
			if r.Class == Buffer || r.Class.Writable() {
				r.Type.Columns = b.word(7)>>2&3 + 1
			}
			r.loaded = r.Class.Writable() && facts.loaded[r.Register]
		}
		list = append(list, r)
	}
	return list, nil
}

// variables returns the members of a cbuffer, or the one element of a structured buffer.
func (c chunk) variables(buffer string) (members []Member) {
	for i := range c.word(0) {
		b := c.from(c.word(1) + 24*i)
		if c.text(b.word(0)) != buffer {
			continue
		}
		for j := range b.word(1) {
			v := c.from(b.word(2) + 40*j)
			members = append(members, Member{c.text(v.word(0)), c.typeAt(v.word(4)), v.word(1)})
		}
	}
	return members
}

func (c chunk) typeAt(offset int) Type {
	const rowMatrix, columnMatrix, structure = 2, 3, 5 // D3D_SHADER_VARIABLE_CLASS
	d := c.from(offset)
	class := d.word(0) & 0xffff
	t := Type{Length: d.word(2) & 0xffff}
	if class == structure {
		for i := range d.word(2) >> 16 {
			m := c.from(d.word(3) + 12*i)
			t.Members = append(t.Members, Member{c.text(m.word(0)), c.typeAt(m.word(1)), m.word(2)})
		}
		return t
	}
	switch d.word(0) >> 16 { // D3D_SHADER_VARIABLE_TYPE
	case 2:
		t.Scalar = Int
	case 1, 19:
		t.Scalar = Uint
	default:
		t.Scalar = Float
	}
	t.Columns = d.word(1) >> 16
	if class == rowMatrix || class == columnMatrix {
		t.Rows, t.ColumnMajor = d.word(1)&0xffff, class == columnMatrix
	}
	return t
}
