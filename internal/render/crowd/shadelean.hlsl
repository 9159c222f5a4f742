// lean.hlsl, for fragments.
#include "slopes.hlsli"
#include "../lean.hlsl"
#include "shade.hlsli"
