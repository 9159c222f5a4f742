// What a material sees of the engine. A material includes this file and defines
//
//     float4 Shade(Surface surface)
//
// which returns linear colour and alpha. The engine places, skins and instances the geometry.
// The colour is shown as it is; madang/lighting.hlsli lights it.
#ifndef MADANG_HLSLI
#define MADANG_HLSLI

#include "madang/camera.hlsli"
#include "madang/object.hlsli"

struct Surface
{
    float3 position;    // in the world
    float3 normal;      // in the world, at length 1, on the side that the camera sees
    float4 tangent;     // in the world; the bitangent is w * cross(normal, xyz), and w is 0 if the mesh has none
    float2 uv;
    float2 uv2;
    float4 vertexColor;
    float4 objectColor; // what the render component's SetColor set
    float4 objectData;  // what its SetData set
    float2 pixel;       // on the target
    uint object;
    bool front;         // whether the camera sees the face's front
    bool shadow;        // whether a shadow is being drawn, for which only alpha counts
    bool cutout;        // whether the material is in the Mask domain
};

float4x4 WorldMatrix(Surface surface)
{
    Affine world = LoadWorld(surface.object);
    return float4x4(float4(world.x, 0), float4(world.y, 0), float4(world.z, 0), float4(world.origin, 1));
}

float4x4 WorldViewMatrix(Surface surface) { return mul(WorldMatrix(surface), View); }

float4x4 WorldViewProjectionMatrix(Surface surface) { return mul(WorldMatrix(surface), ViewProjection); }

#endif
