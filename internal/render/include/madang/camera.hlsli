// The view that is being drawn; view.go fills it.
#ifndef MADANG_CAMERA_HLSLI
#define MADANG_CAMERA_HLSLI

cbuffer Camera
{
    row_major float4x4 View;
    row_major float4x4 Projection;
    row_major float4x4 ViewProjection;
    float3 CameraPosition;
    float Time; // scaled seconds since the scene began, starting again every hour
    float2 ViewportOrigin;
    float2 ViewportSize;
};

#endif
