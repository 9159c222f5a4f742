// The standard material with the maps of glTF's metallic-roughness model.
#include "standard.hlsli"

Texture2D MetallicRoughnessMap, NormalMap, OcclusionMap, EmissiveMap;
SamplerState MetallicRoughnessMapSampler, NormalMapSampler;
#ifdef SHARES_SAMPLERS
#define OcclusionMapSampler MetallicRoughnessMapSampler
#define EmissiveMapSampler BaseColorMapSampler
#else
SamplerState OcclusionMapSampler, EmissiveMapSampler;
#endif

Finish MappedFinish(Surface surface, float3 baseColor)
{
    Finish finish = StandardFinish(surface, baseColor);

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
    return finish;
}
