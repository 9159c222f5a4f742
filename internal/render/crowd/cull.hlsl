// Decides what each object costs: whether it shows, at which level of detail, posed how, drawn by which path.
// CSClassify counts objects into bins, CSArrange lays the bins out, and CSList fills them.
#include "track.hlsli"
#include "pyramid.hlsli"
#include "shown.hlsli"
#include "keep.hlsli"

RWBuffer<uint> CountsOut;
RWBuffer<uint> TotalsOut;
RWBuffer<uint> JobsOut;
Buffer<uint> Shown;
RWBuffer<uint2> RanksOut;  // by slot: bin, and place in it
RWBuffer<uint2> PlacedOut; // by slot: palette in Poses, and the marks on its parts

// What a box covers on the target.
struct Footprint
{
    float2 low, high; // in pixels
    float nearest;    // depth
    bool outside;     // of the frustum
    bool bounded;     // wholly beyond the near plane, so that low and high mean something
};

Footprint Project(float3 center, float3 extent, Affine world)
{
    float4 middle = ToClip(TransformPoint(center, world));
    float4 x = mul(float4(world.x * extent.x, 0), ViewProjection);
    float4 y = mul(float4(world.y * extent.y, 0), ViewProjection);
    float4 z = mul(float4(world.z * extent.z, 0), ViewProjection);

    float3 low = 1e30, high = -1e30;
    float4 sides = -1e30;    // how far the box gets inside each side plane
    float2 depths = -1e30;   // and inside the near and far planes
    float behind = 1e30;
    [unroll] for (uint i = 0; i < 8; i++)
    {
        float4 c = middle + ((i & 1) != 0 ? x : -x) + ((i & 2) != 0 ? y : -y) + ((i & 4) != 0 ? z : -z);
        sides = max(sides, c.w + float4(c.xy, -c.xy));
        depths = max(depths, float2(c.z - NearDepth, c.w - c.z));
        behind = min(behind, c.z - NearDepth);
        float3 p = c.xyz * (1 / c.w);
        low = min(low, p);
        high = max(high, p);
    }
    Footprint f;
    f.low = (float2(low.x, -high.y) * 0.5 + 0.5) * ViewportSize;
    f.high = (float2(high.x, -low.y) * 0.5 + 0.5) * ViewportSize;
    f.nearest = low.z;
    f.outside = any(sides < 0) || any(depths < 0);
    f.bounded = behind > 0;
    return f;
}

// By batch: how far its materials may move a vertex, along the object's axes and then in the world.
Buffer<float4> Reaches;

// Makes a box hold all that a material may displace from it. It is then square to the world.
void Widen(float4 reach, inout float3 center, inout float3 extent, inout Affine world)
{
    extent += reach.xyz;
    extent = abs(world.x) * extent.x + abs(world.y) * extent.y + abs(world.z) * extent.z + reach.w;
    world.origin = TransformPoint(center, world);
    world.x = float3(1, 0, 0);
    world.y = float3(0, 1, 0);
    world.z = float3(0, 0, 1);
    center = 0;
}

// Reserves a palette and asks for it to be computed, unless an earlier view has. When there is no room the baked frame has to do.
uint RequestPose(uint slot, uint entries, uint baked, bool again)
{
    if (again)
    {
        uint shown = Shown[slot];
        if (IsShown(shown))
            return shown & SHOWN_INDEX;
    }
    uint jobs = (entries + JOB_ENTRIES - 1) / JOB_ENTRIES, first;
    InterlockedAdd(TotalsOut[JOBS_WANTED], jobs, first);
    bool fits = first + jobs <= JobLimit;
    [loop] for (uint job = first; job < min(first + jobs, JobLimit); job++)
        JobsOut[JobAt(job, 1)] = fits ? slot : 0;
    return fits ? PaletteStart + JobAt(first, jobs) * JOB_ENTRIES * 3 : baked;
}

// What Classify last found of a caster. Only a kept map has use for it.
static Note Noted;

