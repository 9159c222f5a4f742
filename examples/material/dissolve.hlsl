// Burns a model away from the top down, with a glowing edge.
// Each object has its own progress, in objectData.x, and its own glow, in objectColor.
#include "madang/lighting.hlsli"

cbuffer Dissolve
{
    float Height;    // of the model, in metres
    float EdgeWidth;
};
Texture2D BaseColorMap; // the model's material has set it already
SamplerState BaseColorMapSampler;

float Ripples(float3 p)
{
    float3 wave = sin(17 * p + 2 * sin(11 * p.yzx + Time));
    return wave.x + wave.y + wave.z;
}

float4 Shade(Surface surface)
{
    float3 local = surface.position - WorldMatrix(surface)[3].xyz;
    float belowEdge = Height * (1 - surface.objectData.x) - local.y + 0.05 * Ripples(local);
    float glow = saturate(1 - belowEdge / EdgeWidth);

    Finish finish = DefaultFinish(surface);
    finish.baseColor = BaseColorMap.Sample(BaseColorMapSampler, surface.uv).rgb * (1 - glow);
    finish.emissive = surface.objectColor.rgb * (surface.front ? 4 * glow * glow : 0.7);

    // In the Mask domain, alpha cuts the pixel out of the picture and of the shadow.
    return float4(Illuminate(surface, finish), belowEdge > 0 ? 1 : 0);
}
