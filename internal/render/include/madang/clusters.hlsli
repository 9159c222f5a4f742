// The lights other than the sun, and the grid that divides the view among them.
#ifndef MADANG_CLUSTERS_HLSLI
#define MADANG_CLUSTERS_HLSLI

#include "madang/records/clusters.hlsli"

// In place of the start of a cluster's list: there was no room for one, so every light is tried.
static const uint EVERY_LIGHT = 0xffffffff;

// The lists come after the start and the count of each.
static const uint FIRST_LISTED = 2 * CLUSTERS_X * CLUSTERS_Y * CLUSTERS_Z;

Buffer<uint4> SceneLights;

LightRecord LoadLightRecord(uint light)
{
    uint at = light * LIGHT_RECORD_TEXELS;
    return UnpackLightRecord(SceneLights[at], SceneLights[at + 1], SceneLights[at + 2], SceneLights[at + 3]);
}

uint ClusterIndex(uint3 cell) { return (cell.z * CLUSTERS_Y + cell.y) * CLUSTERS_X + cell.x; }

#endif
