// Code generated from package crowd by go generate. DO NOT EDIT.
#pragma once

// exactGrade is the grade of a pose in which nothing is rounded. Each one below allows twice the error of the next.
#define EXACT_GRADE 6u

// Words of a row in the table of shared poses.
#define SHARE_KEY 0u
#define SHARE_PALETTE 1u
#define SHARE_SLOT 2u // of an actor that has that pose
#define SHARE_WORDS 3u

// PaintRecord is the material of a group in a bundle.
struct PaintRecord
{
    float4 baseColor;
    float4 mapU;
    float4 mapV;
    float3 emissive;
    float metallic;
    float roughness;
    uint mapNumber; // among those of its bundle, from 1; 0 for a draw that is in none
};

#define PAINT_RECORD_TEXELS 5u

PaintRecord UnpackPaintRecord(uint4 t0, uint4 t1, uint4 t2, uint4 t3, uint4 t4)
{
    PaintRecord record;
    record.baseColor = asfloat(t0.xyzw);
    record.mapU = asfloat(t1.xyzw);
    record.mapV = asfloat(t2.xyzw);
    record.emissive = asfloat(t3.xyz);
    record.metallic = asfloat(t3.w);
    record.roughness = asfloat(t4.x);
    record.mapNumber = t4.y;
    return record;
}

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
    uint LaterView; // this is not the frame's first view
    float PixelsPerMetre; // at a clip w of 1
    float Tolerance; // the error that may show, in pixels
    float LeastTolerance; // that of the smallest characters' levels
    float MicroArea; // triangles below this area, in pixels, go through the compute rasteriser
    float NearDepth; // 0, or far below for a view that keeps what is before its near plane
    float SmallestSize; // in pixels
    float LargestSize; // in pixels
    uint KeptDraw; // counts those of a kept map, from 1
    float SlightSize; // of the casters there whose changes may wait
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

// keptTiles is the tiles along a side of a kept map.
#define KEPT_TILES 16u

// Flags of a batch.
#define BATCH_MICRO 1u
#define BATCH_THIN 2u
#define BATCH_TRANSPARENT 4u
#define BATCH_NO_SHADOW 8u
#define BATCH_DISPLACED 16u // a material moves its vertices
#define BATCH_IN_FULL 32u // it does without levels of detail
#define BATCH_ANIMATED 64u
#define BATCH_RESTLESS 128u // its shadow may change though its objects do not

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
    uint draw;
    uint firstIndex;
    uint indexCount;
    uint clusters;
    uint firstCluster;
};

#define COMMAND_TEXELS 2u

Command UnpackCommand(uint4 t0, uint4 t1)
{
    Command record;
    record.firstBin = t0.x;
    record.bin = t0.y;
    record.listStart = t0.z;
    record.draw = t0.w;
    record.firstIndex = t1.x;
    record.indexCount = t1.y;
    record.clusters = t1.z;
    record.firstCluster = t1.w;
    return record;
}

// Words of the arguments buffer: two dispatches, each command's draw, then for each group its survivors' draw,
// its gathered draw and its fragments' dispatch.
#define POSE_ARGUMENTS 0u
#define SLICE_ARGUMENTS 4u
#define COMMAND_ARGUMENTS 8u
#define DRAW_WORDS 5u
#define GATHERED_ARGUMENTS 5u
#define FRAGMENT_ARGUMENTS 9u
#define GROUP_WORDS 12u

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

// Stint is the compute rasteriser's work for one command.
struct Stint
{
    uint start; // among the groups of threads
    uint objects; // in List
    uint firstCluster;
    uint clusters;
    uint group; // its leader, among the draws of the slice
    uint faces;
};

#define STINT_TEXELS 2u

Stint UnpackStint(uint4 t0, uint4 t1)
{
    Stint record;
    record.start = t0.x;
    record.objects = t0.y;
    record.firstCluster = t0.z;
    record.clusters = t0.w;
    record.group = t1.x;
    record.faces = t1.y;
    return record;
}

// mostFinished is the pixels in the box of the largest triangle that is finished.
#define MOST_FINISHED 144u

// Which triangles of a draw the compute rasteriser keeps, and whether they hide others.
#define FACE_CLOCKWISE 1u
#define FACE_ANTICLOCKWISE 2u
#define FACE_OCCLUDES 4u // the material cuts no holes
#define FACE_FINISHES 8u // the small ones need no draw
#define FACE_MIRRORED 16u

// bundledShift is where, above those, the first draw of a bundle says how many that spans.
#define BUNDLED_SHIFT 16u

// GroupRecord is what a view makes of one draw. A group is neighbouring draws that one call can cover.
struct GroupRecord
{
    uint firstRun; // in List
    uint runs; // of the whole group, if this draw leads it
    uint leader; // the group's first draw
    uint faces;
};

#define GROUP_RECORD_TEXELS 1u

GroupRecord UnpackGroupRecord(uint4 t0)
{
    GroupRecord record;
    record.firstRun = t0.x;
    record.runs = t0.y;
    record.leader = t0.z;
    record.faces = t0.w;
    return record;
}

// Slicing is the slice that is being drawn.
cbuffer Slicing
{
    uint FirstDraw;
    uint EndDraw;
    uint FirstCommand;
    uint EndCommand;
    uint FirstRun; // in List
    uint MostTested; // pixels in the box of a triangle that is rasterised
    uint SurvivorCapacity;
    uint ShadedGroup; // whose fragments are being shaded
    uint ShadedEnd; // whose fragments are being shaded
};
