package shader_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/madang-engine/madang/internal/shader"
)

const (
	both  = shader.SPIRV | shader.DXBC
	plain = "float4 PS() : SV_Target { return 1; }\n"
)

var (
	installed = shader.Installed()
	backends  = map[string]shader.Codes{"vulkan": shader.SPIRV, "d3d11": shader.DXBC}
)

// write puts files in a new folder, as pairs of name and text, and returns the path of the first.
func write(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(pair[1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

func need(t *testing.T, codes shader.Codes) {
	t.Helper()
	if installed&codes == codes {
		return
	}
	if runtime.GOOS == "windows" {
		t.Skip("needs the Vulkan SDK's shader tools")
	}
	t.Fatal("a shader compiler is missing: run scripts/setup.sh test and scripts/dxbc-compiler.sh")
}

// eachCompiler runs a test with each compiler alone. It needs both, which leaves out Wine's own.
func eachCompiler(t *testing.T, test func(*testing.T, shader.Codes)) {
	need(t, both)
	for name, code := range backends {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, code)
		})
	}
}

func compile(t *testing.T, source string, codes shader.Codes) *shader.Bundle {
	t.Helper()
	need(t, codes)
	b, _, err := shader.Compile(write(t, "a.hlsl", source), shader.Options{Codes: codes})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func validate(t *testing.T, code []byte) {
	t.Helper()
	need(t, shader.SPIRV)
	cmd := exec.Command(shader.ToolPaths("spirv-val")[0], "--target-env", "vulkan1.1", "-")
	cmd.Stdin = bytes.NewReader(code)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("spirv-val: %v\n%s", err, out)
	}
}

const everything = `
struct Light { float3 direction; float power; };
cbuffer Scene { float4x4 view; float3 eye; float time; Light lights[2]; column_major float4x3 bone; bool on; int2 size; };
cbuffer Idle { float4 idle; };
float4 loose;
struct Item { float3 at; uint id; float4x4 m; };
StructuredBuffer<Item> items; RWStructuredBuffer<uint> counts;
Buffer<float4> table; RWBuffer<uint> words; RWTexture2D<float4> canvas; RWTexture2DArray<float> heights;
Texture2D picture; Texture2DArray<float> shadows; TextureCube sky; Texture2D<uint> ids;
SamplerState smooth; SamplerComparisonState nearer;
struct In { float4 p : SV_POSITION; float3 unused : Normal; float4x4 world : WORLD; uint n : SV_InstanceID; };
struct Out { float4 p : SV_Position; float2 uv[2] : TEXCOORD; nointerpolation uint id : ID3; float3 d : DIRECTION; };
Out VS(In i) {
	Out o = (Out)0;
	o.p = mul(mul(i.p, i.world), view) + table[i.n] + loose;
	o.id = items[i.n].id;
	return o;
}
float4 PS(Out i, bool front : SV_IsFrontFace) : SV_Target {
	return picture.Sample(smooth, i.uv[1]) * shadows.SampleCmpLevelZero(nearer, i.d, time) + sky.Sample(smooth, i.d) * ids[i.p.xy] * i.p.w;
}
[numthreads(8, 4, 2)]
void CS(uint3 id : SV_DispatchThreadID) {
	InterlockedAdd(counts[0], 1);
	words[id.x] = words[0];
	canvas[id.xy] = 1;
	heights[id] += 1;
}`

func TestCompilersGiveOneDescription(t *testing.T) {
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		b := compile(t, everything, code)
		vs, ps, cs := b.Entries[0], b.Entries[1], b.Entries[2]
		var got []string
		for _, e := range b.Entries {
			for _, r := range e.Resources {
				got = append(got, string(r.Class)+" "+r.Name)
			}
		}
		want := []string{
			"cbuffer $Globals", "cbuffer Scene", "StructuredBuffer items", "Buffer table",
			"cbuffer Scene", "Texture2D ids", "SamplerComparisonState nearer", "Texture2D picture", "Texture2DArray shadows", "TextureCube sky", "SamplerState smooth",
			"RWTexture2D canvas", "RWStructuredBuffer counts", "RWTexture2DArray heights", "RWBuffer words",
		}
		if !slices.Equal(got, want) {
			t.Fatalf("resources:\n got %q\nwant %q", got, want)
		}
		var members []any
		for _, m := range vs.Resources[1].Type.Members {
			members = append(members, m.Type.String(), m.Offset)
		}
		for _, check := range [][2]any{
			{members, []any{"float4x4", 0, "float3", 64, "float", 76, "struct[2]", 80, "column_major float4x3", 112, "uint", 160, "int2", 164}},
			{shader.List(vs.Inputs), "float4 SV_POSITION0, float3 NORMAL0, float4 WORLD0, float4 WORLD1, float4 WORLD2, float4 WORLD3, uint SV_INSTANCEID0"},
			{shader.List(vs.Outputs), "float4 SV_POSITION0, float2 TEXCOORD0, float2 TEXCOORD1, uint ID3, float3 DIRECTION0"},
			{vs.Resources[1].Size, 176},
			{vs.Resources[2].Size, 80},
			{vs.Resources[3].Type.String(), "float4"},
			{ps.Resources[1].Type.Scalar, shader.Uint},
			{cs.Threads, [3]int{8, 4, 2}},
		} {
			if !reflect.DeepEqual(check[0], check[1]) {
				t.Errorf("got %v, want %v", check[0], check[1])
			}
		}
	})
}

