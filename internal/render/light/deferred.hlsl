// Lights each pixel that a standard material has left for later, and copies the others.
#include "../finishes.hlsli"
#include "madang/output.hlsli"

Texture2D DeferredPicture;
Texture2D<uint4> DeferredFinishes;
RWTexture2D<float4> LitPictureOut;

[numthreads(8, 8, 1)]
void CSLightDeferred(uint3 thread : SV_DispatchThreadID)
{
    if (any(thread.xy >= (uint2)ViewportSize))
        return;
    uint2 pixel = thread.xy + (uint2)ViewportOrigin;
    float4 color = DeferredPicture.Load(int3(pixel, 0));
    if (IsDeferred(color))
    {
        Surface surface;
        Finish finish = UnpackFinish(color, DeferredFinishes.Load(int3(pixel, 0)), (float2)pixel + 0.5, surface);
        color = OpaqueOutput(ToneMap(ApplyFog(RadianceOfBend(surface, finish, DeferredBend(color)), surface.position)));
    }
    LitPictureOut[pixel] = color;
}
