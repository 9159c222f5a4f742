package particles

import (
	"math/bits"
	"slices"

	"github.com/madang-engine/madang/gfx"
)

// The texels along a side of the array: enough for its largest picture, within these.
const (
	leastPictureSide = 256
	mostPictureSide  = 2048
)

var lookShaders = [looks]string{Dot: "PSDot", Puff: "PSPuff", Flame: "PSFlame"}

// pictures keeps every look and texture in use as a layer of one array, so that one draw can show
// the particles of all emitters in order.
type pictures struct {
	layers []picture
	array  *gfx.Texture
}

type picture struct {
	look    Look
	texture *gfx.Texture
	painted bool
	used    bool // in this frame
	idle    bool // in the last, so that its layer may be taken
}

func (p *pictures) layerOf(e *Emitter) uint32 {
	wanted := picture{look: e.Look}
	if e.Texture != nil {
		wanted.look = looks
		if wanted.texture, _ = e.Texture.GPU(); wanted.texture.Desc().Shape != gfx.Flat {
			panic("particles: an emitter's Texture must be flat, not an array or a cube")
		}
	}
	i := slices.IndexFunc(p.layers, func(l picture) bool { return l.look == wanted.look && l.texture == wanted.texture })
	if i < 0 {
		if i = slices.IndexFunc(p.layers, func(l picture) bool { return l.idle && l.texture != nil }); i < 0 {
			i, p.layers = len(p.layers), append(p.layers, wanted)
		}
		p.layers[i] = wanted
	}
	p.layers[i].used, p.layers[i].idle = true, false
	return uint32(i)
}

// paint fills the layers that are new, with their colours multiplied by alpha.
func (p *pictures) paint(g *gpu) {
	p.fit(g)
	changed := false
	for i := range p.layers {
		l := &p.layers[i]
		if l.used && !l.painted {
			l.painted, changed = true, true
			p.paintLayer(g, i)
		}
		l.used, l.idle = false, !l.used
	}
	if changed && g.err == nil {
		g.device.SetTarget(gfx.Target{})
		p.array.GenerateMips()
	}
}

func (p *pictures) fit(g *gpu) {
	var had gfx.TextureDesc
	if p.array != nil {
		had = p.array.Desc()
	}
	side := max(had.Width, leastPictureSide)
	for _, l := range p.layers {
		if l.used && l.texture != nil {
			width, height := l.texture.Size()
			side = max(side, min(1<<bits.Len(uint(max(width, height)-1)), mostPictureSide))
		}
	}
	if side == had.Width && len(p.layers) <= had.Layers {
		return
	}
	p.array.Release()
	var err error
	p.array, err = g.device.NewTexture(gfx.TextureDesc{
		Width: side, Height: side, Layers: max(len(p.layers), 2), Shape: gfx.Array, Usage: gfx.UseRead | gfx.UseTarget,
		Mips: bits.Len(uint(side)) - 3, // smaller ones would mix the frames of a flip-book
	})
	g.ok(err)
	for i := range p.layers {
		p.layers[i].painted = false
	}
}

func (p *pictures) paintLayer(g *gpu, layer int) {
	d, l, entry := g.device, &p.layers[layer], "PSCopy"
	if l.texture == nil {
		entry = lookShaders[l.look]
	}
	sampler, err := d.Sampler(gfx.SamplerDesc{WrapU: gfx.Clamp, WrapV: gfx.Clamp})
	if g.ok(err) && g.use(gfx.PipelineDesc{Vertex: g.shader(pictureProgram, "VSPicture"), Pixel: g.shader(pictureProgram, entry)}) {
		d.SetTarget(gfx.Target{Color: p.array, ColorLevel: gfx.Level{Layer: layer}})
		d.Bind("CopiedPicture", l.texture)
		d.Bind("CopiedSampler", sampler)
		d.Draw(3, 0)
	}
}
