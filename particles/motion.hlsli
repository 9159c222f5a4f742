// Where a particle is and how it looks, from its age alone.
#pragma once
#include "madang/camera.hlsli"
#include "random.hlsli"
#include "records.hlsli"

StructuredBuffer<Particle> Particles;
StructuredBuffer<Style> ParticleStyles;
StructuredBuffer<float4> ParticleKeys;
StructuredBuffer<Job> ParticleJobs;

// The way from the place of emission, under constant acceleration and a drag that grows with speed.
float3 Flight(Particle p, Style style, float age)
{
    // Without much drag the exact form loses its digits, and its series takes over.
    float x = style.drag * age, safe = max(x, 0.1);
    float pushed = x < 0.1 ? 0.5 - x / 6 + x * x / 24 : (safe - 1 + exp(-safe)) / (safe * safe);
    return p.offset + (p.velocity * (1 - x * pushed) + style.acceleration * (pushed * age)) * age;
}

// The age at which it stopped moving, or its present one.
float AgeInFlight(Particle p, Style style, float age)
{
    float above = 0, below = age, ground = min(style.ground, p.offset.y * p.scale); // no higher than it began
    uint steps = style.lands != 0 && Flight(p, style, age).y * p.scale < ground ? 16 : 0;
    [loop] for (uint i = 0; i < steps; i++)
    {
        float middle = (above + below) / 2;
        bool under = Flight(p, style, middle).y * p.scale < ground;
        above = under ? above : middle;
        below = under ? middle : below;
    }
    return below;
}

float3 PositionAt(Particle p, Style style, float age)
{
    float3 way = Flight(p, style, age);
    float s = sin(style.swirl * age), c = cos(style.swirl * age);
    way.xz = float2(way.x * c + way.z * s, way.z * c - way.x * s);
    float3 phase = TAU * Random(p.seed, 3) + way.yzx * 0.9;
    float3 wander = (sin(phase + age * float3(1.3, 1.1, 1.7)) + 0.4 * sin(2 * phase.zxy + age * 3.1)) * (style.turbulence * age);
    return style.anchor + p.origin + (way + wander) * p.scale;
}

float4 Curve(uint first, uint count, float along)
{
    uint last = max(count, 1) - 1;
    float at = along * (float)last;
    uint key = min((uint)at, last);
    first = count != 0 ? first : 0;
    float4 value = lerp(ParticleKeys[first + key], ParticleKeys[first + min(key + 1, last)], at - (float)key);
    return count != 0 ? value : 1;
}

struct Moment
{
    bool shown;   // it is alive, and on a layer that the camera sees
    float age;
    float flight; // the age, until it lands
    float along;  // its life, from 0 to 1
    float size;
    float angle;
    float4 color;
};

Moment MomentOf(Particle p, Style style)
{
    Moment m;
    float3 r = Random(p.seed, 4), turn = Random(p.seed, 5);
    float life = lerp(style.life.x, style.life.y, r.x);
    m.age = max((float)asint(Now - p.tick), 0) / (float)TICKS_PER_SECOND;
    m.shown = m.age < life && (style.layers & SeenLayers) != 0;
    m.flight = AgeInFlight(p, style, m.age);
    m.along = saturate(m.age / max(life, 1e-9));
    m.size = lerp(style.size.x, style.size.y, r.y) * Curve(style.firstSize, style.sizes, m.along).x * p.scale;
    m.angle = style.spin != 0 ? TAU * turn.x + (2 * turn.y - 1) * style.spin * m.flight : 0;
    m.color = Curve(style.firstColor, style.colors, m.along) * p.color;
    return m;
}

// Whether a sphere, whose centre is in clip space, reaches inside the four sides of the view.
bool InSight(float4 clip, float radius)
{
    float2 scale = abs(float2(Projection[0].x, Projection[1].y));
    return all(abs(clip.xy) - clip.w <= radius * sqrt(scale * scale + Projection[2].w));
}
