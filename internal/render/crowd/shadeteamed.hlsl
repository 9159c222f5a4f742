// teamed.hlsl, for fragments.
#include "slopes.hlsli"
#include "../teamed.hlsl"
#include "shade.hlsli"
