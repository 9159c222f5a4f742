package shader

import (
	"bytes"
	"slices"
)

// NarrowMoves returns DXBC that means the same, and in which no move to a part of a register names
// all of its source in order, as in "mov r0.yzw, r1.xyzw". Wine 10's Direct3D 12 takes that for a move
// of the whole register. Microsoft's compiler never writes it, and vkd3d-compiler does.
func NarrowMoves(dxbc []byte) []byte {
	const swizzled, firstLane = 1, 4 // a way of selecting lanes, and the bit at which they start
	out := chunk(slices.Clone(dxbc))
	for _, p := range out.parts() {
		if !p.isProgram() {
			continue
		}
		for _, i := range p.data.instructions() {
			if i.opcode() != dxbcMove {
				continue
			}
			operands := i.operands()
			if len(operands) != 2 {
				continue
			}
			to, from := operands[0], operands[1]
			token, unused, used := from.code.word(0), slices.Index(to.lanes[:], Absent), slices.Max(to.lanes[:])
			if token>>2&3 == swizzled && from.lanes == [4]int{0, 1, 2, 3} && unused >= 0 && used != Absent {
				at := firstLane + 2*unused
				from.code.set(0, token&^(3<<at)|used<<at)
			}
		}
	}
	if !bytes.Equal(out, dxbc) {
		copy(out[4:], checksum(out[20:]))
	}
	return out
}
