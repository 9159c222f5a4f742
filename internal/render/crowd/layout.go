package crowd

import (
	"math"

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
)

// microTriangles is the least that a batch must have, at its coarsest, to repay the compute rasteriser's dispatches.
const microTriangles = 1 << 14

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
	firstBin   uint32 // of its batch
	bin        uint32
	listStart  uint32 // of its batch
	_          uint32
	firstIndex uint32
	indexCount uint32
	clusters   uint32
	_          uint32
}

// draw is a draw of the queues, and where its levels lie.
type draw struct {
	*render.Draw
	firstCommand int
	firstBin     uint32
	micro        bool // small triangles may take the compute rasteriser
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
	anyMicro       bool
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
	for i := range r.Batches {
		l.starts = append(l.starts, command{firstBin: uint32(l.bins), listStart: uint32(l.listed)})
		l.batches = append(l.batches, l.addBatch(&r.Batches[i]))
	}
	for _, queue := range [...][]render.Draw{r.Queues.Transparent, r.Queues.Whole} {
		for _, d := range queue {
			l.batches[d.Batch].flags |= batchTransparent
		}
	}
	for i := range r.Queues.Solid {
		d := &r.Queues.Solid[i]
		l.addDraw(d, len(r.Batches[d.Batch].Shape.Levels))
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

func (l *layout) addBatch(b *render.Batch) batchRecord {
	s := b.Shape
	if s == nil {
		return batchRecord{}
	}
	record := batchRecord{shape: s.Record.Start, layer: 1 << b.Layer, firstBin: math.MaxUint32}
	least := b.Count * s.Levels[len(s.Levels)-1].Triangles
	if least >= microTriangles && !b.Displaced && !s.Rewritable() && fitsRasteriser(s) && l.snapsAsExpected {
		record.flags, l.anyMicro = batchMicro, true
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
	}
	if b.Form == render.Animator || b.Customized {
		l.paletteEntries += b.Room * ((s.Rig.Entries() + jobEntries - 1) / jobEntries * jobEntries)
	}
	l.bins, l.listed, l.leastTriangles = l.bins+2*len(s.Levels), l.listed+b.Room, l.leastTriangles+least
	return record
}

func (l *layout) addDraw(d *render.Draw, levels int) {
	c, batch := l.starts[d.Batch], &l.batches[d.Batch]
	batch.firstBin = c.firstBin
	l.draws = append(l.draws, draw{d, len(l.commands), c.firstBin, batch.flags&batchMicro != 0})
	for level := range levels {
		indices := d.Section.Indices[level]
		c.bin, c.firstIndex, c.indexCount, c.clusters = c.firstBin+2*uint32(level), indices.First, indices.Count, d.Section.Clusters[level].Count
		l.commands = append(l.commands, c)
	}
}

// Words of the arguments buffer: the pose dispatch, the draw of survivors, each command's draw, then each one's dispatch.
//
//hlsl:const records.hlsli
const (
	poseArguments     = 0
	survivorArguments = 4
	commandArguments  = 8
	drawWords         = 5
	dispatchWords     = 3
)

func drawArguments(command int) int { return commandArguments + drawWords*command }

func (l *layout) rasterArguments(command int) int {
	return drawArguments(len(l.commands)) + dispatchWords*command
}
