// From a vertex number to a place in the world, for the vertex shaders and the compute rasteriser alike.
// geometry.go writes the vertices.
//
// A rich batch has morph targets, more than four influences, hidden parts, vertex colours or a second
// UV set. It gets shaders of its own because software drivers run both sides of every branch.
#include "tables.hlsli"

Buffer<uint4> Vertices;
Buffer<float4> Poses;
Buffer<uint2> Placed;

struct Placement
{
    float3 position;     // before the transform
    float3 normalChange; // by morph targets
    Affine transform;    // to the world
    bool hidden;
};

// Each word is a bone above a 16-bit weight, and the weights fall.
void AddInfluences(uint4 influences, uint palette, inout float4 a, inout float4 b, inout float4 c)
{
    [loop] while ((influences.x & 0xffff) != 0)
    {
        uint bone = palette + (influences.x >> 16) * 3;
        float weight = (influences.x & 0xffff) * (1.0 / 0xffff);
        a += weight * Poses[bone];
        b += weight * Poses[bone + 1];
        c += weight * Poses[bone + 2];
        influences = uint4(influences.yzw, 0);
    }
}

Placement Place(uint vertex, uint slot, bool rich)
{
    uint2 placed = Placed[slot];
    uint4 first = Vertices[vertex * 4];
    Placement p;
    p.position = asfloat(first.xyz);
    p.normalChange = 0;
    p.hidden = false;

    float4 a = 0, b = 0, c = 0;
    AddInfluences(Vertices[vertex * 4 + 1], placed.x, a, b, c);
    if (rich)
    {
        uint part = first.w;
        uint4 bits = Tables[placed.y + part / 128] >> (part % 32);
        p.hidden = placed.y != 0 && any(uint4(0, 1, 2, 3) == part / 32 % 4 && (bits & 1) != 0);

        // The vertex's extras: where its further influences end and where its morph changes do, then both.
        uint at = Vertices[vertex * 4 + 3].w;
        uint2 ends = at != 0 ? Vertices[at].xy : 0;
        [loop] for (at++; at < ends.x; at++)
            AddInfluences(Vertices[at], placed.x, a, b, c);
        [loop] for (; at < ends.y; at += 2)
        {
            uint4 change = Vertices[at];
            float weight = dot(Poses[placed.x + change.w / 4], float4(uint4(0, 1, 2, 3) == change.w % 4));
            p.position += weight * asfloat(change.xyz);
            p.normalChange += weight * asfloat(Vertices[at + 1].xyz);
        }
    }
    p.transform = Concatenate(UnpackAffine(a, b, c), LoadWorld(slot));
    return p;
}

// Rasterisers snap vertices to this many steps a pixel.
static const float SUBPIXELS = 256;

float2 ToSubpixels(float4 clip)
{
    return round((clip.xy / clip.w * float2(0.5, -0.5) + 0.5) * ViewportSize * SUBPIXELS);
}
