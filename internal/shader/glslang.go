package shader

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// glslang makes SPIR-V with glslangValidator and two programs that come with it.
type glslang struct{ compiler, optimiser, validator string }

func findGlslang() (compiler, error) {
	var tools []string
	for _, name := range []string{"glslangValidator", "spirv-opt", "spirv-val"} {
		paths := toolPaths(name)
		if len(paths) == 0 {
			return compiler{}, fmt.Errorf("%w for Vulkan: install %s (the packages glslang-tools and spirv-tools, or the Vulkan SDK)", ErrNoCompiler, name)
		}
		tools = append(tools, paths[0])
	}
	g := glslang{tools[0], tools[1], tools[2]}
	return compiler{g.compile, g.preprocess}, nil
}

func (g glslang) preprocess(source string) (string, error) {
	_, text, err := runTool(g.compiler, source, "-D", "-E", "-S", "frag")
	return text, err
}

// remainder matches the operator, and first the places where it must stay a constant, which is then an integer.
var remainder = regexp.MustCompile(`(?m)^[ \t]*#[^.\n]*$|\[[^\]]*\]|\bcase\b[^:]*|\bconst\s+u?int[^;)]*;|%=?`)

// hideRemainders keeps glslang from working out the remainder of float constants, which it gets wrong.
// The optimiser takes the call out again.
func hideRemainders(source string) string {
	const prelude = "int MadangOne() { return 1; }\n#define fmod(a, b) fmod(a, (b) * MadangOne())\n#line 1\n"
	return prelude + remainder.ReplaceAllStringFunc(source, func(found string) string {
		if found == "%" {
			return "* MadangOne() %"
		}
		return found
	})
}

// passes make one function, with no resource in a variable, of glslang's output. Vulkan cannot do without that.
var passes = strings.Fields(`--skip-validation --target-env=vulkan1.1
	--wrap-opkill --eliminate-dead-branches --merge-return --inline-entry-points-exhaustive --eliminate-dead-functions --private-to-local
	--scalar-replacement=100 --convert-local-access-chains --eliminate-local-single-block --eliminate-local-single-store
	--simplify-instructions --eliminate-dead-code-aggressive --vector-dce --eliminate-dead-inserts
	--eliminate-dead-code-aggressive --eliminate-dead-branches --merge-blocks --eliminate-local-multi-store --if-conversion
	--simplify-instructions --eliminate-dead-branches --eliminate-dead-code-aggressive --vector-dce --eliminate-dead-inserts
	--eliminate-dead-code-aggressive --cfg-cleanup`)

func (g glslang) compile(source, entry string, stage Stage) (*Entry, error) {
	code, log, err := runTool(g.compiler, hideRemainders(source),
		"-D", "-V", "-Od", "--target-env", "vulkan1.1", "-e", entry,
		"-S", map[Stage]string{Vertex: "vert", Pixel: "frag", Compute: "comp"}[stage],
		"--auto-map-bindings", "--hlsl-dx-position-w", "-fhlsl_functionality1", "-o", outputName)
	if strings.Contains(log, "Entry point not found") && !strings.Contains(log, "ERROR:") {
		err = errNoEntry // for which some builds of glslang exit with 0
	}
	if err != nil {
		return nil, err
	}
	declared, err := parseSPIRV(code)
	if err != nil {
		return nil, err
	}
	declared.correctArithmetic()
	if code, _, err = runTool(g.optimiser, string(declared.bytes()), slices.Concat(passes, []string{"-o", outputName})...); err != nil {
		return nil, errInvalidSPIRV(err)
	}
	m, err := parseSPIRV(code)
	if err != nil {
		return nil, err
	}
	e, err := entryFromSPIRV(entry, stage, m, declared)
	if err != nil {
		return nil, err
	}
	// A driver trusts what it is given, and invalid code can take the whole device down.
	if _, _, err = runTool(g.validator, string(e.SPIRV), "--target-env", "vulkan1.1"); err != nil {
		return e, errInvalidSPIRV(err)
	}
	if slices.ContainsFunc(m.code, instruction.exceedsShaderModel5) {
		return nil, errors.New("it uses what shader model 5.0 lacks, such as a wave function or a type of 16 or 64 bits")
	}
	if m.gradientInOpenLoop(source) {
		return nil, errGradientInLoop
	}
	return e, nil
}

func errInvalidSPIRV(cause error) error {
	return fmt.Errorf("glslang makes code of it that Vulkan cannot run: compare and convert matrices row by row, call Sample and not tex2D, "+
		"or else rewrite what this names (%s)", strings.Join(strings.Fields(cause.Error()), " "))
}

// exceedsShaderModel5 reports whether the instruction asks for a capability that no device is opened with.
func (i instruction) exceedsShaderModel5() bool {
	const halves, doubles, longs, shorts = 9, 10, 11, 22
	return i.op == opCapability && (i.args[0] > capabilityWriteWithoutFormat || slices.Contains([]uint32{halves, doubles, longs, shorts}, i.args[0]))
}
