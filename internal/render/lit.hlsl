// The standard material: glTF's metallic-roughness model.
#include "standard.hlsli"

cbuffer Maps
{
    float4 MetallicRoughnessMapU, MetallicRoughnessMapV;
    float4 NormalMapU, NormalMapV;
    float4 OcclusionMapU, OcclusionMapV;
    float4 EmissiveMapU, EmissiveMapV;
    float NormalScale;
    float OcclusionStrength;
};
Texture2D MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap;
SamplerState MetallicRoughnessMapSampler, NormalMapSampler, OcclusionMapSampler, EmissiveMapSampler;

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    Finish finish = StandardFinish(surface, base.rgb);

    float2 uv = MapCoordinates(surface, MetallicRoughnessMapU, MetallicRoughnessMapV);
    float4 texel = MetallicRoughnessMap.Sample(MetallicRoughnessMapSampler, uv);
    finish.roughness *= texel.g;
    finish.metallic *= texel.b;

    uv = MapCoordinates(surface, NormalMapU, NormalMapV);
    float3 normal = NormalMap.Sample(NormalMapSampler, uv).xyz * 2 - 1;
    finish.normal = MapNormal(surface, normal * float3(NormalScale, NormalScale, 1), uv);

    uv = MapCoordinates(surface, OcclusionMapU, OcclusionMapV);
    finish.occlusion = lerp(1, OcclusionMap.Sample(OcclusionMapSampler, uv).r, OcclusionStrength);

    uv = MapCoordinates(surface, EmissiveMapU, EmissiveMapV);
    finish.emissive *= EmissiveMap.Sample(EmissiveMapSampler, uv).rgb;
    return float4(Illuminate(surface, finish), base.a);
}
