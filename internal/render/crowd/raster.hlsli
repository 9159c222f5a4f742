// What the compute rasteriser shares with the passes that plan its work and sort its results.
#include "crowd.hlsli"

// A survivor's claim is three words: its first pixel, its nearest depth, and a bit for each pixel of
// its box that it covers, under the width of that box. With no bits it shows whatever else does.
static const uint CLAIM_WIDTH_SHIFT = 24;

// A survivor's group, counted from the first of the slice, lies above its corners' bytes.
uint2 PackGroup(uint group) { return (uint2(group, group >> 8) & 255) << 24; }

uint UnpackGroup(uint4 survivor) { return survivor.z >> 24 | (survivor.w >> 24) << 8; }
