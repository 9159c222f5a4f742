// The standard material.
#include "madang.hlsli"
#include "basecolor.hlsli"

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    return float4(base.rgb * (0.3 + 0.7 * saturate(dot(surface.normal, float3(-1, 2, -2) / 3))), base.a);
}
