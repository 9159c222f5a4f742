// The vertex shaders that the engine puts after the source of a material that has a vertex function.
#ifdef MADANG_VERTEX_HLSLI
#include "madang/retrace.hlsli"

// The start of the Camera cbuffer of the view that is being drawn. In a shadow, Camera itself is not that one.
cbuffer DrawnView
{
    row_major float4x4 DrawnViewMatrix;
    row_major float4x4 DrawnProjection;
    row_major float4x4 DrawnViewProjection;
};

Varyings DisplaceVertex(uint index, uint slot, bool rich)
{
    Placement placement = Place(index, slot, LoadWorld(slot), rich);
    Varyings v = PlacedVaryings(index, slot, placement, rich);
    Vertex vertex;
    vertex.position = v.position;
    vertex.normal = v.normal;
    vertex.tangent = v.tangent;
    vertex.uv = v.uvs.xy;
    vertex.uv2 = v.uvs.zw;
    vertex.color = v.color;
    vertex.meshPosition = LoadVertexRecord(index).position;
    vertex.objectColor = LoadObjectColor(slot);
    vertex.objectData = LoadObjectData(slot);
    vertex.object = slot;
    Displace(vertex);

    v.position = vertex.position;
    v.normal = vertex.normal;
    v.tangent = vertex.tangent;
    v.uvs = float4(vertex.uv, vertex.uv2);
    v.color = vertex.color;
    v.clip = mul(v.position - CameraPosition, (float3x4)DrawnViewProjection) + DrawnProjection[3];
    if (placement.hidden)
        v.clip = float4(2, 2, 2, 1);
    return v;
}

Varyings VSDisplaced(uint slot : SLOT, uint index : SV_VertexID) { return DisplaceVertex(index, slot, false); }

Varyings VSDisplacedRich(uint slot : SLOT, uint index : SV_VertexID) { return DisplaceVertex(index, slot, true); }

MovingVaryings DisplaceMovingVertex(uint index, uint slot, bool rich)
{
    return RetraceVertex(DisplaceVertex(index, slot, rich), index, slot, Place(index, slot, LoadWorld(slot), rich), rich);
}

MovingVaryings VSDisplacedMoving(uint slot : SLOT, uint index : SV_VertexID) { return DisplaceMovingVertex(index, slot, false); }

MovingVaryings VSDisplacedRichMoving(uint slot : SLOT, uint index : SV_VertexID) { return DisplaceMovingVertex(index, slot, true); }

#endif
