// CSSprites makes a lit, fogged quad of each particle in sight, so that little is left for the vertex
// and pixel shaders. sort.hlsl orders them, and CSSlab finds those of one draw.
#include "madang/lighting.hlsli"
#include "madang/post.hlsli"
#include "motion.hlsli"

// A quad in the view, from the edge at its head to the edge at its tail. Each uint is two numbers of 16 bits.
struct Sprite
{
    float3 head;
    uint headSide; // from there to a corner
    float3 tail;
    uint tailSide;
    uint4 colors;  // light and alpha; then fog, and the picture's layer
    uint across;   // where its two sides are in the picture
    uint blend;    // opacity, and one over the softness
    uint shading;  // how the light grows towards the side and the tail
    uint along;    // and its head and tail
};

uint Pack(float2 v)
{
    uint2 halves = f32tof16(clamp(v, -60000, 60000));
    return halves.x | halves.y << 16;
}

float2 Unpack(uint v) { return f16tof32(uint2(v & 0xffff, v >> 16)); }

uint PackPlaces(float2 uv)
{
    uint2 steps = (uint2)(saturate(uv) * 0xffff + 0.5);
    return steps.x | steps.y << 16;
}

// The farthest comes first. A step is under 2 cm at 100 m.
uint DepthKey(float depth) { return (uint)max((float)(CULLED_KEY - 1) - 4000 * log2(1 + 4 * clamp(depth, 0, 1e6)), 0); }

float3 ToView(float3 position) { return mul(float4(position, 1), View).xyz; }

// The light in a cloud of dust, which takes it from every side. sun is the share that is the sun's.
float3 LightAt(float3 position, float4 clip, float depth, float radius, out float sun)
{
    // Several looks at the shadow map let a large puff pass gradually into shade.
    float lit = 0;
    Surface surface = (Surface)0;
    surface.position = position;
    surface.pixel = ViewportOrigin + saturate(clip.xy / max(clip.w, 1e-6) * float2(0.5, -0.5) + 0.5) * ViewportSize;
    float3 lamps = 0;
    [loop] for (uint i = 0; i < 4; i++)
    {
        // The four faces of a tetrahedron together take about the same light from any direction.
        float2 signs = float2(i & 1, i >> 1) * 2 - 1;
        Reflector face = (Reflector)0;
        face.normal = float3(signs, signs.x * signs.y) * 0.57735;
        face.toEye = face.normal;
        face.diffuse = 0.5;
        face.facing = 1;
        face.alpha2 = 1;
        lamps += ClusterLight(face, surface, depth);
        lit += Sunlight(position + (face.normal + float3(0, 0.8, 0)) * (0.5 * radius), float3(0, 1, 0), depth) / 4;
    }
    lamps /= 1 + max(lamps.r, max(lamps.g, lamps.b)) / 4; // or a puff would flash as its centre passes a lamp
    float ahead = saturate(dot(SafeNormalize(position - CameraPosition), ToSun));
    float3 direct = SunColor * (lit * (0.6 + 0.5 * Fourth(ahead)));
    float3 light = direct + lamps + (0.7 * SkyLight(float3(0, 1, 0)) + 0.3 * SkyLight(float3(0, -1, 0))) * AmbientStrength;
    sun = direct.g / max(light.g, 1e-9);
    return light;
}

float3 Shown(float3 light)
{
    float3 mapped = ToneMap(light);
    return KeepsLight != 0 ? LastExposedLight : mapped;
}

// The way that a path runs across the screen, at a point in the view.
float2 Heading(float3 at, float3 way)
{
    float2 across = way.xy - at.xy * (Projection[2].w * way.z / max(at.z, 1e-3));
    return dot(across, across) > 1e-12 ? normalize(across) : float2(0, -1);
}

