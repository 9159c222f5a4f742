package crowd

import (
	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/anim"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// maxPaletteEntries bounds the computed poses of one view at 96 MiB. Objects beyond it show their
// nearest baked frame.
const maxPaletteEntries = 1 << 21

// jobEntries is how many palette entries a posing job covers.
//
//hlsl:const records.hlsli
const jobEntries = 8

// poses is the GPU's copy of a scene's animation.
type poses struct {
	gpu    *gpu.Context
	anim   *anim.State
	kernel *gfx.Pipeline

	tracks, fading, clips, frames *gpu.Buffer
	palettes                      *gpu.Buffer // the baked ones, then those that a view computes
	room                          int         // entries for the second kind
}

func newPoses(c *gpu.Context, state *anim.State) poses {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	return poses{
		gpu: c, anim: state, kernel: c.Kernel(poseProgram.Entry("CSPose")),
		tracks: storage(), fading: storage(), clips: storage(), frames: storage(), palettes: storage(),
	}
}

// upload also makes room for so many computed entries, if it can.
func (p *poses) upload(wanted int) {
	p.room = min(wanted, maxPaletteEntries, max(p.gpu.MaxBuffer/(3*gpu.TexelSize)-len(p.anim.Palettes.Items), 0))
	gpu.UploadChanges(p.tracks, p.anim.Tracks)
	gpu.UploadChanges(p.fading, p.anim.Fading)
	gpu.UploadChanges(p.clips, p.anim.Clips.Array)
	gpu.UploadEnd(p.frames, &p.anim.Frames, 0)
	gpu.UploadEnd(p.palettes, &p.anim.Palettes, p.room)
}

func (p *poses) bind() {
	d := p.gpu.Device
	d.Bind("Tracks", p.tracks.Buffer)
	d.Bind("FadingTracks", p.fading.Buffer)
	d.Bind("Clips", p.clips.Buffer)
	d.Bind("Frames", p.frames.Buffer)
	d.Bind("PosesOut", p.palettes.Buffer)
}
