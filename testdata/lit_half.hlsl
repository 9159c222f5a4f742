// A material of a user's own that is lit by the engine: orange, with alpha only where u is below a half.
#include "madang/lighting.hlsli"

float4 Shade(Surface surface)
{
    Finish finish = DefaultFinish(surface);
    finish.baseColor = float3(1, 0.5, 0);
    return float4(Illuminate(surface, finish), surface.uv.x < 0.5 ? 1 : 0);
}
