// Particles that are meshes. CSPieces lists those of one emitter that a view or a shadow map can see.
#include "madang/lighting.hlsli"
#include "madang/output.hlsli"
#include "motion.hlsli"

struct Piece
{
    float3 position;
    float size;
    float4 rotation;
    float3 color;
    float glow;
};

RWStructuredBuffer<Piece> PiecesOut;
RWBuffer<uint> PieceDrawOut;

[numthreads(PAGE_SIZE, 1, 1)]
void CSPieces(uint3 group : SV_GroupID, uint lane : SV_GroupIndex)
{
    Job job = ParticleJobs[First + group.x];
    Style style = ParticleStyles[job.style];
    Particle p = Particles[job.page * PAGE_SIZE + lane];
    Moment m = MomentOf(p, style);
    float3 axis = Random(p.seed, 6);

    Piece piece;
    piece.position = PositionAt(p, style, m.flight);
    piece.size = m.size;
    piece.rotation = float4(Around(TAU * axis.x, 2 * axis.y - 1) * sin(m.angle / 2), cos(m.angle / 2));
    piece.color = m.color.rgb;
    piece.glow = style.glow;

    float4 clip = mul(float4(piece.position, 1), ViewProjection);
    float radius = m.size * style.radius, pixels = radius * Projection[1].y * ViewportSize.y;
    if (lane < job.count && m.shown && InSight(clip, radius) && pixels > 0.5 * clip.w)
    {
        uint at;
        InterlockedAdd(PieceDrawOut[1], 1, at);
        PiecesOut[at] = piece;
    }
}

StructuredBuffer<Piece> Pieces;

struct PiecePixel
{
    float4 clip : SV_Position;
    float3 position : PLACE;
    float3 normal : NORMAL;
    float4 color : COLOR; // and glow
};

PiecePixel VSPiece(float3 position : POSITION, float3 normal : NORMAL, float4 color : COLOR, uint instance : SV_InstanceID)
{
    Piece piece = Pieces[instance];
    PiecePixel p;
    p.position = piece.position + Rotate(piece.rotation, position) * piece.size;
    p.clip = mul(float4(p.position, 1), ViewProjection);
    p.normal = Rotate(piece.rotation, normal);
    p.color = float4(piece.color * color.rgb, piece.glow);
    return p;
}

float4 PSPiece(PiecePixel p) : SV_Target
{
    float3 face = cross(ddx(p.position), ddy(p.position));
    Surface surface = (Surface)0;
    surface.position = p.position;
    surface.normal = SafeNormalize(any(p.normal != 0) ? p.normal : face);
    surface.pixel = p.clip.xy;
    Finish finish = DefaultFinish(surface);
    finish.baseColor = p.color.a > 0 ? 0 : p.color.rgb;
    finish.emissive = p.color.rgb * p.color.a;
    finish.roughness = 0.85;
    return OpaqueOutput(Illuminate(surface, finish));
}
