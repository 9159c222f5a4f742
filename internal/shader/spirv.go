package shader

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// The numbers that SPIR-V gives to the instructions and operands used here.
const (
	opSource             = 3
	opName               = 5
	opMemberName         = 6
	opExtension          = 10
	opExtInst            = 12
	opEntryPoint         = 15
	opExecutionMode      = 16
	opCapability         = 17
	opTypeVoid           = 19
	opTypeBool           = 20
	opTypeInt            = 21
	opTypeFloat          = 22
	opTypeVector         = 23
	opTypeMatrix         = 24
	opTypeImage          = 25
	opTypeSampler        = 26
	opTypeArray          = 28
	opTypeRuntimeArray   = 29
	opTypeStruct         = 30
	opTypePointer        = 32
	opConstant           = 43
	opFunction           = 54
	opFunctionEnd        = 56
	opVariable           = 59
	opLoad               = 61
	opStore              = 62
	opDecorate           = 71
	opMemberDecorate     = 72
	opVectorShuffle      = 79
	opCompositeConstruct = 80
	opCompositeExtract   = 81
	opCompositeInsert    = 82
	opSampledImage       = 86
	opSampleImplicit     = 87
	opSampleDref         = 89
	opSampleDrefLod      = 90
	opDrefGather         = 97
	opImageRead          = 98
	opQueryLod           = 105
	opISub               = 130
	opIMul               = 132
	opSDiv               = 135
	opSMod               = 139
	opFRem               = 140
	opFMod               = 141
	opLogicalOr          = 166
	opLogicalAnd         = 167
	opLogicalNot         = 168
	opFirstDerivative    = 207
	opLastDerivative     = 215
	opPhi                = 245
	opLoopMerge          = 246
	opLabel              = 248
	opBranch             = 249
	opBranchConditional  = 250
	opSwitch             = 251
	opDecorateID         = 332
	opDecorateString     = 5632
	opMemberString       = 5633

	decorationBlock       = 2
	decorationRowMajor    = 4
	decorationArrayStride = 6
	decorationBuiltIn     = 11
	decorationNonWritable = 24
	decorationNonReadable = 25
	decorationLocation    = 30
	decorationBinding     = 33
	decorationSet         = 34
	decorationOffset      = 35
	decorationSemantic    = 5635

	storageUniformConstant = 0
	storageInput           = 1
	storageUniform         = 2
	storageOutput          = 3
	storageFunction        = 7
	storageBuffer          = 12

	dim2D     = 1
	dimCube   = 3
	dimBuffer = 5

	builtInPointSize             = 1
	modeLocalSize                = 17
	capabilityWriteWithoutFormat = 56
	formatUnknown                = 0
	formatRgba32f                = 1

	spirvMagic = 0x07230203
)

type instruction struct {
	op   uint32
	args []uint32
}

func newInstruction(op uint32, args ...uint32) instruction { return instruction{op, args} }

// decorates reports whether the instruction is an OpDecorate with that decoration and a value.
func (i instruction) decorates(decoration uint32) bool {
	return i.op == opDecorate && len(i.args) == 3 && i.args[1] == decoration
}

// module is SPIR-V taken apart for reading and editing.
type module struct {
	header [5]uint32
	code   []instruction
}

func parseSPIRV(code []byte) (*module, error) {
	errDamaged := errors.New("the SPIR-V is damaged")
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	if len(words) < 5 || words[0] != spirvMagic {
		return nil, errDamaged
	}
	m := &module{header: [5]uint32(words)}
	for words = words[5:]; len(words) > 0; {
		n := int(words[0] >> 16)
		if n == 0 || n > len(words) {
			return nil, errDamaged
		}
		m.code = append(m.code, instruction{words[0] & 0xffff, words[1:n:n]})
		words = words[n:]
	}
	return m, nil
}

func (m *module) bytes() []byte {
	code := appendWords(nil, m.header[:]...)
	for _, i := range m.code {
		code = appendWords(appendWords(code, uint32(len(i.args)+1)<<16|i.op), i.args...)
	}
	return code
}

