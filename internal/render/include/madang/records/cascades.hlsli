// Code generated from package shadow by go generate. DO NOT EDIT.
#pragma once

// SunCascades says where the cascades lie.
cbuffer SunCascades
{
    row_major float4x4 ToSunSpace;
    float4 CascadeX; // the centres, in sun space
    float4 CascadeY; // the centres, in sun space
    float4 CascadeZ; // the centres, in sun space
    float4 CascadeScale; // one over a cube's side
    float ShadowMapSize;
    float ShadowEnd; // the distance from the camera at which shadows have faded away
    float ShadowFade; // how fast they do; 0 without shadows
};
