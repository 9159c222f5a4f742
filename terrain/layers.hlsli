// The ground's layers. They are worked out for each pixel from the heights, so they keep their detail
// where the triangles are coarse, and follow an edit by themselves. surface.go sets the parameters.
#include "madang/lighting.hlsli"
#include "grid.hlsli"
#include "mottle.hlsli"

cbuffer GroundLayers
{
    float4 LayerColors[8];
    float4 LayerFinishes[8]; // roughness, mottle, crags, and tiles to a metre or 0
    float4 LayerRules[8];    // the least slope and height, then the most
    float2 Wander, Fade;     // of the slope and the height
    float WanderTile;
    uint LayerCount, TexturedCount;
    float Mark; // that the ground leaves for late.hlsl, or 0
};
SamplerState HeightsSampler;
Texture2D LowPaint, HighPaint;
Texture2DArray TileColors, TileNormals;

// A number for each layer.
struct Eight
{
    float4 low, high;
};

Eight Only(uint layer)
{
    Eight one;
    one.low = float4(uint4(0, 1, 2, 3) == layer);
    one.high = float4(uint4(4, 5, 6, 7) == layer);
    return one;
}

float Dot(Eight a, Eight b) { return dot(a.low, b.low) + dot(a.high, b.high); }

float2 ToTexture(float2 at) { return (at + 0.5) / Samples; }

float HeightAt(float2 at, float mip) { return Heights.SampleLevel(HeightsSampler, ToTexture(at), mip).r; }

// The rise to a metre along X and Z, and the mean height, of the ground that lies 2^mip cells around a place.
float3 Around(float2 at, float mip)
{
    float reach = exp2(mip);
    float2 low = max(at - reach, 0), high = min(at + reach, Samples - 1);
    float4 h = float4(
        HeightAt(float2(low.x, at.y), mip), HeightAt(float2(at.x, low.y), mip),
        HeightAt(float2(high.x, at.y), mip), HeightAt(float2(at.x, high.y), mip));
    return float3((h.zw - h.xy) / ((high - low) * Cell), dot(h, 0.25));
}

float4 NoiseAt(float2 uv, float2 dx, float2 dy, float tile) { return Noise.SampleGrad(NoiseSampler, uv / tile, dx / tile, dy / tile); }

// How much of each layer there is: the paint, and the rest by the rules, as shares in layer.go has it.
Eight Shares(float2 at, float mip, float height, float2 rise, float wander)
{
    float slope = atan(length(rise)), steep = min(length(rise), 1) + 0.01;
    float2 value = float2(slope, height) + wander * Wander * float2(min(4 * slope, 1), steep), fade = Fade * float2(1, steep);

    Eight shares;
    shares.low = LowPaint.SampleLevel(HeightsSampler, ToTexture(at), mip) * float4(uint4(0, 1, 2, 3) < LayerCount);
    shares.high = HighPaint.SampleLevel(HeightsSampler, ToTexture(at), mip) * float4(uint4(4, 5, 6, 7) < LayerCount);
    float left = max(1 - dot(shares.low + shares.high, 1), 0);
    [loop] for (uint i = LayerCount; i > 0; i--)
    {
        float4 rule = LayerRules[i - 1];
        float2 cover = smoothstep(-fade, fade, min(value - rule.xy, rule.zw - value));
        float taken = left * cover.x * cover.y;
        Eight one = Only(i - 1);
        shares.low += one.low * taken;
        shares.high += one.high * taken;
        left -= taken;
    }
    return shares;
}

// Lets one layer break through another along a grain, where a plain mix would look like fog.
Eight Sharpen(Eight shares, float grain)
{
    float4 luck = 0.2 + float4(grain, 1 - grain, grain, 1 - grain);
    shares.low *= luck;
    shares.high *= luck;
    shares.low *= shares.low * shares.low;
    shares.high *= shares.high * shares.high;
    float sum = max(dot(shares.low + shares.high, 1), 1e-12);
    shares.low /= sum;
    shares.high /= sum;
    return shares;
}

