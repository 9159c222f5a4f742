// From a place on a camera's target back to the world.
#ifndef MADANG_PIXEL_HLSLI
#define MADANG_PIXEL_HLSLI

#include "madang/camera.hlsli"

// The way from the camera to the point that lies behind a pixel, so many metres along the camera's axis.
float3 PixelOffset(float2 pixel, float depth)
{
    float4 onAxis = depth * Projection[2] + Projection[3];
    float2 clip = ((pixel - ViewportOrigin) / ViewportSize - 0.5) * float2(2, -2) * onAxis.w;
    float3 ray = float3((clip - onAxis.xy) / float2(Projection[0].x, Projection[1].y), depth);
    return float3(dot(ray, View[0].xyz), dot(ray, View[1].xyz), dot(ray, View[2].xyz));
}

#endif