func appendWords(data []byte, words ...uint32) []byte {
	for _, w := range words {
		data = binary.LittleEndian.AppendUint32(data, w)
	}
	return data
}

func literalString(words []uint32) string {
	s, _, _ := strings.Cut(string(appendWords(nil, words...)), "\x00")
	return s
}

func (m *module) newID() uint32 {
	m.header[3]++
	return m.header[3] - 1
}

func (m *module) first(op uint32) int {
	return slices.IndexFunc(m.code, func(i instruction) bool { return i.op == op })
}

func (i instruction) isType() bool { return i.op >= opTypeVoid && i.op <= opTypePointer }

func (m *module) firstType() int { return slices.IndexFunc(m.code, instruction.isType) }

// decorate adds a decoration after the others, which is before the first type.
func (m *module) decorate(args ...uint32) {
	m.code = slices.Insert(m.code, m.firstType(), instruction{opDecorate, args})
}

// declare adds a type, constant or variable after the others.
func (m *module) declare(op uint32, args ...uint32) {
	m.code = slices.Insert(m.code, m.first(opFunction), instruction{op, args})
}

// correct makes glslang's resources mean what the HLSL means in Direct3D, and drops what only reflection
// needed, so that a device needs no extension. bindings gives each resource variable its number.
func (m *module) correct(bindings map[uint32]int) {
	m.code = slices.DeleteFunc(m.code, func(i instruction) bool {
		switch i.op {
		case opSource, opName, opMemberName, opDecorateID, opDecorateString, opMemberString:
			return true
		}
		return i.op == opExtension && literalString(i.args) == "SPV_GOOGLE_hlsl_functionality1"
	})
	formatless := map[uint32]bool{} // image types, and pointers to them
	var writeOnly []uint32
	for _, i := range m.code {
		switch {
		case i.decorates(decorationBinding):
			i.args[2] = uint32(bindings[i.args[0]])
		case i.decorates(decorationSet):
			i.args[2] = 0
		// An RWTexture2D<float4> takes any format of four channels, not just 32-bit floats.
		case i.op == opTypeImage && i.args[2] == dim2D && i.args[7] == formatRgba32f:
			i.args[7] = formatUnknown
			formatless[i.args[0]] = true
		case i.op == opTypePointer && formatless[i.args[2]]:
			formatless[i.args[0]] = true
		case i.op == opVariable && formatless[i.args[0]]:
			writeOnly = append(writeOnly, i.args[1])
		}
	}
	for _, variable := range writeOnly {
		m.decorate(variable, decorationNonReadable)
	}
	if len(writeOnly) > 0 {
		m.code = slices.Insert(m.code, 0, newInstruction(opCapability, capabilityWriteWithoutFormat))
	}
}

// relink adds base to every binding number and moves inputs from one location to another.
func (m *module) relink(base int, locations map[int]int) {
	inputs := m.locations(storageInput)
	for _, i := range m.code {
		if i.decorates(decorationBinding) {
			i.args[2] += uint32(base)
		} else if i.decorates(decorationLocation) {
			if old, isInput := inputs[i.args[0]]; isInput {
				i.args[2] = uint32(locations[old])
			}
		}
	}
}

// writePointSize makes a vertex shader give its points one pixel, as Direct3D does unasked.
func (m *module) writePointSize() {
	const one = 0x3f800000
	float := m.code[m.first(opTypeFloat)].args[0] // SV_Position needs it, so it is there
	pointer, variable, value := m.newID(), m.newID(), m.newID()
	m.decorate(variable, decorationBuiltIn, builtInPointSize)
	m.declare(opTypePointer, pointer, storageOutput, float)
	m.declare(opVariable, pointer, variable, storageOutput)
	m.declare(opConstant, float, value, one)
	entry := &m.code[m.first(opEntryPoint)]
	entry.args = append(entry.args, variable)
	// All is inlined into one function, whose variables must stay first.
	at := m.first(opLabel) + 1
	for m.code[at].op == opVariable {
		at++
	}
	m.code = slices.Insert(m.code, at, newInstruction(opStore, variable, value))
}
