package shader

import "slices"

// results returns the instruction that makes each value.
func (m *module) results() map[uint32]instruction {
	types, results := m.types(), map[uint32]instruction{}
	for _, i := range m.code[m.firstType():] {
		if len(i.args) >= 2 && !i.isType() && types[i.args[0]].isType() {
			results[i.args[1]] = i
		}
	}
	return results
}

func (m *module) types() map[uint32]instruction {
	types := map[uint32]instruction{}
	for _, i := range m.code {
		if i.isType() {
			types[i.args[0]] = i
		}
	}
	return types
}

func (i instruction) isDerivative() bool {
	return i.op >= opFirstDerivative && i.op <= opLastDerivative
}

// correctArithmetic makes glslang's arithmetic mean what the HLSL means in Direct3D. It must come
// before the optimiser, which would work out constants by the wrong rule.
func (m *module) correctArithmetic() {
	types, results := m.types(), m.results()
	var code []instruction
	emit := func(op, typeID uint32, operands ...uint32) (id uint32) {
		id = m.newID()
		code = append(code, instruction{op, append([]uint32{typeID, id}, operands...)})
		return id
	}
	// rowOf returns one row of a matrix. A scalar, which glslang may have spread out, fills a row.
	rowOf := func(value, n uint32, row instruction) uint32 {
		switch types[results[value].args[0]].op {
		case opTypeMatrix:
			return emit(opCompositeExtract, row.args[0], value, n)
		case opTypeVector:
			value = emit(opCompositeExtract, row.args[1], value, 0)
		}
		return emit(opCompositeConstruct, row.args[0], slices.Repeat([]uint32{value}, int(row.args[2]))...)
	}
	for _, i := range m.code {
		switch a := i.args; {
		// A remainder has the sign of the dividend. Vulkan leaves OpSRem undefined for negative numbers.
		case i.op == opFMod:
			i.op = opFRem
		case i.op == opSMod:
			i = newInstruction(opISub, a[0], a[1], a[2], emit(opIMul, a[0], a[3], emit(opSDiv, a[0], a[2], a[3])))
		// HLSL's functions take matrices, component by component. SPIR-V's take vectors at most.
		case (i.op == opExtInst || i.isDerivative()) && types[a[0]].op == opTypeMatrix:
			first := 2
			if i.op == opExtInst {
				first = 4 // after the function's set and number
			}
			matrix, row := types[a[0]], types[types[a[0]].args[1]]
			whole := newInstruction(opCompositeConstruct, a[0], a[1])
			for n := range matrix.args[2] {
				operands := slices.Clone(a[2:first])
				for _, value := range a[first:] {
					operands = append(operands, rowOf(value, n, row))
				}
				whole.args = append(whole.args, emit(i.op, row.args[0], operands...))
			}
			i = whole
		}
		code = append(code, i)
	}
	m.code = code
}
