// What a material's vertex function sees. A material that includes this file defines, beside Shade,
//
//     void Displace(inout Vertex vertex)
//
// which runs after skinning and placement. In a shadow too, what it reads of the view is the camera's.
#ifndef MADANG_VERTEX_HLSLI
#define MADANG_VERTEX_HLSLI

#include "madang.hlsli"

struct Vertex
{
    // These go on to Shade.
    float3 position; // in the world
    float3 normal;   // in the world, at length 1
    float4 tangent;  // as in Surface
    float2 uv;
    float2 uv2;
    float4 color;

    // These are only read.
    float3 meshPosition; // as the mesh has it, before any pose or placement
    float4 objectColor;
    float4 objectData;
    uint object;
};

float4x4 WorldMatrix(Vertex vertex)
{
    Affine world = LoadWorld(vertex.object);
    return float4x4(float4(world.x, 0), float4(world.y, 0), float4(world.z, 0), float4(world.origin, 1));
}

#endif
