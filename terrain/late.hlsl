// Shades the pixels on which the ground has left its mark.
#include "layers.hlsli"
#include "madang/post.hlsli"
#include "madang/output.hlsli"

RWTexture2D<float4> ShadedOut;

float3 ToGrid(float3 offset)
{
    float3 x = GridToWorld[0].xyz, y = GridToWorld[1].xyz, z = GridToWorld[2].xyz;
    return float3(dot(offset, cross(y, z)), dot(offset, cross(z, x)), dot(offset, cross(x, y))) / dot(x, cross(y, z));
}

[numthreads(8, 8, 1)]
void CSShadeGround(uint3 thread : SV_DispatchThreadID)
{
    float2 pixel = ViewportOrigin + (float2)thread.xy + 0.5;
    float4 marked = SceneColorAt(pixel);
    if (any(thread.xy >= (uint2)ViewportSize) || marked.r != Mark || marked.a != 1)
        return;
    float depth = MarkedDepth(marked.rgb);
    float3 offset = PixelOffset(pixel, depth);
    Surface surface = (Surface)0;
    surface.position = CameraPosition + offset;
    surface.pixel = pixel;

    // The next pixels' rays meet the plane of the ground, at about the detail of its triangles.
    float3 onGrid = ToGrid(surface.position - GridToWorld[3].xyz), ray = ToGrid(PixelOffset(pixel, depth + 1 + abs(depth)) - offset);
    float3 dx = ToGrid(PixelOffset(pixel + float2(1, 0), depth) - offset), dy = ToGrid(PixelOffset(pixel + float2(0, 1), depth) - offset);
    float2 rise = Around(onGrid.xz, max(log2(4 * length(float3(dx.x, dx.y / Cell, dx.z))), 0)).xy * Cell;
    float3 plane = float3(-rise.x, 1, -rise.y);
    ray /= min(dot(ray, plane), -0.02 * length(ray * float3(Cell, 1, Cell)));

    Finish finish = GroundFinish(surface, onGrid, dx - ray * dot(dx, plane), dy - ray * dot(dy, plane));
    ShadedOut[(uint2)pixel] = OpaqueOutput(ToneMap(ApplyFog(RadianceOfBend(surface, finish, 0), surface.position)));
}
