package particles

import (
	"github.com/madang-engine/madang"
	"github.com/madang-engine/madang/gfx"
)

// The bytes in a Sprite of sprites.hlsl, and in a key with its index.
const (
	spriteSize = 64
	itemSize   = 8
)

// spritePass draws every particle that is not a mesh. For each view it makes a lit sprite of each,
// sorts them all by depth, and draws them between the engine's transparent objects.
type spritePass struct {
	system *system
	count  int // of sprites, with the dead
	depths *gfx.Texture

	sprites, items, spare, histogram, totals, arguments, indices *gfx.Buffer
}

func (p *spritePass) prepare(jobs int) {
	g := &p.system.gpu
	if p.count = jobs * pageSize; jobs == 0 {
		return
	}
	if p.arguments == nil && g.err == nil {
		indices := make([]uint16, 0, 6*quadsPerDraw)
		for i := uint16(0); i < 4*quadsPerDraw; i += 4 {
			indices = append(indices, i, i+1, i+2, i+2, i+1, i+3)
		}
		var err error
		p.indices, err = gfx.NewIndexBuffer(g.device, indices)
		g.ok(err)
		p.arguments = g.newArguments()
		g.scene.AddPass("particles", madang.AmongTransparent, p)
	}
	g.fit(&p.sprites, p.count, spriteSize)
	g.fit(&p.items, p.count, itemSize)
	g.fit(&p.spare, p.count, itemSize)
	g.fit(&p.histogram, groups(p.count, sortGroup)*sortGroup, 4)
	g.fit(&p.totals, 2*sortGroup, 4)
}

func (p *spritePass) Draw(view *madang.View) {
	g, d := &p.system.gpu, view.Device
	if p.count == 0 || g.err != nil {
		return
	}
	g.frame.Count, g.frame.SlabNear, g.frame.SlabFar = uint32(p.count), view.Slab.Near, view.Slab.Far
	if view.Slab.Farthest() {
		p.depths = view.ReadDepth()
		p.system.bind(view)
		d.Bind("SpritesOut", p.sprites)
		d.Bind("SortItems", p.items)
		g.dispatch(spriteProgram, "CSSprites", p.count/pageSize)
		p.sort()
	}
	d.Bind("SpriteOrder", p.items)
	d.Bind("SlabOut", p.arguments)
	g.dispatch(spriteProgram, "CSSlab", 1)

	over := gfx.Equation{Source: gfx.One, Target: gfx.InverseSourceAlpha}
	desc := gfx.PipelineDesc{
		Vertex: g.shader(spriteProgram, "VSSprite"), Pixel: g.shader(spriteProgram, "PSSprite"), Rasterizer: gfx.Rasterizer{Cull: gfx.CullNone},
		Blend: gfx.Blend{Enabled: true, Color: over, Alpha: over}, Depth: gfx.Depth{NoWrite: true},
	}
	if view.KeepsLight {
		desc.Blend.Alpha.Source = gfx.Zero
	}
	if g.use(desc) {
		d.Bind("Sprites", p.sprites)
		d.Bind("Slab", p.arguments)
		d.Bind("SceneDepth", p.depths)
		d.Bind("SpritePictures", p.system.pictures.array)
		d.SetIndexBuffer(p.indices)
		d.DrawIndexedIndirect(p.arguments, 0, 1)
	}
}

// sort orders the items by their keys of 16 bits, a byte at a time.
func (p *spritePass) sort() {
	g := &p.system.gpu
	g.frame.SortGroups = uint32(groups(p.count, sortGroup))
	g.device.Bind("SortHistogram", p.histogram)
	g.device.Bind("SortTotals", p.totals)
	for _, shift := range [...]uint32{0, 8} {
		g.frame.DigitShift = shift
		g.device.Bind("SortItems", p.items)
		g.device.Bind("SortedOut", p.spare)
		g.dispatch(sortProgram, "CSRank", int(g.frame.SortGroups))
		g.dispatch(sortProgram, "CSScanGroups", sortGroup)
		g.dispatch(sortProgram, "CSScanDigits", 1)
		g.dispatch(sortProgram, "CSScatter", int(g.frame.SortGroups))
		p.items, p.spare = p.spare, p.items
	}
}

func (p *spritePass) release() {
	release(p.sprites, p.items, p.spare, p.histogram, p.totals, p.arguments, p.indices)
}
