// The compute rasteriser. Hardware spends as much on a triangle that misses every pixel centre as on one
// that shows, and in a distant crowd nearly all miss. This pass rasterises depth alone and lets through
// the few triangles that may win a pixel. The ordinary pipeline then draws those, so the picture, the
// depth buffer and the material's code are the same on both paths.
#include "crowd.hlsli"

Buffer<uint2> Bins;
Buffer<uint> List;
Buffer<uint4> Clusters; // a texel to a thread: one vertex and two triangles
RWBuffer<uint> NearestOut;
RWBuffer<uint> TotalsOut;
RWBuffer<uint4> SurvivorsOut;

// Corners in subpixels, with the bits of their depth; hidden ones all lie at one point.
groupshared int3 corners[GROUP_SIZE];

int Edge(int2 from, int2 to, int2 p) { return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x); }

bool MayShow(int3 a, int3 b, int3 c)
{
    const int step = (int)SUBPIXELS;
    int3 low = min(a, min(b, c)), high = max(a, max(b, c));
    int2 first = max((low.xy + step / 2 - 1) >> 8, 0), last = min((high.xy - step / 2) >> 8, (int2)ViewportSize - 1);
    if (any(first > last))
        return false;
    if (any(high.xy - low.xy > 64 * step)) // too large for 32-bit edge functions
        return true;
    int area = Edge(a.xy, b.xy, c.xy);
    if (area == 0 || (Facing > 0 && area < 0) || (Facing < 0 && area > 0))
        return false;
    int2 span = last - first + 1;
    if (span.x * span.y > 12) // cheaper to draw than to test
        return true;

    bool shows = false;
    int2 pixel = first;
    [loop] while (pixel.y <= last.y)
    {
        int2 p = pixel * step + step / 2;
        int3 edges = int3(Edge(a.xy, b.xy, p), Edge(b.xy, c.xy, p), Edge(c.xy, a.xy, p)) * (area < 0 ? -1 : 1);
        int inside = min(edges.x, min(edges.y, edges.z));
        if (inside >= 0)
        {
            // A triangle hides others by its farthest corner and is hidden by its nearest, which needs
            // no interpolation. On an edge the hardware's fill rule decides, so there it hides nothing.
            uint nearest;
            InterlockedMin(NearestOut[pixel.y * (int)ViewportSize.x + pixel.x], inside > 0 && Occludes != 0 ? (uint)high.z : NONE, nearest);
            shows = shows || (uint)low.z <= nearest;
        }
        pixel = pixel.x < last.x ? int2(pixel.x + 1, pixel.y) : int2(first.x, pixel.y + 1);
    }
    return shows;
}

// A triangle's number shares a word with its first corner; the other two corners are a byte each.
void Rasterise(uint slot, uint first, uint others)
{
    int3 a = corners[first >> CLUSTER_CORNER_SHIFT], b = corners[others & 63], c = corners[(others >> 8) & 63];
    if (!MayShow(a, b, c))
        return;
    uint at;
    InterlockedAdd(TotalsOut[SURVIVORS], 1, at);
    uint2 bytes = (uint2)((a.xy & 255) | (b.xy & 255) << 8 | (c.xy & 255) << 16);
    if (at < SurvivorCapacity)
        SurvivorsOut[at] = uint4(slot, first & ((1u << CLUSTER_CORNER_SHIFT) - 1), bytes);
}

void RasteriseCluster(uint3 group, uint thread, bool rich)
{
    uint2 bin = Bins[Bin];
    uint rank = group.y * ((bin.y + GRID_WIDTH - 1) / GRID_WIDTH) + group.z;
    uint slot = List[bin.x + min(rank, bin.y - 1)];
    uint4 work = Clusters[(FirstCluster + group.x) * GROUP_SIZE + thread];

    Placement p = Place(work.x, slot, LoadWorld(slot), rich);
    float4 clip = ToClip(TransformPoint(p.position, p.transform));
    int3 corner = int3((int2)clamp(ToSubpixels(clip), -1e9, 1e9), asint(saturate(clip.z / clip.w)) & 0x7fffffff);
    corners[thread] = p.hidden || rank >= bin.y ? 0 : corner;
    GroupMemoryBarrierWithGroupSync();

    Rasterise(slot, work.y, work.w);
    Rasterise(slot, work.z, work.w >> 16);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSRaster(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterRich(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, true); }

RWBuffer<uint> ArgumentsOut;

// Turns the count of survivors into a draw. If there were too many to hold, the objects go to the
// hardware path whole: their bins follow its own in the list.
[numthreads(1, 1, 1)]
void CSFinish()
{
    uint survivors = TotalsOut[SURVIVORS];
    TotalsOut[SURVIVORS] = Literal(0);
    if (survivors > SurvivorCapacity)
    {
        survivors = 0;
        [loop] for (uint level = 0; level < LevelCount; level++)
            ArgumentsOut[DrawArguments(FirstCommand + level) + 1] = Bins[Bin + level * 2 - 1].y + Bins[Bin + level * 2].y;
    }
    ArgumentsOut[SURVIVOR_ARGUMENTS] = survivors * 3;
    ArgumentsOut[SURVIVOR_ARGUMENTS + 1] = Literal(1);
}
