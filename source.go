package madang

import "embed"

// Source is the engine's own module, which `madang new` writes beside a game. It is here because only
// a package at the top of the module can embed it. The linker leaves it out of programs that do not use it.
//
//go:embed go.mod go.sum LICENSE *.go audio capacity collide decals figure gfx ik input internal madangtest model motion nav particles physics ragdoll terrain ui vmath
//go:embed scripts/dxbc-compiler.sh scripts/debian-unpack.sh
var Source embed.FS
