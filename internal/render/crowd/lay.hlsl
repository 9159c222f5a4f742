// Lays the fragments that shade.hlsli has shaded over the targets, wherever they are nearest.
#include "madang/camera.hlsli"
#include "madang/screen.hlsli"

Texture2D FragmentColors, FragmentMotions;
Texture2D<uint4> FragmentFinishes;
Buffer<uint> FragmentDepths; // all ones where there is none

struct LaidPixel
{
    float4 color : SV_Target0;
    float4 motion : SV_Target1;
    uint4 finish : SV_Target2;
    float depth : SV_Depth;
};

LaidPixel PSLay(float4 clip : SV_Position)
{
    int3 at = int3((int2)(clip.xy - ViewportOrigin), 0);
    uint depth = FragmentDepths[at.y * (int)ViewportSize.x + at.x];
    LaidPixel pixel = (LaidPixel)0;
    [branch] if (depth == 0xffffffff)
        discard;
    else
    {
        pixel.color = FragmentColors.Load(at);
        pixel.motion = FragmentMotions.Load(at);
        pixel.finish = FragmentFinishes.Load(at);
        pixel.depth = asfloat(depth);
    }
    return pixel;
}
