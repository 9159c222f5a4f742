// Darkens what the sky's light has trouble reaching, as far as the depths tell. CSHorizons looks around from
// every other pixel, each of a square of 4×4 in its own directions, and CSDarken takes the mean of such a square.
#include "depth.hlsli"
#include "madang/environment.hlsli"
#include "records.hlsli"

RWTexture2D<float4> HorizonsOut; // occlusion, distance, and how much of that a pixel of the same surface may differ by

float3 PointOf(int2 pixel) { return PointAt((float2)pixel + 0.5, DistanceOf(PictureDepth.Load(PixelInView(pixel)))); }

// The step along the surface to a neighbour, on the side where the surface more likely goes on.
float3 Along(int2 pixel, float3 center, int2 axis)
{
    float3 after = PointOf(pixel + axis) - center, before = center - PointOf(pixel - axis);
    bool first = any(pixel - axis < (int2)ViewportOrigin), last = any(pixel + axis >= (int2)(ViewportOrigin + ViewportSize));
    return first || (!last && abs(after.z) < abs(before.z)) ? after : before;
}

[numthreads(8, 8, 1)]
void CSHorizons(uint3 thread : SV_DispatchThreadID)
{
    if (any((float2)(thread.xy * 2) >= ViewportSize))
        return;
    int2 pixel = (int2)ViewportOrigin + (int2)(thread.xy * 2);
    float3 center = PointOf(pixel), right = Along(pixel, center, int2(1, 0)), down = Along(pixel, center, int2(0, 1));
    float3 normal = normalize(cross(normalize(right), normalize(down)));
    float metres = MetresInAPixel(center.z), reach = min(OcclusionRadius / metres, 0.3 * ViewportSize.y);

    // It fades as its radius shrinks to a few pixels, counted at 360 lines so that a far crowd is as dark at any size.
    float strength = saturate(reach * min(360 / ViewportSize.y, 1) / 4 - 0.5), occlusion = 0;
    if (strength > 0 && PictureDepth.Load(int3(pixel, 0)) < 1)
    {
        uint2 cell = thread.xy & 3;
        float angle = frac((float)(((cell.x + cell.y) & 3) * 4 + cell.x) / 16 + OcclusionPhase.x) * 1.5708;
        float start = frac((float)((cell.y - cell.x) & 3) / 4 + 0.125 + OcclusionPhase.y);
        float2 direction = float2(cos(angle), sin(angle));
        [loop] for (int turn = 0; turn < 4; turn++)
        {
            float horizon = 0; // the sine of its height
            [unroll] for (int i = 0; i < 4; i++)
            {
                float along = ((float)i + start) / 4;
                int2 other = PixelInView(pixel + (int2)round(direction * lerp(1.5, reach, along * along))).xy;
                float3 to = PointOf(other) - center;
                float away = max(length(to), 1e-9), far = away / (1.5 * reach * metres);
                horizon = max(horizon, (dot(to, normal) / away - 0.1) * saturate(1 - far * far));
            }
            occlusion += horizon / 3.6;
            direction = float2(-direction.y, direction.x);
        }
        occlusion *= strength;
    }
    float slack = 5 * (abs(right.z) + abs(down.z) + 2 * metres) + 0.002 * abs(center.z);
    HorizonsOut[thread.xy] = float4(saturate(occlusion), min(center.z, 60000), min(slack, 0.5 * OcclusionRadius + 20 * metres), 0);
}

Texture2D Horizons;
Texture2D Picture;
RWTexture2D<float4> DarkenedOut;

[numthreads(8, 8, 1)]
void CSDarken(uint3 thread : SV_DispatchThreadID)
{
    if (any((float2)thread.xy >= ViewportSize))
        return;
    int3 pixel = int3((int2)ViewportOrigin + (int2)thread.xy, 0);
    float depth = PictureDepth.Load(pixel), z = DistanceOf(depth);
    float4 color = Picture.Load(pixel);
    if (depth < 1 && color.a < 1)
    {
        int2 first = (((int2)thread.xy + 1) >> 1) - 2, last = ((int2)ViewportSize - 1) >> 1;
        float2 sum = float2(0, 0.001);
        [unroll] for (int i = 0; i < 16; i++)
        {
            float4 near = Horizons.Load(int3(clamp(first + int2(i % 4, i / 4), 0, last), 0));
            sum += float2(near.x, 1) * saturate(2 - 2 * abs(near.y - z) / near.z);
        }
        float open = 1 - sum.x / sum.y;

        // The picture does not say which of its light is the sky's. What is brighter than the sky could make it
        // is mostly a lamp's or the sun's or its own, and fog is none of the surface's.
        float sky = 0.5 * Exposure * AmbientStrength * Brightest(SkyMean) + 0.05;
        float share = saturate(sky / max(Brightest(color.rgb), 1e-6)) * exp(-FogDensity * max(z, 0)) * (1 - color.a);
        color.rgb *= lerp(1, open * open, share);
    }
    DarkenedOut[pixel.xy] = color;
}
