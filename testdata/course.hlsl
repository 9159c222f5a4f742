// A material as a Direct3D course would write it.
cbuffer Transform : register(b0)
{
    matrix g_matWorld, g_matView, g_matProjection, g_matWV, g_matWVP;
};

cbuffer Rastering : register(b1) // a name that the engine uses too
{
    float4 g_color;
    float3 g_shift;
    float g_showNormals;
    matrix g_mixer;
};

cbuffer ObjectValues : register(b2)
{
    float4 ObjectColor, ObjectData;
};

Texture2D g_tex_0 : register(t0);
SamplerState g_sam_0 : register(s0);

struct VS_IN
{
    float3 pos : POSITION;
    float2 uv : TEXCOORD;
    float3 normal : NORMAL;
    float3 tangent : TANGENT;
    float4 color : COLOR;
};

struct VS_OUT
{
    float4 pos : SV_Position;
    float2 uv : TEXCOORD;
    float4 color : COLOR;
};

VS_OUT VS_Main(VS_IN input)
{
    VS_OUT output;
    output.pos = mul(float4(input.pos + g_shift, 1), g_matWVP);
    output.uv = input.uv;
    output.color = input.color * g_color * ObjectColor + ObjectData + mul(g_color, g_mixer);
    output.color.rgb += g_showNormals * (abs(mul(float4(input.normal, 0), g_matWorld).xyz) + 0.4 * input.tangent);
    return output;
}

float4 PS_Main(VS_OUT input) : SV_Target
{
    float4 color = input.color * g_tex_0.Sample(g_sam_0, input.uv);
    clip(color.a - 0.1);
    return color;
}
