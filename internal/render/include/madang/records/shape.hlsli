// Code generated from package render by go generate. DO NOT EDIT.
#pragma once

// VertexRecord is one vertex of a shape.
struct VertexRecord
{
    float3 position;
    uint part;
    uint4 influences; // each word is a bone above a 16-bit weight, and the weights fall
    uint normal;
    uint tangent;
    float2 uv;
    float2 uv2;
    uint color;
    uint extras; // texel at which its further influences and morph changes begin; 0 without
};

#define VERTEX_RECORD_TEXELS 4u

VertexRecord UnpackVertexRecord(uint4 t0, uint4 t1, uint4 t2, uint4 t3)
{
    VertexRecord record;
    record.position = asfloat(t0.xyz);
    record.part = t0.w;
    record.influences = t1.xyzw;
    record.normal = t2.x;
    record.tangent = t2.y;
    record.uv = asfloat(t2.zw);
    record.uv2 = asfloat(t3.xy);
    record.color = t3.z;
    record.extras = t3.w;
    return record;
}

// The flags above a vertex's tangent.
#define NO_TANGENT 1073741824u // the mesh has none
#define FLIPPED_TANGENT 2147483648u // the sign of its w

// The packing of a cluster's triangle: its first corner lies above its number.
#define CLUSTER_CORNER_SHIFT 26u

// ShapeRecord starts what the tables say of a shape.
struct ShapeRecord
{
    uint bones;
    uint entries; // of a palette: the bones, morph weights by the dozen, a box and the sockets
    uint skeleton; // in Tables
    uint clips; // in Clips: a record each
};

#define SHAPE_RECORD_TEXELS 1u

ShapeRecord UnpackShapeRecord(uint4 t0)
{
    ShapeRecord record;
    record.bones = t0.x;
    record.entries = t0.y;
    record.skeleton = t0.z;
    record.clips = t0.w;
    return record;
}

// Texels of what follows a shape's record, and of each bone in its skeleton.
#define SHAPE_ERRORS 1u // how far each level after the first strays, four to a texel
#define SHAPE_LEVELS 4u // the area of each level's mean triangle, one to a texel
#define SHAPE_TEXELS 16u
#define BONE_TEXELS 4u // its node, then its inverse bind matrix

// slenderRatio is how many times longer than thick a wire is, at least.
#define SLENDER_RATIO 8u

// WireRecord is the axis of a straight, slender piece of a model, such as a pole or a rail.
//
// Below the width of a pixel such a piece misses the centres of whole runs of pixels. So its axis is
// drawn too, as a line that is as clear as the piece is thin. Where the piece shows, it hides the line.
struct WireRecord
{
    float3 from; // in the default pose
    uint color;
    float3 to;
    float3 wide; // one of the piece's widths
    float3 deep; // the other
    float2 uv;
    float2 uv2;
};

#define WIRE_RECORD_TEXELS 5u

WireRecord UnpackWireRecord(uint4 t0, uint4 t1, uint4 t2, uint4 t3, uint4 t4)
{
    WireRecord record;
    record.from = asfloat(t0.xyz);
    record.color = t0.w;
    record.to = asfloat(t1.xyz);
    record.wide = asfloat(t2.xyz);
    record.deep = asfloat(t3.xyz);
    record.uv = asfloat(t4.xy);
    record.uv2 = asfloat(t4.zw);
    return record;
}
