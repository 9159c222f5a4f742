#include "madang/screen.hlsli"
#include "madang/shadows.hlsli"

RWBuffer<uint> CountOut;
Buffer<uint> Count;

[numthreads(1, 1, 1)]
void CSCount() { CountOut[0] = CountOut[0] + 1; }

float4 PSCount(float4 pixel : SV_Position) : SV_Target { return float4(Count[0] / 255.0, 0, 0, 1); }

// Shows how much of the sun reaches the origin.
float4 PSSunlight(float4 pixel : SV_Position) : SV_Target { return float4((float3)Sunlight(0, float3(0, 1, 0), 10), 1); }
