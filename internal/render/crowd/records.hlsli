// Code generated from package crowd by go generate. DO NOT EDIT.
#pragma once

// exactGrade is the grade of a pose in which nothing is rounded. Each one below allows twice the error of the next.
#define EXACT_GRADE 6u

// Words of a row in the table of shared poses.
#define SHARE_KEY 0u
#define SHARE_PALETTE 1u
#define SHARE_SLOT 2u // of an actor that has that pose
#define SHARE_WORDS 3u

// Culling is one round of one view.
cbuffer Culling
{
    uint SlotCount;
    uint CommandCount;
    uint Layers;
    uint RefusedFlags; // batches with one of these are left out
    uint ClockSecond;
    float ClockFraction;
    uint PaletteStart; // where computed poses begin in Poses, after the baked ones
    uint JobCapacity;
    uint JobLimit; // a shadow leaves some of that to its camera
    uint Backwards; // jobs are handed out from the far end
    uint Stamp; // of the frame
    uint ShareMask; // one less than the rows of Shares
    uint SeatCount;
    uint Recarrying; // an earlier view has placed the carried objects
    float PixelsPerMetre; // at a clip w of 1
    float Tolerance; // the error that may show, in pixels
    float MicroArea; // triangles below this area, in pixels, go through the compute rasteriser
    float NearDepth; // 0, or far below for a view that keeps what is before its near plane
    float SmallestSize; // in pixels
    float LargestSize; // in pixels
    uint SurvivorCapacity;
};

// Words of the totals buffer.
#define JOBS_WANTED 0u
#define JOBS_START 1u
#define JOBS_END 2u
#define JOBS_FAR 3u // wanted for actors that are not near
#define ACTS_WANTED 4u
#define ACTS_CALLED 5u
#define POSES_KEPT 6u // 1 unless this frame has overwritten poses of the one before
#define SURVIVORS 7u
#define TOTAL_WORDS 8u

// Flags of a batch.
#define BATCH_MICRO 1u
#define BATCH_THIN 2u
#define BATCH_TRANSPARENT 4u
#define BATCH_NO_SHADOW 8u
#define BATCH_DISPLACED 16u // a material moves its vertices
#define BATCH_IN_FULL 32u // it does without levels of detail

// BatchRecord is what the GPU knows of a batch.
struct BatchRecord
{
    uint shape; // in Tables
    uint layer; // one bit; 0 for a batch that draws nothing
    uint firstBin; // each level has a bin for the hardware path and, after it, one for the compute rasteriser
    uint flags;
};

#define BATCH_RECORD_TEXELS 1u

BatchRecord UnpackBatchRecord(uint4 t0)
{
    BatchRecord record;
    record.shape = t0.x;
    record.layer = t0.y;
    record.firstBin = t0.z;
    record.flags = t0.w;
    return record;
}

// Command is one level of one draw.
struct Command
{
    uint firstBin; // of its batch
    uint bin;
    uint listStart; // of its batch
    uint firstIndex;
    uint indexCount;
    uint clusters;
};

#define COMMAND_TEXELS 2u

Command UnpackCommand(uint4 t0, uint4 t1)
{
    Command record;
    record.firstBin = t0.x;
    record.bin = t0.y;
    record.listStart = t0.z;
    record.firstIndex = t1.x;
    record.indexCount = t1.y;
    record.clusters = t1.z;
    return record;
}

// Words of the arguments buffer: the pose dispatch, the draw of survivors, each command's draw, then each one's dispatch.
#define POSE_ARGUMENTS 0u
#define SURVIVOR_ARGUMENTS 4u
#define COMMAND_ARGUMENTS 8u
#define DRAW_WORDS 5u
#define DISPATCH_WORDS 3u

// jobEntries is how many palette entries a posing job covers.
#define JOB_ENTRIES 8u

// stampShift is where a word of shown.hlsli has the frame's stamp, which spares clearing them all in every frame.
#define STAMP_SHIFT 27u

// The shape of the depth pyramid.
#define PYRAMID_LEVELS 6u
#define CELL_SHIFT 2u // the finest cells are 4 pixels wide

cbuffer PyramidLayout
{
    uint4 PyramidLevels[6]; // start, width, height
    uint PyramidLevel; // the one being built
};

// Rastering is one level of one draw.
cbuffer Rastering
{
    uint Bin;
    uint FirstCluster;
    int Facing; // 1 keeps clockwise triangles, -1 the others, 0 both
    uint Occludes; // 0 if the material may cut holes
    uint FirstCommand;
    uint LevelCount;
};
