// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// Camera is the view that is being drawn.
cbuffer Camera
{
    row_major float4x4 View;
    row_major float4x4 Projection;
    row_major float4x4 ViewProjection;
    float3 CameraPosition;
    float Time; // scaled seconds since the scene began, starting again every hour
    float2 ViewportOrigin;
    float2 ViewportSize;
    uint KeepsLight; // 1 if the target holds light for a later pass to tone map; see output.hlsli
};
