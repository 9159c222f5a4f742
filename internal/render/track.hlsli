// An object's place in its clip, as a function of the clock. track.go holds the same arithmetic for game code.
#include "tables.hlsli"

Buffer<uint4> Tracks;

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