// Lays a sprite along one segment of a trail, and returns the span of the frame that it shows. Its neighbours find the same edges.
float2 Stretch(inout Sprite s, Particle p, Style style, Moment m, uint segment, float radius)
{
    float4 along = saturate(((float)segment + float4(-1, 0, 1, 2)) / (float)style.segments);
    float4 ages = min(m.age - along * min(style.trail, m.age), m.flight);
    float3 before = ToView(PositionAt(p, style, ages.x)), after = ToView(PositionAt(p, style, ages.w));
    s.head = ToView(PositionAt(p, style, ages.y));
    s.tail = ToView(PositionAt(p, style, ages.z));
    float2 atHead = Heading(s.head, s.tail - before) * radius, atTail = Heading(s.tail, after - s.head) * radius;
    s.head.xy -= segment == 0 ? atHead : 0;
    s.tail.xy += segment + 1 == style.segments ? atTail : 0;
    s.headSide = Pack(float2(-atHead.y, atHead.x));
    s.tailSide = Pack(float2(-atTail.y, atTail.x));
    return sqrt(along.yz); // which brings the middle of the picture towards the head
}

uint FrameOf(Particle p, Style style, Moment m)
{
    float frames = (float)style.frames;
    float at = style.fps < 0 ? Random(p.seed, 6).x * frames : style.fps > 0 ? m.age * style.fps : m.along * frames;
    return (uint)at % style.frames;
}

RWStructuredBuffer<Sprite> SpritesOut;
RWStructuredBuffer<uint2> SortItems;

// A sprite is never narrower than this many pixels, or it would flicker. It fades instead.
static const float LEAST_WIDTH = 2.5;
// Those that would put less on the screen than this share of such a sprite are thinned out, and the rest stand for them.
static const float LEAST_INK = 0.333;

// Writes a sprite, if it shows, and returns its key.
uint MakeSprite(uint index, Job job, Particle p, Style style, Moment m)
{
    bool trail = style.trail > 0;
    float3 position = PositionAt(p, style, trail ? min(m.age - min(style.trail, m.age) * ((float)job.segment + 0.5) / (float)style.segments, m.flight) : m.flight);
    float3 center = ToView(position);
    float4 clip = mul(float4(center, 1), Projection);
    float least = max(LEAST_WIDTH * 2 * clip.w / (Projection[1].y * ViewportSize.y), 1e-9), radius = max(m.size, least) / 2;
    float area = m.size / least * (trail ? 1 : m.size / least), cover = saturate(area);
    // A faint one counts for less. The segments of a trail must stay or go together.
    float strength = trail ? 1 : saturate(m.color.a * max(style.glow, 1));
    float share = saturate(area * strength / LEAST_INK);

    Sprite s;
    float2 side = float2(cos(m.angle), sin(m.angle)), down = float2(side.y, -side.x);
    s.head = center - float3(down * radius, 0);
    s.tail = center + float3(down * radius, 0);
    s.headSide = Pack(side * radius);
    s.tailSide = s.headSide;
    float2 span = float2(0, 1);
    if (trail)
        span = Stretch(s, p, style, m, job.segment, radius);

    // What is about to fill the screen fades, which spares both a pop and its pixels.
    float near = trail || Projection[2].w == 0 ? 1 : saturate(center.z / radius - 0.75);
    float alpha = saturate(m.color.a) * cover / max(share, 1e-9) * near;
    float reach = radius + max(distance(s.head, center), distance(s.tail, center));
    bool kept = Random(p.seed, 7).x < share && alpha > 0.002;
    uint key = CULLED_KEY;
    if (kept && InSight(clip, reach) && clip.z < clip.w + reach && clip.z > -reach)
    {
        float sun = 0, opacity = 1 - style.additive;
        float3 light = style.glow;
        if (style.glow == 0)
            light = LightAt(position, clip, center.z, radius, sun);
        // Light that is added only dims: the fog behind it is in the picture already.
        float3 air = ApplyFog(float3(0, 0, 0), position), fog = Shown(air * opacity);
        float3 color = max(Shown(ApplyFog(light * m.color.rgb, position) - air * style.additive) - fog, 0);
        float2 toSun = mul(float4(ToSun, 0), View).xy * (trail ? 0 : 0.7 * sun);

        s.colors = uint4(Pack(color.rg), Pack(float2(color.b, alpha)), Pack(fog.rg), Pack(float2(fog.b, (float)style.picture)));
        uint frame = FrameOf(p, style, m);
        s.across = PackPlaces(((float)(frame % style.columns) + float2(0, 1)) / (float)style.columns);
        s.along = PackPlaces(((float)(frame / style.columns) + span) / (float)style.rows);
        s.blend = Pack(float2(opacity, 1 / max(style.softness > 0 ? style.softness * p.scale : m.size / 2, 1e-4)));
        s.shading = Pack(float2(dot(toSun, side), dot(toSun, down)));
        SpritesOut[index] = s;
        key = DepthKey(center.z);
    }
    return key;
}

