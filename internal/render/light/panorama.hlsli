// A sky's picture, in latitude and longitude.
Texture2D SkyPanorama;
SamplerState SkyPanoramaSampler;

static const float PI = 3.14159265;

float3 SamplePanorama(float3 d, float mip)
{
    float2 uv = float2(0.5 + atan2(d.x, d.z) / (2 * PI), atan2(length(d.xz), d.y) / PI);
    return min(max(SkyPanorama.SampleLevel(SkyPanoramaSampler, uv, mip).rgb, 0), 60000);
}
