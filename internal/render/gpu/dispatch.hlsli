// A dispatch is at most this many groups wide, and wraps into rows.
#define GROUP 64
static const uint GRID_WIDTH = 32768;

uint ThreadIndex(uint3 thread) { return thread.y * GRID_WIDTH * GROUP + thread.x; }