func TestLinkedSPIRVIsValid(t *testing.T) {
	b := compile(t, everything, both)
	vs, ps, err := shader.Link(shader.SPIRV, b.Entries[0], b.Entries[1], true)
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range [][]byte{vs.Code, ps.Code, b.Entries[2].SPIRV} {
		validate(t, code)
	}
	seen := map[int]bool{}
	for _, binding := range append(vs.Bindings, ps.Bindings...) {
		if seen[binding.Slot] {
			t.Errorf("binding %d is used twice", binding.Slot)
		}
		seen[binding.Slot] = true
	}
}

func TestEachCompilerAlone(t *testing.T) {
	for name, code := range backends {
		t.Run(name, func(t *testing.T) {
			e := compile(t, "cbuffer C { float4 tint; };\nfloat4 PS() : SV_Target { return tint; }", code).Entries[0]
			if s, err := e.Load(code); err != nil || len(s.Bindings) != 1 || e.Resources[0].Name != "C" {
				t.Errorf("got %+v, %v", s, err)
			}
			_, err := e.Load(both &^ code)
			wantError(t, err, "PS was built without", "madang shader build")
			_, _, err = shader.Compile(write(t, "a.hlsl", "float4 PS() : SV_Target { return nothing; }"), shader.Options{Codes: code})
			wantError(t, err, "a.hlsl:1: ", "nothing")
		})
	}
}

func TestRefusals(t *testing.T) {
	const group = "[numthreads(1, 1, 1)] void CS() "
	for _, c := range [][2]string{
		{"float4 main() : SV_Target { return 1; }", "has no entry point"},
		{"#if 0\n" + plain + "#endif", "has no entry point"},
		{"cbuffer C { float a[2]; float b; }; float4 PS() : SV_Target { return b; }", "float b lies at byte 20 in Direct3D and 32 in Vulkan"},
		{"StructuredBuffer<float3> s; float4 PS() : SV_Target { return s[1].x; }", "12 bytes apart in Direct3D and 16 in Vulkan"},
		{"struct B { float4x3 m; }; StructuredBuffer<B> s; float4 PS() : SV_Target { return s[1].m[0].x; }", "use float4 rows"},
		{"StructuredBuffer<float4x4> s; float4 PS() : SV_Target { return s[1][0]; }", "put the matrix in a struct"},
		{"\ntypedef column_major float4x4 M;\n" + plain, "a.hlsl:2: the compiler for Vulkan drops column_major"},
		{"AppendStructuredBuffer<uint> a;\n" + plain, "a.hlsl:1: AppendStructuredBuffer does not work"},
		{"Texture3D v; float4 PS() : SV_Target { return v.Load(int4(0, 0, 0, 0)); }", "v is not a kind of resource"},
		{"Texture2D v[2]; float4 PS() : SV_Target { return v[1].Load(int3(0, 0, 0)); }", "is not a kind of resource"},
		{"Buffer<float3> b; float4 PS() : SV_Target { return b[0].x; }", "three components"},
		{"RWBuffer<float4> b;" + group + "{ b[0] = b[1]; }", "reads only float, int or uint"},
		{"RWBuffer<uint> b; float4 PS() : SV_Target { b[0] = 1; return 1; }", "outside a compute shader"},
		{"float4 PS() : SV_Target4 { return 1; }", "at most 4 colour targets"},
		{"float4 VS() : COLOR { return 1; }", "must write SV_Position"},
		{"#include \"gone.hlsli\"\n" + plain, "gone.hlsli"},
	} {
		t.Run(c[1], func(t *testing.T) {
			eachCompiler(t, func(t *testing.T, code shader.Codes) {
				_, _, err := shader.Compile(write(t, "a.hlsl", c[0]), shader.Options{Codes: code})
				wantError(t, err, "a.hlsl", c[1])
			})
		})
	}
}

func TestSubtractingAUintFromAFloatIsRefused(t *testing.T) {
	need(t, both)
	source := func(value string) string {
		return "float x; uint n; int i; float4 PS() : SV_Target { return " + value + "; }"
	}
	for _, wrong := range []string{"x - n", "x - 3u"} {
		_, _, err := shader.Compile(write(t, "a.hlsl", source(wrong)), shader.Options{Codes: both})
		wantError(t, err, "a.hlsl:1: PS", "x - (float)n")
	}
	compile(t, source("x - (float)n - i + (n - 3u) * 4294967296.0"), both)
}

