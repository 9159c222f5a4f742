// The records that describe batches and shapes. layout.go and shape.go write them.
#ifndef TABLES_HLSLI
#define TABLES_HLSLI

#include "madang/camera.hlsli"
#include "madang/object.hlsli"

static const uint NONE = 0xffffffff;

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

Buffer<uint4> Tables;
Buffer<uint4> Batches;

// Measures from the camera, which every view has at its origin. Far from the world's, z and w would
// otherwise round apart, and the depth between them would be out by a share of the whole distance.
float4 ToClip(float3 position) { return mul(position - CameraPosition, (float3x4)ViewProjection) + Projection[3]; }

// A dispatch is at most this many groups wide, and wraps into rows.
#define GROUP 64
static const uint GRID_WIDTH = 32768;

uint ThreadIndex(uint3 thread) { return thread.y * GRID_WIDTH * GROUP + thread.x; }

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

struct Instance
{
    uint batch;
    uint hiddenParts; // one bit a part, in Tables; 0 for none
    uint morphs;      // weights that replace the clip's, in Tables; 0 for none
    uint invisible;
};

Instance LoadInstance(uint slot)
{
    uint4 t = Instances[slot * 3];
    Instance instance;
    instance.batch = t.x;
    instance.hiddenParts = t.y;
    instance.morphs = t.z;
    instance.invisible = t.w;
    return instance;
}

static const uint BATCH_MICRO = 1, BATCH_THIN = 2, BATCH_TRANSPARENT = 4;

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

// Texels of a shape's record after its first.
static const uint SHAPE_ERRORS = 1, SHAPE_LEVELS = 4;

struct Shape
{
    uint bones;
    uint entries;  // of a palette: the bones, then morph weights by the dozen
    uint skeleton; // in Tables: four texels a bone
    uint clips;    // in Clips: a texel each
};

Shape LoadShape(uint at)
{
    uint4 t = Tables[at];
    Shape shape;
    shape.bones = t.x;
    shape.entries = t.y;
    shape.skeleton = t.z;
    shape.clips = t.w;
    return shape;
}

#endif
