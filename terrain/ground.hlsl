// The ground's material.
#include "layers.hlsli"
#include "morph.hlsli"

float4 Shade(Surface surface)
{
    float3 onGrid = float3(surface.uv.x, surface.uv2.x, surface.uv.y), dx = ddx(onGrid), dy = ddy(onGrid);
    float3 color = Marked(dot(surface.position - CameraPosition, float3(View[0].z, View[1].z, View[2].z)));
    [branch] if (Mark == 0 || KeepsLight == 0)
    {
        Finish finish = GroundFinish(surface, onGrid, dx, dy);
        color = Illuminate(surface, finish);
    }
    return float4(color, 1);
}
