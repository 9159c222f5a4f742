// What the engine's vertex shaders hand to every material.
#ifndef MADANG_VARYINGS_HLSLI
#define MADANG_VARYINGS_HLSLI

struct Varyings
{
    float4 clip : SV_Position;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float4 tangent : TEXCOORD2;
    float4 uvs : TEXCOORD3;
    float4 color : TEXCOORD4;
    nointerpolation uint object : TEXCOORD5;
};

#endif