// Returns an object's bin, or NONE.
uint Classify(uint slot, bool testOcclusion, bool again, bool rare)
{
    const uint unseen = NONE;
    Noted = (Note)0;
    ObjectRecord instance = LoadObjectRecord(slot);
    BatchRecord batch = LoadBatch(instance.batch);
    if ((instance.marks & INVISIBLE_MARKS) != 0 || (batch.layer & Layers) == 0 || (batch.flags & RefusedFlags) != 0)
        return unseen;

    Affine world = LoadWorld(slot);
    ShapeRecord shape = LoadShape(batch.shape);
    Track newest = LoadTrack(slot);
    // An actor or a bearer has been posed already, by choose.hlsl. Until then it stands in the default pose.
    bool acts = rare && (newest.clip & (TRACK_CAST | TRACK_BEARS)) != 0;
    if (acts)
    {
        newest.clip = 0;
        newest.from = 0;
        newest.phase = 0;
        newest.rate = 0;
    }
    Playhead track = Advance(newest);
    Page playing = LoadPage(shape.clips, track.clip, track.phase);
    uint frame = (uint)(playing.at + 0.5);
    FrameRecord box = LoadFrame(playing.frames + frame * playing.frameSize);
    float3 center = box.center, extent = box.extent;
    uint palette = playing.palettes + frame * shape.entries * 3;
    bool chosen = false;
    if (acts)
    {
        uint shown = Shown[slot];
        chosen = IsShown(shown);
        if (chosen)
        {
            palette = PaletteOf(shown);
            uint at = palette + LoadRig(shape.clips).boxEntry * 3;
            center = Poses[at].xyz;
            extent = Poses[at + 1].xyz;
        }
    }

    bool displaced = rare && (batch.flags & BATCH_DISPLACED) != 0;
    float4 reach = 0;
    if (displaced)
        reach = Reaches[instance.batch];

    // Pixels to a unit of the model, where it is nearest to the camera. At none, even the levels that a
    // shape lacks would pass.
    float scale = sqrt(max(dot(world.x, world.x), max(dot(world.y, world.y), dot(world.z, world.z))));
    float3 away = float3(ViewProjection[0].w, ViewProjection[1].w, ViewProjection[2].w);
    float3 receding = float3(dot(world.x, away), dot(world.y, away), dot(world.z, away));
    // In a cross-fade the other clips may hold the object anywhere within reach.
    float front = track.weight < 1 ? -playing.reach * length(receding) : dot(center, receding) - dot(extent, abs(receding));
    if (displaced)
        front -= dot(reach.xyz, abs(receding)) + reach.w * length(away);
    float depth = dot(TransformPoint(0, world), away) + ViewProjection[3].w + front;
    float pixels = max(scale * PixelsPerMetre / max(depth, 1e-6), 1e-12);
    float size = 2 * length(extent) * pixels;
    if (size < SmallestSize || size >= LargestSize)
        return unseen;

    // The nearest baked frame serves until the difference would show.
    bool fading = track.weight < 1 && (displaced || size > 4 * Tolerance);
    bool posed = !acts && (fading || instance.morphs != 0 || playing.stride * pixels > 2 * Tolerance);
    if (fading)
    {
        center = 0;
        extent = playing.reach;
    }
    else if (posed)
        extent += playing.stride;

    if (displaced)
        Widen(reach, center, extent, world);
    Footprint footprint = Project(center, extent, world);
    if (displaced && reach.w >= ANYWHERE)
    {
        footprint.outside = false;
        footprint.bounded = false;
    }
    bool seen = !footprint.outside && acts == chosen;
    if (seen && !displaced && batch.firstBin != NONE)
    {
        bool restless = posed || acts || instance.parts != 0 || (batch.flags & BATCH_RESTLESS) != 0;
        Noted.box = clamp(float4(footprint.low, footprint.high), 0, ViewportSize.x);
        Noted.depth = footprint.nearest * ViewportSize.x;
        Noted.state = max(FoldMatrix(Fold(Fold(Fold(Fold(0, batch.flags), track.clip), palette), restless ? KeptDraw : 0), world), 1);
        Noted.small = size < SlightSize;
    }
    if (seen && footprint.bounded && (batch.flags & BATCH_THIN) == 0)
    {
        // Triangles light only the pixels whose centres they cover. Most of a far crowd lies between centres.
        const float snapping = 1.0 / 128;
        float2 first = max(ceil(footprint.low - 0.5 - snapping), 0);
        float2 last = min(floor(footprint.high - 0.5 + snapping), ViewportSize - 1);
        seen = all(first <= last);
        if (seen && testOcclusion)
            seen = !Occluded((uint2)first, (uint2)last, footprint.nearest);
    }

    if (posed && seen)
        palette = RequestPose(slot, shape.entries, palette, again);
    // The CPU draws transparent parts and whole shaders without knowing what was culled here, so they always need a pose.
    if (seen || (batch.flags & BATCH_TRANSPARENT) != 0)
        PlacedOut[slot] = uint2(palette, instance.parts);
    if (!seen || batch.firstBin == NONE)
        return unseen;

    // A pixel is much of a small character: enough for its face to come through its helmet.
    float tolerance = (batch.flags & BATCH_ANIMATED) != 0 ? clamp(Tolerance * size / 128, LeastTolerance, Tolerance) : Tolerance;

    // Errors rise from level to level, so counting the ones that pass finds the coarsest that does.
    uint level = 0;
    [unroll] for (uint i = 0; i < SHAPE_LEVELS - SHAPE_ERRORS; i++)
        level += (uint)dot(float4(asfloat(Tables[batch.shape + SHAPE_ERRORS + i]) * pixels < tolerance), 1);
    if (rare && (batch.flags & BATCH_IN_FULL) != 0)
        level = 0;
    float triangleArea = asfloat(Tables[batch.shape + SHAPE_LEVELS + level].x) * pixels * pixels;
    bool micro = (batch.flags & BATCH_MICRO) != 0 && footprint.bounded && triangleArea < MicroArea;

    return batch.firstBin + level * 2 + (micro ? 1 : 0);
}

