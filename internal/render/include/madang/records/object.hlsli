// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// ObjectRecord is how one object looks, beyond its batch.
struct ObjectRecord
{
    uint batch;
    uint parts; // in Tables: two bits a part, for hidden and for team colour; 0 for none
    uint morphs; // weights that replace the clip's, in Tables; 0 for none
    uint marks; // a bit for each reason that it is invisible, and above those its team colour
    float4 color;
    float4 data;
};

#define OBJECT_RECORD_TEXELS 3u

ObjectRecord UnpackObjectRecord(uint4 t0, uint4 t1, uint4 t2)
{
    ObjectRecord record;
    record.batch = t0.x;
    record.parts = t0.y;
    record.morphs = t0.z;
    record.marks = t0.w;
    record.color = asfloat(t1.xyzw);
    record.data = asfloat(t2.xyzw);
    return record;
}

// The parts of an object's marks.
#define INVISIBLE_MARKS 3u
#define TEAM_SHIFT 2u // ten bits each for how far the roots of red, green and blue are below 1
