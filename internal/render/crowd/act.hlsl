// Computes the palettes that CSChoose asked for, a group to each. Its threads first mix a node each, and
// then walk a bone each up the skeleton, so no node is mixed once for every bone below it.
#include "source.hlsli"
#include "local.hlsli"

Buffer<uint> Totals;
Buffer<uint2> Acts;

groupshared uint4 sourceFrames[MAX_SOURCES];   // before, after, reference, mask
groupshared float4 sourceWeights[MAX_SOURCES]; // between, toward, weight
groupshared uint sourceCount;
groupshared float4 rowsX[GROUP_SIZE], rowsY[GROUP_SIZE], rowsZ[GROUP_SIZE]; // a node's matrix, with its origin in w
groupshared uint parents[GROUP_SIZE];

static uint listed;

void Emit(Source source)
{
    sourceFrames[listed] = uint4(source.before, source.after, source.reference, source.mask);
    sourceWeights[listed] = float4(source.between, source.toward, source.weight, 0);
    listed = min(listed + 1, MAX_SOURCES - 1);
}

#include "sources.hlsli"

// The rotation a, then b.
float4 Turn(float4 a, float4 b) { return float4(b.w * a.xyz + a.w * b.xyz + cross(b.xyz, a.xyz), a.w * b.w - dot(a.xyz, b.xyz)); }

// Does to a transform, in its own space, what takes a reference to a sample.
Local Add(Local to, NodeRecord reference, Local sampled)
{
    to.position += sampled.position - reference.position;
    to.rotation = Turn(Turn(sampled.rotation, reference.rotation * float4(-1, -1, -1, 1)), to.rotation);
    to.scale += sampled.scale - reference.scale;
    return to;
}

float2 Unpair(uint word) { return float2((int)(word << 16) >> 16, (int)word >> 16) / 32767.0; }

Local Overlay(Local below, NodeRecord rest, uint own, uint node, uint nodes)
{
    OwnRecord given = LoadOwn(own);
    uint4 t = Own[own + OWN_RECORD_TEXELS + node];
    Local local = below;
    local.rotation = float4(Unpair(t.x), Unpair(t.y));
    local.rotation *= rsqrt(max(dot(local.rotation, local.rotation), 1e-12));
    local.position = rest.position + float3(Unpair(t.z), Unpair(t.w).x) * given.unit;
    local.scale = rest.scale;
    if ((given.flags & OWN_SCALED) != 0)
        local.scale = asfloat(Own[own + OWN_RECORD_TEXELS + nodes + node].xyz);
    return Mix(below, local, Unpair(t.w).y);
}

Local MixNode(uint node, uint restFrame)
{
    Local below = SampleNode(restFrame, restFrame, 0, node), mixed = below;
    [loop] for (uint i = 0; i < sourceCount; i++)
    {
        uint4 frames = sourceFrames[i];
        float4 weights = sourceWeights[i];
        Local local = below;
        if (frames.x != NONE)
        {
            local = SampleNode(frames.x, frames.y, weights.x, node);
            if (frames.z != NONE)
                local = Add(below, LoadNode(frames.z, node), local);
        }
        mixed = Mix(mixed, local, weights.y);
        float mask = 1;
        if (frames.w != 0)
            mask = dot(asfloat(Clips[frames.w + node / 4]), float4(uint4(0, 1, 2, 3) == node % 4));
        below = Mix(below, mixed, weights.z * mask);
    }
    return below;
}

// Four morph weights, at so many texels into a frame and into a mask.
float4 MixMorphs(uint inFrame, uint inMask)
{
    float4 below = 0, mixed = 0;
    [loop] for (uint i = 0; i < sourceCount; i++)
    {
        uint4 frames = sourceFrames[i];
        float4 weights = sourceWeights[i], sampled = below, mask = 1;
        if (frames.x != NONE)
        {
            sampled = SampleMorphs(frames.x, frames.y, weights.x, inFrame);
            if (frames.z != NONE)
                sampled += below - asfloat(Frames[frames.z + inFrame]);
        }
        if (frames.w != 0)
            mask = asfloat(Clips[frames.w + inMask]);
        mixed = lerp(mixed, sampled, weights.y);
        below = lerp(below, mixed, weights.z * mask);
    }
    return below;
}

