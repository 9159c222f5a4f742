// Finds where a vertex was in the last frame, by the matrices and the poses that the GPU has kept.
#ifndef MADANG_RETRACE_HLSLI
#define MADANG_RETRACE_HLSLI

#include "madang/motion.hlsli"
#include "madang/place.hlsli"
#include "madang/records/poses.hlsli"

Buffer<float4> WorldsBefore;
Buffer<uint2> PlacedBefore;
Buffer<uint> PoseTotals;

// If no view saw the object then, or there has been no room to keep its pose, this is the present one.
uint PreviousPalette(uint slot)
{
    uint before = PlacedBefore[slot].x;
    return before != 0xffffffff && PoseTotals[POSES_KEPT_WORD] != 0 ? before : Placed[slot].x;
}

// Morph targets and vertex functions are taken to have done then what they do now.
MovingVaryings RetraceVertex(Varyings varyings, uint vertex, uint slot, Placement p, bool rich)
{
    VertexRecord record = LoadVertexRecord(vertex);
    uint palette = PreviousPalette(slot);
    float4 a = 0, b = 0, c = 0;
    AddInfluences(record.influences, palette, a, b, c);
    if (rich && record.extras != 0)
    {
        uint end = Vertices[record.extras].x;
        [loop] for (uint at = record.extras + 1; at < end; at++)
            AddInfluences(Vertices[at], palette, a, b, c);
    }
    Affine world = UnpackAffine(WorldsBefore[slot * 3], WorldsBefore[slot * 3 + 1], WorldsBefore[slot * 3 + 2]);

    // The same arithmetic as for the present, so that what stands still far from the origin has not moved by a rounding.
    MovingVaryings moving;
    moving.varyings = varyings;
    moving.moved = TransformPoint(p.position, Concatenate(UnpackAffine(a, b, c), world)) - TransformPoint(p.position, p.transform);
    return moving;
}

#endif
