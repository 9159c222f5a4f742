package render

import (
	"math"

	"github.com/madang-engine/madang/gfx"
)

const (
	// maxPaletteEntries bounds the computed poses of one view at 96 MiB. Objects beyond it show
	// their nearest baked frame.
	maxPaletteEntries = 1 << 21
	// fewMembers is the most objects in a batch that the CPU looks at, to skip draws that would be empty.
	fewMembers = 16
)

// Byte offsets in the arguments buffer; tables.hlsli has the same.
const (
	poseArguments     = 0
	survivorArguments = 4 * 4
)

func drawArguments(command int) int { return 4 * (8 + 5*command) }

func (l *layout) rasterArguments(command int) int {
	return drawArguments(len(l.commands)/2) + 4*3*command
}

// culler holds what cull.hlsl and pose.hlsl work in.
type culler struct {
	culling                    *gfx.Constants[cullConstants]
	counts, bins, totals, jobs buffer
	ranks, placed              buffer
	list, arguments            buffer
}

type cullConstants struct {
	SlotCount, CommandCount   uint32
	Layers, RefusedFlags      uint32
	ClockSecond               uint32
	ClockFraction             float32
	PaletteStart, JobCapacity uint32
	PixelsPerMetre, Tolerance float32
	MicroArea, NearDepth      float32
	SmallestSize, LargestSize float32
	SurvivorCapacity          uint32
}

func (r *Renderer) newCuller() culler {
	storage := buffer{usage: gfx.UseStorage}
	return culler{
		culling: newConstants[cullConstants](r),
		counts:  storage, bins: storage, totals: storage, jobs: storage, ranks: storage, placed: storage,
		list: buffer{usage: gfx.UseStorage | gfx.UseVertex}, arguments: buffer{usage: gfx.UseStorage | gfx.UseIndirect},
	}
}

// paletteRoom returns the entries for a view's computed poses, which share a buffer with the baked ones.
func (r *Renderer) paletteRoom() int {
	return min(r.layout.paletteEntries, maxPaletteEntries, max(r.maxBuffer/(3*texelSize)-len(r.anim.Palettes.Items), 0))
}

// drawQueues draws the opaque and mask queues. A heavy view takes its objects in rounds, from large
// on screen to small, and each round skips what the earlier ones hide. Nothing is carried from frame
// to frame, so a camera cut or a moving wall cannot make anything vanish.
func (r *Renderer) drawQueues() {
	if !r.narrowLevels() {
		return
	}
	l, slots := &r.layout, len(r.instances.items)
	r.counts.fit(r, 4*l.bins)
	r.bins.fit(r, 8*l.bins)
	r.totals.fit(r, 4*4)
	r.jobs.fit(r, 4*r.paletteRoom()/jobEntries)
	r.ranks.fit(r, 8*slots)
	r.placed.fit(r, 8*slots)
	r.list.fit(r, 4*l.listed)
	r.arguments.fit(r, l.rasterArguments(len(l.commands)/2))
	sizes := r.rounds()
	if r.prepareRasteriser(); r.err != nil {
		return
	}
	r.totals.Fill(0)
	largest := float32(math.MaxFloat32)
	for round, smallest := range sizes {
		if round > 0 && !r.buildPyramid() {
			return
		}
		r.cull(smallest, largest, round > 0)
		r.drawBins()
		largest = smallest
	}
}

// narrowLevels finds the levels at which each batch may be drawn, and reports whether the view sees any batch.
func (r *Renderer) narrowLevels() (seen bool) {
	for i := range r.batches {
		b := &r.batches[i]
		if b.finest, b.coarsest = maxLevels, -1; b.Shape == nil || !r.view.sees(b) {
			continue
		}
		if b.count > fewMembers {
			b.finest, b.coarsest = 0, b.Shape.levelFor(0, r.view.Tolerance)
		} else {
			for slot := range r.visible(b) {
				if most, fewest, inside := r.measure(b, slot); inside {
					b.finest = min(b.finest, b.Shape.levelFor(most, r.view.Tolerance))
					b.coarsest = max(b.coarsest, b.Shape.levelFor(fewest, r.view.Tolerance))
				}
			}
		}
		seen = seen || b.finest <= b.coarsest
	}
	return seen
}

