// One round of a radix sort. It is stable, so particles at one depth keep their order from frame to
// frame and from run to run, which handing out places with an atomic counter would not give.
#include "records.hlsli"

RWStructuredBuffer<uint2> SortItems;    // a key of 16 bits, above which CSRank puts a rank; and a value
RWStructuredBuffer<uint2> SortedOut;
RWStructuredBuffer<uint> SortHistogram; // by digit, then group: how many, and then how many in earlier groups
RWStructuredBuffer<uint> SortTotals;    // by digit: how many; then again: how many have a lower one

#define MASK_WORDS 8u // of a bit for each item in a group
#define SCAN_THREADS 64u

groupshared uint holders[SORT_GROUP * MASK_WORDS]; // by word, then digit
groupshared uint sums[SCAN_THREADS];

uint DigitOf(uint key) { return key >> DigitShift & (SORT_GROUP - 1); }

// Counts a group's items by digit, and ranks each among those with the same.
[numthreads(SORT_GROUP, 1, 1)]
void CSRank(uint3 group : SV_GroupID, uint lane : SV_GroupIndex)
{
    uint at = group.x * SORT_GROUP + lane;
    uint2 item = SortItems[min(at, Count - 1)];
    uint digit = DigitOf(item.x), word = lane / 32, bit = 1u << (lane & 31);
    [unroll] for (uint i = 0; i < MASK_WORDS; i++)
        holders[i * SORT_GROUP + lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    if (at < Count)
        InterlockedOr(holders[word * SORT_GROUP + digit], bit);
    GroupMemoryBarrierWithGroupSync();

    uint rank = 0, count = 0;
    [unroll] for (uint j = 0; j < MASK_WORDS; j++)
    {
        rank += countbits(holders[j * SORT_GROUP + digit] & (j < word ? 0xffffffffu : j == word ? bit - 1 : 0u));
        count += countbits(holders[j * SORT_GROUP + lane]);
    }
    SortHistogram[lane * SortGroups + group.x] = count;
    if (at < Count)
        SortItems[at] = uint2(item.x | rank << 16, item.y);
}

// A group adds up one digit's row of the histogram, and each thread a stretch of it.
[numthreads(SCAN_THREADS, 1, 1)]
void CSScanGroups(uint3 group : SV_GroupID, uint lane : SV_GroupIndex)
{
    uint stretch = (SortGroups + SCAN_THREADS - 1) / SCAN_THREADS, row = group.x * SortGroups;
    uint first = row + lane * stretch, end = min(first + stretch, row + SortGroups), sum = 0;
    [loop] for (uint i = first; i < end; i++)
        sum += SortHistogram[i];
    sums[lane] = sum;
    GroupMemoryBarrierWithGroupSync();

    sum = 0;
    [loop] for (uint earlier = 0; earlier < (first < end ? lane : 0); earlier++)
        sum += sums[earlier];
    [loop] for (uint j = first; j < end; j++)
    {
        uint count = SortHistogram[j];
        SortHistogram[j] = sum;
        sum += count;
    }
    if (first < end && end == row + SortGroups)
        SortTotals[group.x] = sum;
}

[numthreads(SORT_GROUP, 1, 1)]
void CSScanDigits(uint digit : SV_GroupIndex)
{
    holders[digit] = SortTotals[digit];
    GroupMemoryBarrierWithGroupSync();
    uint sum = 0;
    [loop] for (uint lower = 0; lower < digit; lower++)
        sum += holders[lower];
    SortTotals[SORT_GROUP + digit] = sum;
}

[numthreads(SORT_GROUP, 1, 1)]
void CSScatter(uint3 group : SV_GroupID, uint3 id : SV_DispatchThreadID)
{
    if (id.x >= Count)
        return;
    uint2 item = SortItems[id.x];
    uint digit = DigitOf(item.x);
    SortedOut[SortTotals[SORT_GROUP + digit] + SortHistogram[digit * SortGroups + group.x] + (item.x >> 16)] = uint2(item.x & 0xffff, item.y);
}
