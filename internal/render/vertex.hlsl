// The vertex shaders of every material without a vertex function: for each feed of feed.go, and for wires.
#include "madang/retrace.hlsli"
#include "tables.hlsli"

Varyings ShadeVertex(uint vertex, uint slot, bool rich) { return PlacedVaryings(vertex, slot, Place(vertex, slot, LoadWorld(slot), rich), rich); }

Varyings VS(uint slot : SLOT, uint vertex : SV_VertexID) { return ShadeVertex(vertex, slot, false); }

Varyings VSRich(uint slot : SLOT, uint vertex : SV_VertexID) { return ShadeVertex(vertex, slot, true); }

MovingVaryings ShadeMovingVertex(uint vertex, uint slot, bool rich)
{
    Placement p = Place(vertex, slot, LoadWorld(slot), rich);
    return RetraceVertex(PlacedVaryings(vertex, slot, p, rich), vertex, slot, p, rich);
}

MovingVaryings VSMoving(uint slot : SLOT, uint vertex : SV_VertexID) { return ShadeMovingVertex(vertex, slot, false); }

MovingVaryings VSRichMoving(uint slot : SLOT, uint vertex : SV_VertexID) { return ShadeMovingVertex(vertex, slot, true); }

Buffer<uint4> Survivors; // slot, triangle, and a byte of each corner's x and y in subpixels
Buffer<uint> Indices;

// Two shaders need not round alike, and a corner that moved by one subpixel could miss the pixel
// for which its neighbours were dropped. So put it exactly where the compute rasteriser had it.
float2 SurvivorCorner(float4 clip, uint4 survivor, uint corner)
{
    int2 here = (int2)ToSubpixels(clip);
    int2 there = here + ((((int2)(survivor.zw >> (corner * 8)) - here) << 24) >> 24);
    return ((float2)there / (ViewportSize * SUBPIXELS) - 0.5) * float2(2, -2) * clip.w;
}

Varyings ShadeSurvivor(uint index, bool rich)
{
    uint4 survivor = Survivors[index / 3];
    Varyings v = ShadeVertex(Indices[survivor.y * 3 + index % 3], survivor.x, rich);
    v.clip.xy = SurvivorCorner(v.clip, survivor, index % 3);
    return v;
}

MovingVaryings ShadeMovingSurvivor(uint index, bool rich)
{
    uint4 survivor = Survivors[index / 3];
    MovingVaryings m = ShadeMovingVertex(Indices[survivor.y * 3 + index % 3], survivor.x, rich);
    m.varyings.clip.xy = SurvivorCorner(m.varyings.clip, survivor, index % 3);
    return m;
}

Varyings VSSurvivor(uint index : SV_VertexID) { return ShadeSurvivor(index, false); }

Varyings VSSurvivorRich(uint index : SV_VertexID) { return ShadeSurvivor(index, true); }

MovingVaryings VSSurvivorMoving(uint index : SV_VertexID) { return ShadeMovingSurvivor(index, false); }

MovingVaryings VSSurvivorRichMoving(uint index : SV_VertexID) { return ShadeMovingSurvivor(index, true); }

Buffer<uint> List; // the slots of visible objects, then the runs

// A group has where its first run is in List, and how many it has. Each vertex finds its own, and there its number and its slot.
uint2 FindGathered(uint2 group, uint index)
{
    uint origin = List[group.x + RUN_START], first = 0, end = group.y;
    [loop] while (first + 1 < end)
    {
        uint middle = (first + end) / 2;
        bool reached = List[group.x + middle * RUN_WORDS + RUN_START] - origin <= index;
        first = reached ? middle : first;
        end = reached ? end : middle;
    }
    uint run = group.x + first * RUN_WORDS, indices = List[run + RUN_INDICES];
    uint within = index - (List[run + RUN_START] - origin), rank = within / indices;
    return uint2(Indices[List[run + RUN_FIRST_INDEX] + within - rank * indices], List[List[run + RUN_OBJECTS] + rank]);
}

Varyings ShadeGathered(uint2 group, uint index, bool rich)
{
    uint2 found = FindGathered(group, index);
    return ShadeVertex(found.x, found.y, rich);
}

MovingVaryings ShadeMovingGathered(uint2 group, uint index, bool rich)
{
    uint2 found = FindGathered(group, index);
    return ShadeMovingVertex(found.x, found.y, rich);
}

Varyings VSGathered(uint4 group : GROUP, uint index : SV_VertexID) { return ShadeGathered(group.xy, index, false); }

Varyings VSGatheredRich(uint4 group : GROUP, uint index : SV_VertexID) { return ShadeGathered(group.xy, index, true); }

MovingVaryings VSGatheredMoving(uint4 group : GROUP, uint index : SV_VertexID) { return ShadeMovingGathered(group.xy, index, false); }

MovingVaryings VSGatheredRichMoving(uint4 group : GROUP, uint index : SV_VertexID) { return ShadeMovingGathered(group.xy, index, true); }

// An end of a line down the middle of a slender piece, whose alpha is the piece's width in pixels. wire.go writes them.
Varyings VSWire(uint slot : SLOT, uint index : SV_VertexID)
{
    uint at = index / 2;
    Affine world = LoadWorld(slot);
    WireRecord wire = UnpackWireRecord(Vertices[at], Vertices[at + 1], Vertices[at + 2], Vertices[at + 3], Vertices[at + 4]);
    float3 from = TransformPoint(wire.from, world), to = TransformPoint(wire.to, world), axis = to - from;
    float3 wide = TransformDirection(wire.wide, world), deep = TransformDirection(wire.deep, world);

    float3 toEye = Projection[3].w != 0 ? -float3(View[0].z, View[1].z, View[2].z) : CameraPosition - from;
    float3 side = cross(axis, toEye);
    side *= rsqrt(max(dot(side, side), 1e-30));
    float width = length(float2(dot(wide, side), dot(deep, side)));
    float2 pixels = width * abs(Projection[1].y) * ViewportSize.y / 2 / max(float2(ToClip(from).w, ToClip(to).w), 1e-6);

    Varyings v;
    v.normal = cross(side, axis) * rsqrt(max(dot(axis, axis), 1e-30));
    v.position = index % 2 == 0 ? from : to;
    v.clip = ToClip(v.position);
    v.position += v.normal * width / 2; // out of the piece's own shadow
    v.tangent = 0;
    v.uvs = float4(wire.uv, wire.uv2);
    v.color = float4(UnpackColor(wire.color).rgb, saturate(index % 2 == 0 ? pixels.x : pixels.y));
    v.object = slot;
    if (min(pixels.x, pixels.y) > 1.5 || length(axis) < SLENDER_RATIO * max(length(wide), length(deep)) || dot(side, side) < 0.5)
        v.clip = float4(2, 2, 2, 1);
    return v;
}
