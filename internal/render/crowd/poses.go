package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// maxPaletteEntries bounds the computed poses of one frame at 96 MiB. Objects beyond it show their
// nearest baked frame.
const maxPaletteEntries = 1 << 21

// jobEntries is how many palette entries a posing job covers.
//
//hlsl:const records.hlsli
const jobEntries = 8

// stampShift is where a word of shown.hlsli has the frame's stamp, which spares clearing them all in every frame.
//
//hlsl:const records.hlsli
const stampShift = 27

// poses is the GPU's copy of a scene's animation, and the poses that it computes in a frame.
type poses struct {
	gpu    *gpu.Context
	anim   *anim.State
	kernel *gfx.Pipeline

	tracks, linked, clips, frames *gpu.Buffer
	palettes                      *gpu.Buffer // the baked ones, then the computed
	room                          int         // entries for the second kind
	baked                         int         // entries of the first

	jobs, shown *gpu.Buffer
	stamp       uint32
	now, before tally
	backwards   bool
	viewed      bool // a view of this frame has been drawn
}

// tally is what one frame has posed.
type tally struct{ totals, placed *gpu.Buffer }

func newPoses(c *gpu.Context, state *anim.State) poses {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	return poses{
		gpu: c, anim: state, kernel: c.Kernel(poseProgram.Entry("CSPose")),
		tracks: storage(), linked: storage(), clips: storage(), frames: storage(), palettes: storage(),
		jobs: storage(), shown: storage(), now: tally{storage(), storage()}, before: tally{storage(), storage()},
	}
}

// begin starts a frame, with room for so many computed entries if it can.
func (p *poses) begin(r *render.Renderer, wanted int) {
	if p.anim.Acting() { // an actor may be posed again for a view that needs it finer
		wanted += wanted/3 + min(exactGrade*wanted, maxPaletteEntries/8)
	}
	if r.KeepPoses {
		wanted *= 2
	}
	baked, buffer := len(p.anim.Palettes.Items), p.palettes.Buffer
	room := min(wanted, maxPaletteEntries, max(p.gpu.MaxBuffer/(3*gpu.TexelSize)-baked, 0))
	moved := room != p.room || baked != p.baked || p.anim.Palettes.Copied != baked
	p.room, p.baked, p.viewed = room, baked, false
	gpu.UploadChanges(p.tracks, p.anim.Tracks)
	gpu.UploadChanges(p.linked, p.anim.Linked)
	gpu.UploadChanges(p.clips, p.anim.Clips.Array)
	gpu.UploadEnd(p.frames, &p.anim.Frames, 0)
	gpu.UploadEnd(p.palettes, &p.anim.Palettes, p.room)

	if r.KeepPoses {
		p.now, p.before, p.backwards = p.before, p.now, !p.backwards
		if moved = p.before.placed.Fit(8*r.Slots()) || moved || buffer != p.palettes.Buffer; moved && p.gpu.Err == nil {
			p.before.placed.Fill(math.MaxUint32)
		}
	}
	p.now.placed.Fit(8 * r.Slots())
	p.now.totals.Fit(4 * totalWords)
	p.before.totals.Fit(4 * totalWords)
	p.jobs.Fit(4 * p.room / jobEntries)
	fresh := p.shown.Fit(4 * r.Slots())
	if p.gpu.Err != nil {
		return
	}
	if p.now.totals.Fill(0); r.KeepPoses {
		p.now.placed.Fill(math.MaxUint32)
	}
	if p.stamp++; fresh || p.stamp == 1<<(32-stampShift) {
		p.shown.Fill(0)
		p.stamp = 1
	}
}

func (p *poses) bind() {
	d := p.gpu.Device
	d.Bind("Tracks", p.tracks.Buffer)
	d.Bind("Linked", p.linked.Buffer)
	d.Bind("Clips", p.clips.Buffer)
	d.Bind("Frames", p.frames.Buffer)
	d.Bind("PosesOut", p.palettes.Buffer)
	d.Bind("TotalsBefore", p.before.totals.Buffer)
	bindBoth(d, "Jobs", "JobsOut", p.jobs)
	bindBoth(d, "Shown", "ShownOut", p.shown)
	bindBoth(d, "Totals", "TotalsOut", p.now.totals)
	bindBoth(d, "Placed", "PlacedOut", p.now.placed)
}

// bindBoth binds a buffer that is both written and read under two names, as HLSL needs two types for it.
func bindBoth(d *gfx.Device, read, written string, b *gpu.Buffer) {
	d.Bind(read, b.Buffer)
	d.Bind(written, b.Buffer)
}
