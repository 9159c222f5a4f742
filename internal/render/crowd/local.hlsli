// A node's local transform: read from baked frames, mixed, and written to a palette.

RWBuffer<float4> PosesOut;

struct Local
{
    float3 position;
    float4 rotation;
    float3 scale;
    uint parent;
};

Local SampleNode(uint before, uint after, float between, uint node)
{
    NodeRecord a = LoadNode(before, node), b = LoadNode(after, node);
    float3 ratio = (a.holds & uint3(HOLDS_POSITION, HOLDS_ROTATION, HOLDS_SCALE)) != 0 ? 0 : between;
    Local local;
    local.position = lerp(a.position, b.position, ratio.x);
    local.rotation = normalize(lerp(a.rotation, dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation, ratio.y));
    local.scale = lerp(a.scale, b.scale, ratio.z);
    local.parent = a.parent;
    return local;
}

float4 Slerp(float4 a, float4 b, float t)
{
    float cosine = dot(a, b), angle = max(acos(min(abs(cosine), 1)), 1e-2);
    float2 weights = angle < 0.1 ? float2(1 - t, t) : sin(float2(1 - t, t) * angle);
    return normalize(a * weights.x + (cosine < 0 ? -b : b) * weights.y);
}

Local Mix(Local from, Local to, float t)
{
    from.position = lerp(from.position, to.position, t);
    from.rotation = Slerp(from.rotation, to.rotation, t);
    from.scale = lerp(from.scale, to.scale, t);
    return from;
}

Affine ToAffine(Local local)
{
    float4 q = local.rotation;
    Affine m;
    m.x = float3(1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)) * local.scale.x;
    m.y = float3(2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)) * local.scale.y;
    m.z = float3(2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)) * local.scale.z;
    m.origin = local.position;
    return m;
}

Affine LoadInverseBind(uint bone) { return UnpackAffine(asfloat(Tables[bone + 1]), asfloat(Tables[bone + 2]), asfloat(Tables[bone + 3])); }

void StoreEntry(uint at, Affine m)
{
    PosesOut[at] = float4(m.x, m.y.x);
    PosesOut[at + 1] = float4(m.y.yz, m.z.xy);
    PosesOut[at + 2] = float4(m.z.z, m.origin);
}

// Four morph weights. They lie at the end of a frame.
float4 SampleMorphs(uint before, uint after, float between, uint at)
{
    return lerp(asfloat(Frames[before + at]), asfloat(Frames[after + at]), LoadFrame(before).holdsMorphs != 0 ? 0 : between);
}

// Weights that game code has set take the place of the clips'.
float4 ReplaceMorphs(float4 weights, uint replacements, uint texel)
{
    uint4 replacement = replacements != 0 ? Tables[replacements + texel] : NONE;
    return replacement != NONE ? asfloat(replacement) : weights;
}
