package shader_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/shader"
)

func randomMembers(r *rand.Rand, prefix string, types []string) (members string) {
	for i := range 1 + r.IntN(3) {
		members += fmt.Sprintf("%s %s%d%s; ", types[r.IntN(len(types))], prefix, i, []string{"", "", "", "", "[2]"}[r.IntN(5)])
	}
	return members
}

// tightSize checks that a type lies as Direct3D packs a structured buffer: with no gaps.
func tightSize(t *testing.T, of shader.Type) (size int) {
	for _, m := range of.Members {
		if m.Offset != size {
			t.Errorf("%s is at %d in SPIR-V and %d in Direct3D", m.Name, m.Offset, size)
		}
		size += tightSize(t, m.Type)
	}
	return (size + 4*of.Columns*max(of.Rows, 1)) * max(of.Length, 1)
}

// Whatever layout one compiler accepts alone, the other accepts alone and lays out the same.
func TestRandomLayoutsAreRefusedOrAgree(t *testing.T) {
	need(t, both)
	r := rand.New(rand.NewPCG(1, 2))
	types := strings.Split("float,uint,float2,float2,float3,float4,int4,float4x4,float3x4,column_major float4x3,float2x2", ",")
	for i := range 24 {
		inner, outer := randomMembers(r, "a", types), randomMembers(r, "b", append(types, "Inner", "Inner"))
		source := "struct Inner { " + inner + "};\ncbuffer B { " + outer + "float last; };\nRWBuffer<float> z;\n[numthreads(1,1,1)] void CS() { z[0] = last; }"
		if i%2 == 1 {
			source = "struct Inner { " + inner + "};\nstruct Outer { " + outer + "};\nRWStructuredBuffer<Outer> B;\n[numthreads(1,1,1)] void CS() { B[0] = B[1]; }"
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			t.Log(source)
			path := write(t, "a.hlsl", source)
			vulkan, _, vulkanErr := shader.Compile(path, shader.Options{Codes: shader.SPIRV})
			direct3D, _, direct3DErr := shader.Compile(path, shader.Options{Codes: shader.DXBC})
			if fmt.Sprint(vulkanErr) != fmt.Sprint(direct3DErr) {
				t.Fatalf("for Vulkan: %v\nfor Direct3D: %v", vulkanErr, direct3DErr)
			}
			if vulkanErr != nil {
				wantError(t, vulkanErr, "in Direct3D and")
				return
			}
			validate(t, vulkan.Entries[0].SPIRV)
			v, d := vulkan.Entries[0].Resources[0], direct3D.Entries[0].Resources[0]
			if v.Size != d.Size || fmt.Sprintf("%#v", v.Type) != fmt.Sprintf("%#v", d.Type) {
				t.Errorf("for Vulkan: %#v\nfor Direct3D: %#v", v, d)
			}
			if v.Class != shader.CBuffer && tightSize(t, v.Type) != v.Size {
				t.Errorf("a stride of %d leaves a gap", v.Size)
			}
		})
	}
}
