// The shading of the crowd benchmark, as an ordinary material.
#include "madang.hlsli"

cbuffer Crowd
{
    float4 Factor;
};
Texture2D Albedo;
SamplerState AlbedoSampler;

float4 Shade(Surface surface)
{
    const float3 toLight = float3(-1, 2, 2) / 3; // glTF's (1, 2, 2) in the engine's axes
    return Albedo.Sample(AlbedoSampler, surface.uv) * Factor * (0.3 + 0.7 * max(dot(surface.normal, toLight), 0));
}
