// Runs a standard material whose Shade ends in Finished, and leaves its lighting for later.
#include "finishes.hlsli"
#include "madang/motion.hlsli"
#include "madang/surface.hlsli"

struct DeferredPixel
{
    float4 color : SV_Target0;
    uint4 finish : SV_Target2;
};

DeferredPixel Defer(Varyings varyings, bool front, bool cutout, out float alpha)
{
    // As for a shadow, Illuminate does nothing.
    alpha = ShadeVaryings(varyings, front, true, cutout).a;
    DeferredPixel pixel;
    pixel.color = MarkDeferred(LastFinish.baseColor, Bend(LastSurface));
    pixel.finish = PackFinish(LastSurface, LastFinish);
    return pixel;
}

struct MovingDeferredPixel
{
    float4 color : SV_Target0;
    float4 motion : SV_Target1;
    uint4 finish : SV_Target2;
};

MovingDeferredPixel WithMotion(DeferredPixel still, MovingVaryings moving)
{
    MovingDeferredPixel pixel;
    pixel.color = still.color;
    pixel.motion = MovingOutput(still.color, moving).motion;
    pixel.finish = still.finish;
    return pixel;
}
