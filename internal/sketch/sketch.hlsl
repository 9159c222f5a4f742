// Quads on the screen, and sprites, bars and lines in the world. Every result has premultiplied alpha.
#include "madang/environment.hlsli"
#include "records.hlsli"

Texture2D Picture;
SamplerState PictureSampler;
Texture2DArray Glyphs;
SamplerState GlyphSampler;

// Shown makes a linear colour look the same on either kind of target.
float4 Shown(float4 color)
{
    float3 c = max(color.rgb, 0);
    float3 encoded = lerp(c * 12.92, 1.055 * pow(max(c, 0.0031308), 1 / 2.4) - 0.055, step(0.0031308, c));
    return float4(lerp(c, encoded, raw), saturate(color.a));
}

float4 Premultiplied(float4 color) { return float4(color.rgb * color.a, color.a); }

float2 CornerOf(uint vertex) { return float2(vertex & 1, vertex >> 1); }

// Turn goes clockwise where y points down.
float2 Turn(float2 v, float angle)
{
    float s = sin(angle), c = cos(angle);
    return float2(v.x * c - v.y * s, v.x * s + v.y * c);
}

// Inside keeps the filter from reaching the region's neighbours.
float2 Inside(float2 uv, float4 region, float2 halfTexel)
{
    return clamp(uv, min(region.xy, region.zw) + halfTexel, max(region.xy, region.zw) - halfTexel);
}

struct Quad
{
    float4 box : BOX;
    float4 cut : CUT;
    float4 region : REGION;
    float4 top : TOP;
    float4 bottom : BOTTOM;
    float4 border : BORDER;
    float4 shape : SHAPE;   // radius, border, blur, angle
    float4 source : SOURCE; // half a texel; the page of a glyph, or -1; its magnification
    float depth : DEPTH;
};

struct QuadPixel
{
    float4 clip : SV_Position;
    float4 color : COLOR;
    float4 place : PLACE; // pixels from the centre; uv
    nointerpolation float4 shape : SHAPE; // half the size; radius; border
    nointerpolation float4 border : BORDER;
    nointerpolation float4 cut : CUT;
    nointerpolation float4 region : REGION;
    nointerpolation float4 source : SOURCE;
    nointerpolation float blur : BLUR;
};

QuadPixel VSQuad(Quad q, uint vertex : SV_VertexID)
{
    float2 extent = (q.box.zw - q.box.xy) / 2;
    float margin = q.source.z < 0 ? 1 + q.shape.z : 0;
    float2 offset = (CornerOf(vertex) * 2 - 1) * (extent + margin);
    float2 along = offset / (2 * extent) + 0.5;
    QuadPixel p;
    p.clip = mul(float4(q.box.xy + extent + Turn(offset, q.shape.w), 0, 1), ToClip);
    p.clip.z = q.depth;
    p.color = Shown(lerp(q.top, q.bottom, saturate(along.y)));
    p.place = float4(offset, lerp(q.region.xy, q.region.zw, along));
    p.shape = float4(extent, clamp(q.shape.x, 0, min(extent.x, extent.y)), q.shape.y);
    p.border = Shown(q.border);
    p.cut = q.cut;
    p.region = q.region;
    p.source = q.source;
    p.blur = q.shape.z;
    return p;
}

float4 Shape(QuadPixel p, float4 fill)
{
    float2 d = abs(p.place.xy) - p.shape.xy + p.shape.z;
    float outside = length(max(d, 0)) + min(max(d.x, d.y), 0) - p.shape.z;
    float cover = p.blur > 0 ? smoothstep(0, 1, 0.5 - outside / (1 + 2 * p.blur)) : saturate(0.5 - outside);
    float4 border = Premultiplied(p.border) * (p.shape.w > 0 ? saturate(0.5 + outside + p.shape.w) : 0);
    return (border + fill * (1 - border.a)) * cover;
}

float GlyphCover(QuadPixel p)
{
    float cover = Glyphs.SampleLevel(GlyphSampler, float3(p.place.zw, max(p.source.z, 0)), 0).r;
    cover = saturate((cover - 0.5) * p.source.w + 0.5);
    // Blending in linear light would make pale letters fat and dark ones thin.
    float pale = sqrt(saturate(dot(p.color.rgb, float3(0.2126, 0.7152, 0.0722))));
    return cover + (1 - raw) * cover * (1 - cover) * lerp(0.9, -0.6, pale);
}

float4 PSQuad(QuadPixel p) : SV_Target
{
    float4 texel = Picture.Sample(PictureSampler, Inside(p.place.zw, p.region, p.source.xy));
    float4 fill = Premultiplied(p.source.x > 0 ? p.color * texel : p.color);
    float2 kept = saturate(min(p.clip.xy - p.cut.xy, p.cut.zw - p.clip.xy) + 0.5);
    return kept.x * kept.y * (p.source.z < 0 ? Shape(p, fill) : fill * GlyphCover(p));
}

// Project brings what is on top up to the near plane, which still clips it.
float4 Project(float3 position, float onTop)
{
    float4 clip = mul(float4(position, 1), ToClip);
    clip.z *= lerp(1.0, 1e-5, onTop);
    return clip;
}

