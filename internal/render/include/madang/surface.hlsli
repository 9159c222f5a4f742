// From what is interpolated over a triangle to a call of Shade. It goes after a material's source.
#ifndef MADANG_SURFACE_HLSLI
#define MADANG_SURFACE_HLSLI

#include "madang.hlsli"
#include "madang/varyings.hlsli"

float4 ShadeVaryings(Varyings varyings, bool front, bool shadow, bool cutout)
{
    float side = front ? 1 : -1;
    uint slot = varyings.object & ~TEAM_PART;
    Surface surface;
    surface.position = varyings.position;
    surface.normal = normalize(varyings.normal) * side;
    surface.tangent = varyings.tangent * side;
    surface.uv = varyings.uvs.xy;
    surface.uv2 = varyings.uvs.zw;
    surface.vertexColor = varyings.color;
    if (slot != varyings.object)
        surface.vertexColor.rgb *= LoadTeamColor(slot);
    surface.objectColor = LoadObjectColor(slot);
    surface.objectData = LoadObjectData(slot);
    surface.pixel = varyings.clip.xy;
    surface.object = slot;
    surface.front = front;
    surface.shadow = shadow;
    surface.cutout = cutout;
    return Shade(surface);
}

#endif
