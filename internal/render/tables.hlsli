// The records that describe objects and shapes. instance.go and shape.go write them.
#ifndef TABLES_HLSLI
#define TABLES_HLSLI

#include "madang/place.hlsli"

static const uint NONE = 0xffffffff;

// Rasterisers snap vertices to this many steps a pixel.
static const float SUBPIXELS = 256;

float2 ToSubpixels(float4 clip)
{
    return round((clip.xy / clip.w * float2(0.5, -0.5) + 0.5) * ViewportSize * SUBPIXELS);
}

struct Instance
{
    uint batch;
    uint hiddenParts; // one bit a part, in Tables; 0 for none
    uint morphs;      // weights that replace the clip's, in Tables; 0 for none
    uint invisible;
};

Instance LoadInstance(uint slot)
{
    uint4 t = Instances[slot * 3];
    Instance instance;
    instance.batch = t.x;
    instance.hiddenParts = t.y;
    instance.morphs = t.z;
    instance.invisible = t.w;
    return instance;
}

// Texels of a shape's record after its first.
static const uint SHAPE_ERRORS = 1, SHAPE_LEVELS = 4;

struct Shape
{
    uint bones;
    uint entries;  // of a palette: the bones, then morph weights by the dozen
    uint skeleton; // in Tables: four texels a bone
    uint clips;    // in Clips: a texel each
};

Shape LoadShape(uint at)
{
    uint4 t = Tables[at];
    Shape shape;
    shape.bones = t.x;
    shape.entries = t.y;
    shape.skeleton = t.z;
    shape.clips = t.w;
    return shape;
}

#endif
