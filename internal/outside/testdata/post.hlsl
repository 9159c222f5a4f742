#include "madang/post.hlsli"

// Draws a red line on whatever lies just behind a nearer surface.
float4 PSOutline(float4 pixel : SV_Position) : SV_Target
{
    const float2 across = float2(2, 0), down = float2(0, 2);
    float nearest = min(
        min(SceneDistanceAt(pixel.xy - across), SceneDistanceAt(pixel.xy + across)),
        min(SceneDistanceAt(pixel.xy - down), SceneDistanceAt(pixel.xy + down)));
    return nearest < 0.9 * SceneDistanceAt(pixel.xy) ? float4(1, 0, 0, 1) : SceneColorAt(pixel.xy);
}

float4 PSSame(float4 pixel : SV_Position) : SV_Target { return SceneColorAt(pixel.xy); }

float4 PSDim(float4 pixel : SV_Position) : SV_Target { return SceneColorAt(pixel.xy) * float4(0.25, 0.25, 0.25, 1); }

// Shows a sixteenth of the light as it is.
float4 PSMeter(float4 pixel : SV_Position) : SV_Target { return float4(SceneColorAt(pixel.xy).rgb / 16, 1); }

float4 PSPosition(float4 pixel : SV_Position) : SV_Target { return float4(ScenePositionAt(pixel.xy) / 4 + 0.5, 1); }

// Puts the left half's mirror image on the right.
float4 PSMirror(float4 pixel : SV_Position) : SV_Target { return SceneColorAt(float2(min(pixel.x, ViewportSize.x - pixel.x), pixel.y)); }
