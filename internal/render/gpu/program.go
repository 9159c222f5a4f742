package gpu

import (
	"embed"
	"fmt"
	"sync"

	"github.com/madang-engine/madang/gfx"
)

// Program is one of the engine's own .shader files, which is read when it is first needed.
type Program struct{ load func() *gfx.Program }

// Embedded returns the program in a file. A fault in it is the engine's own, and panics.
func Embedded(files embed.FS, name string) *Program {
	return &Program{sync.OnceValue(func() *gfx.Program { return must(gfx.LoadProgram(must(files.ReadFile(name)))) })}
}

// Load returns the whole program.
func (p *Program) Load() *gfx.Program { return p.load() }

// Entry returns one of its shaders.
func (p *Program) Entry(name string) *gfx.Shader { return must(p.load().Shader(name)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("render: an embedded shader is broken: %v", err))
	}
	return value
}
