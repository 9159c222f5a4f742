// Code generated from package decals by go generate. DO NOT EDIT.
#pragma once

// DecalSet is the set that is being drawn.
cbuffer DecalSet
{
    float4 SetColor;
    float SetGlow;
    float SetRoughness;
    float SetClock;
    float SetLife;
    uint SetLook; // past the last Look for a texture
};
