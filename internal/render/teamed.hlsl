// What runs in place of lit.hlsl for a material with a team mask, for which that has no resource to spare.
#define SHARES_SAMPLERS
#include "maps.hlsli"

Texture2D TeamMask;

float4 Shade(Surface surface)
{
    float4 base = SampleBaseColor(surface);
    float mask = TeamMask.Sample(BaseColorMapSampler, MapCoordinates(surface, BaseColorMapU, BaseColorMapV)).r;
    return Finished(surface, MappedFinish(surface, base.rgb * lerp(1, LoadTeamColor(surface.object), mask)), base.a);
}
