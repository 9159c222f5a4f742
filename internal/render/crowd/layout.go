package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
	"github.com/madang-engine/madang/vmath"
)

// Flags of a batch.
//
//hlsl:const records.hlsli
const (
	batchMicro = 1 << iota
	batchThin
	batchTransparent
	batchNoShadow
	batchDisplaced // a material moves its vertices
	batchInFull    // it does without levels of detail
	batchAnimated
	batchRestless // its shadow may change though its objects do not
)

// batchStampShift is where stampDraws puts its bits, above those.
const batchStampShift = 8

const (
	// microTriangles is the least that a scene's crowds must have, at their coarsest, to repay the compute rasteriser's dispatches.
	microTriangles = 1 << 14
	// mostClusters is what one of those can cover.
	mostClusters = gpu.GridWidth * gfx.MaxGroups
	// manyCommands is the levels of crowds from which their calls cost more than gathering them does.
	manyCommands = 256
	// mostGathered is the vertices that one call may come to.
	mostGathered = math.MaxInt32
)

// batchRecord is what the GPU knows of a batch.
//
//hlsl:record records.hlsli
type batchRecord struct {
	shape    uint32 // in Tables
	layer    uint32 // one bit; 0 for a batch that draws nothing
	firstBin uint32 // each level has a bin for the hardware path and, after it, one for the compute rasteriser
	flags    uint32
}

// command is one level of one draw.
//
//hlsl:record records.hlsli
type command struct {
	firstBin     uint32 // of its batch
	bin          uint32
	listStart    uint32 // of its batch
	draw         uint32
	firstIndex   uint32
	indexCount   uint32
	clusters     uint32
	firstCluster uint32
}

// draw is a draw of the queues, and where its levels lie.
type draw struct {
	*render.Draw
	firstCommand int
	mostVertices int  // if all its objects were drawn whole
	micro        bool // small triangles may take the compute rasteriser
	gathered     bool // one call draws all its levels, and those of its group
}

// layout gives each batch its bins and its part of the list of visible objects, and each draw its commands.
type layout struct {
	version  int // of the queues
	draws    []draw
	batches  []batchRecord
	starts   []command // by batch: what its commands have in common
	commands []command
	reaches  []vmath.Vec4 // by batch

	bins, listed   int
	paletteEntries int // if every animated object were posed at once
	leastTriangles int // if every object were drawn at its coarsest
	keptTriangles  int // of those, in batches that a kept map may hold
	microTriangles int // of those, in batches that may take the compute rasteriser
	microObjects   int // in those batches, once for each draw
	microClusters  int // if they all took it in full
	gathers        bool
	anyDisplaced   bool

	batchCopy, commandCopy, reachCopy *gpu.Buffer
	snapsAsExpected                   bool // the hardware snaps vertices as raster.hlsl does
}

func newLayout(c *gpu.Context) layout {
	return layout{batchCopy: c.NewBuffer(0), commandCopy: c.NewBuffer(0), reachCopy: c.NewBuffer(0), snapsAsExpected: c.Device.Info().SubpixelBits == 8}
}

func (l *layout) arrange(r *render.Renderer) {
	*l = layout{
		version: r.Queues.Version, draws: l.draws[:0], batches: l.batches[:0], starts: l.starts[:0], commands: l.commands[:0],
		batchCopy: l.batchCopy, commandCopy: l.commandCopy, reaches: l.reaches[:0], reachCopy: l.reachCopy, snapsAsExpected: l.snapsAsExpected,
	}
	crowded := 0
	for i := range r.Batches {
		crowded += l.microWorth(&r.Batches[i])
	}
	for i := range r.Batches {
		l.starts = append(l.starts, command{firstBin: uint32(l.bins), listStart: uint32(l.listed)})
		l.batches = append(l.batches, l.addBatch(&r.Batches[i], crowded >= microTriangles))
	}
	for _, queue := range [...][]render.Draw{r.Queues.Transparent, r.Queues.Whole} {
		for _, d := range queue {
			l.batches[d.Batch].flags |= batchTransparent
		}
	}
	l.listDraws(r)
	l.stampDraws(r)
	for i := range l.draws {
		l.addCommands(i, &r.Batches[l.draws[i].Batch])
	}
	l.batchCopy.Set(gfx.Bytes(l.batches))
	l.commandCopy.Set(gfx.Bytes(l.commands))
	if l.anyDisplaced {
		for i := range r.Batches {
			l.reaches = append(l.reaches, r.Batches[i].Reach.Local.Vec4(r.Batches[i].Reach.Metres))
		}
	}
	l.reachCopy.Set(gfx.Bytes(l.reaches))
}

