// The pixel shaders that the engine puts after a material's source: one for each domain, one for shadows, and two that also write motion.
#include "madang.hlsli"
#include "madang/motion.hlsli"
#include "madang/output.hlsli"
#include "madang/surface.hlsli"

cbuffer Cutout
{
    float AlphaCutoff;
    float CutoutIsBlended; // the mask queue draws only the solid part of a transparent material
};

float4 PSOpaque(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target
{
    return OpaqueOutput(ShadeVaryings(varyings, front, false, false).rgb);
}

float4 ShadeMasked(Varyings varyings, bool front)
{
    float4 color = ShadeVaryings(varyings, front, false, CutoutIsBlended == 0);
    clip(color.a - AlphaCutoff);
    return OpaqueOutput(color.rgb);
}

float4 PSMask(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target { return ShadeMasked(varyings, front); }

MovingPixel PSOpaqueMoving(MovingVaryings moving, bool front : SV_IsFrontFace)
{
    return MovingOutput(OpaqueOutput(ShadeVaryings(moving.varyings, front, false, false).rgb), moving);
}

MovingPixel PSMaskMoving(MovingVaryings moving, bool front : SV_IsFrontFace) { return MovingOutput(ShadeMasked(moving.varyings, front), moving); }

float4 PSTransparent(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target
{
    return BlendedOutput(ShadeVaryings(varyings, front, false, false));
}

void PSShadow(Varyings varyings, bool front : SV_IsFrontFace)
{
    clip(ShadeVaryings(varyings, front, true, CutoutIsBlended == 0).a - AlphaCutoff);
}

#ifdef MADANG_LIGHTING_HLSLI

// The same for a scene that has no use for the dearer parts of the lighting.
float4 PSOpaquePlain(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target
{
    PlainLighting = true;
    return PSOpaque(varyings, front);
}

float4 PSMaskPlain(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target
{
    PlainLighting = true;
    return PSMask(varyings, front);
}

float4 PSTransparentPlain(Varyings varyings, bool front : SV_IsFrontFace) : SV_Target
{
    PlainLighting = true;
    return PSTransparent(varyings, front);
}

#endif
