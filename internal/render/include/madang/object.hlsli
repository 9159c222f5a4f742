// What the GPU knows of each object, by slot; instance.go fills it.
#ifndef MADANG_OBJECT_HLSLI
#define MADANG_OBJECT_HLSLI

#include "madang/records/object.hlsli"

// Where the three axes and the origin go, as vmath.Affine.
struct Affine
{
    float3 x, y, z, origin;
};

Affine UnpackAffine(float4 a, float4 b, float4 c)
{
    Affine m;
    m.x = a.xyz;
    m.y = float3(a.w, b.xy);
    m.z = float3(b.zw, c.x);
    m.origin = c.yzw;
    return m;
}

float3 TransformDirection(float3 v, Affine m) { return v.x * m.x + v.y * m.y + v.z * m.z; }

float3 TransformPoint(float3 p, Affine m) { return TransformDirection(p, m) + m.origin; }

// a, then b.
Affine Concatenate(Affine a, Affine b)
{
    Affine m;
    m.x = TransformDirection(a.x, b);
    m.y = TransformDirection(a.y, b);
    m.z = TransformDirection(a.z, b);
    m.origin = TransformPoint(a.origin, b);
    return m;
}

Buffer<float4> Worlds;
Buffer<uint4> Instances;

Affine LoadWorld(uint slot) { return UnpackAffine(Worlds[slot * 3], Worlds[slot * 3 + 1], Worlds[slot * 3 + 2]); }

ObjectRecord LoadObjectRecord(uint slot)
{
    uint at = slot * OBJECT_RECORD_TEXELS;
    return UnpackObjectRecord(Instances[at], Instances[at + 1], Instances[at + 2]);
}

float4 LoadObjectColor(uint slot) { return LoadObjectRecord(slot).color; }

float4 LoadObjectData(uint slot) { return LoadObjectRecord(slot).data; }

// What the render component's SetTeamColor set.
float3 LoadTeamColor(uint slot)
{
    float3 roots = 1 - (float3)((LoadObjectRecord(slot).marks >> (TEAM_SHIFT + uint3(0, 10, 20))) & 1023) / 1023;
    return roots * roots;
}

#endif
