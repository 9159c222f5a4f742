// Shaders for the tests of binding by register. Each resource gives one channel of the result.

cbuffer Placing : register(b1) { float4 depth; };
cbuffer Tinting : register(b1) { float4 tint; }; // only the pixel shader's, so it can share b1
Texture2D<float4> fixedPicture : register(t0);
Buffer<float4> fixedWords : register(t7);
SamplerState fixedFilter : register(s1);

// These take what is left: b0, t1 and t2, s0, u1.
cbuffer Free { float4 free; };
Texture2D<float4> unused;
Texture2D<float4> freePicture;
SamplerState freeFilter;
RWBuffer<uint> freeOut;
RWBuffer<uint> fixedOut : register(u0);

float4 VSWhole(uint id : SV_VertexID) : SV_Position { return float4(float2(id & 1, id >> 1) * float2(2, -2) + float2(-1, 1), depth.x, 1); }

float4 PSFixed(float4 position : SV_Position) : SV_Target {
    return float4(tint.x, fixedPicture.SampleLevel(fixedFilter, 1.25, 0).x, fixedWords[0].x, position.z);
}

float4 PSFree(float4 position : SV_Position) : SV_Target {
    return float4(free.x, freePicture.SampleLevel(freeFilter, 1.25, 0).x, 0, position.z);
}

[numthreads(1, 1, 1)]
void CSRegisters() {
    fixedOut[0] = uint(fixedWords[0].x);
    freeOut[0] = uint(free.x);
}
