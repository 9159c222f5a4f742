package shader

import (
	"bytes"
	"testing"
)

func TestNarrowMovesChangesOnlyLanesThatAreNotRead(t *testing.T) {
	const xyzw, wyzw, xyyw, yxzw = 0xe4, 0xe7, 0xd4, 0xe1
	// container holds "mov r0.MASK, r1.SWIZZLE".
	container := func(mask, swizzle uint32) []byte {
		c := chunk(appendWords([]byte("DXBC"), 0, 0, 0, 0, 1, 72, 1, 36))
		c = appendWords(append(c, "SHEX"...), 28, 0x50050, 7, 5<<24|dxbcMove, 0x100002|mask<<4, 0, 0x100006|swizzle<<4, 1)
		copy(c[4:], checksum(c[20:]))
		return c
	}
	for _, c := range []struct{ mask, swizzle, want uint32 }{
		{0b1110, xyzw, wyzw}, {0b0011, xyzw, xyyw}, {0b1111, xyzw, xyzw}, {0b1110, yxzw, yxzw},
	} {
		given := container(c.mask, c.swizzle)
		if got := NarrowMoves(given); !bytes.Equal(got, container(c.mask, c.want)) || !bytes.Equal(given, container(c.mask, c.swizzle)) {
			t.Errorf("mask %04b, swizzle %#x: got %x", c.mask, c.swizzle, got)
		}
	}
}
