// The part of the standard material that needs no map but the base colour's.
#include "madang/lighting.hlsli"

// One cbuffer serves the further maps too, since a pipeline may have only 32 resources.
cbuffer Standard
{
    float4 BaseColor;
    float4 BaseColorMapU, BaseColorMapV;
    float3 Emissive;
    float Metallic;
    float Roughness;

    float4 MetallicRoughnessMapU, MetallicRoughnessMapV;
    float4 NormalMapU, NormalMapV;
    float4 OcclusionMapU, OcclusionMapV;
    float4 EmissiveMapU, EmissiveMapV;
    float NormalScale;
    float OcclusionStrength;

    float4 SheenMapU, SheenMapV;
    float4 TransmissionMapU, TransmissionMapV;
    float3 Sheen;
    float SheenRoughness;
    float Transmission;
};

#include "basecolor.hlsli"

Finish StandardFinish(Surface surface, float3 baseColor)
{
    Finish finish = DefaultFinish(surface);
    finish.baseColor = baseColor;
    finish.metallic = Metallic;
    finish.roughness = Roughness;
    finish.emissive = Emissive;
    return finish;
}

// What Finished was last given, for deferring.hlsli.
static Surface LastSurface;
static Finish LastFinish;

// Ends the Shade of a material that shows its finish as it is lit, and so can be lit later.
float4 Finished(Surface surface, Finish finish, float alpha)
{
    LastSurface = surface;
    LastFinish = finish;
    return float4(Illuminate(surface, finish), alpha);
}
