// From a vertex number to a place in the world, for the vertex shaders and the compute rasteriser alike.
// geometry.go writes the vertices.
//
// A rich batch has morph targets, more than four influences, marked parts, vertex colours or a second
// UV set. It gets shaders of its own because software drivers run both sides of every branch.
#ifndef MADANG_PLACE_HLSLI
#define MADANG_PLACE_HLSLI

#include "madang/camera.hlsli"
#include "madang/object.hlsli"
#include "madang/records/shape.hlsli"
#include "madang/varyings.hlsli"

Buffer<uint4> Tables;
Buffer<uint4> Vertices;
Buffer<float4> Poses;
Buffer<uint2> Placed;

// Measures from the camera, which every view has at its origin. Far from the world's, z and w would
// otherwise round apart, and the depth between them would be out by a share of the whole distance.
float4 ToClip(float3 position) { return mul(position - CameraPosition, (float3x4)ViewProjection) + Projection[3]; }

VertexRecord LoadVertexRecord(uint vertex)
{
    uint at = vertex * VERTEX_RECORD_TEXELS;
    return UnpackVertexRecord(Vertices[at], Vertices[at + 1], Vertices[at + 2], Vertices[at + 3]);
}

struct Placement
{
    float3 position;     // before the transform
    float3 normalChange; // by morph targets
    Affine transform;    // to the world
    bool hidden;
    bool team;           // it takes its object's team colour
};

void AddInfluences(uint4 influences, uint palette, inout float4 a, inout float4 b, inout float4 c)
{
    [loop] while ((influences.x & 0xffff) != 0)
    {
        uint bone = palette + (influences.x >> 16) * 3;
        float weight = (influences.x & 0xffff) * (1.0 / 0xffff);
        a += weight * Poses[bone];
        b += weight * Poses[bone + 1];
        c += weight * Poses[bone + 2];
        influences = uint4(influences.yzw, 0);
    }
}

Placement Place(uint vertex, uint slot, Affine world, bool rich)
{
    uint2 placed = Placed[slot];
    VertexRecord record = LoadVertexRecord(vertex);
    Placement p;
    p.position = record.position;
    p.normalChange = 0;
    p.hidden = false;
    p.team = false;

    float4 a = 0, b = 0, c = 0;
    AddInfluences(record.influences, placed.x, a, b, c);
    if (rich)
    {
        uint part = record.part;
        uint4 marks = placed.y != 0 && uint4(0, 1, 2, 3) == part / 16 % 4 ? Tables[placed.y + part / 64] >> (part % 16 * 2) : 0;
        p.hidden = any((marks & 1) != 0);
        p.team = any((marks & 2) != 0);

        // The vertex's extras: where its further influences end and where its morph changes do, then both.
        uint at = record.extras;
        uint2 ends = at != 0 ? Vertices[at].xy : 0;
        [loop] for (at++; at < ends.x; at++)
            AddInfluences(Vertices[at], placed.x, a, b, c);
        [loop] for (; at < ends.y; at += 2)
        {
            uint4 change = Vertices[at];
            float weight = dot(Poses[placed.x + change.w / 4], float4(uint4(0, 1, 2, 3) == change.w % 4));
            p.position += weight * asfloat(change.xyz);
            p.normalChange += weight * asfloat(Vertices[at + 1].xyz);
        }
    }
    p.transform = Concatenate(UnpackAffine(a, b, c), world);
    return p;
}

float3 UnpackDirection(uint word)
{
    return (float3)((word >> uint3(0, 10, 20)) & 1023) * (1.0 / 511) - 1;
}

float4 UnpackColor(uint word)
{
    float4 roots = (float4)((word >> uint4(0, 8, 16, 24)) & 255) / 255;
    return float4(roots.rgb * roots.rgb, roots.a);
}

Varyings PlacedVaryings(uint vertex, uint slot, Placement p, bool rich)
{
    Affine m = p.transform;
    VertexRecord record = LoadVertexRecord(vertex);

    // Normals go through the cofactors, which is right under uneven scale too.
    float3 n = UnpackDirection(record.normal) + p.normalChange, x = cross(m.y, m.z);
    float mirror = dot(m.x, x) < 0 ? -1 : 1;
    float3 normal = n.x * x + n.y * cross(m.z, m.x) + n.z * cross(m.x, m.y);

    Varyings v;
    v.position = TransformPoint(p.position, m);
    v.clip = ToClip(v.position);
    v.normal = normal * (mirror * rsqrt(max(dot(normal, normal), 1e-36)));
    v.tangent = float4(TransformDirection(UnpackDirection(record.tangent), m), (record.tangent & FLIPPED_TANGENT) != 0 ? -mirror : mirror);
    v.tangent.w *= (record.tangent & NO_TANGENT) != 0 ? 0 : 1;
    v.uvs = record.uv.xyxy;
    v.color = 1;
    v.object = slot;
    if (rich)
    {
        v.uvs.zw = record.uv2;
        v.color = UnpackColor(record.color);
        if (p.team)
            v.object |= TEAM_PART;
        if (p.hidden)
            v.clip = float4(2, 2, 2, 1);
    }
    return v;
}

#endif
