package driver

// Bytecode is a kind of compiled shader. Each is one bit, so that several make a set.
type Bytecode uint8

// The kinds.
const (
	SPIRV Bytecode = 1 << iota
	DXBC
)

// BytecodeOf returns what the back end of that name takes, or 0 if there is no such back end. It is
// for building shaders for another system; an open device tells in its Info.
func BytecodeOf(backend string) Bytecode {
	return map[string]Bytecode{"vulkan": SPIRV, "d3d11": DXBC, "d3d12": DXBC}[backend]
}
