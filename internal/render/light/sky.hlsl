// Draws the sky wherever a view's opaque queue has left the far plane showing.
#include "madang/environment.hlsli"
#include "madang/output.hlsli"
#include "madang/screen.hlsli"
#include "panorama.hlsli"

// An orthographic view would show one colour, so it gets the sky of a 60° one.
float2 Slopes() { return Projection[3].w != 0 ? ViewportSize / ViewportSize.y * 0.577 : 1 / float2(Projection[0].x, Projection[1].y); }

float3 DirectionAt(float2 pixel)
{
    float3 ray = float3(((pixel - ViewportOrigin) / ViewportSize - 0.5) * float2(2, -2) * Slopes(), 1);
    return normalize(float3(dot(ray, View[0].xyz), dot(ray, View[1].xyz), dot(ray, View[2].xyz)));
}

// Fog lies in a layer 15 m deep, so it hides the horizon first and the zenith last.
float4 ThroughFog(float3 color, float3 direction)
{
    float clear = exp(-FogDensity * 15 / max(direction.y, 1e-6));
    return OpaqueOutput(ToneMap(lerp(FogTowards(direction), color, clear)));
}

float4 PSSky(float4 clip : SV_Position) : SV_Target
{
    float3 direction = DirectionAt(clip.xy), offset = direction - ToSun;
    float angle2 = dot(offset, offset);
    float sun = 20 * smoothstep(0, 1, 2 - angle2 * 8000) + 0.5 / (1 + angle2 * 600);
    return ThroughFog(SkyColor(direction, 0) + SunColor * (sun * smoothstep(-0.01, 0.01, direction.y)), direction);
}

// The mip is worked out, since derivatives would leap where the picture's edges meet.
float4 PSSkyPicture(float4 clip : SV_Position) : SV_Target
{
    float3 direction = DirectionAt(clip.xy);
    float mip = log2(SkyPictureWidth / PI * abs(Slopes().y) / ViewportSize.y);
    return ThroughFog(SamplePanorama(InSkyPicture(direction), mip) * SkyPictureStrength, direction);
}