// microWorth returns a batch's triangles at its coarsest, or 0 if the compute rasteriser is not for it.
func (l *layout) microWorth(b *render.Batch) int {
	s := b.Shape
	if s == nil || b.Displaced || s.Rewritable() || s.Thin || !l.snapsAsExpected {
		return 0
	}
	manyDraws := b.Count > render.FewMembers && len(s.Levels) > 1 // a shape of one level is a single draw as it is
	if least := b.Count * s.Levels[len(s.Levels)-1].Triangles; manyDraws || least >= microTriangles {
		return least
	}
	return 0
}

func (l *layout) addBatch(b *render.Batch, crowded bool) batchRecord {
	s := b.Shape
	if s == nil {
		return batchRecord{}
	}
	record := batchRecord{shape: s.Record.Start, layer: 1 << b.Layer, firstBin: math.MaxUint32}
	least := b.Count * s.Levels[len(s.Levels)-1].Triangles
	if clusters := l.microClusters + b.Room*s.MostClusters(); crowded && l.microWorth(b) > 0 && clusters <= mostClusters {
		record.flags, l.microTriangles, l.microClusters = batchMicro, l.microTriangles+least, clusters
	}
	if s.Thin {
		record.flags |= batchThin
	}
	if b.Displaced {
		record.flags, l.anyDisplaced = record.flags|batchDisplaced, true
	}
	if b.InFull() {
		record.flags |= batchInFull
	}
	if b.NoShadow {
		record.flags |= batchNoShadow
	} else if !b.Displaced {
		l.keptTriangles += least
	}
	if b.Form == render.Animator {
		record.flags |= batchAnimated
	}
	if b.Form == render.Animator || b.Customized {
		l.paletteEntries += b.Room * ((s.Rig.Entries() + jobEntries - 1) / jobEntries * jobEntries)
	}
	l.bins, l.listed, l.leastTriangles = l.bins+2*len(s.Levels), l.listed+b.Room, l.leastTriangles+least
	return record
}

// listDraws keeps the order of the queue, unless there are so many that they are gathered. Then those that are alike come together.
func (l *layout) listDraws(r *render.Renderer) {
	commands := 0
	for i := range r.Queues.Solid {
		d := draw{Draw: &r.Queues.Solid[i]}
		b := &r.Batches[d.Batch]
		for _, indices := range d.Section.Indices {
			d.mostVertices = max(d.mostVertices, b.Room*int(indices.Count))
		}
		d.micro = l.batches[d.Batch].flags&batchMicro != 0
		if d.gathered = b.Count > render.FewMembers && !b.Displaced && d.mostVertices <= mostGathered; d.gathered {
			commands += len(b.Shape.Levels)
		}
		l.draws = append(l.draws, d)
	}
	if l.gathers = commands >= manyCommands; !l.gathers {
		for i := range l.draws {
			l.draws[i].gathered = false
		}
		return
	}
	key := func(d draw) [7]uint32 {
		if b := &r.Batches[d.Batch]; d.gathered {
			return [...]uint32{1, uint32(b.Shape.Page.Order), flag(b.Rich()), flag(d.micro), flag(b.Mirrored), flag(d.Material.DoubleSided()), uint32(d.Section.Mode())}
		}
		return [7]uint32{}
	}
	slices.SortStableFunc(l.draws, func(a, b draw) int {
		x, y := key(a), key(b)
		return cmp.Or(cmp.Compare(a.Domain, b.Domain), slices.Compare(x[:], y[:]))
	})
}

func (l *layout) addCommands(index int, b *render.Batch) {
	d := &l.draws[index]
	c := l.starts[d.Batch]
	if l.batches[d.Batch].firstBin, d.firstCommand, c.draw = c.firstBin, len(l.commands), uint32(index); d.micro {
		l.microObjects += b.Count
	}
	for level := range b.Shape.Levels {
		indices, clusters := d.Section.Indices[level], d.Section.Clusters[level]
		c.bin, c.firstIndex, c.indexCount = c.firstBin+2*uint32(level), indices.First, indices.Count
		c.firstCluster, c.clusters = clusters.First, clusters.Count
		l.commands = append(l.commands, c)
	}
}

// firstRun returns where a command's run is in the list, after the objects.
func (l *layout) firstRun(command int) int { return l.listed + render.RunWords*command }

// Words of the arguments buffer: two dispatches, each command's draw, then for each group its survivors' draw,
// its gathered draw and its fragments' dispatch.
//
//hlsl:const records.hlsli
const (
	poseArguments     = 0
	sliceArguments    = 4
	commandArguments  = 8
	drawWords         = 5
	gatheredArguments = drawWords
	fragmentArguments = gatheredArguments + 4
	groupWords        = fragmentArguments + 3
)

func drawArguments(command int) int { return commandArguments + drawWords*command }

func (l *layout) groupArguments(draw int) int {
	return drawArguments(len(l.commands)) + groupWords*draw
}
