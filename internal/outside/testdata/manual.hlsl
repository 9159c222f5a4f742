// The ways in which a material may come by its colour, chosen by the object's data.
#include "madang/lighting.hlsli"

float4 Shade(Surface surface)
{
    Finish finish = DefaultFinish(surface);
    finish.emissive = surface.objectData.y;
    float way = surface.objectData.x;
    float3 color = Illuminate(surface, finish);
    if (way == 1)
        color *= float3(1, 0.5, 0.25);
    if (way == 2)
        color = ToneMap(ApplyFog(Radiance(surface, finish) * 0.5, surface.position));
    if (way == 3)
        color = float3(0, 1, 0.02);
    return float4(color, surface.objectColor.a);
}
