#include "madang/vertex.hlsli"

cbuffer Sway
{
    float3 Shift;
    float Lift;     // by the red of Heights
    float3 Speed;
    float Sideways; // to the camera's right
    float4 Paint;   // added to the colour, by the red of Heights
    float Follow;   // the camera, along X
};
Texture2D Heights;
SamplerState HeightsSampler;

void Displace(inout Vertex vertex)
{
    float height = Heights.SampleLevel(HeightsSampler, vertex.uv, 0).r;
    vertex.position += Shift + Speed * Time + vertex.objectData.xyz + Sideways * float3(View[0].x, View[1].x, View[2].x);
    vertex.position += float3(Follow * CameraPosition.x, Lift * height, 0);
    vertex.color += Paint * height;
}

float4 Shade(Surface surface) { return surface.vertexColor * surface.objectColor; }
