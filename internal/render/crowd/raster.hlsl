// The compute rasteriser. Hardware spends as much on a triangle that misses every pixel centre as on one
// that shows, and in a distant crowd nearly all miss. This pass rasterises depth alone and lets through
// the few triangles that may win a pixel. The ordinary pipeline then draws those, so the picture, the
// depth buffer and the material's code are the same on both paths.
//
// In a large crowd it finishes the small triangles itself where it can: a shadow needs nothing but their depths,
// and where lighting is deferred, each pixel that one of a standard material wins survives as a fragment.
#include "raster.hlsli"
#include "madang/screen.hlsli"

Buffer<uint4> Stints;
Buffer<uint> List;
Buffer<uint4> Clusters; // a texel to a thread: one vertex and two triangles
RWBuffer<uint> NearestOut;
RWBuffer<uint> TotalsOut;
RWBuffer<uint4> SurvivorsOut;
RWBuffer<uint4> ClaimsOut;

// Corners in subpixels, with the bits of their depth; hidden ones all lie at one point.
groupshared int3 corners[GROUP_SIZE];

int Edge(int2 from, int2 to, int2 p) { return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x); }

// What a kernel leaves of a triangle that it finishes.
static const uint NOTHING = 0, DEPTHS = 1, FRAGMENTS = 2;

void Survive(uint2 what, uint2 where, uint group, uint3 claim)
{
    uint at;
    InterlockedAdd(TotalsOut[SURVIVORS], 1, at);
    if (at < SurvivorCapacity)
    {
        SurvivorsOut[at] = uint4(what, where | PackGroup(group));
        ClaimsOut[at] = claim.xyzz; // one texel, as lavapipe pays for every store in every thread
    }
}

bool MayShow(Stint stint, uint2 what, int3 a, int3 b, int3 c, uint leaves, out uint3 claim)
{
    uint faces = stint.faces;
    const int step = (int)SUBPIXELS;
    int3 low = min(a, min(b, c)), high = max(a, max(b, c));
    int2 first = max((low.xy + step / 2 - 1) >> 8, 0), last = min((high.xy - step / 2) >> 8, (int2)ViewportSize - 1);
    int2 span = last - first + 1;
    claim = uint3(first.y * (int)ViewportSize.x + first.x, low.z, 0);
    if (any(first > last))
        return false;
    if (any(high.xy - low.xy > 64 * step)) // too large for 32-bit edge functions
        return true;
    int area = Edge(a.xy, b.xy, c.xy);
    if (area == 0 || (faces & (area > 0 ? FACE_CLOCKWISE : FACE_ANTICLOCKWISE)) == 0)
        return false;
    bool occludes = (faces & FACE_OCCLUDES) != 0, finish = leaves != NOTHING && (faces & FACE_FINISHES) != 0;
    if (span.x * span.y > (int)(finish ? MOST_FINISHED : MostTested)) // cheaper to draw than to test
        return true;

    // The plane of its depths. In a shadow that is set back by its slope across a pixel, as by the pipeline.
    float2 rise = asfloat(int2(b.z, c.z)) - asfloat(a.z), ab = (float2)(b.xy - a.xy), ac = (float2)(c.xy - a.xy);
    float2 slope = float2(rise.x * ac.y - rise.y * ab.y, rise.y * ab.x - rise.x * ac.x) / (float)area;
    float biased = asfloat(a.z) + (leaves == DEPTHS ? max(abs(slope.x), abs(slope.y)) * SUBPIXELS : 0);
    uint front = (area > 0) == ((faces & FACE_MIRRORED) == 0) ? FRAGMENT_FRONT : 0;

    uint bit = 1;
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
            uint nearest, depth = inside > 0 && occludes ? (uint)high.z : NONE;
            if (finish)
                depth = asuint(saturate(biased + dot(slope, (float2)(p - a.xy)))) & 0x7fffffff;
            uint at = pixel.y * (int)ViewportSize.x + pixel.x;
            if (leaves == DEPTHS) // where nothing waits for the answer: sift.hlsl alone tests a cut-out
            {
                InterlockedMin(NearestOut[at], depth);
                nearest = NONE;
            }
            else
                InterlockedMin(NearestOut[at], depth, nearest);
            if (leaves == FRAGMENTS && finish && depth < nearest) // so that just one has the last depth
                Survive(what, (uint2)pixel | front, stint.group + 1, uint3(at, depth, Literal(1 | 1u << CLAIM_WIDTH_SHIFT)));
            claim.z |= !finish && (uint)low.z <= nearest ? bit : 0;
        }
        bit <<= 1;
        pixel = pixel.x < last.x ? int2(pixel.x + 1, pixel.y) : int2(first.x, pixel.y + 1);
    }
    bool shows = claim.z != 0;
    claim.z |= (uint)span.x << CLAIM_WIDTH_SHIFT;
    return shows;
}

