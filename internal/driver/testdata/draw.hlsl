// Shaders for the conformance tests, which draw on targets of 8 by 8 pixels.

#include "heavy.hlsli"

cbuffer Quad {
    float4 rect;   // left, top, right, bottom, in clip space
    float4 color;
    float4 depth;  // at the left edge, at the right edge
    float4 lookup; // where a texture is read: xyz, and a mip or a depth in w
};

struct Varyings {
    float4 position : SV_Position;
    float4 color : COLOR;
};

// VSQuad is a clockwise strip of four vertices.
Varyings VSQuad(uint id : SV_VertexID) {
    float2 corner = float2(id & 1, id >> 1);
    Varyings o;
    o.position = float4(lerp(rect.xy, rect.zw, corner), lerp(depth.x, depth.y, corner.x), 1);
    o.color = color;
    return o;
}

Varyings atPixel(float2 pixel, float4 value) {
    Varyings o;
    o.position = float4((pixel.x + 0.5) / 4 - 1, 1 - (pixel.y + 0.5) / 4, 0.5, 1);
    o.color = value;
    return o;
}

Varyings VSPixels(float2 pixel : POSITION) { return atPixel(pixel, 1); }

// VSByID puts a vertex's and an instance's values at the pixel that their IDs name.
Varyings VSByID(float vertex : VERTEX, float instance : INSTANCE, uint x : SV_VertexID, uint y : SV_InstanceID) {
    return atPixel(float2(x, y), float4(vertex, instance, 0, 1));
}

// VSByValue lights the pixel that a vertex's and an instance's values name.
Varyings VSByValue(float vertex : VERTEX, float instance : INSTANCE) { return atPixel(float2(vertex, instance), 1); }

Varyings VSFloats(float4 value : VALUE) { return atPixel(0, value); }
Varyings VSUints(uint4 value : VALUE) { return atPixel(0, float4(value)); }
Varyings VSInts(int4 value : VALUE) { return atPixel(0, float4(value)); }

Buffer<uint4> quads;

Varyings VSBuffers(uint id : SV_VertexID) { return atPixel(float2(id, 0), colors[id] + float4(quads[id])); }

float4 PSColor(Varyings v) : SV_Target { return v.color; }
uint4 PSUint(Varyings v) : SV_Target { return uint4(v.color + 0.5); }
float4 PSPosition(Varyings v, bool front : SV_IsFrontFace) : SV_Target { return float4(v.position.xyz, front ? 1 : -1); }
float4 PSBuffer(Varyings v) : SV_Target { return colors[0]; }

float4 PSLeftHalf(Varyings v) : SV_Target {
    clip(4 - v.position.x);
    return v.color;
}

Texture2D<float4> picture;
Texture2DArray<float4> layers;
TextureCube<float4> cube;
Texture2DArray<float> shadows;
SamplerState filter;
SamplerComparisonState comparison;

float4 PSFlat(Varyings v) : SV_Target { return picture.SampleLevel(filter, lookup.xy, lookup.w); }
float4 PSArray(Varyings v) : SV_Target { return layers.SampleLevel(filter, lookup.xyz, lookup.w); }
float4 PSCube(Varyings v) : SV_Target { return cube.SampleLevel(filter, lookup.xyz, lookup.w); }
float4 PSShadow(Varyings v) : SV_Target { return shadows.SampleCmpLevelZero(comparison, lookup.xyz, lookup.w); }

// PSStretched moves by lookup.zw for each pixel, from which the sampler chooses a mip.
float4 PSStretched(Varyings v) : SV_Target { return picture.Sample(filter, lookup.xy + (v.position.xy - 0.5) * lookup.zw); }

float4 PSBranch(Varyings v) : SV_Target {
    float4 result = v.color;
    if (numbers.x == 1) {
        result = heavy(uint(v.position.x));
    }
    return result;
}

// Several declares its targets out of order, which must make no difference.
struct Several {
    uint4 third : SV_Target2;
    float4 first : SV_Target;
    float4 fourth : SV_Target3;
    float4 second : SV_Target1;
};

Several PSSeveral(Varyings v) {
    Several o;
    o.first = v.color;
    o.second = v.color.gbra;
    o.third = uint4(1, 2, 3, 4);
    o.fourth = v.color.brga;
    return o;
}

float4 PSSecond(Varyings v) : SV_Target1 { return v.color; }

void PSPair(Varyings v, out float4 targets[2] : SV_Target0) {
    targets[0] = v.color;
    targets[1] = v.color.gbra;
}
