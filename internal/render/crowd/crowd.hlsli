// What the passes over a crowd have in common.
#include "../gpu/dispatch.hlsli"
#include "../tables.hlsli"

// One run of the passes over the objects of a size range; cull.go fills it.
cbuffer Culling
{
    uint SlotCount;
    uint CommandCount;
    uint Layers;
    uint RefusedFlags;   // batches with one of these are left out
    uint ClockSecond;
    float ClockFraction;
    uint PaletteStart;   // where computed poses begin in Poses, after the baked ones
    uint JobCapacity;
    float PixelsPerMetre; // at a clip w of 1
    float Tolerance;     // the error that may show, in pixels
    float MicroArea;     // triangles below this area, in pixels, go through the compute rasteriser
    float NearDepth;     // 0, or far below for a view that keeps what is before its near plane
    float SmallestSize;  // in pixels
    float LargestSize;
    uint SurvivorCapacity;
};

// Wine 8 cannot store a literal in a typed buffer, so this hides one from the compiler.
uint Literal(uint word) { return word + (SlotCount >> 31); }

// Words of the Totals buffer.
static const uint JOBS_WANTED = 0, JOBS_START = 1, JOBS_END = 2, SURVIVORS = 3;

// A job poses this many entries of one palette.
static const uint JOB_ENTRIES = 8;

// Words of the Arguments buffer: the pose dispatch, the draw of survivors, each command's draw, then each one's dispatch.
static const uint POSE_ARGUMENTS = 0, SURVIVOR_ARGUMENTS = 4;

uint DrawArguments(uint command) { return 8 + command * 5; }

uint RasterArguments(uint command) { return DrawArguments(CommandCount) + command * 3; }

Buffer<uint4> Batches;

static const uint BATCH_MICRO = 1, BATCH_THIN = 2, BATCH_TRANSPARENT = 4, BATCH_DISPLACED = 16, BATCH_IN_FULL = 32;

struct Batch
{
    uint shape;    // in Tables
    uint layer;    // one bit; 0 for a batch that draws nothing
    uint firstBin; // each level has a bin for the hardware path and, after it, one for the compute rasteriser
    uint flags;
};

Batch LoadBatch(uint index)
{
    uint4 t = Batches[index];
    Batch batch;
    batch.shape = t.x;
    batch.layer = t.y;
    batch.firstBin = t.z;
    batch.flags = t.w;
    return batch;
}
