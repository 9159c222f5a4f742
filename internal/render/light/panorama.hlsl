// Turns a sky's picture into a cube, and blurs that as surfaces of each roughness mirror it.
#include "madang/screen.hlsli"
#include "panorama.hlsli"
#include "records.hlsli"

TextureCube SharpSky;
SamplerState SharpSkySampler;

float3 Towards(float2 texel) { return normalize(Corner + Across * texel.x + Down * texel.y); }

float4 PSWrap(float4 pixel : SV_Position) : SV_Target
{
    float3 sum = 0;
    [loop] for (uint i = 0; i < Samples * Samples; i++)
        sum += SamplePanorama(Towards(floor(pixel.xy) + (float2(i % Samples, i / Samples) + 0.5) / (float)Samples), Detail);
    return float4(sum / (float)(Samples * Samples), 1);
}

// Samples follow GGX in a spiral, for an eye along the normal. Each reads the mip whose texels are as
// far apart as the samples are there, so that a small sun is neither missed nor counted twice.
float4 PSBlur(float4 pixel : SV_Position) : SV_Target
{
    float3 normal = Towards(pixel.xy), x = normalize(cross(normal, Down)), y = cross(normal, x);
    float alpha2 = (Roughness * Roughness) * (Roughness * Roughness), count = (float)Samples;
    float4 sum = 0;
    [loop] for (uint i = 0; i < Samples; i++)
    {
        float share = ((float)i + 0.5) / count, turn = 2 * PI * frac((float)i * 0.618034);
        float aligned2 = (1 - share) / (1 + (alpha2 - 1) * share), lit = 2 * aligned2 - 1;
        float3 toLight = normal * lit + (x * cos(turn) + y * sin(turn)) * sqrt(saturate(1 - lit * lit));
        float spread = 1 + (alpha2 - 1) * aligned2, texels = Detail * spread * spread / (alpha2 * count);
        sum += float4(SharpSky.SampleLevel(SharpSkySampler, toLight, 0.5 * log2(texels) + 0.5).rgb, 1) * saturate(lit);
    }
    return sum / sum.w;
}
