// An object's place in its clip, as a function of the clock. Package anim holds the same arithmetic
// for game code, and writes the tables.
#include "crowd.hlsli"

Buffer<uint4> Tracks;
Buffer<uint4> Clips;
Buffer<uint4> Frames;

struct Track
{
    uint clip;
    float phase;  // from 0 to 1 through the clip
    float weight; // against the tracks that it fades in over
    uint from;    // the next of those, in FadingTracks
};

static const uint TRACK_CLIP = 0xffffff, TRACK_LOOPS = 1 << 24, TRACK_PAUSED = 1 << 25;

Track ReadTrack(uint4 a, uint4 b)
{
    bool paused = (a.x & TRACK_PAUSED) != 0;
    uint whole = paused ? 0 : ClockSecond - a.y;
    float fraction = paused ? 0 : ClockFraction;
    float start = asfloat(a.z), rate = asfloat(a.w), elapsed = whole + fraction;

    // Whole seconds advance in fixed point, where overflow drops whole loops and nothing else,
    // so the phase is as fine after a day as after a second.
    uint turn = whole * (uint)(frac(abs(rate)) * 4294967296.0);
    float looped = frac(start + (rate < 0 ? -1.0 : 1.0) * (turn / 4294967296.0) + fraction * rate);

    Track track;
    track.clip = a.x & TRACK_CLIP;
    track.phase = (a.x & TRACK_LOOPS) != 0 ? looped : saturate(start + elapsed * rate);
    track.from = b.z;
    track.weight = track.from == 0 ? 1 : saturate(asfloat(b.x) + elapsed * asfloat(b.y));
    return track;
}

Track LoadTrack(uint slot) { return ReadTrack(Tracks[slot * 2], Tracks[slot * 2 + 1]); }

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

static const uint PAGE_STEPS = 64, FRAME_NODES = 2;

// A time that is on a key must not round down to before it.
static const float HAIR = 1e-3;

Page LoadPage(uint clips, Track track)
{
    uint4 record = Clips[clips + track.clip]; // its pages, steps, size of frame and reach
    float at = track.phase * record.y;
    uint index = min((uint)(at + HAIR), max(record.y, 1) - 1) / PAGE_STEPS, first = index * PAGE_STEPS;
    uint4 t = Clips[record.x + index];
    Page page;
    page.frames = t.x;
    page.frameSize = record.z;
    page.palettes = t.y;
    page.steps = t.z;
    page.at = max(at - (float)first, 0) * ((float)t.z / (float)max(min(record.y - first, PAGE_STEPS), 1));
    page.stride = asfloat(t.w);
    page.reach = asfloat(record.w);
    return page;
}
