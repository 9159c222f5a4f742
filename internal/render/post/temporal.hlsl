// Adds a frame's samples, which lie somewhere else within the pixels in each frame, to a running mean that
// follows the scene as it moves. The mean may have more pixels than the frame.
#include "depth.hlsli"
#include "madang/records/motion.hlsli"
#include "records.hlsli"

Texture2D Picture;
Texture2D PictureMotion; // as madang/motion.hlsli says
Texture2D PastPicture;
Texture2D PastAcross;
Texture2D PastDown;
Texture2D PastState; // velocity in pixels, distance, and the weight of the samples so far
RWTexture2D<float4> NextPicture;
RWTexture2D<float4> NextAcross;
RWTexture2D<float4> NextDown;
RWTexture2D<float4> NextState;

// Samples are mixed as brightness and two colour differences, with the brightness squeezed much as tone
// mapping will. Otherwise one glint would outweigh all the other samples of its pixel.
static const float SQUEEZE = 0.25;

float4 Squeeze(float4 pixel)
{
    float3 c = min(max(pixel.rgb, 0), 4000);
    c /= 1 + SQUEEZE * Brightest(c);
    return float4(dot(c, float3(0.25, 0.5, 0.25)), 0.5 * (c.r - c.b), dot(c, float3(-0.25, 0.5, -0.25)), pixel.a);
}

float4 Unsqueeze(float4 s)
{
    float3 c = max(float3(s.x + s.y - s.z, s.x + s.z, s.x - s.y - s.z), 0);
    return float4(c / max(1 - SQUEEZE * Brightest(c), 0.001), s.a);
}

// A pixel's mean, and for each axis the slopes of its colours and the curve of its brightness, as Legendre
// polynomials. Those terms remember where in the pixel a thing lies. With means alone, a picture that is
// moved by part of a pixel in every frame would soon lose its finest detail.
struct Patch
{
    float4 mean, across, down;
};

// The mean of what such terms stand for, over a stretch about an offset.
float4 Terms(float offset, float size) { return float4(offset, offset, offset, offset * offset + (size * size - 1) / 12); }

float4 PatchOver(Patch p, float2 offset, float2 size)
{
    float4 change = p.across * Terms(offset.x, size.x) + p.down * Terms(offset.y, size.y);
    return p.mean + float4(change.x + change.w, change.yz, 0);
}

// What a stretch of an old pixel, about an offset, adds to the terms of a new one in which it lies opposite.
float4 Refit(float4 old, float4 mean, float offset, float size)
{
    float size2 = size * size;
    float4 own = float4(old.x + 2 * offset * old.w, old.yzw) * size2;
    own.w = own.w * size2 - 30 * offset * own.x;
    return own + mean.xyzx * Terms(-offset, size) * float4(12, 12, 12, 180);
}

// Returns the patch that best fits the past within a square of one pixel, which overlaps four of the past's.
Patch PastAround(float2 center)
{
    float2 first = floor(center - 0.5), f = center - 0.5 - first;
    Patch fit = (Patch)0;
    [unroll] for (int i = 0; i < 4; i++)
    {
        float2 corner = float2(i % 2, i / 2), size = lerp(1 - f, f, corner), toEdge = (0.5 - corner) * (1 - size);
        int3 pixel = int3((int2)clamp(first + corner, 0, ResolvedSize - 1), 0);
        Patch part;
        part.mean = Squeeze(PastPicture.Load(pixel));
        part.across = PastAcross.Load(pixel);
        part.down = PastDown.Load(pixel);
        float4 mean = PatchOver(part, toEdge, size);
        float area = size.x * size.y;
        fit.mean += area * mean;
        fit.across += area * Refit(part.across, mean, toEdge.x, size.x);
        fit.down += area * Refit(part.down, mean, toEdge.y, size.y);
    }
    return fit;
}

// Returns how many resolved pixels away a sample's surface lay in the last frame, and at what distance.
float3 Retrace(int2 pixel, float depth)
{
    float2 place = (float2)pixel + 0.5 - Jitter;
    float3 ray = PointAt(place, DistanceOf(depth));
    float3 fromCamera = float3(dot(ray, View[0].xyz), dot(ray, View[1].xyz), dot(ray, View[2].xyz));

    // What was drawn later without motion of its own has another depth, and is taken to stand still.
    float4 motion = PictureMotion.Load(int3(pixel, 0));
    float stamp = (1 - depth) * MOTION_DEPTH_SCALE;
    if (abs(motion.w - stamp) < 0.002 * stamp + 0.001)
        fromCamera += motion.xyz;
    if (depth < 1)
        fromCamera += CameraTravel;

    float4 clip = mul(float4(fromCamera, 1), PastProjection);
    float2 was = clip.xy / max(clip.w, 1e-9) * float2(0.5, -0.5) + 0.5;
    float2 velocity = (was - (place - ViewportOrigin) / ViewportSize) * ResolvedSize;
    return float3(min(max(velocity, -30000), 30000), min(dot(fromCamera, PastForward), 60000));
}

