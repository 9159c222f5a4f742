// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// glideTicks is how many make a second. Their count wraps, but the world has each glide sent again long before.
#define GLIDE_TICKS 1048576u

cbuffer Gliding
{
    uint GlideClock;
    uint GlideSlots;
};
