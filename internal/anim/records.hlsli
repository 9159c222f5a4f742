// Code generated from package anim by go generate. DO NOT EDIT.
#pragma once

// pageSteps is the steps from frame to frame in a page.
#define PAGE_STEPS 64u

// RigRecord lies before the records of a rig's clips, in the table Clips.
struct RigRecord
{
    uint nodes;
    uint boxEntry; // of a palette: the bones and morph weights are before it, and the sockets after
    uint boxes; // in Clips: a boxRecord for each bone, then the node of each socket
    uint layers; // in Clips
    float reach; // no blend of clips takes a vertex further from the origin
    float borne; // and nothing that is attached reaches further from its bone
};

#define RIG_RECORD_TEXELS 2u

RigRecord UnpackRigRecord(uint4 t0, uint4 t1)
{
    RigRecord record;
    record.nodes = t0.x;
    record.boxEntry = t0.y;
    record.boxes = t0.z;
    record.layers = t0.w;
    record.reach = asfloat(t1.x);
    record.borne = asfloat(t1.y);
    return record;
}

// BoxRecord holds the vertices that a bone moves.
struct BoxRecord
{
    float3 center;
    uint filled; // 0 if there are none
    float3 extent;
};

#define BOX_RECORD_TEXELS 2u

BoxRecord UnpackBoxRecord(uint4 t0, uint4 t1)
{
    BoxRecord record;
    record.center = asfloat(t0.xyz);
    record.filled = t0.w;
    record.extent = asfloat(t1.xyz);
    return record;
}

// LayerRecord is a layer over the base, in the same table.
struct LayerRecord
{
    uint mask; // in Clips: a weight for each node and, from the next texel on, for each morph target
    uint additive;
    uint reference; // the clip that an additive one measures from; 0 if each is its own
};

#define LAYER_RECORD_TEXELS 1u

LayerRecord UnpackLayerRecord(uint4 t0)
{
    LayerRecord record;
    record.mask = t0.x;
    record.additive = t0.y;
    record.reference = t0.z;
    return record;
}

// OwnRecord starts an object's own pose, in the table Own. Then each node has a texel of 16-bit numbers:
// its rotation, how far it is from its default position, and its weight. Their scales may follow.
struct OwnRecord
{
    float3 center; // of a box around it
    float unit; // of the positions
    float3 extent;
    uint flags;
};

#define OWN_RECORD_TEXELS 2u

OwnRecord UnpackOwnRecord(uint4 t0, uint4 t1)
{
    OwnRecord record;
    record.center = asfloat(t0.xyz);
    record.unit = asfloat(t0.w);
    record.extent = asfloat(t1.xyz);
    record.flags = t1.w;
    return record;
}

// The flags of an object's own pose.
#define OWN_SCALED 1u // a node is not at its default scale
#define OWN_WHOLE 2u // nothing of the clips shows

// maxSources is the most clips that one pose mixes.
#define MAX_SOURCES 240u

// ClipRecord is a clip, in the table Clips.
struct ClipRecord
{
    uint pages; // in Clips
    uint steps; // one less than its frames
    uint frameSize; // in texels
    float reach; // no blend of clips takes a vertex further from the origin
};

#define CLIP_RECORD_TEXELS 1u

ClipRecord UnpackClipRecord(uint4 t0)
{
    ClipRecord record;
    record.pages = t0.x;
    record.steps = t0.y;
    record.frameSize = t0.z;
    record.reach = asfloat(t0.w);
    return record;
}

// PageRecord is a baked part of a clip, in the same table.
struct PageRecord
{
    uint frames; // in Frames
    uint palettes; // in Poses: one for each frame
    uint steps; // one less than its frames
    float stride; // the furthest that a vertex moves in one step
};

#define PAGE_RECORD_TEXELS 1u

PageRecord UnpackPageRecord(uint4 t0)
{
    PageRecord record;
    record.frames = t0.x;
    record.palettes = t0.y;
    record.steps = t0.z;
    record.stride = asfloat(t0.w);
    return record;
}

// FrameRecord starts a baked frame, with a box around the pose. A record for each node follows, then morph weights.
struct FrameRecord
{
    float3 center;
    float3 extent;
    uint holdsMorphs; // 1 if all morph weights jump from key to key
};

#define FRAME_RECORD_TEXELS 2u

FrameRecord UnpackFrameRecord(uint4 t0, uint4 t1)
{
    FrameRecord record;
    record.center = asfloat(t0.xyz);
    record.extent = asfloat(t1.xyz);
    record.holdsMorphs = t1.w;
    return record;
}

// NodeRecord is a node's local transform in a baked frame.
struct NodeRecord
{
    float3 position;
    uint holds;
    float4 rotation;
    float3 scale;
    uint parent;
};

#define NODE_RECORD_TEXELS 3u

NodeRecord UnpackNodeRecord(uint4 t0, uint4 t1, uint4 t2)
{
    NodeRecord record;
    record.position = asfloat(t0.xyz);
    record.holds = t0.w;
    record.rotation = asfloat(t1.xyzw);
    record.scale = asfloat(t2.xyz);
    record.parent = t2.w;
    return record;
}

// The properties of a node that jump from key to key.
#define HOLDS_POSITION 1u
#define HOLDS_ROTATION 2u
#define HOLDS_SCALE 4u

// hair is the part of a step by which a time is taken late, so that one on a key does not round down to before it.
#define HAIR 1e-03

// Track is an object's place in a clip, as a function of the clock, so that playing it takes no
// update at all. track.hlsli evaluates it the same way. The zero track holds the default pose.
struct Track
{
    uint clip; // with the flags below
    uint second; // the clock at which phase and fade hold
    float phase;
    float rate; // clips a second
    float fade;
    float fadeRate;
    uint from; // the track that this one fades in over, in Tables.Linked; 0 for none
    uint extra;
};

#define TRACK_TEXELS 2u

Track UnpackTrack(uint4 t0, uint4 t1)
{
    Track record;
    record.clip = t0.x;
    record.second = t0.y;
    record.phase = asfloat(t0.z);
    record.rate = asfloat(t0.w);
    record.fade = asfloat(t1.x);
    record.fadeRate = asfloat(t1.y);
    record.from = t1.z;
    record.extra = t1.w;
    return record;
}

// The parts of a track's clip.
#define TRACK_CLIP 16777215u
#define TRACK_LOOPS 16777216u
#define TRACK_PAUSED 33554432u
#define TRACK_DROPPED 67108864u // it is to be freed, with all that are older
#define TRACK_BLEND 134217728u // it has a blend's cell, in Tables.Clips, in place of a clip
#define TRACK_RETURNS 268435456u // it fades out when it ends
#define TRACK_CAST 536870912u // it is no track, but an actor's cast
#define TRACK_BEARS 1073741824u // something is attached to its object
