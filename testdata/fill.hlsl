// A whole shader: one triangle over the viewport.
float4 VS(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0.5, 1);
}

float4 PS() : SV_Target
{
    return float4(1, 0, 0, 1);
}
