// A material with a parameter of each kind.
#include "madang.hlsli"
#include "dye.hlsli"

cbuffer Dye
{
    int Choice;
    float4 Colors[2];
    float4x4 Mixer;
};
Texture2D Pattern;
SamplerState PatternSampler;

float4 Shade(Surface surface)
{
    float4 color = Tint(Choice == 0 ? Colors[0] : Colors[1], surface) * Pattern.Sample(PatternSampler, surface.uv);
    return color + mul(color, Mixer);
}
