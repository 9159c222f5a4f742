// What a pixel shader writes on a camera's target, given the colour to show. It goes after any header that has ToneMap.
//
// A view without post passes takes the colour as it is. A view with them has a floating-point target,
// which is tone mapped last. There a colour that has just come from ToneMap is written as the light
// that it stood for, and alpha tells the two apart: it is the share of a pixel that skips the curve.
// So a shader that knows nothing of this, and writes an alpha of 1, looks the same on both targets.
#ifndef MADANG_OUTPUT_HLSLI
#define MADANG_OUTPUT_HLSLI

// Keeps infinity out of 16-bit floats, as a blur would spread it.
float3 FiniteLight(float3 light) { return min(max(light, 0), 60000); }

#ifdef MADANG_ENVIRONMENT_HLSLI

bool IsToneMapped(float3 color) { return all(abs(color - LastToneMapped) <= 1e-6); }

float4 OpaqueOutput(float3 color)
{
    bool light = KeepsLight != 0 && IsToneMapped(color);
    return light ? float4(FiniteLight(LastExposedLight), 0) : float4(FiniteLight(color), 1);
}

// Blending needs the alpha, so the pipeline marks all of this as light. Any other colour is first
// given back what the foot of the curve will take from it.
float4 BlendedOutput(float4 color)
{
    float3 shown = saturate(color.rgb);
    float least = min(min(shown.r, min(shown.g, shown.b)), 0.04 + 0.04 * Adaptation);
    float before = 2 * least / max(Adaptation + sqrt(Adaptation * Adaptation + 25 * (1 - Adaptation) * least), 1e-9);
    float3 light = IsToneMapped(color.rgb) ? FiniteLight(LastExposedLight) : shown + (ToneMapping != 0 ? before - least : 0);
    return float4(KeepsLight != 0 ? light : shown, saturate(color.a));
}

#else

float4 OpaqueOutput(float3 color) { return float4(FiniteLight(color), 1); }

float4 BlendedOutput(float4 color) { return saturate(color); }

#endif

#endif