[numthreads(8, 8, 1)]
void CSResolve(uint3 thread : SV_DispatchThreadID)
{
    float2 here = (float2)thread.xy + 0.5, scale = ViewportSize / ResolvedSize;
    if (any(here > ResolvedSize))
        return;

    // The nine samples around give the new colour, the range that an old one may have, and the surface to follow.
    float2 among = ViewportOrigin + here * scale + Jitter, offset = 0;
    int2 followed = PixelInView((int2)among).xy;
    float4 sum = 0, low = 1e9, high = -1e9, between = 0, motions = 0;
    float weight = 0, tents = 0, followedDepth = 1, best = 0;
    [unroll] for (int i = 0; i < 9; i++)
    {
        int3 pixel = PixelInView((int2)among + int2(i % 3 - 1, i / 3 - 1));
        float4 color = Squeeze(Picture.Load(pixel));
        float2 apart = (float2)pixel.xy + 0.5 - among, inside = saturate((0.5 - abs(apart / scale)) * 10 + 0.5);
        // The second term makes something of the samples around a pixel that has none of its own.
        float2 tent = saturate(1 - abs(apart));
        float share = inside.x * inside.y + 0.01 * tent.x * tent.y;
        between += color * (tent.x * tent.y);
        tents += tent.x * tent.y;
        sum += color * share;
        offset += clamp(apart / scale, -0.5, 0.5) * share;
        weight += share;
        low = min(low, color);
        high = max(high, color);

        // Edges go with what is clearly nearest, and the rest with the closest sample. What moves comes
        // first, or the ground would hold a runner's feet back.
        float3 motion = PictureMotion.Load(pixel).xyz;
        motions += float4(motion, dot(motion, motion)) / 9;
        float depth = PictureDepth.Load(pixel);
        float rank = (1 - depth) * (1 - 0.08 * dot(apart, apart)) * (any(motion != 0) ? 1e6 : 1);
        if (rank > best)
        {
            best = rank;
            followedDepth = depth;
            followed = pixel.xy;
        }
    }
    float4 color = sum / weight;
    offset /= weight;

    float3 past = Retrace(followed, followedDepth);
    float2 was = here + past.xy;
    float4 state = PastState.Load(int3((int2)clamp(was, 0.5, ResolvedSize - 0.5), 0));
    float speed = length(past.xy), jolt = length(past.xy - state.xy), z = min(DistanceOf(followedDepth), 60000);

    // The past is of another surface if that moved otherwise and lay elsewhere, or moved quite otherwise, as at a cut.
    float gap = abs(state.z - past.z) / (0.005 * abs(past.z) + 3 * MetresInAPixel(z));
    float trust = (1 - saturate(gap - 1) * saturate(2 * jolt - 0.6)) * saturate(2 - jolt / (0.02 * ResolvedSize.y + 2));
    // Where the samples move apart, as limbs do, no one velocity suits the pixel, and its past soon goes stale.
    float discord = sqrt(max(motions.w - dot(motions.xyz, motions.xyz), 0)) / (MetresInAPixel(z) * scale.y);
    float pastWeight = trust * min(state.w, 1 + 11 / (1 + 0.5 * speed + 4 * jolt + 20 * discord));
    if (HasPast == 0 || any(was < 0) || any(was > ResolvedSize) || !(pastWeight > 0))
        pastWeight = 0;

    Patch p = (Patch)0;
    p.mean = color;
    if (pastWeight > 0)
    {
        // Detail that is finer than a pixel is often missing from all nine samples, so a slow pixel gets more room.
        float4 room = (high - low) * (2.5 * saturate(1 - max(0.5 * speed, 2 * jolt)));
        float4 steepest = (high - low + room).xyzx * float4(2, 2, 2, 6), kept = trust * float4(1, 1, 1, 0.95);
        p = PastAround(was);
        p.mean = clamp(p.mean, low - room, high + room);
        p.across = clamp(p.across, -steepest, steepest) * kept;
        p.down = clamp(p.down, -steepest, steepest) * kept;

        float4 surprise = weight * (color - PatchOver(p, offset, 0));
        float4 lesson = surprise.xyzx * float4(18, 18, 18, 100) / (weight + pastWeight + 2.5);
        p.mean += surprise / (weight + pastWeight);
        p.across += lesson * Terms(offset.x, 0);
        p.down += lesson * Terms(offset.y, 0);
        p.mean = clamp(p.mean, low - room, high + room);
    }
    // With little past, a colour from between the samples hides that the frame is shifted.
    p.mean += (between / tents - color) * (saturate(1 - pastWeight / 2) * weight / (weight + pastWeight));
    p.mean.a = clamp(p.mean.a, low.a, high.a);
    NextPicture[thread.xy] = Unsqueeze(p.mean);
    NextAcross[thread.xy] = p.across;
    NextDown[thread.xy] = p.down;
    NextState[thread.xy] = float4(past.xy, z, weight + pastWeight);
}
