// What the engine binds for a component that draws. In Go it is gfx.Transform.
cbuffer Transform
{
    row_major float4x4 World;
    row_major float4x4 View;
    row_major float4x4 Projection;
    row_major float4x4 WorldView;
    row_major float4x4 WorldViewProjection;
};
