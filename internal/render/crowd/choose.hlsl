// Gives each actor and bearer that a view may see a pose that is fine enough for it, before the view is culled.
// One that plays a single clip may do with a baked frame. Near ones get a palette of their own. Far ones
// have their times and weights rounded, within the tolerance, and all that then agree share one.
#include "source.hlsli"

RWBuffer<uint> ShownOut;
RWBuffer<uint> SharesOut;
RWBuffer<uint> TotalsOut;
RWBuffer<uint2> ActsOut; // what act.hlsl is to pose: a slot or a row of Shares, with the grade above it; and the palette
RWBuffer<uint> ArgumentsOut;

static uint2 hash; // the first finds a row of Shares, and the second tells whose it is
static uint sources;
static Page leading; // of the base's largest source

void Stir(uint word)
{
    hash = (hash ^ word) * uint2(0x9e3779b1, 0x85ebca6b);
    hash ^= hash >> uint2(15, 13);
}

void Emit(Source source)
{
    Stir(source.before);
    Stir(source.before != NONE ? asuint(source.between) : 0);
    Stir(asuint(source.toward));
    Stir(asuint(source.weight) ^ source.mask);
    if (sources == 0 || (source.mask == 0 && source.toward > 0.5))
        leading = source.page;
    sources++;
}

#include "sources.hlsli"

// Reserves a palette and asks for it to be computed. A quarter of the room is kept for those that are near.
uint RequestAct(uint who, uint entries, bool near, uint otherwise)
{
    uint jobs = (entries + JOB_ENTRIES - 1) / JOB_ENTRIES, first = 0, index;
    if (!near)
        InterlockedAdd(TotalsOut[JOBS_FAR], jobs, first);
    if (first + jobs > JobCapacity / 4 * 3)
        return otherwise;
    InterlockedAdd(TotalsOut[JOBS_WANTED], jobs, first);
    if (first + jobs > JobLimit)
        return otherwise;
    uint palette = PaletteStart + JobAt(first, jobs) * JOB_ENTRIES * 3;
    InterlockedAdd(TotalsOut[ACTS_WANTED], 1, index);
    ActsOut[index] = uint2(who, palette);
    return palette;
}

// Returns the row of Shares that has the hash, or NONE if those that could are taken.
uint FindShare(out bool first)
{
    uint key = min(hash.y, NONE - 1), row = NONE, tries = 0;
    first = false;
    [loop] while (row == NONE && tries < 16)
    {
        uint tried = (hash.x + tries) & ShareMask, holder = SharesOut[tried * SHARE_WORDS + SHARE_KEY];
        if (holder == NONE)
            InterlockedCompareExchange(SharesOut[tried * SHARE_WORDS + SHARE_KEY], NONE, key, holder);
        first = holder == NONE;
        row = first || holder == key ? tried : NONE;
        tries++;
    }
    return row;
}

// Reports whether a ball around an object's origin is outside the frustum.
bool Outside(float3 origin, float radius)
{
    float4 c = ToClip(origin), x = ViewProjection[0], y = ViewProjection[1], z = ViewProjection[2];
    float4 sideX = x.w + float4(x.xy, -x.xy), sideY = y.w + float4(y.xy, -y.xy), sideZ = z.w + float4(z.xy, -z.xy);
    float2 depthX = float2(x.z, x.w - x.z), depthY = float2(y.z, y.w - y.z), depthZ = float2(z.z, z.w - z.z);
    return any(c.w + float4(c.xy, -c.xy) < -radius * sqrt(sideX * sideX + sideY * sideY + sideZ * sideZ)) ||
           any(float2(c.z - NearDepth, c.w - c.z) < -1.01 * radius * sqrt(depthX * depthX + depthY * depthY + depthZ * depthZ) - 1e-6 * c.w);
}

// Own poses of about one shape and place look alike up to this grade.
static const uint OWN_SHARED_GRADE = 3;

