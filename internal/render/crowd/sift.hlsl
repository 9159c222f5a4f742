// Drops the survivors that later triangles have hidden, and sorts the rest by their group.
#include "raster.hlsli"

Buffer<uint> Totals;
Buffer<uint> NearestDepths;
Buffer<uint4> Survivors;
RWBuffer<uint> ClaimsOut;
RWBuffer<uint> KeptOut;

// Leaves a survivor's place in its group, or NONE, in the first word of its claim.
[numthreads(GROUP_SIZE, 1, 1)]
void CSSift(uint3 thread : SV_DispatchThreadID)
{
    uint survivor = ThreadIndex(thread), at = survivor * CLAIM_WORDS;
    if (survivor >= Totals[SURVIVORS])
        return;
    uint row = ClaimsOut[at], depth = ClaimsOut[at + 1], covered = ClaimsOut[at + 2], width = covered >> CLAIM_WIDTH_SHIFT, x = 0;
    covered &= (1u << CLAIM_WIDTH_SHIFT) - 1;
    bool shows = covered == 0;
    [loop] while (covered != 0 && !shows)
    {
        shows = (covered & 1) != 0 && depth <= NearestDepths[row + x];
        covered >>= 1;
        x = x + 1 < width ? x + 1 : 0;
        row += x == 0 ? (uint)ViewportSize.x : 0;
    }
    uint rank = Literal(NONE);
    if (shows)
        InterlockedAdd(KeptOut[UnpackGroup(Survivors[survivor])], 1, rank);
    ClaimsOut[at] = rank;
}

Buffer<uint> Claims;
Buffer<uint> KeptStarts;
RWBuffer<uint> SurvivorIndicesOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSOrder(uint3 thread : SV_DispatchThreadID)
{
    uint survivor = ThreadIndex(thread);
    if (survivor >= Totals[SURVIVORS])
        return;
    uint rank = Claims[survivor * CLAIM_WORDS];
    if (rank == NONE)
        return;
    uint at = (KeptStarts[UnpackGroup(Survivors[survivor])] + rank) * 3;
    SurvivorIndicesOut[at] = survivor * 3;
    SurvivorIndicesOut[at + 1] = survivor * 3 + 1;
    SurvivorIndicesOut[at + 2] = survivor * 3 + 2;
}
