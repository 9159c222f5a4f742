// The variation that the ground and its plants share, so that grass has the colour of what it grows on.
Texture2D Noise; // noise.go says what it holds
SamplerState NoiseSampler;

// The metres that the noise spans, for broad patches and for small ones.
static const float BROAD_TILE = 419, PATCH_TILE = 23;

// What to multiply a colour by, from the clouds at those two sizes: it goes from lush and dark to dry and pale.
float3 Mottle(float broad, float patchy)
{
    float dry = smoothstep(0.28, 0.72, 0.65 * broad + 0.35 * patchy);
    return lerp(float3(0.58, 0.72, 0.74), float3(1.5, 1.22, 1.2), dry);
}
