// Code generated from package post by go generate. DO NOT EDIT.
#pragma once

// Smoothing is the outermost pixels that may be read.
cbuffer Smoothing
{
    int Left;
    int Top;
    int Right;
    int Bottom;
};

// Blooming is one step from a size to the next.
cbuffer Blooming
{
    float4 BloomArea; // the origin and the size of what is read, in texels
    float2 BloomTexel; // one over the size of its texture
    float2 BloomSize; // of what is written
    float BloomSpread;
};

cbuffer Occluding
{
    float2 OcclusionPhase; // turns and shifts the samples from frame to frame
    float OcclusionRadius;
};

// Resolving ties a frame to the one before.
cbuffer Resolving
{
    row_major float4x4 PastProjection; // from the world's axes about the last frame's camera
    float3 CameraTravel; // since the last frame
    uint HasPast;
    float3 PastForward;
    float2 Jitter; // by which the frame's picture is shifted, in its pixels
    float2 ResolvedSize;
};

// Finishing is what tone mapping adds.
cbuffer Finishing
{
    float4 FinishArea; // the viewport's origin and size
    float3 GradeDarks;
    float GradeContrast;
    float3 GradeLights;
    float GradeSaturation;
    float2 PictureShift;
    float GradeVignette;
    float BloomStrength;
    float LeastAlpha;
};
