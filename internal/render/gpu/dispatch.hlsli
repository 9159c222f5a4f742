#include "records.hlsli"

uint ThreadIndex(uint3 thread) { return thread.y * GRID_WIDTH * GROUP_SIZE + thread.x; }
