// What follows a standard material whose Shade ends in Finished: the usual pixel shaders, and those that defer its lighting.
#include "deferring.hlsli"
#include "madang/passes.hlsli"

DeferredPixel PSOpaqueDeferred(Varyings varyings, bool front : SV_IsFrontFace)
{
    float alpha;
    return Defer(varyings, front, false, alpha);
}

DeferredPixel PSMaskDeferred(Varyings varyings, bool front : SV_IsFrontFace)
{
    float alpha;
    DeferredPixel pixel = Defer(varyings, front, CutoutIsBlended == 0, alpha);
    clip(alpha - AlphaCutoff);
    return pixel;
}

MovingDeferredPixel PSOpaqueDeferredMoving(MovingVaryings moving, bool front : SV_IsFrontFace)
{
    return WithMotion(PSOpaqueDeferred(moving.varyings, front), moving);
}

MovingDeferredPixel PSMaskDeferredMoving(MovingVaryings moving, bool front : SV_IsFrontFace)
{
    return WithMotion(PSMaskDeferred(moving.varyings, front), moving);
}
