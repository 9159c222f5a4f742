#pragma once

static const float TAU = 6.2831853;

uint Scramble(uint x)
{
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// Three numbers from 0 to 1. Each use of a seed has its own salt.
float3 Random(uint seed, uint salt)
{
    uint a = Scramble(seed + salt * 0x632be5abu), b = Scramble(a), c = Scramble(b);
    return float3(uint3(a, b, c) >> 8) / 16777216.0;
}

// A direction at an angle about the up axis, whose height is y.
float3 Around(float angle, float y)
{
    float across = sqrt(saturate(1 - y * y));
    return float3(cos(angle) * across, y, sin(angle) * across);
}

float3 Rotate(float4 q, float3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
