// Gives new particles their places and velocities.
#include "random.hlsli"
#include "records.hlsli"

StructuredBuffer<Birth> ParticleBirths;
StructuredBuffer<Style> ParticleStyles;
RWStructuredBuffer<Particle> ParticlesOut;

static const uint SPHERE = 0, BOX = 1, CYLINDER = 2, RING = 3;

// A point in a shape that reaches from -1 to 1.
float3 PointIn(uint shape, float3 r)
{
    float3 rim = Around(TAU * r.x, 0), height = float3(0, 2 * r.y - 1, 0);
    float3 inSphere = Around(TAU * r.x, height.y) * pow(max(r.z, 1e-9), 1 / 3.0);
    return shape == SPHERE ? inSphere : shape == BOX ? 2 * r - 1 : height + rim * (shape == CYLINDER ? sqrt(r.z) : 1);
}

[numthreads(PAGE_SIZE, 1, 1)]
void CSBirth(uint3 id : SV_DispatchThreadID)
{
    if (id.x >= Count)
        return;
    Birth birth = ParticleBirths[id.x];
    Style style = ParticleStyles[birth.style];
    [loop] for (uint i = 0; i < birth.count; i++)
    {
        Particle p;
        p.seed = Scramble(birth.seed + i);
        float3 where = Random(p.seed, 1), how = Random(p.seed, 2);
        float3 direction = Around(TAU * (style.shape == RING ? where.x : how.x), lerp(1, cos(style.spread), how.y));
        p.origin = birth.position + birth.stride * (float)i;
        p.tick = birth.tick + (uint)(birth.interval * (float)i);
        p.offset = Rotate(birth.rotation, PointIn(style.shape, where) * style.extent);
        p.velocity = Rotate(birth.rotation, direction) * lerp(style.speed.x, style.speed.y, how.z) + birth.velocity / max(birth.scale, 1e-9);
        p.scale = birth.scale;
        p.color = birth.color;
        ParticlesOut[birth.slot + i] = p;
    }
}
