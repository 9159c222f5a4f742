// Grass and trees that sway. plants.go makes the meshes, and standAt in scatter.go each object's data:
// its place on the terrain, its Range over its size, and a random number.
#include "madang/lighting.hlsli"
#include "madang/vertex.hlsli"
#include "mottle.hlsli"

cbuffer Plant
{
    float Tallness;
    float Sway;
    float Mottling;
};

// A wave that fits a whole number of times into the hour after which Time starts again.
float Wave(float timesAnHour, float phase) { return sin(6.2831853 * frac(Time / 3600 * timesAnHour) + phase); }

void Displace(inout Vertex vertex)
{
    const float3 downwind = float3(0.8, 0, 0.6), crosswind = float3(-0.6, 0, 0.8);
    float4x4 world = WorldMatrix(vertex);
    float3 foot = world[3].xyz;
    float size = length(world[1].xyz), range = vertex.objectData.z * size, luck = vertex.objectData.w;

    // Gusts roll over the ground, and each blade flutters within them.
    float along = dot(vertex.position, downwind), across = dot(vertex.position, crosswind);
    float gust = 0.5 + 0.3 * Wave(900, sin(0.21 * across) - 0.35 * along) + 0.2 * Wave(410, 0.06 * across - 0.11 * along);
    float flutter = 0.2 * Wave(2300, 6.28 * luck + 0.5 * (along + across) / Sway);
    float bend = vertex.meshPosition.y * vertex.meshPosition.y / (Tallness * Tallness);
    vertex.position += (downwind * gust + (crosswind + downwind) * flutter * gust) * (Sway * size * bend);

    // They thin out towards the end of their range, so that no edge shows.
    if (range > 0)
    {
        float left = lerp(0.45, 1, luck * luck) - distance(foot, CameraPosition) / range;
        vertex.position = lerp(foot, vertex.position, saturate(5 * left));
    }

    float2 place = vertex.objectData.xy;
    float3 mottle = Mottle(Noise.SampleLevel(NoiseSampler, place / BROAD_TILE, 0).r, Noise.SampleLevel(NoiseSampler, place.yx / PATCH_TILE, 2).r);
    vertex.color.rgb *= lerp(1, mottle, Mottling) * (1.5 + 0.4 * frac(7 * luck) + 0.4 * gust * bend);
}

float4 Shade(Surface surface)
{
    surface.normal *= surface.front ? 1 : -1; // leaves are thin, and look alike from both sides
    Finish finish = DefaultFinish(surface);
    finish.baseColor = surface.vertexColor.rgb * surface.objectColor.rgb;
    finish.roughness = 1;
    finish.occlusion = surface.vertexColor.a;

    // From close by, a sprig is cut into needles. The cuts close up before they are finer than the pixels.
    float needle = 22 * surface.uv.x, sharp = saturate(2 - 5 * fwidth(needle)) * saturate(8 * surface.uv.y);
    float across = abs(2 * frac(needle) - 1);
    finish.baseColor *= 1 + sharp * (0.3 - across);
    return float4(Illuminate(surface, finish), across > 1.01 - sharp * (0.25 + 0.55 * surface.uv.y) ? 0 : 1);
}
