// What a standard material leaves on the targets of a view whose lighting is deferred to light/deferred.hlsl.
//
// The picture takes the base colour, and an alpha below zero that holds how much the surface bends. Whatever is
// drawn over the pixel replaces that mark. A second target takes the rest, in four words.
#include "madang/lighting.hlsli"
#include "madang/pixel.hlsli"

static const float BEND_SCALE = 4096; // for the precision of a 16-bit float

float4 MarkDeferred(float3 baseColor, float bend) { return float4(min(baseColor, 60000), -1 - min(bend, 2) * BEND_SCALE); }

bool IsDeferred(float4 pixel) { return pixel.a < 0; }

float DeferredBend(float4 pixel) { return (-1 - pixel.a) / BEND_SCALE; }

// A direction, as a point from 0 to 1 on an octahedron that has been unfolded.
float2 Fold(float3 n)
{
    n /= max(dot(abs(n), 1), 1e-20);
    return (n.xz + (n.xz < 0 ? -1.0 : 1.0) * max(-n.y, 0)) * 0.5 + 0.5;
}

float3 Unfold(float2 folded)
{
    float2 across = folded * 2 - 1;
    float up = 1 - abs(across.x) - abs(across.y);
    across -= (across < 0 ? -1.0 : 1.0) * max(-up, 0);
    return normalize(float3(across.x, up, across.y));
}

// The steps are even, so that the middle of a fold is one of them and a level surface stays level.
static const float NORMAL_STEPS = 65534, OUTLINE_STEPS = 30;
static const float3 SHARE_STEPS = float3(127, 255, 127); // metallic, roughness and occlusion

// The distance along the camera's axis is kept, as the depth buffer is too coarse to find shadows by.
uint4 PackFinish(Surface surface, Finish finish)
{
    float depth = dot(surface.position - CameraPosition, float3(View[0].z, View[1].z, View[2].z));
    uint2 normal = (uint2)(Fold(finish.normal) * NORMAL_STEPS + 0.5), outline = (uint2)(Fold(surface.normal) * OUTLINE_STEPS + 0.5);
    uint3 shares = (uint3)(saturate(float3(finish.metallic, finish.roughness, finish.occlusion)) * SHARE_STEPS + 0.5);

    // Nine bits a channel, under one exponent.
    float3 emissive = clamp(finish.emissive, 0, 60000);
    uint exponent = max(asuint(1.002 * max(emissive.r, max(emissive.g, emissive.b))) >> 23, 111u);
    uint3 glow = (uint3)(emissive * asfloat((262u - exponent) << 23) + 0.5);
    return uint4(asuint(depth), normal.x | normal.y << 16,
        outline.x | outline.y << 5 | shares.x << 10 | shares.y << 17 | shares.z << 25,
        glow.r | glow.g << 9 | glow.b << 18 | (exponent - 111u) << 27);
}

// Fills in as much of the surface as lighting reads.
Finish UnpackFinish(float4 color, uint4 words, float2 pixel, out Surface surface)
{
    surface = (Surface)0;
    surface.position = CameraPosition + PixelOffset(pixel, asfloat(words.x));
    surface.normal = Unfold((float2)((words.z >> uint2(0, 5)) & 31) / OUTLINE_STEPS);
    surface.pixel = pixel;

    float3 shares = (float3)((words.z >> uint3(10, 17, 25)) & uint3(127, 255, 127)) / SHARE_STEPS;
    Finish finish;
    finish.baseColor = color.rgb;
    finish.metallic = shares.x;
    finish.roughness = shares.y;
    finish.occlusion = shares.z;
    finish.normal = Unfold((float2)((words.y >> uint2(0, 16)) & 65535) / NORMAL_STEPS);
    finish.emissive = (float3)((words.w >> uint3(0, 9, 18)) & 511) * asfloat(((words.w >> 27) + 103u) << 23);
    return finish;
}
