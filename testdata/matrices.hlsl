// Above y = 0, shows the object's colour and data and whether its matrices agree. Below, where they take a point.
#include "madang.hlsli"

float4 Shade(Surface surface)
{
    float4 local = float4(1, 0, 0, 1), world = mul(local, WorldMatrix(surface));
    float4 view = mul(local, WorldViewMatrix(surface)), clip = mul(local, WorldViewProjectionMatrix(surface));
    float agree = distance(view, mul(world, View)) + distance(clip, mul(view, Projection)) < 1e-3;
    float3 top = float3(surface.objectColor.r, surface.objectData.w, agree);
    return float4(surface.position.y > 0 ? top : float3(world.x / 8 + 0.5, view.z / 20, clip.x / 2 + 0.5), 1);
}
