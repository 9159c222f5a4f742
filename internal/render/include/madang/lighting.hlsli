// The engine's lighting, for any material:
//
//     #include "madang/lighting.hlsli"
//
//     float4 Shade(Surface surface)
//     {
//         Finish finish = DefaultFinish(surface);
//         finish.baseColor = float3(1, 0.5, 0);
//         return float4(Illuminate(surface, finish), 1);
//     }
#ifndef MADANG_LIGHTING_HLSLI
#define MADANG_LIGHTING_HLSLI

#include "madang.hlsli"
#include "madang/clusters.hlsli"
#include "madang/environment.hlsli"
#include "madang/shadows.hlsli"

// What a surface is like at one point, in the terms of glTF's metallic-roughness material.
struct Finish
{
    float3 baseColor;
    float metallic;
    float roughness;
    float3 normal;   // in the world, at length 1
    float occlusion; // the share of the sky's light that arrives
    float3 emissive;
};

// A white dielectric.
Finish DefaultFinish(Surface surface)
{
    Finish finish;
    finish.baseColor = 1;
    finish.metallic = 0;
    finish.roughness = 0.6;
    finish.normal = surface.normal;
    finish.occlusion = 1;
    finish.emissive = 0;
    return finish;
}

float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 1e-36)); }

// Takes a normal from a map, from -1 to 1, into the world. A mesh without tangents gets them from the
// way that uv, the map's coordinates, runs across the screen.
float3 MapNormal(Surface surface, float3 mapped, float2 uv)
{
    float3 n = surface.normal, dx = ddx(surface.position), dy = ddy(surface.position);
    float2 uvx = ddx(uv), uvy = ddy(uv);
    float side = (uvx.x * uvy.y < uvx.y * uvy.x) == surface.front ? -1 : 1;
    float3 alongU = SafeNormalize(dx * uvy.y - dy * uvx.y) * side, againstV = (dx * uvy.x - dy * uvx.x) * side;
    float4 derived = float4(alongU, dot(cross(n, alongU), againstV) < 0 ? -1 : 1);
    float4 tangent = surface.tangent.w != 0 ? surface.tangent : derived;

    float3 t = SafeNormalize(tangent.xyz - n * dot(n, tangent.xyz));
    return SafeNormalize(mapped.x * t + mapped.y * sign(tangent.w) * cross(n, t) + mapped.z * n);
}

// What glass, paint and the like mirror of light that falls straight on them.
static const float DIELECTRIC = 0.04;

// What every light at one pixel has in common.
struct Reflector
{
    float3 diffuse, specular, normal, toEye;
    float facing; // the cosine between those two
    float alpha2; // roughness to the fourth
};

// The share of a light that goes to the eye: Lambert, and GGX with Smith's correlated masking and
// Schlick's Fresnel. It is π times the BRDF, so that a light of 1 shows white as white.
float3 Reflected(Reflector r, float3 toLight)
{
    float3 halfway = SafeNormalize(toLight + r.toEye);
    float lit = saturate(dot(r.normal, toLight)), aligned = saturate(dot(r.normal, halfway));
    float spread = 1 - aligned * aligned * (1 - r.alpha2);
    float masking = lit * sqrt(lerp(r.facing * r.facing, 1, r.alpha2)) + r.facing * sqrt(lerp(lit * lit, 1, r.alpha2));
    float glancing = 1 - saturate(dot(r.toEye, halfway));
    glancing *= Fourth(glancing);
    float3 fresnel = lerp(r.specular, 1, glancing);
    return lit * (r.diffuse * ((1 - DIELECTRIC) * (1 - glancing)) + fresnel * (0.5 * r.alpha2 / max(spread * spread * masking, 1e-20)));
}

// Set by the entry points for scenes with neither a picture in the sky nor shadows from lamps, whose code then lacks both.
static bool PlainLighting = false;

Texture2DArray<float> SceneLightShadowMap;

// How much of one of the first SceneShadowCount lights reaches a point. It has one map, or one for each face of a cube.
float LampShadow(uint light, float3 place, float3 position, float3 normal)
{
    uint at = SceneLightCount * LIGHT_RECORD_TEXELS + light * LAMP_SHADOW_TEXELS;
    float4 shadow = asfloat(SceneLights[at]); // strength, first layer, faces, and a texel's width at a metre
    position += normal * (1.5 * shadow.w * length(position - place));

    float3 ray = position - place, size = abs(ray);
    float2 major = size.x >= max(size.y, size.z) ? float2(0, ray.x) : size.y >= size.z ? float2(2, ray.y) : float2(4, ray.z);
    float face = shadow.z > 1 ? major.x + (major.y < 0 ? 1 : 0) : 0;
    at += 1 + 4 * (uint)face;
    float4 p = position.x * asfloat(SceneLights[at]) + position.y * asfloat(SceneLights[at + 1]) +
        position.z * asfloat(SceneLights[at + 2]) + asfloat(SceneLights[at + 3]);
    p.xyz /= max(p.w, 1e-12);

    ShadowTent tent = ShadowTentAt(clamp(p.xy, -1, 1) * float2(0.5, -0.5) + 0.5, SceneShadowSize);
    float layer = shadow.y + face, depth = saturate(p.z);
    float4 taps = float4(
        SceneLightShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(tent.low.x, tent.low.y, layer), depth),
        SceneLightShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(tent.high.x, tent.low.y, layer), depth),
        SceneLightShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(tent.low.x, tent.high.y, layer), depth),
        SceneLightShadowMap.SampleCmpLevelZero(SunShadowSampler, float3(tent.high.x, tent.high.y, layer), depth));
    return lerp(1, dot(taps, tent.weights), shadow.x);
}

