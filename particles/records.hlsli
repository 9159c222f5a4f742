// Code generated from package particles by go generate. DO NOT EDIT.
#pragma once

// What Go and HLSL count alike.
#define PAGE_SIZE 64u // particles of one emitter that lie together
#define TICKS_PER_SECOND 16384u // of the clock, which wraps
#define SORT_GROUP 256u // items that are ranked together, and the values of a digit
#define QUADS_PER_DRAW 1024u // in the index buffer
#define CULLED_KEY 65535u // sorts after every depth
#define PUFF_VARIANTS 2u // along each side of a ready picture

// Style is an emitter's fields, as they are in this frame.
struct Style
{
    float3 acceleration; // gravity, and the wind's pull on a particle at rest
    float drag;
    float3 anchor; // that particles are placed from
    float turbulence;
    float3 extent;
    uint shape;
    float2 life;
    float2 size;
    float2 speed;
    float spread;
    float spin;
    float swirl;
    float ground;
    float glow;
    float additive;
    uint firstColor; // in Keys
    uint colors; // in Keys
    uint firstSize; // in Keys
    uint sizes; // in Keys
    uint columns;
    uint rows;
    uint frames;
    float fps; // below 0 for a random frame
    uint picture;
    uint layers;
    float softness;
    float trail;
    uint segments;
    uint lands;
    float radius; // of its mesh
    uint unused;
};

#define STYLE_TEXELS 10u

Style UnpackStyle(uint4 t0, uint4 t1, uint4 t2, uint4 t3, uint4 t4, uint4 t5, uint4 t6, uint4 t7, uint4 t8, uint4 t9)
{
    Style record;
    record.acceleration = asfloat(t0.xyz);
    record.drag = asfloat(t0.w);
    record.anchor = asfloat(t1.xyz);
    record.turbulence = asfloat(t1.w);
    record.extent = asfloat(t2.xyz);
    record.shape = t2.w;
    record.life = asfloat(t3.xy);
    record.size = asfloat(t3.zw);
    record.speed = asfloat(t4.xy);
    record.spread = asfloat(t4.z);
    record.spin = asfloat(t4.w);
    record.swirl = asfloat(t5.x);
    record.ground = asfloat(t5.y);
    record.glow = asfloat(t5.z);
    record.additive = asfloat(t5.w);
    record.firstColor = t6.x;
    record.colors = t6.y;
    record.firstSize = t6.z;
    record.sizes = t6.w;
    record.columns = t7.x;
    record.rows = t7.y;
    record.frames = t7.z;
    record.fps = asfloat(t7.w);
    record.picture = t8.x;
    record.layers = t8.y;
    record.softness = asfloat(t8.z);
    record.trail = asfloat(t8.w);
    record.segments = t9.x;
    record.lands = t9.y;
    record.radius = asfloat(t9.z);
    record.unused = t9.w;
    return record;
}

// Birth is particles to make, in one page.
struct Birth
{
    float3 position; // of the first
    uint slot;
    float3 stride; // from each one's position to the next's
    uint count;
    float4 rotation;
    float3 velocity;
    float scale;
    float4 color;
    uint tick; // of the first
    float interval; // in ticks
    uint seed;
    uint style;
};

#define BIRTH_TEXELS 6u

Birth UnpackBirth(uint4 t0, uint4 t1, uint4 t2, uint4 t3, uint4 t4, uint4 t5)
{
    Birth record;
    record.position = asfloat(t0.xyz);
    record.slot = t0.w;
    record.stride = asfloat(t1.xyz);
    record.count = t1.w;
    record.rotation = asfloat(t2.xyzw);
    record.velocity = asfloat(t3.xyz);
    record.scale = asfloat(t3.w);
    record.color = asfloat(t4.xyzw);
    record.tick = t5.x;
    record.interval = asfloat(t5.y);
    record.seed = t5.z;
    record.style = t5.w;
    return record;
}

// Particle is all that is kept of one, which never changes.
struct Particle
{
    float3 origin; // the place of emission
    uint tick;
    float3 offset; // from there
    uint seed;
    float3 velocity;
    float scale;
    float4 color;
};

#define PARTICLE_TEXELS 4u

Particle UnpackParticle(uint4 t0, uint4 t1, uint4 t2, uint4 t3)
{
    Particle record;
    record.origin = asfloat(t0.xyz);
    record.tick = t0.w;
    record.offset = asfloat(t1.xyz);
    record.seed = t1.w;
    record.velocity = asfloat(t2.xyz);
    record.scale = asfloat(t2.w);
    record.color = asfloat(t3.xyzw);
    return record;
}

// Job is a page to draw, or one segment of its trails.
struct Job
{
    uint page;
    uint count;
    uint style;
    uint segment;
};

#define JOB_TEXELS 1u

Job UnpackJob(uint4 t0)
{
    Job record;
    record.page = t0.x;
    record.count = t0.y;
    record.style = t0.z;
    record.segment = t0.w;
    return record;
}

// ParticleFrame is what a dispatch works on.
cbuffer ParticleFrame
{
    uint Now; // in ticks
    uint First; // job
    uint Count; // births, or sprites
    uint SeenLayers;
    float SlabNear;
    float SlabFar;
    uint DigitShift;
    uint SortGroups;
};
