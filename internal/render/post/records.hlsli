// Code generated from package post by go generate. DO NOT EDIT.
#pragma once

// Smoothing is the outermost pixels that may be read.
cbuffer Smoothing
{
    int Left;
    int Top;
    int Right;
    int Bottom;
};
