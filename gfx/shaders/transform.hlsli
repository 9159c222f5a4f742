// What the engine binds for a component that draws. In Go it is gfx.Transform.
cbuffer Transform
{
    float4x4 World;
    float4x4 View;
    float4x4 Projection;
    float4x4 WorldView;
    float4x4 WorldViewProjection;
};
