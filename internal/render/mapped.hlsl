// What runs in place of lit.hlsl for a material that is neither glass nor cloth.
#include "maps.hlsli"

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    return Finished(surface, MappedFinish(surface, base.rgb), base.a);
}
