// Between a floating-point target and the picture that is shown. madang/output.hlsli says what alpha
// means on the first. From 1 to 2 it also holds how clear the picture is, as a Background may be.
#include "madang/environment.hlsli"
#include "madang/screen.hlsli"
#include "records.hlsli"

Texture2D Picture;

float4 Shown(float4 pixel)
{
    float3 light = min(max(pixel.rgb, 0), 60000);
    return float4(lerp(NeutralToneCurve(light), min(light, 1), saturate(pixel.a)), saturate(2 - pixel.a));
}

float4 PSToneMapClear(float4 clip : SV_Position) : SV_Target { return Shown(Picture.Load(int3((int2)clip.xy, 0))); }

// A picture that began opaque stays so, whatever has been added to its alpha.
float4 PSToneMap(float4 clip : SV_Position) : SV_Target { return float4(Shown(Picture.Load(int3((int2)clip.xy, 0))).rgb, 1); }

// Takes in what earlier cameras have drawn, all of it to be shown as it is.
float4 PSKeep(float4 clip : SV_Position) : SV_Target
{
    float4 pixel = Picture.Load(int3((int2)clip.xy, 0));
    return float4(pixel.rgb, 2 - pixel.a);
}

// Carries a picture that lies elsewhere in its texture back to the viewport.
float4 PSReturn(float4 clip : SV_Position) : SV_Target { return Picture.Load(int3((int2)(clip.xy - PictureShift), 0)); }

float Luminance(float3 light) { return dot(light, float3(0.2126, 0.7152, 0.0722)); }

float3 Graded(float3 light, float2 uv)
{
    const float grey = 0.18;
    float luminance = max(Luminance(light), 1e-6);
    light *= lerp(GradeDarks, GradeLights, smoothstep(0, 1, sqrt(luminance))) * pow(luminance / grey, GradeContrast);
    light = max(lerp((float3)Luminance(light), light, GradeSaturation), 0);
    return light * (1 - GradeVignette * smoothstep(0.2, 1.1, length(uv - 0.5) * 1.4142));
}

// Up to half a step of sRGB either way, in an even grain, which hides the bands of a dim gradient.
float3 Grain(float3 color, float2 pixel)
{
    float3 stride = max(2.2 * sqrt(color) - 0.045, 0.0774) / 255;
    return (frac(dot(pixel, float2(0.754878, 0.56984))) - 0.5) * stride;
}

Texture2D Bloom;
SamplerState PostSampler;

// Tone mapping with bloom and the grade.
float4 PSFinish(float4 clip : SV_Position) : SV_Target
{
    float4 pixel = Picture.Load(int3((int2)(clip.xy - PictureShift), 0));
    float2 uv = (clip.xy - FinishArea.xy) / FinishArea.zw;
    float3 light = min(max(pixel.rgb, 0), 60000);
    if (BloomStrength > 0)
        light += BloomStrength * Bloom.SampleLevel(PostSampler, uv, 0).rgb;
    float4 shown = Shown(float4(lerp(Graded(light, uv), light, saturate(pixel.a)), pixel.a));
    shown.rgb += Grain(max(shown.rgb, 0), clip.xy) * (saturate(2 * Adaptation) * saturate(1 - pixel.a));
    return float4(shown.rgb, max(shown.a, LeastAlpha));
}
