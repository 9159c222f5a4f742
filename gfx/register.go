package gfx

import (
	"fmt"

	"github.com/madang-engine/madang/internal/shader"
)

// Register is a numbered place through which a shader reaches a resource: a Letter and a Number.
// A resource is at the register that its declaration names. Those that name none take the lowest
// that are free, in the order of the file, whether or not they are used.
type Register = shader.Register

// B returns the register of a cbuffer, from 0 to 13.
func B(number int) Register { return Register{Letter: 'b', Number: number} }

// T returns the register of a texture or buffer that is only read, from 0 to 127.
func T(number int) Register { return Register{Letter: 't', Number: number} }

// S returns the register of a sampler, from 0 to 15.
func S(number int) Register { return Register{Letter: 's', Number: number} }

// U returns the register of an RW texture or buffer, from 0 to 7.
func U(number int) Register { return Register{Letter: 'u', Number: number} }

var allStages = [...]Stage{VertexStage, PixelStage, ComputeStage}

// Device.bound starts with the registers of each stage, and then one place that stays empty.
const noRegister = len(allStages) * shader.Registers

// registerPlace returns a register's index in Device.bound, or noRegister if there is no such register.
func registerPlace(stage Stage, r Register) int {
	if i, exists := r.Index(); exists {
		for n, s := range &allStages {
			if s == stage {
				return n*shader.Registers + i
			}
		}
	}
	return noRegister
}

// BindRegister puts a resource in a register of the given stages, or of all if none is given, until another
// replaces it; nil empties it. It is checked as for [Device.Bind], and panics if there is no such register.
//
// Where both a resource's name and its register are bound, one that is declared with register() takes
// whichever was bound later, and any other takes its name's.
func (d *Device) BindRegister(register Register, r Resource, stages ...Stage) {
	if len(stages) == 0 {
		stages = allStages[:]
	}
	for _, stage := range stages {
		i := registerPlace(stage, register)
		if i == noRegister {
			misuse("a %s shader has no register %v: each stage has b0 to b13, t0 to t127, s0 to s15 and u0 to u7", stage, register)
		}
		d.put(i, r)
	}
}

// source returns the index in d.bound from which a binding takes its resource. A register that the
// shader did not ask for never overrides a name, so the engine's own shaders are safe from a game's registers.
func (d *Device) source(b *binding) int {
	if placed := &d.bound[b.register]; placed.resource != nil {
		if named := &d.bound[b.name]; named.resource == nil || b.Explicit && placed.order > named.order {
			return b.register
		}
	}
	return b.name
}

// checkRegisters returns an error if what old takes from a register would not reach p.
func (p *Pipeline) checkRegisters(old *Pipeline) error {
	for i := range old.bindings {
		was := &old.bindings[i]
		if old.device.source(was) != was.register {
			continue
		}
		for _, b := range p.bindings {
			if b.name == was.name && b.shader.Stage() == was.shader.Stage() && b.At != was.At {
				return fmt.Errorf("%v now has %s at %v, and Go code binds it at %v", b.shader, b.Name, b.At, was.At)
			}
		}
	}
	return nil
}
