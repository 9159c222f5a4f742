// From a view's depths to places before its camera.
#include "madang/camera.hlsli"

Texture2D<float> PictureDepth;

int3 PixelInView(int2 pixel) { return int3(clamp(pixel, (int2)ViewportOrigin, (int2)(ViewportOrigin + ViewportSize) - 1), 0); }

// In metres along the camera's axis.
float DistanceOf(float depth)
{
    return (depth * Projection[3].w - Projection[3].z) / max(Projection[2].z - depth * Projection[2].w, 1e-12);
}

float MetresInAPixel(float z) { return (z * Projection[2].w + Projection[3].w) * 2 / (Projection[1].y * ViewportSize.y); }

// The point that a place on the target shows, in the camera's space.
float3 PointAt(float2 pixel, float z)
{
    float2 across = ((pixel - ViewportOrigin) / ViewportSize - 0.5) * float2(2, -2) / float2(Projection[0].x, Projection[1].y);
    return float3(across * (z * Projection[2].w + Projection[3].w), z);
}

float Brightest(float3 light) { return max(light.r, max(light.g, light.b)); }
