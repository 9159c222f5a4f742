// Does for each of a group's fragments what the vertex and pixel shaders of a deferring material would. It goes after that material.
#include "../deferring.hlsli"
#include "madang/retrace.hlsli"
#include "raster.hlsli"

Buffer<uint> KeptStarts;
Buffer<uint> SurvivorIndices;
Buffer<uint4> Survivors;
Buffer<uint> Indices;
RWTexture2D<float4> FragmentColorsOut;
RWTexture2D<float4> FragmentMotionsOut;
RWTexture2D<uint4> FragmentFinishesOut;
RWBuffer<uint> FragmentDepthsOut;

MovingVaryings Corner(uint4 fragment, uint corner, bool rich, bool moving)
{
    uint vertex = Indices[fragment.y * 3 + corner], slot = fragment.x;
    Placement p = Place(vertex, slot, LoadWorld(slot), rich);
    MovingVaryings m;
    m.varyings = PlacedVaryings(vertex, slot, p, rich);
    m.moved = 0;
    if (moving)
        m = RetraceVertex(m.varyings, vertex, slot, p, rich);
    return m;
}

// From the shares of three corners on the screen to their shares of what is interpolated.
float3 InPerspective(float3 shares, Varyings a, Varyings b, Varyings c)
{
    shares /= float3(a.clip.w, b.clip.w, c.clip.w);
    return shares / max(dot(shares, 1), 1e-30);
}

Varyings Interpolate(float3 onScreen, Varyings a, Varyings b, Varyings c)
{
    float3 shares = InPerspective(onScreen, a, b, c);
    Varyings v = a;
    v.position += shares.y * (b.position - a.position) + shares.z * (c.position - a.position);
    v.normal += shares.y * (b.normal - a.normal) + shares.z * (c.normal - a.normal);
    v.tangent += shares.y * (b.tangent - a.tangent) + shares.z * (c.tangent - a.tangent);
    v.uvs += shares.y * (b.uvs - a.uvs) + shares.z * (c.uvs - a.uvs);
    v.color += shares.y * (b.color - a.color) + shares.z * (c.color - a.color);
    return v;
}

void ShadeFragment(uint3 thread, bool rich, bool moving)
{
    uint kept = KeptStarts[ShadedGroup] + ThreadIndex(thread);
    if (kept >= KeptStarts[ShadedEnd])
        return;
    uint4 fragment = Survivors[SurvivorIndices[kept * 3] / 3];
#ifdef BUNDLED
    if (!ChoosePaint(UnpackGroup(fragment)))
        return;
#endif
    uint2 pixel = fragment.zw & (FRAGMENT_FRONT - 1);
    bool front = (fragment.z & FRAGMENT_FRONT) != 0;
    MovingVaryings a = Corner(fragment, 0, rich, moving), b = Corner(fragment, 1, rich, moving), c = Corner(fragment, 2, rich, moving);

    // The corners may round otherwise than in the rasteriser, and leave the pixel's centre just outside.
    float2 origin = ToSubpixels(a.varyings.clip), ab = ToSubpixels(b.varyings.clip) - origin, ac = ToSubpixels(c.varyings.clip) - origin;
    float area = ab.x * ac.y - ab.y * ac.x;
    float scale = SUBPIXELS / (area != 0 ? area : 1);
    float3 right = float3(ab.y - ac.y, ac.y, -ab.y) * scale, below = float3(ac.x - ab.x, -ac.x, ab.x) * scale;
    float2 offset = (float2)pixel + 0.5 - origin / SUBPIXELS;
    float3 shares = max(float3(1, 0, 0) + offset.x * right + offset.y * below, 1e-9);
    shares /= dot(shares, 1);

    float alpha;
    BeginRun(RIGHT_RUN);
    Defer(Interpolate(shares + right, a.varyings, b.varyings, c.varyings), front, false, alpha);
    BeginRun(BELOW_RUN);
    Defer(Interpolate(shares + below, a.varyings, b.varyings, c.varyings), front, false, alpha);
    BeginRun(OWN_RUN);
    MovingVaryings own;
    own.varyings = Interpolate(shares, a.varyings, b.varyings, c.varyings);
    float3 depths = float3(a.varyings.clip.z / a.varyings.clip.w, b.varyings.clip.z / b.varyings.clip.w, c.varyings.clip.z / c.varyings.clip.w);
    own.varyings.clip.z = saturate(depths.x + dot(shares, depths - depths.x));
    shares = InPerspective(shares, a.varyings, b.varyings, c.varyings);
    own.moved = shares.x * a.moved + shares.y * b.moved + shares.z * c.moved;
    MovingDeferredPixel shaded = WithMotion(Defer(own.varyings, front, false, alpha), own);

    FragmentColorsOut[pixel] = shaded.color;
    FragmentFinishesOut[pixel] = shaded.finish;
    if (moving)
        FragmentMotionsOut[pixel] = shaded.motion;
    FragmentDepthsOut[pixel.y * (uint)ViewportSize.x + pixel.x] = asuint(own.varyings.clip.z) & 0x7fffffff;
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSShade(uint3 thread : SV_DispatchThreadID) { ShadeFragment(thread, false, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSShadeRich(uint3 thread : SV_DispatchThreadID) { ShadeFragment(thread, true, false); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSShadeMoving(uint3 thread : SV_DispatchThreadID) { ShadeFragment(thread, false, true); }

[numthreads(GROUP_SIZE, 1, 1)]
void CSShadeRichMoving(uint3 thread : SV_DispatchThreadID) { ShadeFragment(thread, true, true); }
