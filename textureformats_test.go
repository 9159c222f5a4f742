package madang_test

import (
	"testing"

	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/madangtest"
	"github.com/madang-engine/madang/vmath"
)

func TestTexturesInTGAAndRadiance(t *testing.T) {
	g := madangtest.Start(t, madang.Config{Width: gameSide, Height: gameSide, Assets: inMemory(map[string][]byte{
		"orange.tga": {2: 2, 12: 1, 14: 1, 16: 24, 18: 0x20, 0x80, 0xFF},
		"sun.hdr":    []byte("#?RADIANCE\n\n-Y 2 +X 1\n\x80\x40\x00\x84\x80\x40\x00\x84"), // 8, 4 and 0
	})}, plainSetup)
	s := g.Scene()
	placePoster(s, must(s.LoadTexture("orange.tga", madang.TextureOptions{})), -2)
	dimmed := newUnlit(s, madang.Opaque, vmath.RGB(0.125, 0.125, 0.125))
	dimmed.SetTexture("BaseColorMap", must(s.LoadTexture("sun.hdr", madang.TextureOptions{})))
	placeMesh(s, s.Rectangle(), dimmed, 2, 0, 0)
	g.Frames(1)
	expectColorAt(t, g, -2, 0, 0xff8020)
	expectColorAt(t, g, 2, 0, 0xffbc00)
}
