// What a pass can read of a camera's picture. Both textures are the size of the target, so the
// SV_Position of a pixel shader is a place in them.
#ifndef MADANG_POST_HLSLI
#define MADANG_POST_HLSLI

#include "madang/camera.hlsli"
#include "madang/pixel.hlsli"
#include "madang/screen.hlsli"

// At AtPost this is light, and its alpha is the share that skips tone mapping: 0 where a surface is
// lit, and 1 where it is unlit. A pass keeps that alpha, or writes 1 for a colour to show as it is.
Texture2D SceneColor;
Texture2D<float> SceneDepth; // 0 at the near plane, 1 at the far one
SamplerState SceneSampler;   // linear, and clamped

// Beyond the viewport lie other cameras' pictures, so these read its nearest pixel instead.
int3 ViewportPixel(float2 pixel) { return int3((int2)clamp(pixel, ViewportOrigin, ViewportOrigin + ViewportSize - 1), 0); }

float4 SceneColorAt(float2 pixel) { return SceneColor.Load(ViewportPixel(pixel)); }

// The metres from the camera to what a pixel shows, along the camera's axis.
float SceneDistanceAt(float2 pixel)
{
    float depth = SceneDepth.Load(ViewportPixel(pixel));
    return (depth * Projection[3].w - Projection[3].z) / max(Projection[2].z - depth * Projection[2].w, 1e-12);
}

// The point in the world that a pixel shows.
float3 ScenePositionAt(float2 pixel) { return CameraPosition + PixelOffset(pixel, SceneDistanceAt(pixel)); }

#endif
