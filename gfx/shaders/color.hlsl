#include "transform.hlsli"

struct Pixel
{
    float4 position : SV_Position;
    float4 color : COLOR;
};

Pixel VS(float4 position : POSITION, float4 color : COLOR)
{
    Pixel output;
    output.position = mul(position, WorldViewProjection);
    output.color = color;
    return output;
}

float4 PS(Pixel input) : SV_Target
{
    return input.color;
}
