// Computes the palettes that CSClassify asked for, a thread to a bone. Frames and clips are mixed as
// local transforms, before the skeleton is walked, so limbs keep their length.
#include "track.hlsli"

Buffer<uint4> FadingTracks;
Buffer<uint> Totals;
Buffer<uint> Jobs;
RWBuffer<float4> PosesOut;

// A track, resolved to the two baked frames that it lies between.
struct Cursor
{
    uint before, after;
    float ratio;
    float weight;
    uint from;
    uint frameSize;
};

Cursor Resolve(uint clips, Playhead track)
{
    Page playing = LoadPage(clips, track);
    uint frame = (uint)(playing.at + HAIR);
    Cursor cursor;
    cursor.before = playing.frames + frame * playing.frameSize;
    cursor.after = playing.frames + min(frame + 1, playing.steps) * playing.frameSize;
    cursor.ratio = saturate(playing.at - (float)frame);
    cursor.weight = track.weight;
    cursor.from = track.from;
    cursor.frameSize = playing.frameSize;
    return cursor;
}

Cursor Older(uint clips, Cursor cursor)
{
    return Resolve(clips, Advance(UnpackTrack(FadingTracks[cursor.from * TRACK_TEXELS], FadingTracks[cursor.from * TRACK_TEXELS + 1])));
}

struct Local
{
    float3 position;
    float4 rotation;
    float3 scale;
    uint parent;
};

Local SampleNode(Cursor cursor, uint node)
{
    NodeRecord a = LoadNode(cursor.before, node), b = LoadNode(cursor.after, node);
    float3 ratio = (a.holds & uint3(HOLDS_POSITION, HOLDS_ROTATION, HOLDS_SCALE)) != 0 ? 0 : cursor.ratio;
    Local local;
    local.position = lerp(a.position, b.position, ratio.x);
    local.rotation = normalize(lerp(a.rotation, dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation, ratio.y));
    local.scale = lerp(a.scale, b.scale, ratio.z);
    local.parent = a.parent;
    return local;
}

float4 Slerp(float4 a, float4 b, float t)
{
    float cosine = dot(a, b), angle = max(acos(min(abs(cosine), 1)), 1e-2);
    float2 weights = angle < 0.1 ? float2(1 - t, t) : sin(float2(1 - t, t) * angle);
    return normalize(a * weights.x + (cosine < 0 ? -b : b) * weights.y);
}

// Tracks are met newest first. Each takes its weight's share of what the newer ones left.
Local BlendNode(uint clips, Cursor cursor, uint node)
{
    Local local = SampleNode(cursor, node);
    float left = 1 - cursor.weight;
    [loop] while (left > 0)
    {
        cursor = Older(clips, cursor);
        Local older = SampleNode(cursor, node);
        float share = left * cursor.weight;
        left -= share;
        float t = share / max(1 - left, 1e-20);
        local.position = lerp(local.position, older.position, t);
        local.rotation = Slerp(local.rotation, older.rotation, t);
        local.scale = lerp(local.scale, older.scale, t);
    }
    return local;
}

Affine ToAffine(Local local)
{
    float4 q = local.rotation;
    Affine m;
    m.x = float3(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)) * local.scale.x;
    m.y = float3(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)) * local.scale.y;
    m.z = float3(2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)) * local.scale.z;
    m.origin = local.position;
    return m;
}

void PoseBone(uint clips, Cursor cursor, uint bone, uint output)
{
    uint node = Tables[bone].x;
    Affine m = UnpackAffine(asfloat(Tables[bone + 1]), asfloat(Tables[bone + 2]), asfloat(Tables[bone + 3]));
    [loop] while (node != NONE)
    {
        Local local = BlendNode(clips, cursor, node);
        m = Concatenate(m, ToAffine(local));
        node = local.parent;
    }
    PosesOut[output] = float4(m.x, m.y.x);
    PosesOut[output + 1] = float4(m.y.yz, m.z.xy);
    PosesOut[output + 2] = float4(m.z.z, m.origin);
}

// Four morph weights: mixed like any other property, then replaced by those that game code has set.
float4 BlendMorphs(uint clips, Cursor cursor, uint texel, uint texels, uint replacements)
{
    float4 sum = 0;
    float left = 1;
    [loop] while (left > 0)
    {
        uint at = cursor.frameSize - texels + texel;
        float ratio = LoadFrame(cursor.before).holdsMorphs != 0 ? 0 : cursor.ratio;
        sum += left * cursor.weight * lerp(asfloat(Frames[cursor.before + at]), asfloat(Frames[cursor.after + at]), ratio);
        left -= left * cursor.weight;
        cursor = Older(clips, cursor);
    }
    uint4 replacement = replacements != 0 ? Tables[replacements + texel] : NONE;
    return replacement != NONE ? asfloat(replacement) : sum;
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSPose(uint3 thread : SV_DispatchThreadID)
{
    uint index = Totals[JOBS_START] * JOB_ENTRIES + ThreadIndex(thread);
    if (index >= Totals[JOBS_END] * JOB_ENTRIES)
        return;
    uint slot = Jobs[index / JOB_ENTRIES], output = PaletteStart + index * 3;
    ObjectRecord instance = LoadObjectRecord(slot);
    ShapeRecord shape = LoadShape(LoadBatch(instance.batch).shape);
    uint entry = (output - Placed[slot].x) / 3;
    if (entry >= shape.entries)
        return;

    Cursor cursor = Resolve(shape.clips, LoadPlayhead(slot));
    if (entry < shape.bones)
        PoseBone(shape.clips, cursor, shape.skeleton + entry * BONE_TEXELS, output);
    else
        [loop] for (uint i = 0; i < 3; i++)
            PosesOut[output + i] = BlendMorphs(shape.clips, cursor, (entry - shape.bones) * 3 + i, (shape.entries - shape.bones) * 3, instance.morphs);
}
