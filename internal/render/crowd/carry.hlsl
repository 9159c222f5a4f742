// Writes the world matrix of each carried object, from the very palette that its bearer is drawn with.
#include "crowd.hlsli"
#include "shown.hlsli"

Buffer<uint4> Seats;
Buffer<uint> Shown;
RWBuffer<float> WorldsOut; // which it reads too, though never what it writes; Direct3D 11 allows that only by the word

float3 ReadRow(uint at) { return float3(WorldsOut[at], WorldsOut[at + 1], WorldsOut[at + 2]); }

void WriteRow(uint at, float3 row)
{
    WorldsOut[at] = row.x;
    WorldsOut[at + 1] = row.y;
    WorldsOut[at + 2] = row.z;
}

SeatRecord LoadSeat(uint seat)
{
    uint at = seat * SEAT_RECORD_TEXELS;
    return UnpackSeatRecord(Seats[at], Seats[at + 1], Seats[at + 2], Seats[at + 3]);
}

// Makes a matrix square and even, at the same volume.
Affine Stiffen(Affine m)
{
    float size = pow(max(abs(dot(cross(m.x, m.y), m.z)), 1e-36), 1.0 / 3);
    float3 z = m.z * rsqrt(max(dot(m.z, m.z), 1e-36)), x = cross(m.y, z);
    x *= rsqrt(max(dot(x, x), 1e-36));
    m.x = x * size;
    m.y = cross(z, x) * size;
    m.z = z * size;
    return m;
}

// A bearer that no view has posed is out of sight with all that it carries, which shrinks to a point.
Affine LoadBone(SeatRecord seat)
{
    uint shown = Shown[seat.parent];
    Affine m = (Affine)0;
    if (IsShown(shown))
    {
        uint at = PaletteOf(shown) + (seat.entry & ~SEAT_RIGID) * 3;
        m = UnpackAffine(Poses[at], Poses[at + 1], Poses[at + 2]);
        if ((seat.entry & SEAT_RIGID) != 0)
            m = Stiffen(m);
    }
    return m;
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSCarry(uint3 thread : SV_DispatchThreadID)
{
    uint next = ThreadIndex(thread);
    if (next >= SeatCount)
        return;
    uint4 links = Seats[next * SEAT_RECORD_TEXELS + 3];
    SeatRecord seat = UnpackSeatRecord(0, 0, 0, links);
    uint slot = seat.slot;
    if (slot == 0 || (LaterView != 0 && seat.above == 0 && !IsShown(Shown[seat.parent])))
        return;
    Affine m = UnpackAffine(float4(1, 0, 0, 0), float4(1, 0, 0, 0), float4(1, 0, 0, 0));
    [loop] while (next != 0)
    {
        seat = LoadSeat(next);
        m = Concatenate(m, UnpackAffine(seat.a, seat.b, seat.c));
        if (seat.entry != NONE)
            m = Concatenate(m, LoadBone(seat));
        next = seat.above;
    }
    uint from = seat.parent * 12, to = slot * 12;
    Affine world;
    world.x = ReadRow(from);
    world.y = ReadRow(from + 3);
    world.z = ReadRow(from + 6);
    world.origin = ReadRow(from + 9);
    m = Concatenate(m, world);
    WriteRow(to, m.x);
    WriteRow(to + 3, m.y);
    WriteRow(to + 6, m.z);
    WriteRow(to + 9, m.origin);
}
