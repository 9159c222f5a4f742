// Clears a viewport that is only part of its target, which Direct3D 11 has no call for.
#include "madang/screen.hlsli"

cbuffer Clearing
{
    float4 ClearColor;
};

float4 PSClear(float4 clip : SV_Position) : SV_Target { return ClearColor; }

// Goes with a game's own vertex shader, whatever that puts out; see wholealpha.go.
float4 PSShown() : SV_Target { return 1; }