void Choose(uint slot, uint flags)
{
    ObjectRecord instance = LoadObjectRecord(slot);
    BatchRecord batch = LoadBatch(instance.batch);
    bool bears = (flags & TRACK_BEARS) != 0;
    if (!bears && ((instance.marks & INVISIBLE_MARKS) != 0 || (batch.layer & Layers) == 0 || (batch.flags & RefusedFlags) != 0))
        return;
    ShapeRecord shape = LoadShape(batch.shape);
    RigRecord rig = LoadRig(shape.clips);
    uint own = OwnPoseOf(flags);
    OwnRecord given = (OwnRecord)0;
    if (own != 0)
        given = LoadOwn(own);

    Affine world = LoadWorld(slot);
    float scale = sqrt(max(dot(world.x, world.x), max(dot(world.y, world.y), dot(world.z, world.z))));
    float radius = scale * (rig.reach + length(given.center) + length(given.extent) + (bears ? rig.borne : 0));
    if (Outside(world.origin, radius) && (batch.flags & BATCH_DISPLACED) == 0)
        return;
    float3 away = float3(ViewProjection[0].w, ViewProjection[1].w, ViewProjection[2].w);
    float depth = dot(world.origin, away) + ViewProjection[3].w - radius * length(away);
    float error = Tolerance * max(depth, 1e-6) / max(scale * PixelsPerMetre, 1e-12); // that may show, in the model's units
    float detail = clamp(rig.reach / max(error, 1e-30), 1, 1024);
    uint grade = min((uint)ceil(log2(detail)), EXACT_GRADE), shown = ShownOut[slot];
    if (instance.morphs != 0 || (own != 0 && grade > OWN_SHARED_GRADE))
        grade = EXACT_GRADE;
    if (IsShown(shown) && GradeOf(shown) >= grade)
        return;

    hash = uint2(0x2545f491, 0x68e31da4);
    sources = 0;
    leading = (Page)0;
    ListSources(slot, shape.clips, rig, grade);
    if ((given.flags & OWN_WHOLE) != 0)
        hash = uint2(0x1b873593, 0x27d4eb2f);
    Stir(batch.shape << 3 | grade);
    float cell = 2 * rig.reach / (float)(1u << grade);
    if (own != 0)
    {
        uint3 center = (uint3)(int3)floor(given.center / cell) & 1023, extent = (uint3)(2 * given.extent / cell) & 1023;
        Stir(center.x | center.y << 10 | center.z << 20);
        Stir(extent.x | extent.y << 10 | extent.z << 20);
    }

    uint baked = leading.palettes + (uint)(leading.at + 0.5) * shape.entries * 3;
    if (sources == 1 && own == 0 && instance.morphs == 0 && leading.stride <= min(cell * (grade < EXACT_GRADE ? 1 : 2), 2 * error))
    {
        ShownOut[slot] = Showing(baked, min(grade, EXACT_GRADE - 1));
        return;
    }
    uint row = NONE;
    bool first = true;
    if (grade < EXACT_GRADE)
        row = FindShare(first);
    if (row == NONE)
    {
        bool near = detail > 64 && JobLimit == JobCapacity;
        uint palette = RequestAct(slot | EXACT_GRADE << 24, shape.entries, near, NONE);
        if (palette != NONE || !IsShown(shown))
            ShownOut[slot] = palette != NONE ? Showing(palette, EXACT_GRADE) : Showing(baked, 0);
        return;
    }
    // Own poses differ a little, and the same one must stand for them in every run.
    uint before;
    if (first || own != 0)
        InterlockedMin(SharesOut[row * SHARE_WORDS + SHARE_SLOT], slot, before);
    if (first)
        SharesOut[row * SHARE_WORDS + SHARE_PALETTE] = RequestAct(row | grade << 24, shape.entries, false, baked);
    ShownOut[slot] = Showing(row | SHOWN_SHARED, grade);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSChoose(uint3 thread : SV_DispatchThreadID)
{
    uint slot = ThreadIndex(thread);
    if (slot >= SlotCount)
        return;
    uint flags = Tracks[slot * TRACK_TEXELS].x;
    if ((flags & (TRACK_CAST | TRACK_BEARS)) != 0)
        Choose(slot, flags);
}

// Turns the count of palettes that were asked for into a dispatch, and keeps pose.hlsl off their jobs.
[numthreads(1, 1, 1)]
void CSCall()
{
    uint acts = TotalsOut[ACTS_WANTED], end = max(min(TotalsOut[JOBS_WANTED], JobLimit), TotalsOut[JOBS_END]);
    TotalsOut[ACTS_WANTED] = Literal(0);
    TotalsOut[ACTS_CALLED] = acts;
    TotalsOut[JOBS_WANTED] = end;
    TotalsOut[JOBS_END] = end;
    uint rows = (acts + GRID_WIDTH - 1) / GRID_WIDTH;
    ArgumentsOut[POSE_ARGUMENTS] = rows;
    ArgumentsOut[POSE_ARGUMENTS + 1] = (acts + rows - 1) / max(rows, 1) * min(rows, 1);
    ArgumentsOut[POSE_ARGUMENTS + 2] = Literal(1);
}
