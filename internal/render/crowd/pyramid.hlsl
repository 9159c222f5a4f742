// Builds the depth pyramid, a level at a time.
#include "madang/camera.hlsli"
#include "pyramid.hlsli"

Texture2D<float> DrawnDepth;
RWBuffer<float> PyramidOut;

[numthreads(8, 8, 1)]
void CSFirstLevel(uint3 cell : SV_DispatchThreadID)
{
    uint4 cells = PyramidLevels[0];
    if (any(cell.xy >= cells.yz))
        return;
    float farthest = 0;
    const uint side = 1 << CELL_SHIFT;
    [unroll] for (uint i = 0; i < side * side; i++)
    {
        uint2 pixel = min(cell.xy * side + uint2(i % side, i / side), (uint2)ViewportSize - 1);
        farthest = max(farthest, DrawnDepth.Load(int3(pixel + (uint2)ViewportOrigin, 0)));
    }
    PyramidOut[cell.y * cells.y + cell.x] = farthest;
}

[numthreads(8, 8, 1)]
void CSNextLevel(uint3 cell : SV_DispatchThreadID)
{
    uint4 cells = PyramidLevels[PyramidLevel], below = PyramidLevels[PyramidLevel - 1];
    if (any(cell.xy >= cells.yz))
        return;
    float farthest = 0;
    [unroll] for (uint i = 0; i < 4; i++)
    {
        uint2 part = min(cell.xy * 2 + uint2(i % 2, i / 2), below.yz - 1);
        farthest = max(farthest, PyramidOut[below.x + part.y * below.y + part.x]);
    }
    PyramidOut[cells.x + cell.y * cells.y + cell.x] = farthest;
}
