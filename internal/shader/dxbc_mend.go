package shader

import (
	"bytes"
	"crypto/md5"
	"encoding"
	"encoding/binary"
	"slices"
)

// mend returns the container with its program as the Direct3D 11.3 functional specification
// requires. vkd3d-compiler leaves out what Wine does not read, and a Windows driver may rely on it.
// precise says that the source uses that word, which vkd3d-compiler drops, so no arithmetic may be reordered.
func (c chunk) mend(precise bool) chunk {
	parts := c.parts()
	out := slices.Clone(c[:32+4*len(parts)])
	for i, p := range parts {
		if p.isProgram() {
			if bytes.Contains(c, []byte("vkd3d")) { // it signs its work
				p.data = p.data.moveModifiers()
			}
			p = part{"SHEX", p.data.mendProgram(precise)}
		}
		out.from(32).set(i, len(out))
		out = append(appendWords(append(out, p.name...), uint32(len(p.data))), p.data...)
	}
	out.set(6, len(out))
	copy(out[4:], checksum(out[20:]))
	return out
}

func (c chunk) mendProgram(precise bool) chunk {
	const refactoringAllowed, dynamicIndexed = 1 << 11, 1 << 11
	const constant, linear, centroid, sample = 1, 2, 3, 6
	const position = 1

	out := slices.Clone(c)
	code := out.instructions()
	indexed := map[int]bool{}
	for _, i := range code {
		for _, o := range i.operands() {
			o.visit(func(o operand) {
				if o.kind == operandCBuffer && len(o.relative) > 0 {
					indexed[o.number] = true
				}
			})
		}
	}
	for _, i := range code {
		interpolation, last := i.word(0)>>11&0xf, i.word(len(i)/4-1)
		switch op := i.opcode(); {
		case op == dxbcDeclareCBuffer && indexed[i.word(2)]: // §22.3.3
			i.set(0, i.word(0)|dynamicIndexed)
		case op == dxbcDeclareGeneratedInput:
			i.set(0, i.word(0)&^(0xf<<11)|constant<<11)
		case op == dxbcDeclareSystemInput && last == position: // §16.3
			noPerspective := map[int]int{constant: 4, linear: 4, centroid: 5, sample: 7}
			if mode, wrong := noPerspective[interpolation]; wrong {
				i.set(0, i.word(0)&^(0xf<<11)|mode<<11)
			}
		}
	}
	if precise {
		return out
	}
	// §22.3.2. Without the flag a driver may not so much as fuse a multiplication with an addition.
	if at := slices.IndexFunc(code, func(i chunk) bool { return i.opcode() == dxbcDeclareFlags }); at >= 0 {
		code[at].set(0, code[at].word(0)|refactoringAllowed)
		return out
	}
	out = slices.Insert(out, 8, appendWords(nil, 1<<24|refactoringAllowed|dxbcDeclareFlags)...)
	out.set(1, len(out)/4)
	return out
}

// moveModifiers gives a mov of its own to each -x or |x| of a float that an instruction takes as plain bits.
// vkd3d-compiler leaves them on stores and integer instructions, where they are lost or mean something else.
func (c chunk) moveModifiers() chunk {
	const wholeTemporary, allOfTemporary, xOfTemporary = 0x001000f2, 0x00100e46, 0x0010000a // operand tokens
	code := c.instructions()
	declaration := slices.IndexFunc(code, func(i chunk) bool { return i.opcode() == dxbcDeclareTemporaries })
	if declaration < 0 {
		declaration = slices.IndexFunc(code, func(i chunk) bool { return i.opcode() != dxbcDeclareFlags })
		code = slices.Insert(code, declaration, chunk(appendWords(nil, 2<<24|dxbcDeclareTemporaries, 0)))
	}
	free, added := uint32(code[declaration].word(1)), uint32(0)
	for n, i := range code {
		var moves chunk
		mended, spare := slices.Clone(i[:len(i)-len(i.afterToken())]), free
		for _, o := range i.operands() {
			token := o.code.word(0)
			if token>>31 == 0 || o.code.word(1)>>6&3&^modifiersOf(i.opcode()) == 0 {
				mended = append(mended, o.code...)
				continue
			}
			moves = append(appendWords(moves, uint32(3+len(o.code)/4)<<24|dxbcMove, wholeTemporary, spare), o.code...)
			if token&0xf == allOfTemporary&0xf {
				mended = appendWords(mended, allOfTemporary, spare)
			} else {
				mended = appendWords(mended, xOfTemporary, spare)
			}
			spare++
		}
		if spare > free {
			mended.set(0, mended.word(0)&^(0x7f<<24)|len(mended)/4<<24)
			code[n], added = append(moves, mended...), max(added, spare-free)
		}
	}
	if added == 0 {
		return c
	}
	code[declaration] = appendWords(nil, 2<<24|dxbcDeclareTemporaries, free+added)
	out := slices.Concat(c[:8], slices.Concat(code...))
	out.set(1, len(out)/4)
	return out
}

// modifiersOf returns the bits of the operand modifiers that an opcode takes.
func modifiersOf(op int) int {
	const negate, absolute = 1, 2
	switch {
	case op == 30, op >= 32 && op <= 40, op == 43: // iadd, ieq to ineg, itof
		return negate
	case op == 1, op == 41, op == 42, op == 59, op == 60, // and, ishl, ishr, not, or
		op >= 78 && op <= 87, op >= 131 && op <= 141, // udiv to xor, f16tof32 to bfrev
		op >= dxbcLoadTypedView && op <= 189: // loads, stores and atomics
		return 0
	}
	return negate | absolute
}

// checksum is what Direct3D verifies before it takes a container: MD5 with padding of its own, which
// has the length at the start of the last block and again, disguised, at its end.
func checksum(data []byte) []byte {
	bits, whole := uint32(8*len(data)), len(data)&^(md5.BlockSize-1)
	length, tail := appendWords(nil, bits), append(bytes.Clone(data[whole:]), 0x80)
	if len(tail) <= md5.BlockSize-8 {
		tail = append(length, tail...)
	} else {
		tail = slices.Concat(tail, make([]byte, md5.BlockSize-len(tail)), length)
	}
	tail = appendWords(append(tail, make([]byte, md5.BlockSize-4-len(tail)%md5.BlockSize)...), bits>>2|1)

	h := md5.New()
	h.Write(data[:whole])
	h.Write(tail)
	// Sum would pad again. The saved state has the four words after a signature of four bytes.
	state, _ := h.(encoding.BinaryMarshaler).MarshalBinary()
	var sum []byte
	for word := range slices.Chunk(state[4:4+md5.Size], 4) {
		sum = appendWords(sum, binary.BigEndian.Uint32(word))
	}
	return sum
}
