// A colour and a texture, shown as they are.
#include "madang.hlsli"

cbuffer Base
{
    float4 BaseColor;
    float4 BaseColorMapU, BaseColorMapV;
};

#include "basecolor.hlsli"

float4 Shade(Surface surface)
{
    return SampleBaseColor(surface);
}
