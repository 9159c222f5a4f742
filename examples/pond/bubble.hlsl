// A whole vertex and pixel shader, with nothing of the engine's in it but the Transform cbuffer.
cbuffer Transform : register(b0)
{
    float4x4 World, View, Projection, WorldView, WorldViewProjection;
};

cbuffer Bubble : register(b1)
{
    float3 Rim;
};

struct Pixel
{
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float3 fromEye : TEXCOORD;
};

Pixel VS(float4 position : POSITION, float3 normal : NORMAL)
{
    Pixel output;
    output.position = mul(position, WorldViewProjection);
    output.normal = mul(normal, (float3x3)WorldView);
    output.fromEye = mul(position, WorldView).xyz;
    return output;
}

float4 PS(Pixel input) : SV_Target
{
    float edge = 1 - abs(dot(normalize(input.normal), normalize(input.fromEye)));
    return float4(Rim, 0.05 + edge * edge);
}
