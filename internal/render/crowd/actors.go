package crowd

import (
	"math"
	"math/bits"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// exactGrade is the grade of a pose in which nothing is rounded. Each one below allows twice the error of the next.
//
//hlsl:const records.hlsli
const exactGrade = 6

// Words of a row in the table of shared poses.
//
//hlsl:const records.hlsli
const (
	shareKey = iota
	sharePalette
	shareSlot // of an actor that has that pose
	shareWords
)

// mostShares is about the palettes that a frame has room for.
const mostShares = 1 << 17

// actors poses the objects that mix clips or bear others, and places what they bear. A scene that has none runs none of it.
type actors struct {
	own, seats, shares, acts *gpu.Buffer
	rows                     int // of shares, a power of two
}

func newActors(c *gpu.Context) actors {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	return actors{own: storage(), seats: storage(), shares: storage(), acts: storage()}
}

// begin starts a frame that has room for so many computed entries.
func (a *actors) begin(r *render.Renderer, room int) {
	a.rows = min(1<<bits.Len(uint(2*room/jobEntries)), mostShares)
	if !r.Animation.Acting() {
		a.shares.Fit(0)
		return
	}
	if gpu.UploadChanges(a.own, r.Animation.Own.Array); r.Seats.Any() {
		gpu.UploadChanges(a.seats, r.Seats.Array)
	}
	a.acts.Fit(8 * room / jobEntries)
	if a.shares.Fit(4 * shareWords * a.rows); r.GPU.Err == nil {
		a.shares.Fill(math.MaxUint32)
	}
}

// act comes before a view is culled, with its constants bound.
func (p *Pass) act(v *render.View) {
	g, a, seats := p.renderer.GPU, &p.actors, &p.renderer.Seats
	d := g.Device
	v.Time(partPose)
	bindBoth(d, "Acts", "ActsOut", a.acts)
	d.Bind("Own", a.own.Buffer)
	if p.kernels.choose == nil {
		p.kernels = actorKernels{
			g.Kernel(chooseProgram.Entry("CSChoose")), g.Kernel(chooseProgram.Entry("CSCall")),
			g.Kernel(actProgram.Entry("CSAct")), g.Kernel(carryProgram.Entry("CSCarry")),
		}
	}
	for round := 0; round < max(seats.Rounds, 1) && g.Err == nil; round++ {
		g.Dispatch(p.kernels.choose, p.renderer.Slots())
		g.Dispatch(p.kernels.call, 1)
		d.SetPipeline(p.kernels.act)
		if d.DispatchIndirect(p.culler.arguments.Buffer, 4*poseArguments); !seats.Any() {
			break
		}
		d.Bind("Seats", a.seats.Buffer)
		d.Bind("WorldsOut", p.renderer.Worlds().Buffer)
		g.Dispatch(p.kernels.carry, len(seats.Items))
	}
}

type actorKernels struct{ choose, call, act, carry *gfx.Pipeline }
