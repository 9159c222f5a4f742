// Puts a patch's vertices on the ground. patches.go says why that neither cracks nor pops.
#include "madang/vertex.hlsli"
#include "grid.hlsli"

// The widest stride that every camera allows at a place.
float AllowedStride(float3 position)
{
    float stride = 1e30;
    [loop] for (uint i = 0; i < EyeCount; i++)
    {
        float4 eye = Eyes[2 * i], lens = Eyes[2 * i + 1];
        float3 away = position - eye.xyz;
        stride = min(stride, max(length(away - lens.xyz * dot(away, lens.xyz)), eye.w) * lens.w);
    }
    return stride;
}

void Displace(inout Vertex vertex)
{
    float stride = vertex.objectData.z;
    float2 last = Samples - 1;
    float2 at = min(vertex.objectData.xy + round((vertex.meshPosition.xz + 0.5) * PatchCells) * stride, last);

    // A vertex is a mix of its own sample and of the vertex that it joins in the next coarser grid, which
    // is a mix in turn. Once it has joined, the sums are that vertex's to the last bit.
    float3 mixed = 0;
    float left = 1;
    [loop] while (left > 0)
    {
        float3 own = float3(at.x, Heights.Load(int3((int2)at, 0)).r, at.y);
        float allowed = AllowedStride(mul(float4(own, 1), GridToWorld).xyz);
        float joined = stride < Coarsest ? saturate(1.25 * allowed / stride - 1.5) : 0;
        mixed += own * (left * (1 - joined));
        left *= joined;
        stride *= 2;
        at = at < last ? floor(at / stride) * stride : last;
    }
    vertex.position = mul(float4(mixed, 1), GridToWorld).xyz;
    vertex.normal = float3(0, 1, 0); // Shade finds a finer one
    vertex.uv = mixed.xz;
    vertex.uv2 = mixed.yy;
}
