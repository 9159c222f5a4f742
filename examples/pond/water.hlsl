// A vertex function makes waves of a flat plane. The engine still lights it, and shadows fall on the waves.
#include "madang/lighting.hlsli"
#include "madang/vertex.hlsli"

float WaveHeight;

void Displace(inout Vertex vertex)
{
    float2 phase = float2(2.1, 2.9) * vertex.position.xz + 1.5 * Time;
    vertex.position.y += WaveHeight * sin(phase.x) * sin(phase.y);

    float2 slope = WaveHeight * float2(2.1, 2.9) * cos(phase) * sin(phase.yx);
    vertex.normal = float3(-slope.x, 1, -slope.y);
}

float4 Shade(Surface surface)
{
    Finish finish = DefaultFinish(surface);
    finish.baseColor = float3(0.03, 0.25, 0.35);
    finish.roughness = 0.3;
    return float4(Illuminate(surface, finish), 1);
}
