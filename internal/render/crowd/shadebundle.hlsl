// lean.hlsl, for the fragments of many materials at once. Their values come from a table.
#include "slopes.hlsli"
#include "../standard.hlsli"
#include "records.hlsli"

Buffer<uint4> BundlePaints; // by draw
Texture2D BundleMap1, BundleMap2, BundleMap3, BundleMap4, BundleMap5, BundleMap6, BundleMap7, BundleMap8;

static PaintRecord Paint;

// Takes up the material of a survivor's group, and reports whether it is a fragment of this bundle.
bool ChoosePaint(uint group)
{
    uint at = (FirstDraw + group / 2) * PAINT_RECORD_TEXELS;
    Paint = UnpackPaintRecord(BundlePaints[at], BundlePaints[at + 1], BundlePaints[at + 2], BundlePaints[at + 3], BundlePaints[at + 4]);
    return (group & 1) != 0 && Paint.mapNumber != 0;
}

// Shader model 5.0 cannot index textures.
float4 SampleMap(float2 uv)
{
    float2 across = ddx(uv), down = ddy(uv);
    float4 texel = 0;
#define TRY_MAP(number) [branch] if (Paint.mapNumber == number) texel = BundleMap##number.SampleGrad(BaseColorMapSampler, uv, across, down)
    TRY_MAP(1);
    TRY_MAP(2);
    TRY_MAP(3);
    TRY_MAP(4);
    TRY_MAP(5);
    TRY_MAP(6);
    TRY_MAP(7);
    TRY_MAP(8);
    return texel;
}

float4 Shade(Surface surface)
{
    float4 base = SampleMap(MapCoordinates(surface, Paint.mapU, Paint.mapV)) * Paint.baseColor * surface.vertexColor * surface.objectColor;
    Finish finish = DefaultFinish(surface);
    finish.baseColor = base.rgb;
    finish.metallic = Paint.metallic;
    finish.roughness = Paint.roughness;
    finish.emissive = Paint.emissive;
    return Finished(surface, finish, base.a);
}

#define BUNDLED
#include "shade.hlsli"
