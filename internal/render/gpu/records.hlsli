// Code generated from package gpu by go generate. DO NOT EDIT.
#pragma once

// The shape of a dispatch: it is at most GridWidth groups wide, and wraps into rows.
#define GROUP_SIZE 64u
#define GRID_WIDTH 32768u

cbuffer Patching
{
    uint PatchTexels;
    uint ItemTexels;
    uint PartTexels; // of an item, that the buffer takes
    uint PartStart; // of an item, that the buffer takes
};
