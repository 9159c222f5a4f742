// Lists the clips that an actor's pose mixes, as package anim does: layer by layer, and in each the newest
// first. The file that includes this defines Emit, after source.hlsli.
//
// Below EXACT_GRADE, times and weights are rounded so that a vertex is out by about the rig's reach over two to the
// power of the grade. Then many actors come to the same list, and can share a palette.

float RoundWeight(float weight, uint grade)
{
    float steps = (float)max((1u << grade) / 2, 1);
    return grade < EXACT_GRADE ? floor(weight * steps + 0.5) / steps : weight;
}

Source Locate(uint clips, uint clip, float phase, float reach, uint grade)
{
    Page page = LoadPage(clips, clip, phase);
    float step = clamp(2 * reach / (float)(1u << grade) / max(page.stride, 1e-30), 1e-3, 2 * PAGE_STEPS);
    float at = grade < EXACT_GRADE ? min(floor(page.at / step + 0.5) * step, page.steps) : page.at;
    uint frame = (uint)(at + HAIR);
    Source source = (Source)0;
    source.before = page.frames + frame * page.frameSize;
    source.after = page.frames + min(frame + 1, page.steps) * page.frameSize;
    source.between = saturate(at - (float)frame);
    source.page = page;
    return source;
}

void ListTrack(uint clips, RigRecord rig, LayerRecord layer, Track t, float phase, float share, float lastWeight, uint grade, inout float sum)
{
    uint3 corners = t.clip & TRACK_CLIP;
    float3 offsets = 0, shares = float3(1, 0, 0);
    if ((t.clip & TRACK_BLEND) != 0)
    {
        offsets = asfloat(Clips[corners.x + 1].xyz);
        corners = Clips[corners.x].xyz;
        float second = RoundWeight((t.extra & 0xffff) / 65535.0, grade), both = RoundWeight(((t.extra & 0xffff) + (t.extra >> 16)) / 65535.0, grade);
        shares = max(float3(1 - both, second, both - second), 0);
    }
    shares *= share;
    [loop] while (any(shares > 0))
    {
        if (shares.x > 0)
        {
            Source source = Locate(clips, corners.x, (t.clip & TRACK_LOOPS) != 0 ? frac(phase + offsets.x) : phase, rig.reach, grade);
            sum += shares.x;
            source.toward = shares.x / sum;
            source.weight = any(shares.yz > 0) ? 0 : lastWeight;
            source.mask = layer.mask;
            source.reference = NONE;
            if (layer.additive != 0)
                source.reference = LoadPage(clips, layer.reference != 0 ? layer.reference : corners.x, 0).frames;
            if (layer.mask != 0 && corners.x == 0)
                source.before = NONE;
            Emit(source);
        }
        corners = corners.yzx;
        offsets = offsets.yzx;
        shares = float3(shares.yz, 0);
    }
}

void ListSources(uint slot, uint clips, RigRecord rig, uint grade)
{
    // A cast has its flags, the track of each layer in Linked, and the weights of those over the base.
    uint4 a = Tracks[slot * TRACK_TEXELS], b = Tracks[slot * TRACK_TEXELS + 1], heads = 0;
    float4 weights = uint4(b.z & 0xffff, b.z >> 16, b.w & 0xffff, b.w >> 16) / 65535.0;
    Track t = UnpackTrack(a, b);
    if ((a.x & TRACK_CAST) != 0)
    {
        heads = uint4(a.zw, b.xy);
        t = LoadLinked(a.y);
    }
    LayerRecord layer = (LayerRecord)0;
    float weight = 1;
    uint next = rig.layers;
    bool more = true;
    [loop] while (more)
    {
        Playhead track = Advance(t);
        bool idle = layer.mask != 0 && (weight == 0 || (track.clip == 0 && RoundWeight(track.weight, grade) == 1));
        float left = idle ? 0 : 1, sum = 0;
        [loop] while (left > 0)
        {
            float share = left * RoundWeight(track.weight, grade);
            left -= share;
            ListTrack(clips, rig, layer, t, track.phase, share, left > 0 ? 0 : weight, grade, sum);
            t = LoadLinked(track.from);
            track = Advance(t);
        }
        more = any(heads != 0);
        t = LoadLinked(heads.x);
        weight = RoundWeight(weights.x, grade);
        layer = UnpackLayerRecord(Clips[more ? next : 0]);
        next++;
        heads = uint4(heads.yzw, 0);
        weights = weights.yzwx;
    }
}
