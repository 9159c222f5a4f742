// What runs in place of lit.hlsl for a material that has none of its further maps.
#include "standard.hlsli"

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    return Finished(surface, StandardFinish(surface, base.rgb), base.a);
}
