package shader

import (
	"errors"
	"regexp"
	"slices"
)

// Sample compares neighbouring pixels, which may leave a loop at different times. So Microsoft's compiler
// unrolls such a loop, and refuses one that it cannot (X3511, X4014). The others build it without a word.
var errGradientInLoop = errors.New("it calls Sample, ddx or the like in a loop whose length depends on data, which Microsoft's compiler refuses (X3511): " +
	"use SampleLevel or SampleGrad, or count to a constant and break early, with no [loop]")

// What of a loop's attributes only the source tells: SPIR-V drops the n of [unroll(n)], and DXBC has none.
var (
	cappedUnroll = regexp.MustCompile(`\[\s*unroll\s*\(`)
	keptLoop     = regexp.MustCompile(`\[\s*loop\s*\]`)
)

// gradientInOpenLoop reports whether optimised SPIR-V takes a gradient in a loop that cannot be unrolled.
func (m *module) gradientInOpenLoop(source string) bool {
	const unroll, keep = 1, 2
	results, blocks := m.results(), m.blocks()
	data := m.dataDependent(results)
	var counts func(condition uint32) bool
	counts = func(condition uint32) bool {
		if i := results[condition]; i.op == opLogicalAnd || i.op == opLogicalOr || i.op == opLogicalNot {
			return slices.ContainsFunc(i.args[2:], counts)
		}
		return !data[condition] && results[condition].op != opPhi // which is the flag of an early return
	}
	for header, block := range blocks {
		if len(block) < 2 || block[len(block)-2].op != opLoopMerge {
			continue
		}
		end, control := block[len(block)-2].args[0], block[len(block)-2].args[2]
		leaves := func(label uint32) bool {
			next := blocks[label][len(blocks[label])-1]
			return label == end || next.op == opBranch && next.args[0] == end
		}
		var gradient, counted, open bool
		seen := map[uint32]bool{end: true, header: true}
		for queue := []uint32{header}; len(queue) > 0; queue = queue[1:] {
			block := blocks[queue[0]]
			gradient = gradient || slices.ContainsFunc(block, instruction.takesGradient)
			branch := block[len(block)-1]
			if branch.op == opBranchConditional && slices.ContainsFunc(branch.targets(), leaves) {
				counted, open = counted || counts(branch.args[0]), open || data[branch.args[0]]
			}
			for _, label := range branch.targets() {
				if !seen[label] {
					seen[label], queue = true, append(queue, label)
				}
			}
		}
		if unrolls := control&keep == 0 && (counted || control&unroll != 0 && cappedUnroll.MatchString(source)); gradient && open && !unrolls {
			return true
		}
	}
	return false
}

func (i instruction) takesGradient() bool {
	return i.op == opSampleImplicit || i.op == opSampleDref || i.op == opQueryLod || i.isDerivative()
}

// blocks returns the instructions that follow each label.
func (m *module) blocks() map[uint32][]instruction {
	blocks := map[uint32][]instruction{}
	var label uint32
	for _, i := range m.code {
		switch {
		case i.op == opLabel:
			label = i.args[0]
		case i.op == opFunctionEnd:
			label = 0
		case label != 0:
			blocks[label] = append(blocks[label], i)
		}
	}
	return blocks
}

// targets returns the labels that an instruction may jump to.
func (i instruction) targets() (labels []uint32) {
	switch i.op {
	case opBranch:
		return i.args
	case opBranchConditional:
		return i.args[1:3]
	case opSwitch:
		for n := 1; n < len(i.args); n += 2 {
			labels = append(labels, i.args[n])
		}
	}
	return labels
}

// dataDependent returns the values that come of an input or a resource.
func (m *module) dataDependent(results map[uint32]instruction) map[uint32]bool {
	data := map[uint32]bool{}
	for known := -1; known < len(data); {
		known = len(data)
		for _, i := range m.code {
			if len(i.args) < 3 || results[i.args[1]].op != i.op || i.op == opConstant {
				continue
			}
			from := i.args[2:] // less the numbers that name no value
			switch i.op {
			case opExtInst:
				from = from[2:]
			case opCompositeExtract:
				from = from[:1]
			case opVectorShuffle, opCompositeInsert:
				from = from[:2]
			}
			if i.op == opVariable && from[0] != storageFunction || slices.ContainsFunc(from, func(id uint32) bool { return data[id] }) {
				data[i.args[1]] = true
			}
		}
	}
	return data
}

// gradientInOpenLoop is the same for a DXBC program, whose compiler has already unrolled what it wanted to.
func (c chunk) gradientInOpenLoop(source string) bool {
	type loop struct {
		start, depth            int // of the ifs around it
		gradient, counted, open bool
	}
	var loops []loop
	var ifs []bool // whether each depends on data
	code, repeated := c.instructions(), map[int]bool{}
	data := dxbcData{}
	for n := 0; n < len(code); n++ {
		op, operands, inner := code[n].opcode(), code[n].operands(), len(loops)-1
		switch {
		case op == dxbcLoop:
			loops = append(loops, loop{start: n, depth: len(ifs)})
		case op == dxbcIf:
			ifs = append(ifs, data.in(operands[0], 0))
		case op == dxbcEndIf:
			ifs = ifs[:len(ifs)-1]
		case op == dxbcEndLoop && !repeated[n]: // a second round sees what the first left behind
			repeated[n], n, loops[inner].counted = true, loops[inner].start, false
		case op == dxbcEndLoop:
			if l := loops[inner]; l.gradient && l.open && (!l.counted || keptLoop.MatchString(source)) {
				return true
			}
			loops = loops[:inner]
		case inner >= 0 && (op == dxbcBreak || op == dxbcBreakIf):
			l := &loops[inner]
			open := slices.Contains(ifs[l.depth:], true) || op == dxbcBreakIf && data.in(operands[0], 0)
			l.open, l.counted = l.open || open, l.counted || !open
		default:
			if op >= dxbcFirstNewDerivative && op <= dxbcLastNewDerivative ||
				slices.Contains([]int{dxbcSample, dxbcSampleCompare, dxbcSampleBias, dxbcLevelOfDetail, dxbcDerivativeX, dxbcDerivativeY}, op) {
				for i := range loops {
					loops[i].gradient = true
				}
			}
			data.write(operands)
		}
	}
	return false
}

// dxbcData says which components of the temporary registers come of an input or a resource.
type dxbcData map[[2]int]bool

func (d dxbcData) in(o operand, lane int) bool {
	switch o.kind {
	case operandTemporary:
		return d[[2]int{o.number, o.lanes[lane]}]
	case operandLiteral, operandNull, operandLiteralBuffer, operandIndexable:
		return slices.ContainsFunc(o.relative, func(index operand) bool { return d.in(index, 0) })
	}
	return true
}

func (d dxbcData) write(operands []operand) {
	if len(operands) > 0 && operands[0].kind == operandNull { // the first of two results
		operands = operands[1:]
	}
	if len(operands) < 2 || operands[0].kind != operandTemporary {
		return
	}
	var written [4]bool
	for lane := range written {
		written[lane] = slices.ContainsFunc(operands[1:], func(o operand) bool { return d.in(o, lane) })
	}
	for lane, component := range operands[0].lanes {
		if component != Absent {
			d[[2]int{operands[0].number, component}] = written[lane]
		}
	}
}
