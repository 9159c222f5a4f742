package shader

// The opcodes of shader model 5 that are read here.
const (
	dxbcAdd                   = 0
	dxbcBreak                 = 2
	dxbcBreakIf               = 3
	dxbcDerivativeX           = 11
	dxbcDerivativeY           = 12
	dxbcEndIf                 = 21
	dxbcEndLoop               = 22
	dxbcIf                    = 31
	dxbcNegate                = 40
	dxbcLoop                  = 48
	dxbcCustomData            = 53
	dxbcMove                  = 54
	dxbcSample                = 69
	dxbcSampleCompare         = 70
	dxbcSampleBias            = 74
	dxbcUintToFloat           = 86
	dxbcFirstDeclaration      = 88
	dxbcDeclareCBuffer        = 89
	dxbcDeclareSampler        = 90
	dxbcDeclareGeneratedInput = 99
	dxbcDeclareSystemInput    = 100
	dxbcDeclareTemporaries    = 104
	dxbcDeclareFlags          = 106
	dxbcLevelOfDetail         = 108
	dxbcFirstNewDerivative    = 122
	dxbcLastNewDerivative     = 125
	dxbcFirstNewDeclaration   = 143
	dxbcDeclareThreads        = 155
	dxbcLoadTypedView         = 163
)

// The kinds of operand.
const (
	operandTemporary     = 0
	operandIndexable     = 3
	operandLiteral       = 4
	operandCBuffer       = 8
	operandLiteralBuffer = 9
	operandNull          = 13
)

func (c chunk) opcode() int { return c.word(0) & 0x7ff }

// instructions splits a program. They share its bytes.
func (c chunk) instructions() (list []chunk) {
	for c = c.from(8); len(c) > 0; {
		length := c.word(0) >> 24 & 0x7f
		if c.opcode() == dxbcCustomData {
			length = c.word(1)
		}
		size := min(4*max(length, 1), len(c))
		list, c = append(list, c[:size]), c[size:]
	}
	return list
}

// operand is a register or a literal in an instruction.
type operand struct {
	code     chunk
	kind     int
	number   int       // of the register
	lanes    [4]int    // the component that each of x, y, z and w reads or writes, or Absent
	relative []operand // the registers that index it
}

// visit calls f for the operand and for all that index it.
func (o operand) visit(f func(operand)) {
	f(o)
	for _, r := range o.relative {
		r.visit(f)
	}
}

// operands returns those of an instruction, its results first. A declaration gives none.
func (c chunk) operands() (list []operand) {
	if op := c.opcode(); op == dxbcCustomData || op >= dxbcFirstDeclaration && op <= dxbcDeclareFlags ||
		op >= dxbcFirstNewDeclaration && op < dxbcLoadTypedView {
		return nil
	}
	for c = c.afterToken(); len(c) > 0; {
		var o operand
		start := c
		o, c = c.operand()
		o.code = start[:len(start)-len(c)]
		list = append(list, o)
	}
	return list
}

// afterToken passes a word and those that extend it.
func (c chunk) afterToken() chunk {
	for c.word(0)>>31 != 0 {
		c = c.from(4)
	}
	return c.from(4)
}

func (c chunk) operand() (o operand, rest chunk) {
	const masked, swizzled = 0, 1
	const plainIndex, relativeIndex = 0, 2 // and 3 for their sum
	token := c.word(0)
	c, o.kind = c.afterToken(), token>>12&0xff
	for lane := range o.lanes {
		switch selection := token >> 2 & 3; {
		case selection == masked && token>>(4+lane)&1 != 0:
			o.lanes[lane] = lane
		case selection == masked:
			o.lanes[lane] = Absent
		case selection == swizzled:
			o.lanes[lane] = token >> (4 + 2*lane) & 3
		default:
			o.lanes[lane] = token >> 4 & 3
		}
	}
	if o.kind == operandLiteral {
		return o, c.from([4]int{0, 4, 16}[token&3])
	}
	for i := range token >> 20 & 3 {
		form := token >> (22 + 3*i) & 7
		if form != relativeIndex {
			if i == 0 {
				o.number = c.word(0)
			}
			c = c.from(4)
		}
		if form != plainIndex {
			var r operand
			r, c = c.operand()
			o.relative = append(o.relative, r)
		}
	}
	return o, c
}
