// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// motionDepthScale keeps far depths, taken from 1, clear of the least that a 16-bit float can hold.
#define MOTION_DEPTH_SCALE 4096u // 
