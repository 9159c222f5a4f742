// Sampling for a texture whose alpha cuts a surface out.
//
// A smaller mip holds the mean alpha of a fence's wires and holes, which is all below the cutoff or all
// above it, so with distance the fence would vanish or turn solid. Here alpha always comes from the
// full picture, and as many pixels pass as texels do, whatever the cutoff.
#ifndef MADANG_CUTOUT_HLSLI
#define MADANG_CUTOUT_HLSLI

#include "madang.hlsli"

// Two numbers from 0 to 1, which neighbouring cells spread evenly.
float2 CutoutSpread(float2 cell, uint2 byColumn, uint2 byRow)
{
    uint2 whole = (uint2)(int2)cell;
    return (float2)((whole.x * byColumn + whole.y * byRow) >> 8) / 16777216;
}

// Divides the texture into cells of about a pixel, and returns the one place of a cell near uv. The
// places stay where they are on the surface as the camera moves, so that it glitters little.
float2 CutoutScatter(float2 uv, float2 pixel)
{
    float2 side = exp2(round(log2(max(pixel, 1e-9))));
    uv += pixel * (CutoutSpread(floor(uv / side), uint2(0xd1b54a33, 0x3c6ef373), uint2(0x6d1b54a3, 0xbb67ae85)) - 0.5);
    float2 cell = floor(uv / side);
    return (cell + CutoutSpread(cell, uint2(0xc13fa9a9, 0x6a09e667), uint2(0x91e10da5, 0x9e3779b9))) * side;
}

// Like map.Sample(mapSampler, uv), which is all that it does outside the Mask domain.
float4 SampleCutout(Surface surface, Texture2D map, SamplerState mapSampler, float2 uv)
{
    float4 texel = map.Sample(mapSampler, uv);
    if (surface.cutout)
    {
        float2 size, across = ddx(uv), down = ddy(uv), pixel = max(abs(across), abs(down));
        map.GetDimensions(size.x, size.y);

        // An outline still slopes in a mip three times as blurred, and is sampled in place to keep it
        // crisp. A fine pattern is flat there, and would beat against the grid of pixels.
        float blurred = map.SampleBias(mapSampler, uv, 1.5).a;
        bool fine = any(pixel * size > 1.9) && fwidth(blurred) < 0.15 * fwidth(texel.a) + 0.02;
        float4 full = map.SampleLevel(mapSampler, fine ? CutoutScatter(uv, pixel) : uv, 0);

        // Near holes, a mip has mixed in the colour of texels that are cut out.
        texel = float4(lerp(full.rgb, texel.rgb, saturate(8 * texel.a / max(full.a, 1e-3) - 7)), full.a);
    }
    return texel;
}

#endif
