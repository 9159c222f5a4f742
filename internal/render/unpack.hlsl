// Writes a part's vertices, posed and in the object's own space, as a vertex buffer for a whole shader.
// whole.go has the layout.
#include "gpu/dispatch.hlsli"
#include "madang/place.hlsli"
#include "records.hlsli"

RWBuffer<float4> UnpackedOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSUnpack(uint3 thread : SV_DispatchThreadID)
{
    if (ThreadIndex(thread) >= VertexCount)
        return;
    uint vertex = ShapeVertex + FirstVertex + ThreadIndex(thread), at = (vertex - ShapeVertex) * 5;
    Affine identity = UnpackAffine(float4(1, 0, 0, 0), float4(1, 0, 0, 0), float4(1, 0, 0, 0));
    Varyings v = PlacedVaryings(vertex, Slot, Place(vertex, Slot, identity, true), true);
    float3 tangent = v.tangent.xyz * rsqrt(max(dot(v.tangent.xyz, v.tangent.xyz), 1e-36));

    UnpackedOut[at] = float4(v.position, v.normal.x);
    UnpackedOut[at + 1] = float4(v.normal.yz, v.uvs.xy);
    UnpackedOut[at + 2] = float4(tangent, v.tangent.w);
    UnpackedOut[at + 3] = v.color;
    UnpackedOut[at + 4] = v.uvs.zwzw;
}
