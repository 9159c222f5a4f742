// Shows the normal.
#include "madang.hlsli"

float4 Shade(Surface surface) { return float4(surface.normal * 0.5 + 0.5, 1); }