Buffer<uint> SceneLightLists;

float3 ClusterLight(Reflector r, Surface surface, float depth)
{
    float slice = log2(1 + max(depth - SliceStart, 0) / SliceUnit) * SliceScale;
    float3 grid = float3(CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z);
    float3 cell = min(float3((surface.pixel - ViewportOrigin) / ViewportSize * grid.xy, slice), grid - 1);
    uint cluster = SceneLightCount != 0 ? 2 * ClusterIndex((uint3)cell) : 0;
    uint2 list = uint2(SceneLightLists[cluster], SceneLightLists[cluster + 1]);

    float3 sum = 0;
    [loop] for (uint i = 0; i < min(list.y, SceneLightCount); i++)
    {
        uint index = list.x == EVERY_LIGHT ? i : SceneLightLists[list.x + i];
        LightRecord light = LoadLightRecord(index);
        float3 toLight = light.place.xyz - surface.position * light.place.w;
        float away2 = max(dot(toLight, toLight), 1e-12), ranged = away2 * light.color.w;
        toLight *= rsqrt(away2);
        float edge = saturate(1 - ranged * ranged) * saturate(dot(light.cone, float4(toLight, 1)));
        [branch] if (edge > 0) // a far cluster is deep, and most of its lights miss any one pixel
        {
            float strength = edge * edge / away2;
            if (!PlainLighting)
            {
                [branch] if (index < SceneShadowCount)
                    strength *= LampShadow(index, light.place.xyz, surface.position, surface.normal);
            }
            sum += light.color.rgb * Reflected(r, toLight) * strength;
        }
    }
    return sum;
}

TextureCube SceneSkyMap;
SamplerState SceneSkySampler;

// The sky's picture as a surface mirrors it. At a roughness of 1 that is also what a matt surface receives.
float3 SkyPictureLight(float3 direction, float roughness)
{
    return SceneSkyMap.SampleLevel(SceneSkySampler, InSkyPicture(direction), roughness * (SKY_PICTURE_MIPS - 1)).rgb * SkyPictureStrength;
}

// The square of how far the normal turns within a pixel.
float Bend(Surface surface)
{
    float3 bendX = ddx(surface.normal), bendY = ddy(surface.normal);
    return dot(bendX, bendX) + dot(bendY, bendY);
}

// Radiance for a shader without derivatives, which is given what Bend returns.
float3 RadianceOfBend(Surface surface, Finish finish, float bend2)
{
    float3 forward = float3(View[0].z, View[1].z, View[2].z), ray = surface.position - CameraPosition;
    float depth = dot(ray, forward), metallic = saturate(finish.metallic), roughness = clamp(finish.roughness, 0.05, 1);
    Reflector r;
    r.diffuse = finish.baseColor * (1 - metallic);
    r.specular = lerp((float3)DIELECTRIC, finish.baseColor, metallic);
    r.normal = finish.normal;
    r.toEye = Projection[3].w != 0 ? -forward : SafeNormalize(-ray);
    r.facing = clamp(dot(r.normal, r.toEye), 1e-4, 1);

    // Where the surface bends within a pixel, highlights are widened to match, or they would sparkle.
    r.alpha2 = min(Fourth(roughness) + min(0.1 * bend2, 0.2), 1);

    // A rough surface mirrors what lies nearer to its normal, and brightens less towards its outline.
    float3 mirrored = SafeNormalize(lerp(reflect(-r.toEye, r.normal), r.normal, Fourth(roughness)));
    float3 fresnel = lerp(r.specular, max(r.specular, (1 - roughness) * (1 - roughness)), Fourth(1 - r.facing) * (1 - r.facing));
    float3 matt = SkyLight(r.normal), glossy = SkyColor(mirrored, roughness);
    if (!PlainLighting)
    {
        [branch] if (SkyPictureStrength > 0)
        {
            matt = SkyPictureLight(r.normal, 1);
            glossy = SkyPictureLight(mirrored, sqrt(sqrt(r.alpha2)));
        }
    }
    float3 ambient = r.diffuse * (1 - fresnel) * matt + fresnel * glossy;

    return finish.emissive + ambient * (AmbientStrength * finish.occlusion) + ClusterLight(r, surface, depth) +
        SunColor * Reflected(r, ToSun) * Sunlight(surface.position, surface.normal, Projection[3].w != 0 ? depth : length(ray));
}

// The light that leaves a surface for the camera, before fog and tone mapping.
float3 Radiance(Surface surface, Finish finish) { return RadianceOfBend(surface, finish, Bend(surface)); }

// The colour to show: lights, shadows, the sky's light, fog and tone mapping.
float3 Illuminate(Surface surface, Finish finish)
{
    float3 color = 0;
    if (!surface.shadow)
        color = ToneMap(ApplyFog(Radiance(surface, finish), surface.position));
    return color;
}

#endif
