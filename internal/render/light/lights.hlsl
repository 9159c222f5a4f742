// Lists the lights that reach each cluster of the view.
#include "madang/camera.hlsli"
#include "madang/clusters.hlsli"

RWBuffer<uint> LightListsOut;
RWBuffer<uint> LightsListedOut;

bool Reaches(uint light, float3 low, float3 high)
{
    float4 sphere = LoadLightRecord(light).sphere;
    float3 gap = sphere.xyz - clamp(sphere.xyz, low, high);
    return dot(gap, gap) < sphere.w * sphere.w;
}

[numthreads(32, 2, 1)]
void CSListLights(uint3 cell : SV_DispatchThreadID)
{
    float2 depths = SliceStart + (exp2(float2(cell.z, cell.z + 1) / SliceScale) - 1) * SliceUnit;
    float2 w = depths * Projection[2].w + Projection[3].w;
    float4 sides = (float4(cell.xy, cell.xy + 1) / float2(CLUSTERS_X, CLUSTERS_Y).xyxy - 0.5) *
        (float2(2, -2) / float2(Projection[0].x, Projection[1].y)).xyxy;
    float4 least = min(sides * w.x, sides * w.y), most = max(sides * w.x, sides * w.y);
    float3 low = float3(min(least.xy, least.zw), depths.x), high = float3(max(most.xy, most.zw), depths.y);

    uint count = 0, start, light;
    [loop] for (light = 0; light < SceneLightCount; light++)
        count += Reaches(light, low, high) ? 1 : 0;
    InterlockedAdd(LightsListedOut[0], count, start);
    bool fits = start + count <= LightListRoom || count == 0;
    start += FIRST_LISTED;
    LightListsOut[2 * ClusterIndex(cell)] = fits ? start : EVERY_LIGHT;
    LightListsOut[2 * ClusterIndex(cell) + 1] = fits ? count : SceneLightCount;

    uint end = fits ? start + count : 0;
    [loop] for (light = 0; start < end && light < SceneLightCount; light++)
    {
        if (Reaches(light, low, high))
        {
            LightListsOut[start] = light;
            start++;
        }
    }
}
