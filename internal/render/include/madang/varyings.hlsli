// What the engine's vertex shaders hand to every material.
#ifndef MADANG_VARYINGS_HLSLI
#define MADANG_VARYINGS_HLSLI

// Beside the object, this says that the part takes its team colour. A vertex shader has no resource to spare for reading that.
static const uint TEAM_PART = 1u << 31;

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
