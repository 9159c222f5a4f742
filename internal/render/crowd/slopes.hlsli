// Lets a material's own source run in a compute shader, which has no neighbouring pixels to take derivatives from.
//
// The material runs three times: for the pixel to the right, for the one below, and for its own. Each derivative
// notes its argument in one of the first two runs, and in the last gives the difference. Compilers then drop all
// of the first two runs but what leads to those arguments. So no derivative may depend on another, or lie in a
// branch that differs between the runs.

static const uint RIGHT_RUN = 0, BELOW_RUN = 1, OWN_RUN = 2;

static uint Run, Derivatives;
static float3 Noted[24];

void BeginRun(uint run)
{
    Run = run;
    Derivatives = 0;
}

float3 Slope(float3 value, uint run)
{
    uint at = Derivatives;
    Derivatives++;
    if (Run == run)
        Noted[at] = value;
    return Run == OWN_RUN ? Noted[at] - value : 0;
}

float2 Slope(float2 value, uint run) { return Slope(value.xyy, run).xy; }

float Slope(float value, uint run) { return Slope(value.xxx, run).x; }

#define ddx(value) Slope(value, RIGHT_RUN)
#define ddy(value) Slope(value, BELOW_RUN)
#define fwidth(value) (abs(ddx(value)) + abs(ddy(value)))
#define Sample(how, uv) SampleGrad(how, uv, ddx(uv), ddy(uv))
#define SampleBias(how, uv, bias) SampleGrad(how, uv, ddx(uv) * exp2(bias), ddy(uv) * exp2(bias))
