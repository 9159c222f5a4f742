// The sun, the sky, fog and tone mapping; lighting.go fills the cbuffer.
#ifndef MADANG_ENVIRONMENT_HLSLI
#define MADANG_ENVIRONMENT_HLSLI

#include "madang/camera.hlsli"

cbuffer SceneEnvironment
{
    float3 ToSun;
    float Exposure;
    float3 SunColor; // what a white, matt surface that faces the sun shows
    uint ToneMapping;
    float3 SkyZenith;
    float AmbientStrength;
    float3 SkyHorizon;
    float FogDensity;
    float3 SkyGround;
    float FogTint;   // how much of FogColor replaces the horizon's
    float3 SkyGlow;  // around the sun
    float3 SkyMean;  // the light from above, on a level surface
    float3 FogColor;
};

float Fourth(float x) { return (x * x) * (x * x); }

// The light that the sky and the ground send to a matt surface.
float3 SkyLight(float3 normal) { return lerp(SkyGround, SkyMean, normal.y * 0.5 + 0.5); }

float3 GlowTowards(float3 direction) { return SkyGlow * Fourth(Fourth(dot(direction, ToSun) * 0.5 + 0.5)); }

// The sky as a surface mirrors it, without the sun's disc. Roughness first spreads the horizon, then
// evens everything out to what a matt surface receives.
float3 SkyColor(float3 direction, float roughness)
{
    float blur = roughness * roughness, width = 0.02 + 2 * blur;
    float3 air = lerp(SkyZenith, SkyHorizon, Fourth(1 - saturate(direction.y))) + GlowTowards(direction);
    float3 sharp = lerp(SkyGround, air, smoothstep(-width - 0.1, width - 0.02, direction.y));
    return lerp(sharp, SkyLight(direction), saturate(1.5 * blur));
}

float3 FogTowards(float3 direction) { return lerp(SkyHorizon + GlowTowards(direction), FogColor, FogTint); }

float3 ApplyFog(float3 color, float3 position)
{
    float3 ray = position - CameraPosition;
    float away = length(ray);
    return lerp(FogTowards(ray / max(away, 1e-12)), color, exp(-FogDensity * away));
}

// From light to what the screen shows, by the Khronos PBR Neutral curve: colours below its knee stay
// as they are, less the 4% that a dielectric reflects, and brighter ones roll off towards white.
float3 ToneMap(float3 color)
{
    const float reflected = 0.04, knee = 0.76, bleaching = 0.15;
    color = max(color * Exposure, 0);
    float least = min(min(color.r, min(color.g, color.b)), 2 * reflected);
    float3 toed = color - (least - least * least / (4 * reflected));
    float peak = max(max(toed.r, max(toed.g, toed.b)), knee);
    float shown = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float3 mapped = lerp((float3)shown, toed * (shown / peak), 1 / (bleaching * (peak - shown) + 1));
    return ToneMapping != 0 ? mapped : min(color, 1);
}

#endif
