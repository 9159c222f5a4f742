// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// ObjectRecord is how one object looks, beyond its batch.
struct ObjectRecord
{
    uint batch;
    uint hiddenParts; // one bit a part, in Tables; 0 for none
    uint morphs; // weights that replace the clip's, in Tables; 0 for none
    uint invisible; // a bit for each reason
    float4 color;
    float4 data;
};

#define OBJECT_RECORD_TEXELS 3u

ObjectRecord UnpackObjectRecord(uint4 t0, uint4 t1, uint4 t2)
{
    ObjectRecord record;
    record.batch = t0.x;
    record.hiddenParts = t0.y;
    record.morphs = t0.z;
    record.invisible = t0.w;
    record.color = asfloat(t1.xyzw);
    record.data = asfloat(t2.xyzw);
    return record;
}
