// Code generated from package light by go generate. DO NOT EDIT.
#pragma once

// The grid of clusters.
#define CLUSTERS_X 32u
#define CLUSTERS_Y 18u
#define CLUSTERS_Z 16u

// The most maps that a shadow has, and the texels in a Shadow.
#define LAMP_FACES 6u
#define LAMP_SHADOW_TEXELS 25u

// LightRecord is a light as shaders read it.
struct LightRecord
{
    float4 place; // its position, or with w = 0 the way to it
    float4 color; // and 1 / range²
    float4 cone; // a plane that gives the strength along a direction
    float4 sphere; // around it all, in the view
};

#define LIGHT_RECORD_TEXELS 4u

LightRecord UnpackLightRecord(uint4 t0, uint4 t1, uint4 t2, uint4 t3)
{
    LightRecord record;
    record.place = asfloat(t0.xyzw);
    record.color = asfloat(t1.xyzw);
    record.cone = asfloat(t2.xyzw);
    record.sphere = asfloat(t3.xyzw);
    return record;
}

// SceneLightGrid puts a depth in slice log2(1 + (depth - SliceStart) / SliceUnit) * SliceScale.
cbuffer SceneLightGrid
{
    uint SceneLightCount;
    float SliceStart;
    float SliceUnit;
    float SliceScale;
    uint LightListRoom;
    uint SceneShadowCount; // the first so many lights have shadows, which follow the last light
    float SceneShadowSize;
};
