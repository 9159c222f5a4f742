struct Pixel
{
    float4 position : SV_Position;
    float4 color : COLOR;
};

Pixel VS(float4 position : SV_POSITION, float4 color : COLOR)
{
    Pixel output = {position, color};
    return output;
}

Pixel VSInstanced(float4 position : POSITION, float4x4 world : WORLD, float4 color : COLOR1)
{
    Pixel output = {mul(position, world), color};
    return output;
}

// Clip-space w is 4 everywhere.
Pixel VSFar(float4 position : POSITION, float4 color : COLOR)
{
    Pixel output = {position * 4, color};
    return output;
}

float4 PS(Pixel input) : SV_Target { return input.color; }
float4 PSW(Pixel input) : SV_Target { return float4(input.position.w / 5, 0, 0, 1); }
float4 PSSkipping(float4 color : COLOR) : SV_Target { return color; }

struct Light
{
    float3 direction;
    float power;
};

cbuffer Values
{
    float3 a;
    float3 b;
    int count;
    float2 weights[2];
    Light light;
    row_major float3x3 turn;
};

RWStructuredBuffer<float4> Results;
StructuredBuffer<float4> Inputs;
RWTexture2D<float4> Canvas;
Texture2DArray Layers;
TextureCube Sky;
SamplerState Sampler;

[numthreads(1, 1, 1)]
void CSValues()
{
    Results[0] = float4(b, count);
    Results[1] = float4(weights[1], light.power, turn[2].y);
    Results[2] = float4(fmod(a.x, a.y), count % (int)a.y, 0, 0);
}

[numthreads(1, 1, 1)]
void CSCopy(uint3 id : SV_DispatchThreadID) { Results[id.x] = Inputs[id.x]; }

[numthreads(2, 2, 1)]
void CSPaint(uint3 id : SV_DispatchThreadID) { Canvas[id.xy] = float4(id.xy, 0, 1); }

[numthreads(1, 1, 1)]
void CSSample()
{
    Results[0] = Layers.SampleLevel(Sampler, float3(0.5, 0.5, 1), 1);
    Results[1] = Sky.SampleLevel(Sampler, float3(0, 1, 0), 0);
}

int Remainder(int a, int b) { return a % b; }

// Remainders of what only the device knows, and then of what the compiler may work out.
[numthreads(1, 1, 1)]
void CSRemainders()
{
    int4 a = (int4)Inputs[0], b = (int4)Inputs[1];
    Results[0] = a % b;
    Results[1] = float4(a.x % 4, a.x % 3, a.x % b.x, a.y % -4);
    a %= b;
    Results[2] = a;
    Results[3] = fmod(Inputs[0], Inputs[1]);
    Results[4] = float4(-5 % 4, Remainder(-5, 4), Remainder(5, -4), fmod(-5.5, 4));
    const float turn = 4;
    Results[5] = float4(-5.5 % turn, 5.5 % 2.0, (turn + 3) % -3, 0);
}

[numthreads(1, 1, 1)]
void CSMatrices()
{
    float2x3 a = float2x3(Inputs[0].xyz, Inputs[1].xyz), b = float2x3(Inputs[1].xyz, Inputs[0].xyz);
    Results[0] = float4(lerp(a, b, Inputs[0].w)[1], 0);
    Results[1] = float4(abs(a)[0], 0);
    Results[2] = float4(max(a, b)[1], 0);
    Results[3] = float4(clamp(a, -1, 2)[0], 0);
    Results[4] = float4(saturate(a)[1], 0);
}
