// What the opaque and mask queues add for temporal anti-aliasing. Only the entry points with Moving in their names pay for it.
#ifndef MADANG_MOTION_HLSLI
#define MADANG_MOTION_HLSLI

#include "madang/records/motion.hlsli"
#include "madang/varyings.hlsli"

struct MovingVaryings
{
    Varyings varyings;
    float3 moved : TEXCOORD6; // from where the point is to where it was in the last frame, in the world
};

struct MovingPixel
{
    float4 color : SV_Target0;
    float4 motion : SV_Target1; // that vector, and a stamp of the depth, which shows if something else is drawn over it
};

MovingPixel MovingOutput(float4 color, MovingVaryings moving)
{
    MovingPixel pixel;
    pixel.color = color;
    pixel.motion = float4(min(max(moving.moved, -60000), 60000), (1 - moving.varyings.clip.z) * MOTION_DEPTH_SCALE);
    return pixel;
}

#endif