func TestStagesLinkAlikeOnBothBackEnds(t *testing.T) {
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		b := compile(t, `
			void VS(out float4 p : SV_Position, out float2 uv : TEXCOORD, out float4 c : COLOR) { p = 1; uv = 1; c = 1; }
			float4 PSPrefix(float4 p : SV_Position, float2 uv : texcoord0) : SV_Target { return uv.x; }
			float4 PSSwapped(float4 p : SV_Position, float4 c : COLOR, float2 uv : TEXCOORD) : SV_Target { return c; }
			float4 PSNoPosition(float2 uv : TEXCOORD) : SV_Target { return uv.x; }
			float4 PSWider(float4 p : SV_Position, float3 uv : TEXCOORD) : SV_Target { return uv.z; }
			float4 PSStranger(float4 p : SV_Position, float3 n : NORMAL) : SV_Target { return n.x; }`, code)
		for i, want := range []string{"", "COLOR0 is not in the same place", "TEXCOORD0 is not in the same place", "written as float2 and read as float3", "reads NORMAL0, which the vertex shader does not write"} {
			if _, _, err := shader.Link(code, b.Entries[0], b.Entries[i+1], false); want != "" {
				wantError(t, err, want)
			} else if err != nil {
				t.Error(err)
			}
		}
	})
}

func TestIncludesAndEpilogue(t *testing.T) {
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		options := shader.Options{Codes: code, Epilogue: func(string) string { return `#include "wrap.hlsli"` }, Headers: fstest.MapFS{
			"engine.hlsli": {Data: []byte("#pragma once\nstatic const float Half = 0.5;")},
			"wrap.hlsli":   {Data: []byte("#include <engine.hlsli>\nfloat4 PSWrapped() : SV_Target { return Shade(); }\n#ifdef MASK\nfloat4 PSMask() : SV_Target { return 0; }\n#endif")},
		}}
		main := "#include \"engine.hlsli\"\n#include \"lib\\one.hlsli\"\n/*\n#include \"no.hlsli\"\nvoid CSOld() {}\n*/\n#if 0\n#include \"no.hlsli\"\n#endif\nfloat4 Shade() { return One() * Half; }"
		one := "#include \"two.hlsli\"\nfloat One() { return Two / 2; }"
		path := write(t, "a.hlsl", main, "lib/one.hlsli", one, "lib/two.hlsli", "#include \"one.hlsli\"\nstatic const float Two = 2;")
		b, files, err := shader.Compile(path, options)
		if err != nil {
			t.Fatal(err)
		}
		if len(b.Entries) != 1 || b.Entries[0].Name != "PSWrapped" || len(b.Sources) != 5 {
			t.Errorf("got %d entries and the sources %v", len(b.Entries), b.Sources)
		}

		two := filepath.Join(filepath.Dir(path), "lib", "two.hlsli")
		if err := os.WriteFile(two, []byte("/* a\nb */\nstatic const float Two = Three;"), 0o644); err != nil {
			t.Fatal(err)
		}
		_, filesAfter, err := shader.Compile(path, options)
		wantError(t, err, two+":3: ", "Three")
		if !slices.Contains(files, two) || !slices.Contains(filesAfter, two) {
			t.Errorf("%s is not among %v and %v", two, files, filesAfter)
		}
	})
}

func TestErrorsGiveTheLine(t *testing.T) {
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		const before = "#define PAIR(a, b) \\\n a b;\nPAIR(float,\n x)\n#if 1\n#else\n#endif\n#pragma pack_matrix(row_major)\n"
		for _, broken := range []string{"float4 PS() : SV_Target { return nothing; }", "float4 PS() : SV_Target { return 1 }", "#error stop\n" + plain} {
			_, _, err := shader.Compile(write(t, "a.hlsl", before+broken), shader.Options{Codes: code})
			wantError(t, err, "a.hlsl:9: ")
		}
	})
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	need(t, shader.SPIRV)
	want := compile(t, plain, installed).Encode()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("// 마당\r\n" + plain)
	for _, text := range []string{plain, "\ufeff" + plain, wide, "// \xb8\xb6\xb4\xe7\r\n" + strings.TrimSpace(plain)} {
		if got := compile(t, text, installed).Encode(); !bytes.Equal(got, want) {
			t.Errorf("%q gives another bundle", text)
		}
	}
}

func TestIncludesCannotMultiplyWithoutEnd(t *testing.T) {
	var files []string
	for c := 'a'; c < 'z'; c++ {
		files = append(files, string(c), strings.Repeat("#include \""+string(c+1)+"\"\n", 4))
	}
	_, _, err := shader.Compile(write(t, files...), shader.Options{})
	wantError(t, err, "longer than 4 MiB")
}

func TestMissingCompiler(t *testing.T) {
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	_, _, err := shader.Compile(write(t, "a.hlsl", plain), shader.Options{Codes: both})
	if wantError(t, err, "glslang-tools"); !errors.Is(err, shader.ErrNoCompiler) {
		t.Errorf("%v does not wrap ErrNoCompiler", err)
	}
}
