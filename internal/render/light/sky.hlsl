// Draws the sky wherever a view's opaque queue has left the far plane showing.
#include "madang/environment.hlsli"
#include "madang/output.hlsli"
#include "madang/screen.hlsli"

float4 PSSky(float4 clip : SV_Position) : SV_Target
{
    // An orthographic view would show one colour, so it gets the sky of a 60° one.
    float2 slopes = Projection[3].w != 0 ? ViewportSize / ViewportSize.y * 0.577 : 1 / float2(Projection[0].x, Projection[1].y);
    float3 ray = float3(((clip.xy - ViewportOrigin) / ViewportSize - 0.5) * float2(2, -2) * slopes, 1);
    float3 direction = normalize(float3(dot(ray, View[0].xyz), dot(ray, View[1].xyz), dot(ray, View[2].xyz)));

    float3 offset = direction - ToSun;
    float angle2 = dot(offset, offset);
    float sun = 20 * smoothstep(0, 1, 2 - angle2 * 8000) + 0.5 / (1 + angle2 * 600);
    float3 color = SkyColor(direction, 0) + SunColor * (sun * smoothstep(-0.01, 0.01, direction.y));

    // Fog lies in a layer 15 m deep, so it hides the horizon first and the zenith last.
    float clear = exp(-FogDensity * 15 / max(direction.y, 1e-6));
    return OpaqueOutput(ToneMap(lerp(FogTowards(direction), color, clear)));
}
