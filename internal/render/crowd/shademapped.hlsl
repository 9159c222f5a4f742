// mapped.hlsl, for fragments.
#include "slopes.hlsli"
#include "../mapped.hlsl"
#include "shade.hlsli"
