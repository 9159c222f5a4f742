// What sources.hlsli lists, and an object's own pose.
#include "track.hlsli"
#include "shown.hlsli"

// One clip's part in a pose.
struct Source
{
    uint before, after; // the baked frames that it lies between; NONE where a layer fades from or to nothing
    float between;
    float toward;       // how far it takes the mix of its layer's sources so far
    float weight;       // of the layer, if this is its last source
    uint mask;          // in Clips; 0 on the base
    uint reference;     // the frame that an additive layer measures from, or NONE
    Page page;
};

Buffer<uint4> Own;

// Returns where an object's own pose is in Own, or 0.
uint OwnPoseOf(uint flags) { return (flags & TRACK_CAST) != 0 ? flags & TRACK_CLIP : 0; }

OwnRecord LoadOwn(uint at) { return UnpackOwnRecord(Own[at], Own[at + 1]); }
