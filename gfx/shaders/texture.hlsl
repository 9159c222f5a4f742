#include "transform.hlsli"

Texture2D Texture;
SamplerState Sampler;

struct Pixel
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

Pixel VS(float4 position : POSITION, float2 uv : TEXCOORD)
{
    Pixel output;
    output.position = mul(position, WorldViewProjection);
    output.uv = uv;
    return output;
}

float4 PS(Pixel input) : SV_Target
{
    return Texture.Sample(Sampler, input.uv);
}
