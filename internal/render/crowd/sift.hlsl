// Drops the survivors that later triangles have hidden, and sorts the rest by their group.
#include "raster.hlsli"

Buffer<uint> Totals;
Buffer<uint> NearestDepths;
Buffer<uint4> Survivors;
Buffer<uint4> Claims;
RWBuffer<uint> SurvivorRanksOut;
RWBuffer<uint> KeptOut;

bool Shows(uint3 claim)
{
    uint row = claim.x, depth = claim.y, covered = claim.z, width = covered >> CLAIM_WIDTH_SHIFT, x = 0;
    covered &= (1u << CLAIM_WIDTH_SHIFT) - 1;
    bool shows = covered == 0;
    [loop] while (covered != 0 && !shows)
    {
        shows = (covered & 1) != 0 && depth <= NearestDepths[row + x];
        covered >>= 1;
        x = x + 1 < width ? x + 1 : 0;
        row += x == 0 ? (uint)ViewportSize.x : 0;
    }
    return shows;
}

// Neighbours are mostly of the first one's group, and count together so as not to queue at its word.
groupshared uint commonCount, commonStart;

// Ranks each survivor: its place in its group, or NONE.
[numthreads(GROUP_SIZE, 1, 1)]
void CSSift(uint3 thread : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    uint survivor = ThreadIndex(thread), last = Totals[SURVIVORS] - 1, rank = Literal(NONE), start;
    uint group = UnpackGroup(Survivors[min(survivor, last)]);
    bool shows = false;
    if (survivor <= last)
        shows = Shows(Claims[survivor].xyz);
    bool common = shows && group == UnpackGroup(Survivors[min(survivor - lane, last)]);
    if (lane == 0)
        commonCount = 0;
    GroupMemoryBarrierWithGroupSync();
    if (common)
        InterlockedAdd(commonCount, 1, rank);
    else if (shows)
        InterlockedAdd(KeptOut[group], 1, rank);
    GroupMemoryBarrierWithGroupSync();
    if (lane == 0)
    {
        InterlockedAdd(KeptOut[group], commonCount, start);
        commonStart = start;
    }
    GroupMemoryBarrierWithGroupSync();
    if (survivor <= last)
        SurvivorRanksOut[survivor] = rank + (common ? commonStart : 0);
}

Buffer<uint> SurvivorRanks;
Buffer<uint> KeptStarts;
RWBuffer<uint> SurvivorIndicesOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSOrder(uint3 thread : SV_DispatchThreadID)
{
    uint survivor = ThreadIndex(thread);
    if (survivor >= Totals[SURVIVORS])
        return;
    uint rank = SurvivorRanks[survivor];
    if (rank == NONE)
        return;
    uint at = (KeptStarts[UnpackGroup(Survivors[survivor])] + rank) * 3;
    SurvivorIndicesOut[at] = survivor * 3;
    SurvivorIndicesOut[at + 1] = survivor * 3 + 1;
    SurvivorIndicesOut[at + 2] = survivor * 3 + 2;
}
