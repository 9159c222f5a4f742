cbuffer Placement
{
    float3 Offset;
    float2 Scale; // at byte 16, since no vector may cross a multiple of 16
};

struct Vertex
{
    float4 position : POSITION; // three floats arrive, and w is 1
    float4 color : COLOR;
};

struct Pixel
{
    float4 position : SV_Position;
    float4 color : COLOR;
};

Pixel VS(Vertex vertex)
{
    Pixel pixel;
    pixel.position = vertex.position * float4(Scale, 1, 1) + float4(Offset, 0);
    pixel.color = vertex.color;
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    return pixel.color;
}
