// Code generated from package sketch by go generate. DO NOT EDIT.
#pragma once

// Sketch is where a batch is seen from.
cbuffer Sketch
{
    row_major float4x4 ToClip;
    float3 Right;
    float raw; // 1 if the target stores results as they are
    float3 Up;
    uint Layers;
    float2 Pixels; // of the viewport, for bars
    float PerMetre; // pixels, a metre from the camera
};
