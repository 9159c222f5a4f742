float4 Tint(float4 color, Surface surface)
{
    return color * surface.objectColor + surface.objectData;
}
