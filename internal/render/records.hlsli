// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// Anywhere is the distance from which a reach has no bounds.
#define ANYWHERE 1e+18

cbuffer Unpacking
{
    uint Slot;
    uint FirstVertex;
    uint VertexCount;
};
