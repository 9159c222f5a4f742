// Compute shaders for the conformance tests.

#include "heavy.hlsli"

RWBuffer<uint> words;
Buffer<uint4> quads;
RWStructuredBuffer<uint> sums;

[numthreads(4, 1, 1)]
void CSCount(uint3 id : SV_DispatchThreadID) { words[id.x] = numbers.x + id.x; }

[numthreads(4, 1, 1)]
void CSDouble(uint3 id : SV_DispatchThreadID) { words[id.x] = words[id.x] * 2; }

[numthreads(1, 1, 1)]
void CSSumQuads(uint3 id : SV_DispatchThreadID) {
    uint4 q = quads[id.x];
    sums[id.x] = q.x + q.y + q.z + q.w;
}

// CSArguments writes the four numbers from the second word on.
[numthreads(1, 1, 1)]
void CSArguments() {
    words[1] = numbers.x;
    words[2] = numbers.y;
    words[3] = numbers.z;
    words[4] = numbers.w;
}

groupshared uint threads;

[numthreads(8, 4, 2)]
void CSAtomics(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    if (index == 0) {
        threads = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(threads, 1);
    GroupMemoryBarrierWithGroupSync();
    if (index == 0) {
        InterlockedAdd(sums[0], threads);
    }
    InterlockedAdd(words[0], 1);
    InterlockedMax(words[1], id.x);
    InterlockedMax(words[2], id.y);
    InterlockedMax(words[3], id.z);
}

struct Particle {
    float3 position;
    float mass;
    float4 velocity;
};

StructuredBuffer<Particle> before;
RWStructuredBuffer<Particle> after;

[numthreads(1, 1, 1)]
void CSMove(uint3 id : SV_DispatchThreadID) {
    Particle p = before[id.x];
    p.position += p.velocity.xyz;
    after[id.x] = p;
}

Texture2D<float4> picture;
RWTexture2D<float4> canvas;
RWTexture2DArray<uint> canvases;

[numthreads(8, 8, 1)]
void CSInvert(uint3 id : SV_DispatchThreadID) { canvas[id.xy] = 1 - picture.Load(int3(id.xy, 0)); }

[numthreads(2, 2, 1)]
void CSNumberTexels(uint3 id : SV_DispatchThreadID) { canvases[id] = 100 * id.z + 10 * id.y + id.x; }

[numthreads(1, 1, 1)]
void CSBranch() {
    uint result = 7;
    if (numbers.x == 1) {
        result = uint(heavy(words[numbers.z]).x + 0.5);
    }
    words[numbers.z] = result;
}
