// Direct3D 12 has no GenerateMips, so each mip is drawn from the one above it.

Texture2DArray<float4> above; // one mip of one layer
SamplerState bilinear;

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

// VSCover is one triangle over the whole target.
Varyings VSCover(uint id : SV_VertexID) {
    Varyings o;
    o.uv = float2(id & 1, id >> 1) * 2;
    o.position = float4(o.uv * float2(2, -2) + float2(-1, 1), 0, 1);
    return o;
}

float4 PSShrink(Varyings v) : SV_Target { return above.SampleLevel(bilinear, float3(v.uv, 0), 0); }
