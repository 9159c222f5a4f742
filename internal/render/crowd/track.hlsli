// An object's place in its clip, as a function of the clock. Package anim holds the same arithmetic
// for game code, and writes the tables.
#include "../../anim/records.hlsli"
#include "crowd.hlsli"

Buffer<uint4> Tracks;
Buffer<uint4> Linked;
Buffer<uint4> Clips;
Buffer<uint4> Frames;

// Where a track has got to.
struct Playhead
{
    uint clip;
    float phase;  // from 0 to 1 through the clip
    float weight; // against the tracks that it fades in over
    uint from;    // the next of those, in Linked
};

Playhead Advance(Track t)
{
    bool paused = (t.clip & TRACK_PAUSED) != 0;
    uint whole = paused ? 0 : ClockSecond - t.second;
    float fraction = paused ? 0 : ClockFraction;
    float start = t.phase, rate = t.rate, elapsed = whole + fraction;

    // Whole seconds advance in fixed point, where overflow drops whole loops and nothing else,
    // so the phase is as fine after a day as after a second.
    uint turn = whole * (uint)(frac(abs(rate)) * 4294967296.0);
    float looped = frac(start + (rate < 0 ? -1.0 : 1.0) * (turn / 4294967296.0) + fraction * rate);

    Playhead track;
    track.clip = t.clip & TRACK_CLIP;
    track.phase = (t.clip & TRACK_LOOPS) != 0 ? looped : saturate(start + elapsed * rate);
    track.from = t.from;
    track.weight = track.from == 0 ? 1 : saturate(t.fade + elapsed * t.fadeRate);
    return track;
}

Track LoadTrack(uint slot) { return UnpackTrack(Tracks[slot * TRACK_TEXELS], Tracks[slot * TRACK_TEXELS + 1]); }

Track LoadLinked(uint index) { return UnpackTrack(Linked[index * TRACK_TEXELS], Linked[index * TRACK_TEXELS + 1]); }

RigRecord LoadRig(uint clips) { return UnpackRigRecord(Clips[clips - RIG_RECORD_TEXELS], Clips[clips - RIG_RECORD_TEXELS + 1]); }

FrameRecord LoadFrame(uint frame) { return UnpackFrameRecord(Frames[frame], Frames[frame + 1]); }

NodeRecord LoadNode(uint frame, uint node)
{
    uint at = frame + FRAME_RECORD_TEXELS + node * NODE_RECORD_TEXELS;
    return UnpackNodeRecord(Frames[at], Frames[at + 1], Frames[at + 2]);
}

// The baked part of a clip that a track is in.
struct Page
{
    uint frames;    // in Frames: each is a box, then every node's local transform, then morph weights
    uint frameSize;
    uint palettes;  // in Poses: one for each frame
    uint steps;     // one less than the frames
    float at;       // the track's place, in steps
    float stride;   // the furthest that a vertex moves in one step
    float reach;    // no blend of clips takes a vertex further from the origin
};

Page LoadPage(uint clips, uint clip, float phase)
{
    ClipRecord record = UnpackClipRecord(Clips[clips + clip]);
    float at = phase * record.steps;
    uint index = min((uint)(at + HAIR), max(record.steps, 1) - 1) / PAGE_STEPS, first = index * PAGE_STEPS;
    PageRecord baked = UnpackPageRecord(Clips[record.pages + index]);
    Page page;
    page.frames = baked.frames;
    page.frameSize = record.frameSize;
    page.palettes = baked.palettes;
    page.steps = baked.steps;
    page.at = max(at - (float)first, 0) * ((float)baked.steps / (float)max(min(record.steps - first, PAGE_STEPS), 1));
    page.stride = baked.stride;
    page.reach = record.reach;
    return page;
}
