// Computes the palettes that CSClassify asked for, a thread to a bone. Frames and clips are mixed as
// local transforms, before the skeleton is walked, so limbs keep their length.
#include "track.hlsli"
#include "local.hlsli"
#include "shown.hlsli"

Buffer<uint> Totals;
Buffer<uint> Jobs;
RWBuffer<uint> ShownOut;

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
    Page playing = LoadPage(clips, track.clip, track.phase);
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
    return Resolve(clips, Advance(LoadLinked(cursor.from)));
}

// Tracks are met newest first. Each takes its weight's share of what the newer ones left.
Local BlendNode(uint clips, Cursor cursor, uint node)
{
    Local local = SampleNode(cursor.before, cursor.after, cursor.ratio, node);
    float left = 1 - cursor.weight;
    [loop] while (left > 0)
    {
        cursor = Older(clips, cursor);
        Local older = SampleNode(cursor.before, cursor.after, cursor.ratio, node);
        float share = left * cursor.weight;
        left -= share;
        local = Mix(local, older, share / max(1 - left, 1e-20));
    }
    return local;
}

void PoseBone(uint clips, Cursor cursor, uint bone, uint output)
{
    uint node = Tables[bone].x;
    Affine m = LoadInverseBind(bone);
    [loop] while (node != NONE)
    {
        Local local = BlendNode(clips, cursor, node);
        m = Concatenate(m, ToAffine(local));
        node = local.parent;
    }
    StoreEntry(output, m);
}

// Four morph weights: mixed like any other property.
float4 BlendMorphs(uint clips, Cursor cursor, uint texel, uint texels, uint replacements)
{
    float4 sum = 0;
    float left = 1;
    [loop] while (left > 0)
    {
        sum += left * cursor.weight * SampleMorphs(cursor.before, cursor.after, cursor.ratio, cursor.frameSize - texels + texel);
        left -= left * cursor.weight;
        cursor = Older(clips, cursor);
    }
    return ReplaceMorphs(sum, replacements, texel);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSPose(uint3 thread : SV_DispatchThreadID)
{
    uint jobs = Totals[JOBS_END] - Totals[JOBS_START], index = JobAt(Totals[JOBS_START], jobs) * JOB_ENTRIES + ThreadIndex(thread);
    if (ThreadIndex(thread) >= jobs * JOB_ENTRIES)
        return;
    uint slot = Jobs[index / JOB_ENTRIES], output = PaletteStart + index * 3;
    ObjectRecord instance = LoadObjectRecord(slot);
    ShapeRecord shape = LoadShape(LoadBatch(instance.batch).shape);
    uint entry = (output - Placed[slot].x) / 3, entries = LoadRig(shape.clips).boxEntry;
    if (slot == 0 || entry >= entries)
        return;
    if (entry == 0)
        ShownOut[slot] = Showing(output, EXACT_GRADE);

    Cursor cursor = Resolve(shape.clips, Advance(LoadTrack(slot)));
    if (entry < shape.bones)
        PoseBone(shape.clips, cursor, shape.skeleton + entry * BONE_TEXELS, output);
    else
        [loop] for (uint i = 0; i < 3; i++)
            PosesOut[output + i] = BlendMorphs(shape.clips, cursor, (entry - shape.bones) * 3 + i, (entries - shape.bones) * 3, instance.morphs);
}