uint2 Rank(uint bin)
{
    uint rank = 0;
    if (bin != NONE)
        InterlockedAdd(CountsOut[bin], 1, rank);
    return uint2(bin, rank);
}

// Displacement and actors are rare, and have entry points of their own. So has a view after the frame's first.
void ClassifyThread(uint3 thread, bool testOcclusion, bool again, bool rare)
{
    uint slot = ThreadIndex(thread);
    if (slot < SlotCount)
        RanksOut[slot] = Rank(Classify(slot, testOcclusion, again, rare));
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassify(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, false, false, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyOccluded(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, true, false, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyAgain(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, false, true, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyAgainOccluded(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, true, true, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyRare(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, false, true, true); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyRareOccluded(uint3 thread : SV_DispatchThreadID) { ClassifyThread(thread, true, true, true); }

// For a kept map, an object is counted only when all have marked their tiles. Until then those stand in place of its rank.
void NoteThread(uint3 thread, bool rare)
{
    uint slot = ThreadIndex(thread);
    if (slot >= SlotCount)
        return;
    uint bin = Classify(slot, false, true, rare);
    Compare(slot, Noted);
    RanksOut[slot] = uint2(bin, Noted.state != 0 ? PackTiles(TilesUnder(Noted.box)) : ALWAYS_DUE);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyAgainKept(uint3 thread : SV_DispatchThreadID) { NoteThread(thread, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSClassifyRareKept(uint3 thread : SV_DispatchThreadID) { NoteThread(thread, true); }

RWBuffer<uint> RankWordsOut; // Ranks, which Direct3D 11 can read back only word by word

[numthreads(GROUP_SIZE, 1, 1)]
void CSCountDue(uint3 thread : SV_DispatchThreadID)
{
    uint slot = ThreadIndex(thread);
    if (slot >= SlotCount)
        return;
    uint bin = RankWordsOut[2 * slot];
    if (bin == NONE)
        return;
    uint2 rank = Rank(AnyDue(RankWordsOut[2 * slot + 1]) ? bin : NONE);
    RankWordsOut[2 * slot] = rank.x;
    RankWordsOut[2 * slot + 1] = rank.y;
}

Buffer<uint> Counts;
Buffer<uint> TotalsBefore;
Buffer<uint4> Commands;  // one for each level of each section of each batch
RWBuffer<uint2> BinsOut; // start in the list, and count
RWBuffer<uint> ArgumentsOut;

void ArrangePosing()
{
    uint start = TotalsOut[JOBS_END], end = max(min(TotalsOut[JOBS_WANTED], JobLimit), start);
    TotalsOut[JOBS_START] = start;
    TotalsOut[JOBS_END] = end;
    TotalsOut[JOBS_WANTED] = end;
    TotalsOut[POSES_KEPT] = end + TotalsBefore[JOBS_END] <= JobCapacity ? 1 : 0;
    uint groups = ((end - start) * JOB_ENTRIES + GROUP_SIZE - 1) / GROUP_SIZE;
    ArgumentsOut[POSE_ARGUMENTS] = min(groups, GRID_WIDTH);
    ArgumentsOut[POSE_ARGUMENTS + 1] = (groups + GRID_WIDTH - 1) / GRID_WIDTH;
    ArgumentsOut[POSE_ARGUMENTS + 2] = Literal(1);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSArrange(uint3 thread : SV_DispatchThreadID)
{
    uint command = ThreadIndex(thread);
    if (command == 0)
        ArrangePosing();
    if (command >= CommandCount)
        return;
    Command c = UnpackCommand(Commands[command * COMMAND_TEXELS], Commands[command * COMMAND_TEXELS + 1]);
    uint bin = c.bin, start = c.listStart;
    [loop] for (uint before = c.firstBin; before < bin; before++)
        start += Counts[before];
    uint hardware = Counts[bin], micro = Counts[bin + 1];
    BinsOut[bin] = uint2(start, hardware);
    BinsOut[bin + 1] = uint2(start + hardware, micro);

    uint draw = DrawArguments(command);
    ArgumentsOut[draw] = c.indexCount;
    ArgumentsOut[draw + 1] = hardware;
    ArgumentsOut[draw + 2] = c.firstIndex;
    ArgumentsOut[draw + 3] = Literal(0);
    ArgumentsOut[draw + 4] = start;
}

Buffer<uint2> Ranks;
Buffer<uint2> Bins;
RWBuffer<uint> ListOut;

[numthreads(GROUP_SIZE, 1, 1)]
void CSList(uint3 thread : SV_DispatchThreadID)
{
    uint slot = ThreadIndex(thread);
    if (slot >= SlotCount)
        return;
    uint2 rank = Ranks[slot];
    if (rank.x != NONE)
        ListOut[Bins[rank.x].x + rank.y] = slot;
}
