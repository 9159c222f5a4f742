// Finds the tiles of a kept shadow map that must be drawn again.
//
// Each caster is compared with a note of how it was in the last draw. One that has come, gone or changed spoils the
// tiles under it, which are wiped and drawn at once. One that is small and has hardly moved only stirs them, and
// they wait for their turn, which half of them have in each draw. So a marching army costs half, and evenly.

RWBuffer<uint> NotesOut;     // four words a slot
RWBuffer<uint> KeptMarksOut; // twice the draw in which each was last stirred, plus 1 if it was spoilt
Buffer<uint> KeptMarks;

// In place of a range of tiles: the object is drawn whatever they hold.
static const uint ALWAYS_DUE = NONE;

struct Note
{
    float4 box;  // what it covers, in texels
    float depth; // in texels too
    uint state;  // a hash of all that decides its shadow; 0 for a caster that is not there
    bool small;
};

uint Fold(uint hash, uint word)
{
    hash = (hash ^ word) * 0x9e3779b1;
    return hash ^ hash >> 15;
}

uint FoldVector(uint hash, float3 v) { return Fold(Fold(Fold(hash, asuint(v.x)), asuint(v.y)), asuint(v.z)); }

uint FoldMatrix(uint hash, Affine m) { return FoldVector(FoldVector(FoldVector(FoldVector(hash, m.x), m.y), m.z), m.origin); }

// The first column and row that a box may touch, then the last.
uint4 TilesUnder(float4 box)
{
    return (uint4)clamp((box + float4(-1, -1, 1, 1)) * ((float)KEPT_TILES / ViewportSize.x), 0, (float)KEPT_TILES - 0.5);
}

uint PackTiles(uint4 range) { return range.x | range.y << 8 | range.z << 16 | range.w << 24; }

uint4 UnpackTiles(uint range) { return range >> uint4(0, 8, 16, 24) & 255; }

uint2 NextTile(uint2 tile, uint4 range) { return tile.x < range.z ? uint2(tile.x + 1, tile.y) : uint2(range.x, tile.y + 1); }

void Mark(float4 box, uint mark)
{
    uint4 range = TilesUnder(box);
    [loop] for (uint2 tile = range.xy; tile.y <= range.w; tile = NextTile(tile, range))
        InterlockedMax(KeptMarksOut[tile.y * KEPT_TILES + tile.x], mark);
}

void Compare(uint slot, Note now)
{
    uint at = 4 * slot, state = NotesOut[at + 3];
    if (state == now.state)
        return;
    uint4 last = uint4(NotesOut[at], NotesOut[at + 1], NotesOut[at + 2], state);
    float4 box = (float4)(last.xxyy >> uint4(0, 16, 0, 16) & 0xffff) / 8;
    bool slight = now.small && last.w != 0 && all(abs(now.box - box) <= Tolerance / 2) && abs(now.depth - asfloat(last.z)) <= Tolerance / 2;
    if (now.state != 0)
        Mark(now.box, 2 * KeptDraw + (slight ? 0 : 1));
    if (last.w != 0 && !slight)
        Mark(box, 2 * KeptDraw + 1);
    uint4 eighths = (uint4)(now.box * 8 + 0.5);
    NotesOut[at] = eighths.x | eighths.y << 16;
    NotesOut[at + 1] = eighths.z | eighths.w << 16;
    NotesOut[at + 2] = asuint(now.depth);
    NotesOut[at + 3] = now.state;
}

bool IsDue(uint2 tile)
{
    uint mark = KeptMarks[tile.y * KEPT_TILES + tile.x];
    return mark == 2 * KeptDraw + 1 || ((tile.x + KeptDraw) % 2 == 0 && mark + 2 >= 2 * KeptDraw);
}

bool AnyDue(uint tiles)
{
    uint4 range = UnpackTiles(tiles);
    bool due = tiles == ALWAYS_DUE;
    [loop] for (uint2 tile = range.xy; !due && tile.y <= range.w; tile = NextTile(tile, range))
        due = IsDue(tile);
    return due;
}

// Two triangles at the far plane for each tile that is due.
float4 VSWipe(uint vertex : SV_VertexID) : SV_Position
{
    uint2 tile = uint2(vertex / 6 % KEPT_TILES, vertex / 6 / KEPT_TILES), corner = uint2(0x32, 0x2c) >> (vertex % 6) & 1;
    float2 at = (float2)(tile + (IsDue(tile) ? corner : 0)) / (float)KEPT_TILES;
    return float4(at * float2(2, -2) + float2(-1, 1), 1, 1);
}
