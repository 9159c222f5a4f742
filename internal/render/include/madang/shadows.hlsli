// The sun's shadow maps; shadow.go draws them. Each cascade is a cube, square on to the sun.
#ifndef MADANG_SHADOWS_HLSLI
#define MADANG_SHADOWS_HLSLI

#include "madang/records/cascades.hlsli"

Texture2DArray<float> SunShadowMap;
SamplerComparisonState SunShadowSampler;

// A filter three texels wide, from four bilinear comparisons that are placed and weighted to suit.
struct ShadowTent
{
    float2 low, high;
    float4 weights;
};

ShadowTent ShadowTentAt(float2 uv, float size)
{
    float2 texel = uv * size + 0.5, f = frac(texel), corner = texel - f - 0.5;
    float2 lowWeight = 3 - 2 * f, highWeight = 1 + 2 * f;
    ShadowTent tent;
    tent.low = (corner + (2 - f) / lowWeight - 1) / size;
    tent.high = (corner + f / highWeight + 1) / size;
    tent.weights = float4(lowWeight.x, highWeight.x, lowWeight.x, highWeight.x) * float4(lowWeight.yy, highWeight.yy) / 16;
    return tent;
}

// How much of the sun reaches a point, from 0 to 1. The normal is the geometry's, and away is the distance from the camera.
float Sunlight(float3 position, float3 normal, float away)
{
    float3 p = mul(float4(position, 1), ToSunSpace).xyz;

    // The finest cascade that holds the point, with room for the offset and the filter.
    float4 reach = max(abs(p.x - CascadeX), max(abs(p.y - CascadeY), abs(p.z - CascadeZ))) * CascadeScale;
    float4 misses = step(0.5 - 4 / ShadowMapSize, reach);
    misses.y *= misses.x;
    misses.zw *= misses.y * float2(1, misses.z);
    float4 chosen = float4(1, misses.xyz) - misses;

    // Looking from a little way off the surface keeps it from shadowing itself, and unlike a bias
    // in depth leaves shadows joined to their casters. It is measured in texels, so it suits any scale.
    p -= float3(dot(chosen, CascadeX), dot(chosen, CascadeY), dot(chosen, CascadeZ));
    p = p * dot(chosen, CascadeScale) + mul(float4(normal, 0), ToSunSpace).xyz * (1.5 / ShadowMapSize);
    p = p * float3(1, -1, 1) + 0.5;

    ShadowTent tent = ShadowTentAt(p.xy, ShadowMapSize);
    float2 low = tent.low, high = tent.high;
    float layer = dot(misses.xyz, 1);
    float4 taps = float4(
        SunShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(low.x, low.y, layer), p.z),
        SunShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(high.x, low.y, layer), p.z),
        SunShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(low.x, high.y, layer), p.z),
        SunShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(high.x, high.y, layer), p.z));
    return lerp(1, dot(taps, tent.weights), smoothstep(0, 1, saturate((ShadowEnd - away) * ShadowFade)) * (1 - misses.w));
}

#endif
