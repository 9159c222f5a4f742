// Writes the world matrices of the gliders that have no parent. glide.go has the layout, and world.Glide the same sums.
#include "gpu/dispatch.hlsli"
#include "glide.hlsli"

Buffer<uint> Gliders; // a bit for each slot
Buffer<uint4> GlideStarts;
Buffer<float4> GlideCourses;
RWBuffer<float4> GlidedOut;

// A GPU's own sine may be out by 0.0005, which would show in a large object.
float2 SineAndCosine(float angle)
{
    const float pi = 3.14159265;
    float x = (angle - pi * round(angle / pi)) / 2; // half a turn more gives the same rotation
    float s = x * x;
    float sine = x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72))));
    float cosine = 1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56)));
    return float2(2 * sine * cosine, 1 - 2 * sine * sine);
}

[numthreads(GROUP_SIZE, 1, 1)]
void CSGlide(uint3 thread : SV_DispatchThreadID)
{
    uint slot = ThreadIndex(thread);
    if (slot >= GlideSlots)
        return;
    if (((Gliders[slot / 32] >> (slot % 32)) & 1) == 0)
        return;
    uint4 start = GlideStarts[2 * slot + 1];
    float4 from = asfloat(GlideStarts[2 * slot]), scaleAndSpin = GlideCourses[2 * slot], travel = GlideCourses[2 * slot + 1];
    float elapsed = min((float)(GlideClock - start.w) / GLIDE_TICKS, travel.w);

    float2 turn = SineAndCosine(scaleAndSpin.w * elapsed / 2);
    float4 q = turn.y * from + turn.x * float4(from.z, from.w, -from.x, -from.y);
    float3 x = scaleAndSpin.x * float3(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y));
    float3 y = scaleAndSpin.y * float3(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x));
    float3 z = scaleAndSpin.z * float3(2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y));

    GlidedOut[3 * slot] = float4(x, y.x);
    GlidedOut[3 * slot + 1] = float4(y.yz, z.xy);
    GlidedOut[3 * slot + 2] = float4(z.z, asfloat(start.xyz) + travel.xyz * elapsed);
}
