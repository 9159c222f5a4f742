// The part of a glTF material that the lit and the unlit shader share. Each first declares
// BaseColor, BaseColorMapU and BaseColorMapV in its own cbuffer.
#include "madang/cutout.hlsli"

// A map's coordinates: u.xyz and v.xyz transform them, and u.w picks the first or second set.
float2 MapCoordinates(Surface surface, float4 u, float4 v)
{
    float3 uv = float3(u.w > 0 ? surface.uv2 : surface.uv, 1);
    return float2(dot(uv, u.xyz), dot(uv, v.xyz));
}

Texture2D BaseColorMap;
SamplerState BaseColorMapSampler;

float4 SampleBaseColor(Surface surface)
{
    float4 texel = SampleCutout(surface, BaseColorMap, BaseColorMapSampler, MapCoordinates(surface, BaseColorMapU, BaseColorMapV));
    return texel * BaseColor * surface.vertexColor * surface.objectColor;
}
