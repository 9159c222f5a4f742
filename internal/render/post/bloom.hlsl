// Spreads the light that is too bright for the screen: halves the picture again and again, then adds the sizes up on the way back.
#include "madang/environment.hlsli"
#include "records.hlsli"

Texture2D BloomSource;
Texture2D BloomLevel;
SamplerState PostSampler;
RWTexture2D<float4> BloomOut;

// Reads at so many of the source's texels from what lies under a thread.
float4 SourceAt(uint2 thread, float2 offset)
{
    float2 at = ((float2)thread + 0.5) / BloomSize * BloomArea.zw + offset;
    return BloomSource.SampleLevel(PostSampler, (BloomArea.xy + clamp(at, 0.5, BloomArea.zw - 0.5)) * BloomTexel, 0);
}

// What lies above white, eased in, and eased off again so that one glint cannot light up the screen.
// In the dark less light dazzles, though never a colour that is shown as it is.
float3 Excess(float4 pixel)
{
    float3 light = min(max(pixel.rgb, 0), 60000);
    float white = 1 - 0.65 * Adaptation * saturate(1 - pixel.a);
    float peak = max(max(light.r, max(light.g, light.b)) / white, 1), over = peak - 1;
    return light * (over * over / ((over + 0.5) * peak * (1 + over / 40)));
}

static const float2 CORNERS[4] = {float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1)};

void Halve(uint2 thread, bool first)
{
    if (any((float2)thread >= BloomSize))
        return;
    float3 sum = 0;
    [unroll] for (int i = 0; i < 4; i++)
    {
        float4 pixel = SourceAt(thread, CORNERS[i]);
        sum += first ? Excess(pixel) : pixel.rgb;
    }
    BloomOut[thread] = float4(sum / 4, 0);
}

[numthreads(8, 8, 1)]
void CSExcess(uint3 thread : SV_DispatchThreadID) { Halve(thread.xy, true); }

[numthreads(8, 8, 1)]
void CSHalve(uint3 thread : SV_DispatchThreadID) { Halve(thread.xy, false); }

[numthreads(8, 8, 1)]
void CSGather(uint3 thread : SV_DispatchThreadID)
{
    if (any((float2)thread.xy >= BloomSize))
        return;
    float3 wider = 0;
    [unroll] for (int i = 0; i < 4; i++)
        wider += SourceAt(thread.xy, 0.75 * CORNERS[i]).rgb / 4;
    BloomOut[thread.xy] = float4(lerp(BloomLevel.Load(int3((int2)thread.xy, 0)).rgb, wider, BloomSpread), 0);
}