// Takes a matrix from a node to the model. Every thread of the group must call it. Parents come before
// their children, so the nodes are mixed a group's worth at a time, from the last.
Affine Climb(Affine m, uint node, uint thread, uint nodes, uint restFrame, uint own)
{
    [loop] for (uint end = (nodes + GROUP_SIZE - 1) / GROUP_SIZE; end > 0; end--)
    {
        uint mine = min((end - 1) * GROUP_SIZE + thread, nodes - 1);
        Local local = MixNode(mine, restFrame);
        if (own != 0)
            local = Overlay(local, LoadNode(restFrame, mine), own, mine, nodes);
        Affine step = ToAffine(local);
        rowsX[thread] = float4(step.x, step.origin.x);
        rowsY[thread] = float4(step.y, step.origin.y);
        rowsZ[thread] = float4(step.z, step.origin.z);
        parents[thread] = local.parent;
        GroupMemoryBarrierWithGroupSync();
        [loop] while (node / GROUP_SIZE == end - 1)
        {
            float4 x = rowsX[node % GROUP_SIZE], y = rowsY[node % GROUP_SIZE], z = rowsZ[node % GROUP_SIZE];
            step.x = x.xyz;
            step.y = y.xyz;
            step.z = z.xyz;
            step.origin = float3(x.w, y.w, z.w);
            m = Concatenate(m, step);
            node = parents[node % GROUP_SIZE];
        }
        GroupMemoryBarrierWithGroupSync();
    }
    return m;
}

// Writes the box around those that the threads have found.
void StoreBox(uint at, uint thread, float3 low, float3 high)
{
    rowsX[thread] = float4(low, 0);
    rowsY[thread] = float4(high, 0);
    GroupMemoryBarrierWithGroupSync();
    if (thread != 0)
        return;
    [loop] for (uint i = 1; i < GROUP_SIZE; i++)
    {
        low = min(low, rowsX[i].xyz);
        high = max(high, rowsY[i].xyz);
    }
    PosesOut[at] = float4((low + high) / 2, 0);
    PosesOut[at + 1] = float4(max(high - low, 0) / 2, 0);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSAct(uint3 group : SV_GroupID, uint thread : SV_GroupIndex)
{
    uint acts = Totals[ACTS_CALLED];
    uint2 job = Acts[min(group.y * ((acts + GRID_WIDTH - 1) / GRID_WIDTH) + group.x, acts - 1)];
    uint slot = job.x & 0xffffff, grade = job.x >> 24, palette = job.y;
    if (grade < EXACT_GRADE)
        slot = Shares[slot * SHARE_WORDS + SHARE_SLOT];
    ObjectRecord instance = LoadObjectRecord(slot);
    ShapeRecord shape = LoadShape(LoadBatch(instance.batch).shape);
    RigRecord rig = LoadRig(shape.clips);
    Page rest = LoadPage(shape.clips, 0, 0);
    uint own = OwnPoseOf(Tracks[slot * TRACK_TEXELS].x);
    if (thread == 0)
    {
        listed = 0;
        ListSources(slot, shape.clips, rig, grade);
        sourceCount = listed;
    }
    GroupMemoryBarrierWithGroupSync();

    float3 low = 1e30, high = -1e30;
    [loop] for (uint first = 0; first < shape.entries; first += GROUP_SIZE)
    {
        uint entry = first + thread, node = NONE;
        Affine m = UnpackAffine(float4(1, 0, 0, 0), float4(1, 0, 0, 0), float4(1, 0, 0, 0));
        if (entry < shape.bones)
        {
            node = Tables[shape.skeleton + entry * BONE_TEXELS].x;
            m = LoadInverseBind(shape.skeleton + entry * BONE_TEXELS);
        }
        else if (entry > rig.boxEntry && entry < shape.entries)
            node = Clips[rig.boxes + shape.bones * BOX_RECORD_TEXELS + entry - rig.boxEntry - 1].x;
        m = Climb(m, node, thread, rig.nodes, rest.frames, own);
        if (node != NONE)
            StoreEntry(palette + entry * 3, m);
        if (entry < shape.bones)
        {
            BoxRecord box = UnpackBoxRecord(Clips[rig.boxes + entry * BOX_RECORD_TEXELS], Clips[rig.boxes + entry * BOX_RECORD_TEXELS + 1]);
            float3 center = TransformPoint(box.center, m), extent = abs(m.x) * box.extent.x + abs(m.y) * box.extent.y + abs(m.z) * box.extent.z;
            low = box.filled != 0 ? min(low, center - extent) : low;
            high = box.filled != 0 ? max(high, center + extent) : high;
        }
    }
    uint morphTexels = (rig.boxEntry - shape.bones) * 3;
    [loop] for (uint texel = thread; texel < morphTexels; texel += GROUP_SIZE)
    {
        float4 weights = MixMorphs(rest.frameSize - morphTexels + texel, (rig.nodes + 3) / 4 + texel);
        PosesOut[palette + shape.bones * 3 + texel] = ReplaceMorphs(weights, instance.morphs, texel);
    }
    StoreBox(palette + rig.boxEntry * 3, thread, low, high);
}
