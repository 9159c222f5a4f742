// The records that describe objects and shapes. instance.go and shape.go write them.
#ifndef TABLES_HLSLI
#define TABLES_HLSLI

#include "madang/place.hlsli"
#include "records.hlsli"

static const uint NONE = 0xffffffff;

// Rasterisers snap vertices to this many steps a pixel.
static const float SUBPIXELS = 256;

float2 ToSubpixels(float4 clip)
{
    return round((clip.xy / clip.w * float2(0.5, -0.5) + 0.5) * ViewportSize * SUBPIXELS);
}

ShapeRecord LoadShape(uint at) { return UnpackShapeRecord(Tables[at]); }

#endif
