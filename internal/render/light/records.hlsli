// Code generated from package light by go generate. DO NOT EDIT.
#pragma once

// SkyFilter is one mip of one face.
cbuffer SkyFilter
{
    float3 Corner; // the way to its top left
    float Roughness;
    float3 Across; // one texel
    uint Samples;
    float3 Down;
    float Detail; // the mip to read the picture at, or the texels in the cube
};