[numthreads(PAGE_SIZE, 1, 1)]
void CSSprites(uint3 group : SV_GroupID, uint lane : SV_GroupIndex)
{
    Job job = ParticleJobs[group.x];
    Style style = ParticleStyles[job.style];
    Particle p = Particles[job.page * PAGE_SIZE + lane];
    Moment m = MomentOf(p, style);
    uint index = group.x * PAGE_SIZE + lane, key = CULLED_KEY;
    if (lane < job.count && m.shown)
        key = MakeSprite(index, job, p, style, m);
    SortItems[index] = uint2(key, index);
}

StructuredBuffer<uint2> SpriteOrder;
RWBuffer<uint> SlabOut; // the arguments of a draw, then its first sprite and its end

uint FirstWithKey(uint key)
{
    uint low = 0, high = Count;
    [loop] while (low < high)
    {
        uint middle = (low + high) / 2;
        bool less = SpriteOrder[middle].x < key;
        low = less ? middle + 1 : low;
        high = less ? high : middle;
    }
    return low;
}

[numthreads(1, 1, 1)]
void CSSlab()
{
    uint first = FirstWithKey(DepthKey(SlabFar)), end = FirstWithKey(SlabNear < -1e30 ? CULLED_KEY : DepthKey(SlabNear));
    SlabOut[0] = 6 * min(end - first, QUADS_PER_DRAW);
    SlabOut[1] = (end - first + QUADS_PER_DRAW - 1) / QUADS_PER_DRAW;
    SlabOut[5] = first;
    SlabOut[6] = end;
}

StructuredBuffer<Sprite> Sprites;
Buffer<uint> Slab;
Texture2DArray SpritePictures;

struct SpritePixel
{
    float4 clip : SV_Position;
    float4 place : PLACE;               // in the pictures, and the depth in the view
    float4 color : COLOR;               // times alpha, and how much it covers
    nointerpolation float4 fog : FOG;   // times alpha, and one over the softness
};

SpritePixel VSSprite(uint vertex : SV_VertexID, uint instance : SV_InstanceID)
{
    uint at = Slab[5] + instance * QUADS_PER_DRAW + vertex / 4, end = Slab[6];
    Sprite s = Sprites[SpriteOrder[min(at, end - 1)].y];
    uint2 corner = uint2(vertex, vertex >> 1) & 1;
    bool tail = corner.y != 0;
    float2 signs = (float2)corner * 2 - 1;
    float3 position = (tail ? s.tail : s.head) + float3(Unpack(tail ? s.tailSide : s.headSide) * signs.x, 0);
    float4 color = float4(Unpack(s.colors.x), Unpack(s.colors.y)), fog = float4(Unpack(s.colors.z), Unpack(s.colors.w));
    float2 blend = Unpack(s.blend), uv = (float2)(uint2(s.across, s.along) >> corner * 16 & 0xffff) * (1.0 / 0xffff);

    SpritePixel p;
    p.clip = at < end ? mul(float4(position, 1), Projection) : float4(2, 2, 0, 1);
    p.place = float4(uv, fog.w, position.z);
    p.color = float4(color.rgb * (1 + dot(Unpack(s.shading), signs)), blend.x) * color.a;
    p.fog = float4(fog.rgb * color.a, blend.y);
    return p;
}

float4 PSSprite(SpritePixel p) : SV_Target
{
    float4 texel = SpritePictures.Sample(SceneSampler, p.place.xyz);
    float soft = saturate((SceneDistanceAt(p.clip.xy) - p.place.w) * p.fog.w);
    return (p.color * texel + float4(p.fog.rgb * texel.a, 0)) * soft;
}
