// What the compute rasteriser shares with the passes that plan its work and sort its results.
#include "crowd.hlsli"

// Stints starts with the number of groups of threads, the number of stints, and the width of the dispatch.
static const uint FIRST_STINT = 1;

// A survivor's claim is three words of a texel: its first pixel, its nearest depth, and a bit for each pixel of
// its box that it covers, under the width of that box. With no bits it shows whatever else does.
static const uint CLAIM_WIDTH_SHIFT = 24;

// In place of its corners' bytes a fragment has its pixel, and above that whether it is of a front face.
static const uint FRAGMENT_FRONT = 1 << 16;

// Above those lies its group: twice its leader's place in the slice, plus 1 for a fragment.
uint2 PackGroup(uint group) { return (uint2(group, group >> 8) & 255) << 24; }

uint UnpackGroup(uint4 survivor) { return survivor.z >> 24 | (survivor.w >> 24) << 8; }
