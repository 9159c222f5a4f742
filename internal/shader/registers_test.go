package shader_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/madang-engine/madang/internal/shader"
)

func TestEveryCompilerGivesTheSameRegisters(t *testing.T) {
	const source = `
#define AT(letter, number) register(letter##number)
#define PICTURE(name) Texture2D name
#if 0
Texture2D leftOut : register(t1);
#endif
typedef Texture2D<float4> Picture;
struct TextureInfo { float4 tint; };

cbuffer Unused { float4 u; }
cbuffer Late { float4 late; };
cbuffer Fixed
	: register ( b2 ) { float4 fixed : packoffset(c0); }
TextureInfo loose;
Texture2D z, y : AT(t, 5), idle;
Texture2D reserved : register(t0);
PICTURE(x);
uniform Picture w;
StructuredBuffer<TextureInfo> v;
Buffer<float4>b:register(T9);
SamplerState second;
SamplerState first : register(s0);
RWBuffer<uint> counts;
RWStructuredBuffer<float4> results : register(u0);

float4 look(Texture2D z, SamplerState s) { return z.SampleLevel(s, 0, 0); }

[numthreads(1, 1, 1)]
void CS() {
	counts[0] = 1;
	results[0] = late + fixed + loose.tint + look(z, first) + look(y, second) + look(x, first) + look(w, first) + v[0].tint + b[0];
}`
	const want = "$Globals=b0 Fixed=b2! Late=b3 b=t9! counts=u1 first=s0! results=u0! second=s1 v=t6 w=t4 x=t3 y=t5! z=t1"
	eachCompiler(t, func(t *testing.T, code shader.Codes) {
		b, err := shader.Decode(compile(t, source, code).Encode())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range b.Entries[0].Resources {
			got = append(got, fmt.Sprint(r.Name, "=", r.At, map[bool]string{true: "!"}[r.Explicit]))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}
