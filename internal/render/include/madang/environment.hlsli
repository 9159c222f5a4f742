// The sun, the sky, fog and tone mapping.
#ifndef MADANG_ENVIRONMENT_HLSLI
#define MADANG_ENVIRONMENT_HLSLI

#include "madang/camera.hlsli"
#include "madang/records/environment.hlsli"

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

// Undoes the turn of the sky's picture.
float3 InSkyPicture(float3 d) { return float3(d.x * SkyPictureCos - d.z * SkyPictureSin, d.y, d.x * SkyPictureSin + d.z * SkyPictureCos); }

float3 FogTowards(float3 direction)
{
    return lerp(SkyHorizon + SkyHorizonX * direction.x + SkyHorizonZ * direction.z + GlowTowards(direction), FogColor, FogTint);
}

float3 ApplyFog(float3 color, float3 position)
{
    float3 ray = position - CameraPosition;
    float away = length(ray);
    return lerp(FogTowards(ray / max(away, 1e-12)), color, exp(-FogDensity * away));
}

// From exposed light to what the screen shows, by the Khronos PBR Neutral curve: colours below its knee stay
// as they are, less the 4% that a dielectric reflects, and brighter ones roll off towards white. In the dark there is less to
// reflect, and to take all of the 4% would leave only a colour's strongest channel.
float3 NeutralToneCurve(float3 color)
{
    const float reflected = 0.04, knee = 0.76, bleaching = 0.15;
    float least = min(min(color.r, min(color.g, color.b)), 2 * reflected);
    float3 toed = color - (least - least * least / (4 * reflected)) * (1 - Adaptation);
    float peak = max(max(toed.r, max(toed.g, toed.b)), knee);
    float shown = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float3 mapped = lerp((float3)shown, toed * (shown / peak), 1 / (bleaching * (peak - shown) + 1));
    return ToneMapping != 0 ? mapped : min(color, 1);
}

// What ToneMap last took and gave, by which output.hlsli knows light from a colour.
static float3 LastExposedLight = 0, LastToneMapped = -1;

// From light to the colour that shows it. If Shade returns that unchanged, post passes see the light.
float3 ToneMap(float3 light)
{
    LastExposedLight = max(light * Exposure, 0);
    LastToneMapped = NeutralToneCurve(LastExposedLight);
    return LastToneMapped;
}

#endif
