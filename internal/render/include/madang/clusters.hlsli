// The lights other than the sun, and the grid that divides the view among them; lights.go has the same.
#ifndef MADANG_CLUSTERS_HLSLI
#define MADANG_CLUSTERS_HLSLI

static const uint CLUSTERS_X = 32, CLUSTERS_Y = 18, CLUSTERS_Z = 16;

// In place of the start of a cluster's list: there was no room for one, so every light is tried.
static const uint EVERY_LIGHT = 0xffffffff;

// A depth lies in slice log2(1 + (depth - SliceStart) / SliceUnit) * SliceScale.
cbuffer SceneLightGrid
{
    uint SceneLightCount;
    float SliceStart, SliceUnit, SliceScale;
    uint LightListRoom;
};

// Four texels a light: position, or with w = 0 the way to it; colour and 1 / range²; the cone, as a
// plane that gives the strength along a direction; and a sphere around it all, in the view.
Buffer<float4> SceneLights;

uint ClusterIndex(uint3 cell) { return (cell.z * CLUSTERS_Y + cell.y) * CLUSTERS_X + cell.x; }

#endif
