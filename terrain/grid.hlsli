// Where the ground lies. surface.go and patches.go set it.
#ifndef GRID_HLSLI
#define GRID_HLSLI

cbuffer Grid
{
    row_major float4x4 GridToWorld; // from cells along X and Z, and metres along Y
    float2 Samples;
    float Cell;
    float Coarsest; // the stride of the one patch that covers it all
    float PatchCells;
    uint EyeCount;
    float4 Eyes[32]; // two for each, as in eye.go, with the spread in cells
};
Texture2D Heights;

#endif
