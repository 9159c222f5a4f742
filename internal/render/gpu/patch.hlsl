// Carries scattered changes into a buffer, for upload.go.
#include "dispatch.hlsli"

Buffer<uint> PatchedItems;
Buffer<uint4> Patch;
RWBuffer<uint4> PatchedOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSPatch(uint3 thread : SV_DispatchThreadID)
{
    uint texel = ThreadIndex(thread);
    if (texel < PatchTexels)
        PatchedOut[PatchedItems[texel / ItemTexels] * ItemTexels + texel % ItemTexels] = Patch[texel];
}
