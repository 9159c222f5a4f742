package crowd

import (
	"iter"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// Which triangles of a draw the compute rasteriser keeps, and whether they hide others.
//
//hlsl:const records.hlsli
const (
	faceClockwise = 1 << iota
	faceAnticlockwise
	faceOccludes // the material cuts no holes
	faceFinishes // the small ones need no draw
	faceMirrored
)

// bundledShift is where, above those, the first draw of a bundle says how many that spans.
//
//hlsl:const records.hlsli
const bundledShift = 16

// groupRecord is what a view makes of one draw. A group is neighbouring draws that one call can cover.
//
//hlsl:record records.hlsli
type groupRecord struct {
	firstRun uint32 // in List
	runs     uint32 // of the whole group, if this draw leads it
	leader   uint32 // the group's first draw
	faces    uint32
}

// slice is neighbouring draws whose micro objects the compute rasteriser takes in one dispatch.
type slice struct {
	first, end int
	page       *render.Page // nil if it has no micro objects
	rich       bool
	gathers    bool
	objects    int
}

// mostSliceDraws is what a survivor has the bits for.
const mostSliceDraws = 1 << 15

// sliceConstants is the slice that is being drawn.
//
//hlsl:cbuffer records.hlsli Slicing
type sliceConstants struct {
	FirstDraw, EndDraw       uint32
	FirstCommand, EndCommand uint32
	FirstRun                 uint32 // in List
	MostTested               uint32 // pixels in the box of a triangle that is rasterised
	SurvivorCapacity         uint32
	ShadedGroup, ShadedEnd   uint32 // whose fragments are being shaded
}

// slicer divides the draws for a view, and holds what slice.hlsl works in.
type slicer struct {
	slices       []slice
	groups       []groupRecord // by draw
	constants    *gfx.Constants[sliceConstants]
	groupCopy    *gpu.Buffer
	stints, kept *gpu.Buffer
}

func newSlicer(c *gpu.Context) slicer {
	return slicer{
		constants: gpu.NewConstants[sliceConstants](c), groupCopy: c.NewBuffer(gfx.UseVertex),
		stints: c.NewBuffer(gfx.UseStorage), kept: c.NewBuffer(gfx.UseStorage),
	}
}

// divide makes a view's slices and groups.
func (p *Pass) divide(v *render.View) {
	s, l := &p.slicer, &p.layout
	s.slices, s.groups = append(s.slices[:0], slice{}), slices.Grow(s.groups[:0], len(l.draws))[:len(l.draws)]
	// Where a buffer cannot hold the survivors of every pixel, each slice takes a share of the objects.
	mostObjects := l.microObjects * p.raster.room / max(survivorsPerPixel*v.Viewport.Width*v.Viewport.Height, 1)
	leader, vertices := 0, 0
	for i := range l.draws {
		d, open := &l.draws[i], &s.slices[len(s.slices)-1]
		b, micro := &p.renderer.Batches[d.Batch], d.micro && p.raster.area > 0
		if i-open.first == mostSliceDraws ||
			micro && open.page != nil && (open.page != b.Shape.Page || open.rich != b.Rich() || open.objects+b.Count > mostObjects) {
			s.slices = append(s.slices, slice{first: i})
			open = &s.slices[len(s.slices)-1]
		}
		if open.end, open.gathers = i+1, open.gathers || d.gathered; micro {
			open.page, open.rich, open.objects = b.Shape.Page, b.Rich(), open.objects+b.Count
		}
		first := &l.draws[leader]
		if vertices += d.mostVertices; i == open.first || !d.gathered || !first.gathered || d.micro != first.micro ||
			vertices > mostGathered || !v.Alike(first.Draw, d.Draw) {
			leader, vertices = i, d.mostVertices
		}
		s.groups[i] = groupRecord{firstRun: uint32(l.firstRun(d.firstCommand)), leader: uint32(leader)}
		if s.groups[leader].runs += uint32(len(b.Shape.Levels)); micro {
			s.groups[i].faces = p.facesOf(v, d.Draw, b)
		}
	}
	if p.raster.leaves == fragments {
		p.bundle()
	}
	if l.gathers || p.raster.area > 0 {
		s.groupCopy.Set(gfx.Bytes(s.groups))
		s.stints.Fit(2 * gpu.TexelSize * (len(l.commands) + 1))
		s.kept.Fit(8*len(l.draws) + 4)
	}
}

func (p *Pass) facesOf(v *render.View, d *render.Draw, b *render.Batch) (faces uint32) {
	switch {
	case d.Material.DoubleSided():
		faces = faceClockwise | faceAnticlockwise
	case b.Mirrored:
		faces = faceAnticlockwise
	default:
		faces = faceClockwise
	}
	if d.Domain == render.Opaque && v.CanDraw(d, render.Survivors) {
		faces |= faceOccludes
		if p.raster.leaves == depths || p.raster.leaves == fragments && d.Material.Deferring() != "" {
			faces |= faceFinishes
		}
	}
	return faces | faceMirrored*flag(b.Mirrored)
}

// prepare rasterises a slice's micro objects, and writes the arguments of its groups.
func (p *Pass) prepare(v *render.View, s *slice) {
	l, d := &p.layout, p.renderer.GPU.Device
	constants := sliceConstants{
		FirstDraw: uint32(s.first), EndDraw: uint32(s.end), FirstCommand: uint32(l.draws[s.first].firstCommand), EndCommand: uint32(len(l.commands)),
		FirstRun: uint32(l.firstRun(0)), MostTested: p.raster.mostTested(), SurvivorCapacity: uint32(p.raster.room),
	}
	if s.end < len(l.draws) {
		constants.EndCommand = uint32(l.draws[s.end].firstCommand)
	}
	v.Time(partRaster)
	p.slicer.constants.Set(&constants)
	d.Bind("Slicing", p.slicer.constants)
	d.Bind("DrawGroups", p.slicer.groupCopy.Buffer)
	bindBoth(d, "Stints", "StintsOut", p.slicer.stints)
	bindBoth(d, "KeptStarts", "KeptOut", p.slicer.kept)
	if s.page != nil {
		p.rasterise(v, s)
	}
	if p.run(sliceProgram, "CSSettle", 1); s.page != nil && p.use(siftProgram, "CSOrder") {
		d.DispatchIndirect(p.culler.arguments.Buffer, 4*sliceArguments)
	}
	if s.gathers {
		p.run(sliceProgram, "CSGather", s.end-s.first)
		d.SetVertexBuffer(1, p.slicer.groupCopy.Buffer)
	}
	if s.page != nil && p.raster.leaves == fragments {
		p.shade(v, s, &constants)
	}
}

// drawSlice draws each group's whole objects and its survivors.
func (p *Pass) drawSlice(v *render.View, s *slice) {
	if s.page != nil || s.gathers {
		p.prepare(v, s)
	}
	v.Time(partDraw)
	// Taking the survivors last spares two changes of pipeline a group. But the order settles ties in depth,
	// so it must not differ between the paths while timings choose among them.
	last := p.raster.leaves != nothing
	for leader, d := range p.groupsOf(v, s) {
		if p.keeping == nil || !p.renderer.Batches[d.Batch].Displaced {
			p.drawWhole(v, d, leader)
		}
		if !last {
			p.drawSurvivors(v, s, d, leader)
		}
	}
	if last {
		for leader, d := range p.groupsOf(v, s) {
			p.drawSurvivors(v, s, d, leader)
		}
	}
}

// groupsOf yields the leader of each group of a slice that may be in sight, and a draw of it that is.
func (p *Pass) groupsOf(v *render.View, s *slice) iter.Seq2[int, *draw] {
	return func(yield func(int, *draw) bool) {
		for i, latest := s.first, -1; i < s.end; i++ {
			d, leader := &p.layout.draws[i], int(p.slicer.groups[i].leader)
			if !v.Levels[d.Batch].Any() || leader == latest {
				continue
			}
			if latest = leader; !yield(leader, d) {
				return
			}
		}
	}
}

func (p *Pass) drawWhole(v *render.View, d *draw, leader int) {
	device, arguments, levels := p.renderer.GPU.Device, p.culler.arguments.Buffer, v.Levels[d.Batch]
	switch {
	case d.gathered && v.UseDraw(d.Draw, render.Gathered):
		device.DrawIndirect(arguments, 4*(p.layout.groupArguments(leader)+gatheredArguments), 1)
	case !d.gathered && v.UseDraw(d.Draw, render.Instanced):
		device.DrawIndexedIndirect(arguments, 4*drawArguments(d.firstCommand+levels.Finest), levels.Coarsest-levels.Finest+1)
	}
}

func (p *Pass) drawSurvivors(v *render.View, s *slice, d *draw, leader int) {
	if device := p.renderer.GPU.Device; d.micro && s.page != nil && v.UseDraw(d.Draw, render.Survivors) {
		device.SetIndexBuffer(p.raster.indices.Buffer)
		device.DrawIndexedIndirect(p.culler.arguments.Buffer, 4*p.layout.groupArguments(leader), 1)
	}
}
