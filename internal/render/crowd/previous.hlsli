// The pose that an object showed in the frame before, for motion vectors. It needs Renderer.KeepPoses.
#include "../tables.hlsli"
#include "records.hlsli"

Buffer<uint2> PlacedBefore;
Buffer<uint> Totals;

// Returns where that palette is in Poses. If no view saw the object then, or there has been no room to keep it, this is the present one.
uint PreviousPalette(uint slot)
{
    uint before = PlacedBefore[slot].x;
    return before != NONE && Totals[POSES_KEPT] != 0 ? before : Placed[slot].x;
}
