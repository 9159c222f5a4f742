// Smooths the steps of a finished picture. A pixel on an edge follows the edge both ways to where it
// steps, which tells how much of the pixel the true line cuts off, and takes that much from across it.
#include "madang/screen.hlsli"
#include "records.hlsli"

Texture2D Unsmoothed;

float4 ColorAt(int2 p) { return Unsmoothed.Load(int3(clamp(p, int2(Left, Top), int2(Right, Bottom)), 0)); }

float Brightness(float4 color) { return sqrt(dot(color.rgb, float3(0.3, 0.55, 0.15))); }

float BothSides(int2 p, int2 across) { return Brightness(ColorAt(p)) + Brightness(ColorAt(p + across)); }

// In place, a pixel that stays as it is need not be written.
float4 Smooth(int2 p, bool inPlace)
{
    float4 color = ColorAt(p), left = ColorAt(p - int2(1, 0)), right = ColorAt(p + int2(1, 0));
    float4 above = ColorAt(p - int2(0, 1)), below = ColorAt(p + int2(0, 1));
    float here = Brightness(color);
    float4 steps = float4(Brightness(left), Brightness(right), Brightness(above), Brightness(below)) - here;
    float contrast = max(max(abs(steps.x), abs(steps.y)), max(abs(steps.z), abs(steps.w)));
    bool plain = contrast < max(0.04, 0.1 * here);
    if (plain && inPlace)
        discard;

    // The edge runs along the axis on which brightness bends least, and on the side of the larger step.
    bool level = abs(steps.z + steps.w) >= abs(steps.x + steps.y);
    float2 pair = level ? steps.zw : steps.xy;
    bool before = abs(pair.x) > abs(pair.y);
    int2 along = level ? int2(1, 0) : int2(0, 1), across = before ? -along.yx : along.yx;
    float rise = before ? pair.x : pair.y;
    float4 other = level ? (before ? above : below) : (before ? left : right);

    // An end is where one side takes over both rows: change is 1 if the other side does, and -1 if this one.
    // Strides lengthen, as a long step needs less precision.
    int2 reach = 0, going = plain ? 0 : 1;
    float2 change = 0;
    [loop] for (int i = 3; i < 12 && going.x + going.y > 0; i++)
    {
        reach += going * (i * i / 24 + 1);
        change = (float2(BothSides(p - along * reach.x, across), BothSides(p + along * reach.y, across)) - 2 * here) / rise - 1;
        going = (int2)step(abs(change), 0.4);
    }

    // Only the half of a step at whose end the other side takes over is cut.
    float ending = reach.x == reach.y ? max(change.x, change.y) : reach.x < reach.y ? change.x : change.y;
    float share = ending > 0.4 ? 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1) : 0;

    // A pixel unlike two or more of its neighbours is a speck or on a diagonal, with no step to follow.
    share = max(share, 0.25 * saturate(abs(dot(steps, 1)) / contrast - 1.2));
    if (share <= 0 && inPlace)
        discard;
    return plain ? color : lerp(color, other, max(share, 0));
}

float4 PSSmooth(float4 clip : SV_Position) : SV_Target { return Smooth((int2)clip.xy, true); }

float4 PSSmoothAll(float4 clip : SV_Position) : SV_Target { return Smooth((int2)clip.xy, false); }