// cull sorts the objects whose size in pixels lies in a range into bins, and poses them.
func (r *Renderer) cull(smallest, largest float32, occlusion bool) {
	d, v, l := r.device, &r.view, &r.layout
	second, fraction := math.Modf(r.anim.Clock())
	constants := cullConstants{
		SlotCount: uint32(len(r.instances.items)), CommandCount: uint32(len(l.commands) / 2), Layers: v.Layers,
		ClockSecond: uint32(second), ClockFraction: float32(fraction),
		PaletteStart: uint32(3 * len(r.anim.Palettes.Items)), JobCapacity: uint32(r.paletteRoom() / jobEntries),
		PixelsPerMetre: v.pixelsPerMetre(), Tolerance: v.Tolerance, MicroArea: r.viewMicroArea(),
		SmallestSize: smallest, LargestSize: largest, SurvivorCapacity: uint32(r.survivorRoom()),
	}
	if v.shadow {
		constants.RefusedFlags, constants.NearDepth = batchNoShadow, -1e30
	}
	r.culling.Set(&constants)
	r.bindCulling()

	r.begun(PassCull)
	r.counts.Fill(0)
	classify := r.kernels.classify
	if occlusion {
		classify = r.kernels.classifyOccluded
	}
	r.dispatch(classify, len(r.instances.items))
	r.dispatch(r.kernels.arrange, len(l.commands)/2+1)
	r.dispatch(r.kernels.list, len(r.instances.items))
	if l.paletteEntries > 0 {
		r.begun(PassPose)
		d.SetPipeline(r.kernels.pose)
		d.DispatchIndirect(r.arguments.Buffer, poseArguments)
	}
}

// bindCulling binds each buffer that is both written and read under two names, as HLSL needs two types for it.
func (r *Renderer) bindCulling() {
	r.bindScene()
	for _, b := range [...]struct {
		read, written string
		*gfx.Buffer
	}{
		{"Counts", "CountsOut", r.counts.Buffer}, {"Bins", "BinsOut", r.bins.Buffer},
		{"Totals", "TotalsOut", r.totals.Buffer}, {"Jobs", "JobsOut", r.jobs.Buffer},
		{"Ranks", "RanksOut", r.ranks.Buffer}, {"Placed", "PlacedOut", r.placed.Buffer},
		{"List", "ListOut", r.list.Buffer}, {"Poses", "PosesOut", r.poses.Buffer},
	} {
		r.device.Bind(b.read, b.Buffer)
		r.device.Bind(b.written, b.Buffer)
	}
	d := r.device
	d.Bind("Culling", r.culling)
	d.Bind("Batches", r.batchTable.Buffer)
	d.Bind("Commands", r.commands.Buffer)
	d.Bind("Tracks", r.tracks.Buffer)
	d.Bind("FadingTracks", r.fading.Buffer)
	d.Bind("Clips", r.clips.Buffer)
	d.Bind("Frames", r.frames.Buffer)
	d.Bind("ArgumentsOut", r.arguments.Buffer)
}

func (r *Renderer) drawBins() {
	r.device.SetVertexBuffer(0, r.list.Buffer)
	for i := range r.layout.draws {
		d := &r.layout.draws[i]
		b := &r.batches[d.batch]
		if b.finest > b.coarsest {
			continue
		}
		micro := b.micro && r.viewMicroArea() > 0
		if micro {
			r.rasterise(d)
		}
		r.begun(PassOpaque)
		if r.useShape(d, false) {
			r.device.DrawIndexedIndirect(r.arguments.Buffer, drawArguments(d.firstCommand+b.finest), b.coarsest-b.finest+1)
		}
		if micro && r.useShape(d, true) {
			r.device.DrawIndirect(r.arguments.Buffer, survivorArguments, 1)
		}
	}
}

// begun counts what follows towards a pass, or towards the shadows that the view is for.
func (r *Renderer) begun(pass Pass) {
	if r.view.shadow {
		pass = PassShadows
	}
	r.options.Profiler.Begin(pass)
}
