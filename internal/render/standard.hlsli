// The part of the standard material that needs no map but the base colour's.
#include "madang/lighting.hlsli"
#include "basecolor.hlsli"

cbuffer Standard
{
    float3 Emissive;
    float Metallic;
    float Roughness;
};

Finish StandardFinish(Surface surface, float3 baseColor)
{
    Finish finish = DefaultFinish(surface);
    finish.baseColor = baseColor;
    finish.metallic = Metallic;
    finish.roughness = Roughness;
    finish.emissive = Emissive;
    return finish;
}
