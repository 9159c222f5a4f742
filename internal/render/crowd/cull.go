package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// culler holds what cull.hlsl works in.
type culler struct {
	constants           *gfx.Constants[cullConstants]
	counts, bins, ranks *gpu.Buffer
	list, arguments     *gpu.Buffer

	classifiers       map[classifier]*gfx.Pipeline
	arrange, fillList *gfx.Pipeline
}

// classifier is what tells the forms of CSClassify apart. A scene pays only for those that it needs.
type classifier struct{ rare, again, occluded, kept bool }

func (c *culler) classify(g *gpu.Context, form classifier) *gfx.Pipeline {
	if c.classifiers[form] == nil {
		name := "CSClassify"
		if form.rare {
			name += "Rare"
		} else if form.again || form.kept {
			name += "Again"
		}
		if form.occluded {
			name += "Occluded"
		} else if form.kept {
			name += "Kept"
		}
		c.classifiers[form] = g.Kernel(cullProgram.Entry(name))
	}
	return c.classifiers[form]
}

// cullConstants is one round of one view.
//
//hlsl:cbuffer records.hlsli Culling
type cullConstants struct {
	SlotCount, CommandCount   uint32
	Layers                    uint32
	RefusedFlags              uint32 // batches with one of these are left out
	ClockSecond               uint32
	ClockFraction             float32
	PaletteStart              uint32 // where computed poses begin in Poses, after the baked ones
	JobCapacity               uint32
	JobLimit                  uint32 // a shadow leaves some of that to its camera
	Backwards                 uint32 // jobs are handed out from the far end
	Stamp                     uint32 // of the frame
	ShareMask                 uint32 // one less than the rows of Shares
	SeatCount                 uint32
	LaterView                 uint32  // this is not the frame's first view
	PixelsPerMetre            float32 // at a clip w of 1
	Tolerance                 float32 // the error that may show, in pixels
	LeastTolerance            float32 // that of the smallest characters' levels
	MicroArea                 float32 // triangles below this area, in pixels, go through the compute rasteriser
	NearDepth                 float32 // 0, or far below for a view that keeps what is before its near plane
	SmallestSize, LargestSize float32 // in pixels
	KeptDraw                  uint32  // counts those of a kept map, from 1
	SlightSize                float32 // of the casters there whose changes may wait
}

// Words of the totals buffer.
//
//hlsl:const records.hlsli
const (
	jobsWanted = iota
	jobsStart
	jobsEnd
	jobsFar // wanted for actors that are not near
	actsWanted
	actsCalled
	posesKept // 1 unless this frame has overwritten poses of the one before
	survivors
	totalWords
)

// posesKeptWord is all that a vertex shader reads of those.
//
//hlsl:const ../include/madang/records/poses.hlsli
const posesKeptWord = posesKept //nolint:unused // shaders read it

func newCuller(c *gpu.Context) culler {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	kernel := func(name string) *gfx.Pipeline { return c.Kernel(cullProgram.Entry(name)) }
	return culler{
		constants: gpu.NewConstants[cullConstants](c),
		counts:    storage(), bins: storage(), ranks: storage(),
		list: c.NewBuffer(gfx.UseStorage | gfx.UseVertex), arguments: c.NewBuffer(gfx.UseStorage | gfx.UseIndirect),
		classifiers: map[classifier]*gfx.Pipeline{}, arrange: kernel("CSArrange"), fillList: kernel("CSList"),
	}
}

func (c *culler) fit(l *layout, slots int) {
	c.counts.Fit(4 * l.bins)
	c.bins.Fit(8 * l.bins)
	c.ranks.Fit(8 * slots)
	c.list.Fit(4 * l.firstRun(len(l.commands)+1))
	c.arguments.Fit(4 * l.groupArguments(len(l.draws)))
}

func (c *culler) bind(d *gfx.Device, l *layout) {
	bindBoth(d, "Counts", "CountsOut", c.counts)
	bindBoth(d, "Bins", "BinsOut", c.bins)
	bindBoth(d, "Ranks", "RanksOut", c.ranks)
	bindBoth(d, "List", "ListOut", c.list)
	d.Bind("Culling", c.constants)
	d.Bind("Batches", l.batchCopy.Buffer)
	d.Bind("Reaches", l.reachCopy.Buffer)
	d.Bind("Commands", l.commandCopy.Buffer)
	d.Bind("ArgumentsOut", c.arguments.Buffer)
}

// cull sorts the objects of a round into bins, and poses them.
func (p *Pass) cull(v *render.View, r round) {
	g, c, l, slots := p.renderer.GPU, &p.culler, &p.layout, p.renderer.Slots()
	second, fraction := math.Modf(p.poses.anim.Clock())
	constants := cullConstants{
		SlotCount: uint32(slots), CommandCount: uint32(len(l.commands)), Layers: v.Layers,
		ClockSecond: uint32(second), ClockFraction: float32(fraction),
		PaletteStart: uint32(3 * len(p.poses.anim.Palettes.Items)), JobCapacity: uint32(p.poses.room / jobEntries),
		JobLimit: uint32(p.poses.room / jobEntries), Backwards: flag(p.poses.backwards), Stamp: p.poses.stamp,
		ShareMask: uint32(p.actors.rows - 1), SeatCount: uint32(len(p.renderer.Seats.Items)), LaterView: flag(p.poses.viewed),
		PixelsPerMetre: v.PixelsPerMetre(), Tolerance: v.Tolerance, LeastTolerance: v.LeastTolerance(), MicroArea: p.raster.area,
		SmallestSize: r.smallest, LargestSize: r.largest,
	}
	if v.Shadow {
		if constants.RefusedFlags = batchNoShadow; v.SunShadow() {
			constants.NearDepth = -1e30
		}
		if p.poses.room < l.paletteEntries {
			constants.JobLimit /= 2
		}
	}
	if k := p.keeping; k != nil {
		constants.KeptDraw, constants.SlightSize = uint32(k.draws), k.slight
	}
	c.constants.Set(&constants)
	c.bind(g.Device, l)
	p.poses.bind()
	bindBoth(g.Device, "Shares", "SharesOut", p.actors.shares)
	acting := p.poses.anim.Acting()
	if acting && !r.occlusion { // which is a second round
		p.act(v)
	}

	v.Time(partCull)
	c.counts.Fill(0)
	if classify := c.classify(g, classifier{l.anyDisplaced || acting, p.poses.viewed && l.paletteEntries > 0, r.occlusion, p.keeping != nil}); classify != nil {
		g.Dispatch(classify, slots)
	}
	if p.keeping != nil {
		p.run(cullProgram, "CSCountDue", slots)
	}
	g.Dispatch(c.arrange, len(l.commands)+1)
	g.Dispatch(c.fillList, slots)
	if l.paletteEntries > 0 {
		v.Time(partPose)
		g.Device.SetPipeline(p.poses.kernel)
		g.Device.DispatchIndirect(c.arguments.Buffer, 4*poseArguments)
	}
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
