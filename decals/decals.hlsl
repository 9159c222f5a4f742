// Each decal is a box. Its pixels find the surface inside it from the depths, and paint that.
#include "madang/lighting.hlsli"
#include "madang/post.hlsli"
#include "madang/output.hlsli"
#include "records.hlsli"

Texture2D DecalPicture;

struct Decal
{
    float3 position : POSITION;
    float size : SIZE;
    float3 normal : NORMAL;
    float reach : REACH;
    float4 color : COLOR;
    float angle : ANGLE;
    float born : BORN;
};

struct DecalPixel
{
    float4 clip : SV_Position;
    nointerpolation float4 center : CENTER; // and a random number
    nointerpolation float4 across : ACROSS; // and one over half the size
    nointerpolation float4 normal : NORMAL; // and one over the reach
    nointerpolation float4 color : COLOR;
};

float Hash(uint x)
{
    x = (x ^ (x >> 15)) * 0x2c1b3c6du;
    x = (x ^ (x >> 12)) * 0x297a2d39u;
    return (float)(x >> 8) / 16777216.0;
}

DecalPixel VSDecal(Decal d, uint corner : SV_VertexID)
{
    float3 normal = SafeNormalize(d.normal);
    float3 right = SafeNormalize(cross(normal, abs(normal.y) > 0.7 ? float3(0, 0, 1) : float3(0, 1, 0)));
    float3 across = right * cos(d.angle) - cross(right, normal) * sin(d.angle), top = cross(across, normal);
    float3 signs = float3(corner & 1, corner >> 1 & 1, corner >> 2) * 2 - 1;
    float3 position = d.position + (across * signs.x + top * signs.z) * (d.size / 2) + normal * (signs.y * d.reach);

    float w = mul(float4(d.position, 1), ViewProjection).w;
    bool tiny = d.size * Projection[1].y * ViewportSize.y < w; // under half a pixel
    uint3 bits = asuint(d.position);
    DecalPixel p;
    p.clip = tiny ? float4(2, 2, 0, 1) : mul(float4(position, 1), ViewProjection);
    p.center = float4(d.position, Hash(bits.x + 31 * bits.y + 977 * bits.z + 1));
    p.across = float4(across, 2 / d.size);
    p.normal = float4(normal, 1 / d.reach);
    p.color = d.color * SetColor;
    p.color.a *= SetLife > 0 ? saturate(4 * (1 - (SetClock - d.born) / SetLife)) : 1;
    return p;
}

// The step to the next pixel on the same surface, which is the shorter of those to either side.
float3 StepOnSurface(float2 pixel, float3 position, float2 way)
{
    float3 ahead = ScenePositionAt(pixel + way) - position, behind = position - ScenePositionAt(pixel - way);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

// What is narrower than twice this, and stands higher than STANDS above what is on both sides of it, is taken for a foot.
static const float NARROW = 0.24, STANDS = 0.035;

bool StandsOut(float2 pixel, float3 position, float3 normal)
{
    float metres = 2 * mul(float4(position, 1), ViewProjection).w / (Projection[1].y * ViewportSize.y);
    float pixels = ceil(NARROW / metres), most = 0;
    [unroll] for (uint i = 0; i < 4; i++)
    {
        float2 way = round(float2(cos((float)i * 0.7854), sin((float)i * 0.7854)) * pixels);
        most = max(most, min(dot(position - ScenePositionAt(pixel + way), normal), dot(position - ScenePositionAt(pixel - way), normal)));
    }
    return most > STANDS + metres / 4;
}

// How far a point is inside a pool with an uneven edge, or inside one of the drops around it.
float InsideSplat(float2 at, float random)
{
    float2 waves = sin(at.yx * 7 + random * float2(50, 90)) * 0.075 + sin((at.yx + at * 0.6) * 15 + random * float2(170, 230)) * 0.035;
    float inside = 0.42 - length(at + waves);
    float2 cells = (at + waves * 0.3) * 4 + 8;
    uint cell = (uint)cells.x + 16 * (uint)cells.y + (uint)(random * 65536) * 256;
    float2 middle = (floor(cells) - 7.5) / 4;
    float radius = 0.45 * Hash(cell) * saturate(2.2 * (0.95 - length(middle))) - 0.08;
    float2 drop = 0.5 + (float2(Hash(cell + 77777), Hash(cell + 99999)) - 0.5) * (1 - 2 * max(radius, 0.1));
    return max(inside, (radius - length(frac(cells) - drop)) / 4);
}

// at runs from -1 to 1, and changes by dx and dy from pixel to pixel.
float4 PictureAt(float2 at, float2 dx, float2 dy, float random)
{
    float away = length(at), blur = max(length(float2(dot(dx, at), dot(dy, at))) / max(away, 1e-4), 1e-4);
    float splat = InsideSplat(at, random);
    float ring = saturate((0.95 - away) / blur + 0.5) - saturate((0.83 - away) / blur + 0.5) * (1 - 0.2 * Fourth(away / 0.83));
    float4 texel = DecalPicture.SampleGrad(SceneSampler, at * 0.5 + 0.5, dx / 2, dy / 2);
    return SetLook == 0 ? float4((1 - 0.5 * saturate(4 * splat)).xxx, saturate(splat / (blur + 0.02) + 0.5) * saturate(8 - 8 * away)) :
           SetLook == 1 ? float4(1, 1, 1, ring) :
           SetLook == 2 ? float4(1, 1, 1, smoothstep(0, 0.7, 1 - away)) : texel;
}

// Finds the surface at a pixel and its paint, or discards the pixel.
float4 Paint(DecalPixel p, out Surface surface)
{
    surface = (Surface)0;
    surface.pixel = p.clip.xy;
    surface.position = ScenePositionAt(p.clip.xy);
    float3 u = p.across.xyz * p.across.w, v = cross(p.normal.xyz, u), way = surface.position - p.center.xyz;
    float3 at = float3(dot(way, u), dot(way, v), dot(way, p.normal.xyz) * p.normal.w);
    clip(1 - abs(at));

    float3 dx = StepOnSurface(p.clip.xy, surface.position, float2(1, 0)), dy = StepOnSurface(p.clip.xy, surface.position, float2(0, 1));
    surface.normal = SafeNormalize(cross(dx, dy));
    float4 color = p.color * PictureAt(at.xy, float2(dot(dx, u), dot(dx, v)), float2(dot(dy, u), dot(dy, v)), p.center.w);
    color.a *= smoothstep(0.4, 0.65, dot(surface.normal, p.normal.xyz)) * saturate(5 - 5 * abs(at.z));
    clip(color.a - 0.004);
    clip(StandsOut(p.clip.xy, surface.position, p.normal.xyz) ? -1 : 1);
    return color;
}

float4 PSLit(DecalPixel p) : SV_Target
{
    Surface surface;
    float4 color = Paint(p, surface);
    Finish finish = DefaultFinish(surface);
    finish.baseColor = color.rgb;
    finish.roughness = SetRoughness;
    return BlendedOutput(float4(Illuminate(surface, finish), color.a));
}

float4 PSGlowing(DecalPixel p) : SV_Target
{
    Surface surface;
    float4 color = Paint(p, surface);
    return BlendedOutput(float4(ToneMap(ApplyFog(color.rgb * SetGlow, surface.position)), color.a));
}
