cbuffer Numbers { uint4 numbers; };

StructuredBuffer<float4> colors;

float4 four(uint i) { return colors[i] * colors[i / 3] * colors[i / 5] * colors[i / 7]; }

// heavy is many instructions that, below 8, multiply colors[0] by itself. A driver that finds a
// constant deciding whether they run may compile the shader again for each value of it.
float4 heavy(uint i) { return four(i / 8) * four(i / 9) * four(i / 11) * four(i / 13); }