struct Sprite
{
    float3 position : POSITION;
    float angle : ANGLE;
    float2 size : SIZE;
    float2 halfTexel : HALFTEXEL;
    float4 region : REGION;
    float4 color : COLOR;
    float opacity : OPACITY;
    float onTop : ONTOP;
    float foggy : FOGGY;
};

struct SpritePixel
{
    float4 clip : SV_Position;
    float2 corner : CORNER;
    float3 air : AIR; // the way from the camera, times the fog's density
    float3 fog : FOG;
    nointerpolation float4 color : COLOR;
    nointerpolation float4 region : REGION;
    nointerpolation float4 source : SOURCE; // half a texel; opacity
};

SpritePixel VSSprite(Sprite s, uint vertex : SV_VertexID)
{
    SpritePixel p;
    float2 corner = CornerOf(vertex);
    float2 offset = Turn((corner - 0.5) * s.size, s.angle);
    float3 position = s.position + Right * offset.x - Up * offset.y, ray = position - CameraPosition;
    p.clip = Project(position, s.onTop);
    p.air = ray * (FogDensity * s.foggy);
    // Light that is added only dims: the fog behind it is in the picture already.
    p.fog = ToneMap(FogTowards(ray / max(length(ray), 1e-12))) * s.opacity;
    p.corner = corner;
    p.color = Shown(s.color);
    p.region = s.region;
    p.source = float4(s.halfTexel, s.opacity, 0);
    return p;
}

float4 PSSprite(SpritePixel p) : SV_Target
{
    float4 texel = Picture.Sample(PictureSampler, Inside(lerp(p.region.xy, p.region.zw, p.corner), p.region, p.source.xy));
    float glow = smoothstep(0, 1, 1 - length(p.corner * 2 - 1));
    float4 color = p.color * (p.source.x > 0 ? texel : float4(1, 1, 1, glow * glow));
    return float4(lerp(p.fog, color.rgb, exp(-length(p.air))) * color.a, color.a * p.source.z);
}

struct LineEnd
{
    float3 position : POSITION;
    float4 color : COLOR;
    uint layers : LAYERS;
    float onTop : ONTOP;
};

struct LinePixel
{
    float4 clip : SV_Position;
    float4 color : COLOR;
};

LinePixel VSLine(LineEnd e)
{
    LinePixel p;
    p.clip = (e.layers & Layers) != 0 ? Project(e.position, e.onTop) : float4(2, 2, 0, 1);
    p.color = Shown(e.color);
    return p;
}

float4 PSLine(LinePixel p) : SV_Target { return Premultiplied(p.color); }

struct Bar
{
    float3 position : POSITION;
    float fill : FILL;
    float4 color : COLOR;
    float2 size : SIZE;
    uint layers : LAYERS;
};

struct BarPixel
{
    float4 clip : SV_Position;
    float2 place : PLACE;                 // pixels from the top left, inside the border
    nointerpolation float3 inner : INNER; // the pixels there, and how many of them are filled
    nointerpolation float3 color : COLOR;
};

// A bar keeps to whole pixels, so that it is sharp and does not shimmer as it moves.
BarPixel VSBar(Bar b, uint vertex : SV_VertexID)
{
    float4 clip = mul(float4(b.position, 1), ToClip);
    float2 exact = b.size * (PerMetre / max(clip.w, 1e-6));
    float2 size = max(round(exact), 1), corner = CornerOf(vertex);
    float border = size.y >= 3 ? 1 : 0;
    float2 pixel = round((clip.xy / max(clip.w, 1e-6) * float2(0.5, -0.5) + 0.5) * Pixels - size / 2) + corner * size;
    bool shown = (b.layers & Layers) != 0 && clip.z > 0 && exact.x >= 4;

    BarPixel p;
    p.clip = shown ? float4((pixel / Pixels - 0.5) * float2(2, -2), clip.z / clip.w, 1) : float4(2, 2, 0, 1);
    p.place = corner * size - border;
    p.inner = float3(size - 2 * border, saturate(b.fill) * (size.x - 2 * border));
    p.color = b.color.rgb;
    return p;
}

float4 PSBar(BarPixel p) : SV_Target
{
    float3 filled = p.color * (p.inner.y >= 3 && p.place.y > 0.6 * p.inner.y ? 0.7 : 1);
    float3 color = lerp(float3(0.03, 0.03, 0.035), filled, saturate(p.inner.z - p.place.x + 0.5));
    return Shown(float4(all(p.place > 0) && all(p.place < p.inner.xy) ? color : 0.004, 1));
}

Texture2D<float> SmallDepths;

struct StretchPixel
{
    float4 clip : SV_Position;
    float2 texel : TEXEL;
};

StretchPixel VSStretch(float4 area : AREA, uint vertex : SV_VertexID)
{
    StretchPixel p;
    p.clip = float4((CornerOf(vertex) - 0.5) * float2(2, -2), 0, 1);
    p.texel = area.xy + CornerOf(vertex) * area.zw;
    return p;
}

float4 PSStretch(StretchPixel p, out float depth : SV_Depth) : SV_Target
{
    depth = min(SmallDepths.Load(int3((int2)p.texel, 0)), 1); // Wine cannot load straight into SV_Depth
    return 0;
}
