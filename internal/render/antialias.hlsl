// Smooths the steps of a finished picture. A pixel on an edge follows the edge both ways to where it
// steps, which tells how much of the pixel the true line cuts off, and takes that much from across it.
#include "screen.hlsli"

cbuffer Smoothing
{
    float2 FirstCenter, LastCenter; // of the pixels that may be read
    float2 PixelSize;
};
Texture2D Unsmoothed;
SamplerState UnsmoothedSampler;

float Brightness(float4 color) { return sqrt(dot(color.rgb, float3(0.3, 0.55, 0.15))); }

float4 Between(float2 p) { return Unsmoothed.SampleLevel(UnsmoothedSampler, clamp(p, FirstCenter, LastCenter) * PixelSize, 0); }

float At(float2 p) { return Brightness(Unsmoothed.Load(int3(clamp(p, FirstCenter, LastCenter), 0))); }

float4 PSSmooth(float4 clip : SV_Position) : SV_Target
{
    float2 p = clip.xy;
    float here = At(p);
    float4 sides = float4(At(p + float2(-1, 0)), At(p + float2(1, 0)), At(p + float2(0, -1)), At(p + float2(0, 1)));
    float4 steps = abs(sides - here);
    float contrast = max(max(steps.x, steps.y), max(steps.z, steps.w));
    bool plain = contrast < max(0.04, 0.1 * here);
    if (plain)
        discard;

    // The edge runs along the axis on which brightness bends least, and on the side of the larger step.
    float2 bend = abs(sides.xz + sides.yw - 2 * here);
    bool level = bend.y >= bend.x;
    float2 along = level ? float2(1, 0) : float2(0, 1), pair = level ? sides.zw : sides.xy;
    bool before = abs(pair.x - here) > abs(pair.y - here);
    float2 across = along.yx * (before ? -1 : 1);
    float other = before ? pair.x : pair.y;

    // Sampling between the two rows sees both at once. Strides lengthen, as a long step needs less precision.
    float middle = sqrt((here * here + other * other) / 2), limit = abs(other - here) / 5;
    float2 reach = 0, change = 0, going = plain ? 0 : 1;
    [loop] for (float stride = 1; stride < 7 && going.x + going.y > 0; stride *= 1.25)
    {
        reach += going * floor(stride);
        change = float2(Brightness(Between(p + across / 2 - along * reach.x)), Brightness(Between(p + across / 2 + along * reach.y))) - middle;
        going = step(abs(change), limit);
    }

    // Only the half of a step at whose end the other side takes over is cut.
    float ending = reach.x < reach.y ? change.x : reach.x > reach.y ? change.y : other > here ? max(change.x, change.y) : min(change.x, change.y);
    bool cut = abs(ending) > limit && (ending > 0) == (other > here);
    float share = cut ? 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1) : 0;

    // A pixel unlike two or more of its neighbours is a speck or on a diagonal, with no step to follow.
    share = max(share, 0.25 * saturate(abs(dot(sides, 1) - 4 * here) / contrast - 1.2));
    if (share <= 0)
        discard;
    return Between(p + across * share);
}