// A triangle's number shares a word with its first corner; the other two corners are a byte each.
void Rasterise(Stint stint, uint slot, uint first, uint others, uint leaves)
{
    int3 a = corners[first >> CLUSTER_CORNER_SHIFT], b = corners[others & 63], c = corners[(others >> 8) & 63];
    uint2 what = uint2(slot, first & ((1u << CLUSTER_CORNER_SHIFT) - 1));
    uint3 claim;
    if (MayShow(stint, what, a, b, c, leaves, claim))
        Survive(what, (uint2)((a.xy & 255) | (b.xy & 255) << 8 | (c.xy & 255) << 16), stint.group, claim);
}

// Returns the last stint that starts at or before a group.
Stint FindStint(uint group, uint end)
{
    uint first = 0;
    [loop] while (first + 1 < end)
    {
        uint middle = (first + end) / 2;
        bool reached = Stints[FIRST_STINT + middle * STINT_TEXELS].x <= group;
        first = reached ? middle : first;
        end = reached ? end : middle;
    }
    return UnpackStint(Stints[FIRST_STINT + first * STINT_TEXELS], Stints[FIRST_STINT + first * STINT_TEXELS + 1]);
}

void RasteriseCluster(uint3 place, uint thread, bool rich, uint leaves)
{
    uint3 grid = Stints[0].xyz;
    uint group = place.y * grid.z + place.x;
    bool spare = group >= grid.x;
    group = min(group, grid.x - 1);
    Stint stint = FindStint(group, grid.y);
    uint rank = (group - stint.start) / stint.clusters, cluster = group - stint.start - rank * stint.clusters;
    uint slot = List[stint.objects + rank];
    uint4 work = Clusters[stint.firstCluster + cluster * GROUP_SIZE + thread];

    Placement p = Place(work.x, slot, LoadWorld(slot), rich);
    float4 clip = ToClip(TransformPoint(p.position, p.transform));
    int3 corner = int3((int2)clamp(ToSubpixels(clip), -1e9, 1e9), asint(saturate(clip.z / clip.w)) & 0x7fffffff);
    corners[thread] = p.hidden || spare ? 0 : corner;
    GroupMemoryBarrierWithGroupSync();

    Rasterise(stint, slot, work.y, work.w, leaves);
    Rasterise(stint, slot, work.z, work.w >> 16, leaves);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSRaster(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, false, NOTHING); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterRich(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, true, NOTHING); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterDepth(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, false, DEPTHS); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterDepthRich(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, true, DEPTHS); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterFragments(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, false, FRAGMENTS); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSRasterFragmentsRich(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) { RasteriseCluster(group, thread, true, FRAGMENTS); }

Buffer<uint> NearestDepths;

// Lays the depths of the finished triangles over the target's.
float PSDepths(float4 clip : SV_Position) : SV_Depth
{
    uint2 pixel = (uint2)(clip.xy - ViewportOrigin);
    return asfloat(min(NearestDepths[pixel.y * (uint)ViewportSize.x + pixel.x], 0x3f800000u));
}