// Pictures are laid on from above and, so that cliffs do not stretch them, from the two sides.
struct Projector
{
    float3 place, dx, dy; // in metres
    float3 weights;       // of the views along X, Y and Z
};

float2 AlongX(float3 p) { return float2(p.z, -p.y); }
float2 AlongY(float3 p) { return float2(p.x, -p.z); }
float2 AlongZ(float3 p) { return float2(p.x, -p.y); }

// Turns how each of the three pictures tilts the normal, to its right and its top, into one tilt.
float3 Tilt(Projector p, float2 x, float2 y, float2 z)
{
    return float3(0, x.y, x.x) * p.weights.x + float3(y.x, 0, y.y) * p.weights.y + float3(z, 0) * p.weights.z;
}

// The tilt and the shade of broken rock, in blocks that lie flatter than they are wide.
float4 Rock(Projector p, float tile)
{
    const float3 squeeze = float3(1, 1.3, 1);
    float3 place = p.place * squeeze, dx = p.dx * squeeze, dy = p.dy * squeeze;
    float3 x = NoiseAt(AlongX(place), AlongX(dx), AlongX(dy), tile).gba - 0.5;
    float3 y = NoiseAt(AlongY(place), AlongY(dx), AlongY(dy), tile).gba - 0.5;
    float3 z = NoiseAt(AlongZ(place), AlongZ(dx), AlongZ(dy), tile).gba - 0.5;
    const float2 downhill = float2(-1, 1);
    return float4(Tilt(p, x.xy * downhill, y.xy * downhill, z.xy * downhill), dot(float3(x.z, y.z, z.z), p.weights));
}

// Adds one view of a layer's textures.
void AddView(float2 uv, float2 dx, float2 dy, float tile, float weight, inout float3 color, out float2 tilt)
{
    // vkd3d takes only gradients that are as long as the coordinates; the other compilers drop the third.
    tilt = 0;
    [branch] if (weight > 0)
    {
        color += weight * TileColors.SampleGrad(NoiseSampler, float3(uv, tile), float3(dx, 0), float3(dy, 0)).rgb;
        tilt = 2 * TileNormals.SampleGrad(NoiseSampler, float3(uv, tile), float3(dx, 0), float3(dy, 0)).xy - 1;
    }
}

struct Mix
{
    float3 color, tilt;
    float roughness, mottle, crags;
};

Mix MixLayers(Eight shares, Projector p)
{
    Mix sum = (Mix)0;
    [loop] for (uint i = 0; i < LayerCount; i++)
    {
        float share = Dot(shares, Only(i));
        float4 finish = LayerFinishes[i];
        sum.color += LayerColors[i].rgb * (finish.w > 0 ? 0 : share);
        sum.roughness += finish.x * share;
        sum.mottle += finish.y * share;
        sum.crags += finish.z * share;
    }
    uint tile = 0;
    [loop] for (uint layer = 0; tile < TexturedCount; layer++)
    {
        float share = Dot(shares, Only(layer)), tiling = LayerFinishes[layer].w;
        [branch] if (tiling > 0 && share > 0.002)
        {
            float3 place = p.place * tiling, dx = p.dx * tiling, dy = p.dy * tiling, color = 0;
            float2 x, y, z;
            AddView(AlongX(place), AlongX(dx), AlongX(dy), tile, p.weights.x, color, x);
            AddView(AlongY(place), AlongY(dx), AlongY(dy), tile, p.weights.y, color, y);
            AddView(AlongZ(place), AlongZ(dx), AlongZ(dy), tile, p.weights.z, color, z);
            sum.color += color * LayerColors[layer].rgb * share;
            sum.tilt += Tilt(p, x, y, z) * share;
        }
        tile += tiling > 0 ? 1 : 0;
    }
    return sum;
}

