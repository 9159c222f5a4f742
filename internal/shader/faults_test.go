package shader_test

import (
	"bytes"
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/shader"
)

// verdicts wants each compiler to refuse the sources with those words, or for none to build them.
func verdicts(t *testing.T, cases [][2]string) {
	for _, c := range cases {
		t.Run(c[1], func(t *testing.T) {
			eachCompiler(t, func(t *testing.T, code shader.Codes) {
				t.Log(c[0])
				_, _, err := shader.Compile(write(t, "a.fx", c[0]), shader.Options{Codes: code})
				if c[1] != "" {
					wantError(t, err, strings.Split(c[1], "…")...)
				} else if err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestEffectSyntaxIsNamed(t *testing.T) {
	verdicts(t, [][2]string{
		{plain + "technique11 T\n{\n pass P0 { SetPixelShader(CompileShader(ps_5_0, PS())); }\n}", "a.fx:2: …technique11 is not supported"},
		{plain + "technique T { pass { PixelShader = compile ps_2_0 PS(); } }", "technique is not supported"},
		{"\nSamplerState s : register(s0)\n{\n Filter = MIN_MAG_MIP_POINT;\n};\n" + plain, "a.fx:2: …SamplerState block is not supported"},
		{"sampler2D s = sampler_state { MinFilter = POINT; };\n" + plain, "sampler2D block"},
		{"BlendState b { BlendEnable[0] = TRUE; };\n" + plain, "BlendState block"},
		{"cbuffer C\n{\n float a;\n float4 tint = { 1, 1, 1, 1 };\n};\n" + plain, "a.fx:4: …initialiser of a parameter"},
		{"static float a[2] = { 1, 2 };\nfloat b < string UIName = \"b\"; > = 2;\n" + plain, "a.fx:2: …initialiser"},
		{"float F() { return 1; }\nconst float Pi = 3.14;\n" + plain, "a.fx:2: …make it static const"},
		{"float4 PS(uniform float k = 2) : SV_Target { return k; }", "uniform parameter"},
		{"#if 0\ntechnique11 T { pass P { } }\nfloat k = 1;\n#endif\n" + plain, ""},
		{"#define CONSTANT static const\nCONSTANT float k = 1;\nstatic const float a[2] = { 1, 2 }, b = 3;\nfloat4 c < string UIName = \"c;\"; float UIMax = 2; >;\n" +
			"float F(float x, float y = 2) { float z = x; if (z == y) { z = 1; } return z; }\n" + plain, ""},
	})
}

func TestWhatVulkanWouldMisreadIsRefused(t *testing.T) {
	verdicts(t, [][2]string{
		{"float4 VS(column_major float4x4 m : WORLD) : SV_Position { return m[1]; }", "make it row_major"},
		{"#pragma pack_matrix(column_major)\nstruct In { matrix m : WORLD; };\nfloat4 VS(In i) : SV_Position { return i.m[1]; }", "a.fx:2: …make it row_major"},
		{"#pragma pack_matrix(column_major)\nfloat4x4 w : WORLD;\nfloat4 VS(row_major float4x4 m : M) : SV_Position { return m[1] + w[0]; }", ""},
		{"#define M (9 % 7)\nstatic const int N = 7 % 4; float4 a[N][M], b[5 % 3];\nfloat4 PS(uint i : I) : SV_Target { switch (i % 2) { case 3 % 2: return a[1][1]; } return b[1]; }", ""},
	})
}

func TestSampleInALoop(t *testing.T) {
	var cases [][2]string
	for _, c := range [][2]string{
		{"for (int i = 0; i < n; i++) s += T.Sample(S, uv * i);", "X3511"},
		{"while (s.x < 1) s += T.SampleBias(S, uv + s.xy, 1);", "X3511"},
		{"for (float x = 0; x < 1; x += uv.x) s += ddx(uv.y * x);", "X3511"},
		{"for (;;) { s += T.Sample(S, s.xy); if (s.x > 1) return s; }", "X3511"},
		{"for (int i = 0; i < n; i++) [loop] for (int j = 0; j < 2; j++) s += Fetch(uv * i * j);", "X3511"},
		{"[loop] for (int i = 0; i < 4; i++) { s += T.Sample(S, uv * i); if (s.x > 1) break; }", "X3511"},
		{"for (int i = 0; i < n; i++) s += T.SampleLevel(S, uv * i, 0); s += T.Sample(S, s.xy);", ""},
		{"[loop] for (int i = 0; i < 4; i++) s += T.Sample(S, uv * i);", ""},
		{"for (int i = 0; i < 4; i++) { if (i >= n) break; s += Fetch(uv * i); }", ""},
		{"for (int i = 0; i < 4 && s.x < 1; i++) s += T.Sample(S, uv * i);", ""},
		{"[unroll(4)] for (int i = 0; i < n; i++) s += T.Sample(S, uv * i);", ""},
		{"[loop] for (int i = 0; i < 2; i++) { s += T.Sample(S, uv * i); for (int j = 0; j < n; j++) s *= s; }", ""},
	} {
		c[0] = "Texture2D T; SamplerState S; int n;\nfloat4 Fetch(float2 uv) { return T.Sample(S, uv); }\n" +
			"float4 PS(float2 uv : TEXCOORD) : SV_Target { float4 s = 0; " + c[0] + " return s; }"
		cases = append(cases, c)
	}
	verdicts(t, cases)
}

func TestOnlyValidSPIRVIsBuilt(t *testing.T) {
	need(t, shader.SPIRV)
	source := func(value string) string {
		return "cbuffer C { float3x4 A, B; float T; }; sampler2D s;\nfloat4 PS(float3 p : P) : SV_Target { float3x4 m = " + value + "; return mul(p, m); }"
	}
	const works = "lerp(A, B, T) + lerp(A, B, A) + abs(A) + max(A, 0) + min(A, B) + clamp(A, 0, B) + saturate(A) + " +
		"smoothstep(0, 1, A) + pow(A, 2) + log10(A) + mad(A, B, A) + ddx(A * p.x) + fmod(A, B)"
	validate(t, compile(t, source(works), shader.SPIRV).Entries[0].SPIRV)
	for value, want := range map[string]string{
		"A > B ? A : B":          "Vulkan cannot run",
		"(int3x4)A":              "Vulkan cannot run",
		"A * tex2D(s, p.xy).x":   "",
		"A * WaveActiveSum(p.x)": "shader model 5.0 lacks",
	} {
		_, _, err := shader.Compile(write(t, "a.hlsl", source(value)), shader.Options{Codes: shader.SPIRV})
		wantError(t, err, "a.hlsl:2: ", want)
	}
}

func TestUnmarkedMatricesAreFound(t *testing.T) {
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		for declarations, want := range map[string]string{
			"cbuffer C { row_major matrix a; matrix m; };":                                        "m",
			"cbuffer C { float3x4 m; float after; };":                                             "m",
			"typedef float4x4 M; M m;":                                                            "m",
			"struct S { float4 v; float4x4 k[2]; }; cbuffer C { S s; };\n#define m s.k[1]":        "s.k",
			"struct S { float4x4 k; }; StructuredBuffer<S> b;\n#define m b[0].k":                  "k",
			"cbuffer C { row_major float4x4 m; column_major float4x4 b; };":                       "",
			"#pragma pack_matrix(row_major)\ncbuffer C { float4x4 m; };":                          "",
			"#pragma pack_matrix(column_major)\ncbuffer C { float4x4 m; row_major float4x4 b; };": "",
		} {
			r := compile(t, declarations+"\nfloat4 PS() : SV_Target { return m[1]; }", code).Entries[0].Resources[0]
			if got, _ := r.Type.Find(func(t shader.Type) bool { return t.Unmarked }); got != want {
				t.Errorf("%s: the unmarked matrix is %q, want %q", declarations, got, want)
			}
		}
	})
}

// disassemble runs a tool on bytecode. vkd3d-compiler also verifies the checksum.
func disassemble(t *testing.T, code []byte, tool string, args ...string) string {
	t.Helper()
	need(t, both)
	cmd := exec.Command(shader.ToolPaths(tool)[0], args...)
	cmd.Stdin = bytes.NewReader(code)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%s: %s", tool, exit.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

var (
	indexedCBuffer = regexp.MustCompile(`(cb\d+)\[[a-z]`)
	wrongModifier  = regexp.MustCompile(`(?m)^\s*((store_|atomic_|and ).*(, -|\|)|iadd.*\|).*`)
	wrongInput     = regexp.MustCompile(`dcl_input_ps_siv (linear |constant )?(centroid |sample )?v.*position`)
)

// checkRules holds both codes to the rules of their specifications that Wine and lavapipe let pass.
func checkRules(t *testing.T, e *shader.Entry) {
	t.Helper()
	if text := disassemble(t, e.SPIRV, "spirv-dis", "-"); strings.Contains(text, "OpSRem") || strings.Contains(text, "OpSMod") {
		t.Error("the SPIR-V takes a signed remainder, which Vulkan leaves undefined for negative numbers")
	}
	text := disassemble(t, e.DXBC, "vkd3d-compiler", "-x", "dxbc-tpf", "-b", "d3d-asm")
	if wrong := wrongInput.FindString(text); wrong != "" {
		t.Errorf("the interpolation is wrong in %s", wrong)
	}
	if wrong := wrongModifier.FindString(text); wrong != "" {
		t.Errorf("only arithmetic takes a modifier, and not %s", wrong)
	}
	// The disassembler does not show this mode, so count the opcode tokens that have it.
	if bytes.Count(e.DXBC, []byte{0x63, 0x08, 0, 4}) != strings.Count(text, "dcl_input_ps_sgv") {
		t.Error("a generated input, such as is_front_face, is not constant")
	}
	indexed := map[string]bool{}
	for _, m := range indexedCBuffer.FindAllStringSubmatch(text, -1) {
		indexed[m[1]] = true
	}
	for _, m := range regexp.MustCompile(`(?i)dcl_constantBuffer (cb\d+)\[\d+\], (\w+)`).FindAllStringSubmatch(text, -1) {
		if indexed[m[1]] != (m[2] == "dynamicIndexed") {
			t.Errorf("%s does not say how it is indexed", m[0])
		}
	}
	if !strings.Contains(text, "dcl_globalFlags refactoringAllowed") || strings.Count(text, "dcl_globalFlags") > 1 || !bytes.Contains(e.DXBC, []byte("SHEX")) {
		t.Error("the DXBC must be a SHEX chunk that allows refactoring, once")
	}
}

func TestBytecodeFollowsTheSpecifications(t *testing.T) {
	b := compile(t, `
		cbuffer Plain { float4 a[2]; int n; }; cbuffer Indexed { float4 b[8]; }; cbuffer Index { int4 c[8]; };
		float4 VS(uint id : SV_VertexID) : SV_Position { float4 own[2] = a; own[c[id].x] = 1; return own[n] - abs(b[n % 3]); }
		[earlydepthstencil]
		float4 PS(centroid float4 p : SV_Position, bool front : SV_IsFrontFace, uint id : SV_PrimitiveID) : SV_Target { return p + front + a[1] + b[id]; }
		RWBuffer<uint> bits; RWTexture2D<float4> canvas;
		[numthreads(1, 1, 1)] void CSStore() { canvas[uint2(0, 0)] = -abs(a[0]); }
		[numthreads(1, 1, 1)] void CSBits() { InterlockedMax(bits[0], (asuint(-b[n].x) & asuint(abs(a[0].y))) + asuint(abs(a[1].z))); }
		`, both)
	for _, e := range b.Entries {
		checkRules(t, e)
	}
	// The checksum pads in one of two ways, by the length.
	for n := range 16 {
		e := compile(t, "float4 PS(float4 p : P"+strings.Repeat("LONG", n)+") : SV_Target { return p; }", shader.DXBC).Entries[0]
		disassemble(t, e.DXBC, "vkd3d-compiler", "-x", "dxbc-tpf", "-b", "d3d-asm")
	}
	e := compile(t, "float a; float4 PS() : SV_Target { precise float x = a * a + a; return x; }", shader.DXBC).Entries[0]
	if strings.Contains(disassemble(t, e.DXBC, "vkd3d-compiler", "-x", "dxbc-tpf", "-b", "d3d-asm"), "refactoringAllowed") {
		t.Error("precise arithmetic may be reordered")
	}
}
