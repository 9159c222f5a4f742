// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// SeatRecord is where a carried object sits on its parent. The GPU makes its world matrix from that.
struct SeatRecord
{
    float4 a; // its local matrix
    float4 b; // its local matrix
    float4 c; // its local matrix
    uint slot; // 0 for a seat that is free
    uint parent;
    uint above; // the parent's seat; 0 if that is not carried
    uint entry; // of the parent's palette, with seatRigid; all ones unless it is on a bone
};

#define SEAT_RECORD_TEXELS 4u

SeatRecord UnpackSeatRecord(uint4 t0, uint4 t1, uint4 t2, uint4 t3)
{
    SeatRecord record;
    record.a = asfloat(t0.xyzw);
    record.b = asfloat(t1.xyzw);
    record.c = asfloat(t2.xyzw);
    record.slot = t3.x;
    record.parent = t3.y;
    record.above = t3.z;
    record.entry = t3.w;
    return record;
}

// seatRigid stands for anim.Socket's Rigid.
#define SEAT_RIGID 2147483648u

// Words of a run, which is one level of one shape for a list of objects.
#define RUN_START 0u // the vertices in all the runs before it
#define RUN_OBJECTS 1u // in List
#define RUN_FIRST_INDEX 2u
#define RUN_INDICES 3u
#define RUN_WORDS 4u

// Anywhere is the distance from which a reach has no bounds.
#define ANYWHERE 1e+18

cbuffer Unpacking
{
    uint Slot;
    uint FirstVertex;
    uint VertexCount;
    uint ShapeVertex; // the shape's first in its page, from which FirstVertex counts
};
