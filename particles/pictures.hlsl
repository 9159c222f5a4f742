// Paints a layer of the array of pictures, with colours multiplied by alpha: a ready look, or a game's texture.
#include "random.hlsli"
#include "records.hlsli"

struct PicturePixel
{
    float4 clip : SV_Position;
    float2 uv : TEXCOORD;
};

PicturePixel VSPicture(uint corner : SV_VertexID)
{
    PicturePixel p;
    p.uv = float2(corner == 1 ? 2 : 0, corner == 2 ? 2 : 0);
    p.clip = float4(p.uv * float2(2, -2) + float2(-1, 1), 0, 1);
    return p;
}

Texture2D CopiedPicture;
SamplerState CopiedSampler;

float4 PSCopy(PicturePixel p) : SV_Target
{
    float4 texel = CopiedPicture.Sample(CopiedSampler, p.uv);
    return float4(texel.rgb * texel.a, texel.a);
}

float Lattice(uint2 at) { return (float)(Scramble(at.x + 7919 * at.y) >> 8) / 16777216.0; }

float Noise(float2 at)
{
    uint2 cell = (uint2)at;
    float2 f = smoothstep(0, 1, frac(at));
    return lerp(lerp(Lattice(cell), Lattice(cell + uint2(1, 0)), f.x), lerp(Lattice(cell + uint2(0, 1)), Lattice(cell + 1), f.x), f.y);
}

// Noise with detail at four sizes, from about -0.5 to 0.5.
float Billows(float2 at)
{
    float sum = 0, weight = 0.53;
    [loop] for (uint i = 0; i < 4; i++)
    {
        sum += (Noise(at + 900) - 0.5) * weight;
        at = float2(1.6 * at.x + 1.2 * at.y, 1.6 * at.y - 1.2 * at.x);
        weight *= 0.55;
    }
    return sum;
}

// From -1 to 1 across each variant.
float2 InVariant(float2 uv) { return frac(uv * (float)PUFF_VARIANTS) * 2 - 1; }

float4 PSDot(PicturePixel p) : SV_Target
{
    float glow = smoothstep(0, 1, 1 - length(InVariant(p.uv)));
    return glow * sqrt(glow);
}

float4 PSPuff(PicturePixel p) : SV_Target
{
    float away = length(InVariant(p.uv)), lumps = Billows(p.uv * 7);
    float alpha = smoothstep(0, 0.85, 0.92 - away + 1.15 * lumps) * smoothstep(0, 0.25, 1 - away);
    float relief = saturate(0.88 + 0.8 * (lumps - Billows(p.uv * 7 + 0.2)) + 0.3 * lumps);
    return float4(relief.xxx, 1) * alpha;
}

// An upright tongue, which frays towards its tip.
float4 PSFlame(PicturePixel p) : SV_Target
{
    float2 at = InVariant(p.uv), tall = p.uv * float2(11, 5);
    float up = 0.5 - at.y / 2;
    float2 bent = at + float2(Billows(tall * 0.7), 1.5 * Billows(tall * 1.6 + 31)) * lerp(0.3, 1.2, up);
    float body = 0.9 - length(bent * float2(lerp(1.1, 3.4, up), 1));
    float veins = 1 - saturate(4 * abs(Billows(tall + bent + 11)));
    float alpha = smoothstep(0, 0.45, body) * lerp(0.45, 1, veins * veins) * smoothstep(0, 0.15, 1 - length(at));
    return float4(1, lerp(0.4, 1, alpha), lerp(0.1, 1, alpha), 1) * alpha;
}