float3 NormalToWorld(float3 n)
{
    float3 x = GridToWorld[0].xyz / Cell, y = GridToWorld[1].xyz, z = GridToWorld[2].xyz / Cell;
    return SafeNormalize(n.x * cross(y, z) + n.y * cross(z, x) + n.z * cross(x, y)) * sign(dot(x, cross(y, z)));
}

// Takes a point of the grid, and the steps from there to the next pixels. It sets the surface's normal.
Finish GroundFinish(inout Surface surface, float3 onGrid, float3 dx, float3 dy)
{
    float2 at = onGrid.xz;
    float mip = max(log2(length(dx.xz) * length(dy.xz)) / 2, 0);
    float3 near = Around(at, mip);
    float3 normal = normalize(float3(-near.x, 1, -near.y));

    // Hollows see less of the sky, and are damper, than ridges.
    float wide = max(mip, 2.5);
    float hollow = clamp(3 * (Around(at, wide).z - HeightAt(at, wide)) / (exp2(wide) * Cell), -0.3, 0.35);

    Projector p;
    float3 metres = float3(Cell, 1, Cell);
    p.place = onGrid * metres;
    p.dx = dx * metres;
    p.dy = dy * metres;
    p.weights = max(normal * normal * float3(1, 1.3, 1) - 0.3, 0);
    p.weights /= dot(p.weights, 1);
    float broad = NoiseAt(p.place.xz, p.dx.xz, p.dy.xz, BROAD_TILE).r;
    float patchy = NoiseAt(p.place.zx, p.dx.zx, p.dy.zx, PATCH_TILE).r;
    float wander = NoiseAt(p.place.xz, p.dx.xz, p.dy.xz, WanderTile).r - 0.5;
    // The specks are bent by coarser noise and fade with distance, or their tiles would show as a weave.
    float2 bend = float2(Noise.SampleLevel(NoiseSampler, p.place.xz / 31, 3).r, Noise.SampleLevel(NoiseSampler, p.place.zx / 43, 3).r);
    float4 specks = NoiseAt(p.place.xz + 3.25 * bend, 0.707 * p.dx.xz, 0.707 * p.dy.xz, 1.3) - 0.5;
    specks *= saturate(1.2 - 9 * min(length(p.dx), length(p.dy)));
    float4 rock = Rock(p, 5.3) + Rock(p, 41);

    float grain = saturate(0.1 + 0.8 * patchy + 0.8 * (rock.w + rock.z) + 0.8 * specks.r);
    Mix layers = MixLayers(Sharpen(Shares(at, mip, HeightAt(at, mip), near.xy, wander), grain), p);
    float3 tilt = layers.tilt + 2.1 * layers.crags * rock.xyz + 0.9 * layers.mottle * normal.y * float3(-specks.g, 0, -specks.b);

    surface.normal = NormalToWorld(normal);
    Finish finish = DefaultFinish(surface);
    finish.normal = NormalToWorld(normal + tilt - normal * dot(normal, tilt));
    finish.baseColor = layers.color * lerp(1, Mottle(broad, patchy) * (1 + normal.y * (specks.r + specks.a) - hollow), layers.mottle);
    finish.baseColor *= max(1 + 1.3 * layers.crags * rock.w, 0.2);
    finish.roughness = layers.roughness;
    finish.occlusion = saturate(1 - hollow + layers.crags * rock.w);
    return finish;
}

// What the ground leaves on a floating-point target in place of its colour. Sixteen bits would not hold its depth, so that takes two channels.
float3 Marked(float depth)
{
    float steps = 32 * log2(1 + abs(depth));
    return float3(Mark, floor(steps) + (depth < 0 ? 1024 : 0), frac(steps));
}

float MarkedDepth(float3 marked) { return (exp2((fmod(marked.g, 1024) + marked.b) / 32) - 1) * (marked.g < 1024 ? 1 : -1); }
