package render

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// Flags of a batch; tables.hlsli has the same.
const (
	batchMicro = 1 << iota
	batchThin
	batchTransparent
	batchNoShadow
)

const (
	// jobEntries is how many palette entries a posing job covers; tables.hlsli has the same.
	jobEntries = 8
	// microTriangles is the least that a batch must have, at its coarsest, to repay the compute rasteriser's dispatches.
	microTriangles = 1 << 14
)

// draw is one section of one batch, at all its levels.
type draw struct {
	key          uint64 // domain, shader, material
	batch        uint32
	section      *section
	material     *Material
	domain       Domain
	firstCommand int
	wired        int // objects whose wires the present view draws
}

// layout is what the batches ask of each view. It is made again only when batches come, go or outgrow their room.
type layout struct {
	draws       []draw // opaque, then mask
	transparent []draw
	wires       []draw
	batchTable  []texel
	commands    []texel // two for each level of each draw

	bins, listed   int
	paletteEntries int // if every animated object were posed at once
	leastTriangles int // if every object were drawn at its coarsest
	wireCount      int
	anyMicro       bool
}

func (r *Renderer) layOut() {
	l := &r.layout
	*l = layout{draws: l.draws[:0], transparent: l.transparent[:0], wires: l.wires[:0], batchTable: l.batchTable[:0], commands: l.commands[:0]}
	for i := range r.batches {
		l.batchTable = append(l.batchTable, r.layOutBatch(uint32(i)))
	}
	slices.SortFunc(l.draws, func(a, b draw) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.firstCommand, b.firstCommand))
	})
	r.batchTable.set(r, gfx.Bytes(l.batchTable))
	r.commands.set(r, gfx.Bytes(l.commands))
	r.layoutStale = false
}

func (r *Renderer) layOutBatch(index uint32) texel {
	l, b := &r.layout, &r.batches[index]
	if b.count > b.room || b.count <= b.room/4 {
		b.room = b.count + b.count/2
	}
	if b.count == 0 {
		return texel{}
	}
	if b.Shape == nil {
		r.logSkipped(b, "mesh")
		return texel{}
	}
	s, flags := b.Shape, uint32(0)
	b.firstBin = math.MaxUint32
	for i := range s.sections {
		d := draw{batch: index, section: &s.sections[i], material: r.Material(b.Materials, s.sections[i].material)}
		switch {
		case d.material == nil:
			r.logSkipped(b, "material")
		case d.material.shader == nil:
			r.logSkipped(b, "shader in its material")
		case d.material.domainIn(b) == Transparent:
			d.domain = Transparent
			l.transparent, flags = append(l.transparent, d), flags|batchTransparent
			if d.material.traits.partlySolid && d.material.shader.builtIn {
				d.domain, b.firstBin = Mask, uint32(l.bins)
				l.add(d, b)
			}
		default:
			d.domain, b.firstBin = d.material.domainIn(b), uint32(l.bins)
			l.add(d, b)
			l.addWires(d, b)
		}
	}
	least := b.count * s.levels[len(s.levels)-1].triangles
	if b.micro = least >= microTriangles && s.fitsRasteriser() && r.snapsAsExpected; b.micro {
		flags, l.anyMicro = flags|batchMicro, true
	}
	if s.thin {
		flags |= batchThin
	}
	if b.NoShadow {
		flags |= batchNoShadow
	}
	if b.Form == Animator || b.customized {
		l.paletteEntries += b.room * ((s.Rig.Entries() + jobEntries - 1) / jobEntries * jobEntries)
	}
	l.bins, l.listed, l.leastTriangles = l.bins+2*len(s.levels), l.listed+b.room, l.leastTriangles+least
	return texel{s.record.Start, 1 << b.Layer, b.firstBin, flags}
}

func (l *layout) add(d draw, b *batch) {
	m := d.material
	d.key = uint64(d.domain)<<60 | uint64(m.shader.order)<<32 | uint64(binary.BigEndian.Uint32([]byte(m.id)))
	d.firstCommand = len(l.commands) / 2
	for level := range b.Shape.levels {
		indices, clusters := d.section.indices[level], d.section.clusters[level]
		l.commands = append(l.commands,
			texel{b.firstBin, b.firstBin + 2*uint32(level), uint32(l.listed)},
			texel{indices.first, indices.count, clusters.count})
	}
	l.draws = append(l.draws, d)
}

func (r *Renderer) logSkipped(b *batch, lack string) {
	if !b.logged {
		b.logged = true
		r.logOnce("object %q is skipped: it has no %s", r.world.Names[b.first], lack)
	}
}
