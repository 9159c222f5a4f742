// Carries scattered changes into a buffer, for upload.go.
#include "dispatch.hlsli"

Buffer<uint> PatchedItems;
Buffer<uint4> Patch;
RWBuffer<uint4> PatchedOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSPatch(uint3 thread : SV_DispatchThreadID)
{
    uint texel = ThreadIndex(thread), item = texel / PartTexels, within = texel % PartTexels;
    if (texel < PatchTexels)
        PatchedOut[PatchedItems[item] * PartTexels + within] = Patch[item * ItemTexels + PartStart + within];
}
