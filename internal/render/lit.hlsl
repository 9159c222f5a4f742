// The standard material: glTF's metallic-roughness model, with sheen and transmission.

// A pipeline may have only 32 resources, so some maps borrow a sampler.
#define SHARES_SAMPLERS
#include "maps.hlsli"

// These borrow that of the base colour.
Texture2D SheenMap, TransmissionMap;

// Fibres scatter light widely, so sheen is drawn as a matt colour over the base, which it covers more
// towards the outline.
float3 WithSheen(Surface surface, float3 baseColor, float glancing)
{
    float3 sheen = Sheen * SheenMap.Sample(BaseColorMapSampler, MapCoordinates(surface, SheenMapU, SheenMapV)).rgb;
    sheen = saturate(sheen * lerp(0.1 + 0.25 * SheenRoughness, 0.9, glancing * glancing));
    return baseColor * (1 - max(sheen.r, max(sheen.g, sheen.b))) + sheen;
}

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    Finish finish = MappedFinish(surface, base.rgb);
    float3 toEye = Projection[3].w != 0 ? -float3(View[0].z, View[1].z, View[2].z) : SafeNormalize(CameraPosition - surface.position);
    float glancing = 1 - saturate(dot(finish.normal, toEye));

    // Blending lets one share of every colour through. Of what stained glass would pass beyond that, it
    // shows half as its own colour. Frosted glass cannot blur what is behind it, so it is milky.
    float glass = Transmission * TransmissionMap.Sample(BaseColorMapSampler, MapCoordinates(surface, TransmissionMapU, TransmissionMapV)).r;
    float3 tint = saturate(base.rgb);
    float clear = saturate(glass) * (tint.r + tint.g + tint.b) / 3 * (1 - 0.5 * saturate(finish.roughness * finish.roughness));
    float dielectric = 1 - saturate(finish.metallic);
    finish.baseColor = WithSheen(surface, max(base.rgb - clear * dielectric, 0) * (1 - 0.5 * saturate(glass) * dielectric), glancing);
    clear *= dielectric * (1 - DIELECTRIC) * (1 - glancing * Fourth(glancing));

    // What shows through has its own fog. Reflections keep their strength, so they cover as much as they need.
    float3 fog = ToneMap(ApplyFog(0, surface.position));
    float3 color = max(Illuminate(surface, finish) - clear * fog, 0);
    float cover = clamp(max(color.r, max(color.g, color.b)), max(1 - clear, 1e-3), 1);
    return float4(color / cover, base.a * cover);
}
