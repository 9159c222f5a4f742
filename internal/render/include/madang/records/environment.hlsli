// Code generated from package light by go generate. DO NOT EDIT.
#pragma once

// SceneEnvironment is the sun, the sky and fog.
cbuffer SceneEnvironment
{
    float3 ToSun;
    float Exposure;
    float3 SunColor; // what a white, matt surface that faces the sun shows
    uint ToneMapping;
    float3 SkyZenith;
    float AmbientStrength;
    float3 SkyHorizon;
    float FogDensity;
    float3 SkyGround;
    float FogTint; // how much of FogColor replaces the horizon's
    float3 SkyGlow; // around the sun
    float SkyPictureStrength; // 0 without a picture
    float3 SkyMean; // the light from above, on a level surface
    float SkyPictureCos;
    float3 FogColor;
    float SkyPictureSin;
    float3 SkyHorizonX; // what the horizon gains towards +X
    float SkyPictureWidth;
    float3 SkyHorizonZ;
    float Adaptation; // of the eye to the dark, from 0 to 1
};

// skyPictureMips is how many roughnesses, evenly from 0 to 1, a sky's picture is blurred for.
#define SKY_PICTURE_MIPS 5u
