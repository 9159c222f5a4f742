// A colour and a texture, shown as they are.
#include "madang.hlsli"
#include "basecolor.hlsli"

float4 Shade(Surface surface)
{
    return SampleBaseColor(surface);
}
