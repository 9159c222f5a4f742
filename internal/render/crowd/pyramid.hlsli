// The depth pyramid: for square cells of the viewport, the farthest depth drawn so far.
// Cells are 4 pixels wide at level 0 and twice as wide at each level above.
#include "records.hlsli"

Buffer<float> Pyramid;

// Whether everything drawn in a rectangle of pixels, ends included, is nearer than a depth.
bool Occluded(uint2 first, uint2 last, float depth)
{
    uint2 span = last - first;
    uint level = (uint)ceil(log2(max((float)max(span.x, span.y) / (1 << CELL_SHIFT), 1)));
    uint4 cells = PyramidLevels[min(level, PYRAMID_LEVELS - 1)];
    uint2 a = first >> (level + CELL_SHIFT), b = last >> (level + CELL_SHIFT);
    uint top = cells.x + a.y * cells.y, bottom = cells.x + b.y * cells.y;
    float farthest = max(max(Pyramid[top + a.x], Pyramid[top + b.x]), max(Pyramid[bottom + a.x], Pyramid[bottom + b.x]));
    return level < PYRAMID_LEVELS && all(b - a <= 1) && depth > farthest + 1e-6;
}
