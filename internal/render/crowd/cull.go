package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// culler holds what cull.hlsl works in.
type culler struct {
	constants                  *gfx.Constants[cullConstants]
	counts, bins, totals, jobs *gpu.Buffer
	ranks, placed              *gpu.Buffer
	list, arguments            *gpu.Buffer

	classifiers       map[classifier]*gfx.Pipeline
	arrange, fillList *gfx.Pipeline
}

// classifier is what tells the forms of CSClassify apart. A scene pays only for those that it needs.
type classifier struct{ displaced, occluded bool }

func (c *culler) classify(g *gpu.Context, form classifier) *gfx.Pipeline {
	if c.classifiers[form] == nil {
		name := "CSClassify"
		if form.displaced {
			name += "Displaced"
		}
		if form.occluded {
			name += "Occluded"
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
	PixelsPerMetre            float32 // at a clip w of 1
	Tolerance                 float32 // the error that may show, in pixels
	MicroArea                 float32 // triangles below this area, in pixels, go through the compute rasteriser
	NearDepth                 float32 // 0, or far below for a view that keeps what is before its near plane
	SmallestSize, LargestSize float32 // in pixels
	SurvivorCapacity          uint32
}

// Words of the totals buffer.
//
//hlsl:const records.hlsli
const (
	jobsWanted = iota
	jobsStart
	jobsEnd
	survivors
	totalWords
)

func newCuller(c *gpu.Context) culler {
	storage := func() *gpu.Buffer { return c.NewBuffer(gfx.UseStorage) }
	kernel := func(name string) *gfx.Pipeline { return c.Kernel(cullProgram.Entry(name)) }
	return culler{
		constants: gpu.NewConstants[cullConstants](c),
		counts:    storage(), bins: storage(), totals: storage(), jobs: storage(), ranks: storage(), placed: storage(),
		list: c.NewBuffer(gfx.UseStorage | gfx.UseVertex), arguments: c.NewBuffer(gfx.UseStorage | gfx.UseIndirect),
		classifiers: map[classifier]*gfx.Pipeline{}, arrange: kernel("CSArrange"), fillList: kernel("CSList"),
	}
}

func (c *culler) fit(l *layout, slots, paletteRoom int) {
	c.counts.Fit(4 * l.bins)
	c.bins.Fit(8 * l.bins)
	c.totals.Fit(4 * totalWords)
	c.jobs.Fit(4 * paletteRoom / jobEntries)
	c.ranks.Fit(8 * slots)
	c.placed.Fit(8 * slots)
	c.list.Fit(4 * l.listed)
	c.arguments.Fit(4 * l.rasterArguments(len(l.commands)))
}

// bind binds each buffer that is both written and read under two names, as HLSL needs two types for it.
func (c *culler) bind(d *gfx.Device, l *layout) {
	for _, b := range [...]struct {
		read, written string
		*gpu.Buffer
	}{
		{"Counts", "CountsOut", c.counts}, {"Bins", "BinsOut", c.bins}, {"Totals", "TotalsOut", c.totals}, {"Jobs", "JobsOut", c.jobs},
		{"Ranks", "RanksOut", c.ranks}, {"Placed", "PlacedOut", c.placed}, {"List", "ListOut", c.list},
	} {
		d.Bind(b.read, b.Buffer.Buffer)
		d.Bind(b.written, b.Buffer.Buffer)
	}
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
		PixelsPerMetre: v.PixelsPerMetre(), Tolerance: v.Tolerance, MicroArea: p.raster.viewArea(v.Viewport),
		SmallestSize: r.smallest, LargestSize: r.largest, SurvivorCapacity: uint32(p.raster.survivorRoom(v.Viewport)),
	}
	if v.Shadow {
		constants.RefusedFlags, constants.NearDepth = batchNoShadow, -1e30
	}
	c.constants.Set(&constants)
	c.bind(g.Device, l)
	p.poses.bind()

	v.Time(partCull)
	c.counts.Fill(0)
	if classify := c.classify(g, classifier{l.anyDisplaced, r.occlusion}); classify != nil {
		g.Dispatch(classify, slots)
	}
	g.Dispatch(c.arrange, len(l.commands)+1)
	g.Dispatch(c.fillList, slots)
	if l.paletteEntries > 0 {
		v.Time(partPose)
		g.Device.SetPipeline(p.poses.kernel)
		g.Device.DispatchIndirect(c.arguments.Buffer, 4*poseArguments)
	}
}
