// Between a floating-point target and the picture that is shown. madang/output.hlsli says what alpha
// means on the first. From 1 to 2 it also holds how clear the picture is, as a Background may be.
#include "madang/environment.hlsli"
#include "madang/screen.hlsli"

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
