#ifndef MADANG_SCREEN_HLSLI
#define MADANG_SCREEN_HLSLI

// One triangle that covers the viewport at the far plane, drawn with three vertices and no buffer.
float4 VSScreen(uint corner : SV_VertexID) : SV_Position
{
    return float4(corner == 2 ? 3 : -1, corner == 1 ? 3 : -1, 1, 1);
}

#endif
