package crowd

import (
	"math"

	"github.com/madang-engine/madang/gfx"
	"github.com/madang-engine/madang/internal/render"
	"github.com/madang-engine/madang/internal/render/gpu"
)

// shadePrograms has the compute form of each built-in shader that defers its lighting.
var shadePrograms = map[string]*gpu.Program{
	"lean": gpu.Embedded(bundles, "shadelean.shader"), "mapped": gpu.Embedded(bundles, "shademapped.shader"),
	"teamed": gpu.Embedded(bundles, "shadeteamed.shader"),
}

// fragmentShader holds what shade.hlsli writes, until lay.hlsl has put it on the targets.
type fragmentShader struct {
	gpu    *gpu.Context
	layers [3]fragmentLayer
	depths *gpu.Buffer

	bundles   []bundle      // of the present view
	paints    []paintRecord // by draw
	paintCopy *gpu.Buffer
}

type fragmentLayer struct {
	read, written string
	format        gfx.Format
	scratch       *gpu.Scratch
	texture       *gfx.Texture // of the present view
}

func newFragmentShader(c *gpu.Context) fragmentShader {
	layer := func(name string, format gfx.Format) fragmentLayer {
		return fragmentLayer{read: name, written: name + "Out", format: format, scratch: c.NewScratch()}
	}
	return fragmentShader{gpu: c, layers: [...]fragmentLayer{
		layer("FragmentColors", gfx.Half4), layer("FragmentMotions", gfx.Half4), layer("FragmentFinishes", gfx.Uint4),
	}, depths: c.NewBuffer(gfx.UseStorage), paintCopy: c.NewBuffer(0)}
}

func (f *fragmentShader) begin(v *render.View) {
	for i := range f.layers {
		l := &f.layers[i]
		l.texture = l.scratch.Texture(gfx.TextureDesc{
			Width: v.Viewport.Width, Height: v.Viewport.Height, Layers: 1, Mips: 1, Format: l.format, Usage: gfx.UseRead | gfx.UseStorage,
		})
	}
	if f.depths.Fit(4 * v.Viewport.Width * v.Viewport.Height); f.gpu.Err == nil {
		f.depths.Fill(math.MaxUint32)
	}
}

func (f *fragmentShader) bind() {
	d := f.gpu.Device
	for i := range f.layers {
		d.Bind(f.layers[i].read, f.layers[i].texture)
		d.Bind(f.layers[i].written, f.layers[i].texture)
	}
	bindBoth(d, "FragmentDepths", "FragmentDepthsOut", f.depths)
}

// shade runs each group's material on its fragments, once the slice's survivors are in order.
func (p *Pass) shade(v *render.View, s *slice, constants *sliceConstants) {
	d := p.renderer.GPU.Device
	v.Time(partShade)
	p.shader.bind()
	d.Bind("Indices", s.page.Buffer)
	d.Bind("SurvivorIndices", p.raster.indices.Buffer)
	name := [2][2]string{{"CSShade", "CSShadeMoving"}, {"CSShadeRich", "CSShadeRichMoving"}}[flag(s.rich)][flag(v.Motion != nil)]
	run := func(program *gpu.Program, first, end int) {
		if p.use(program, name) {
			constants.ShadedGroup, constants.ShadedEnd = uint32(2*(first-s.first)+1), uint32(2*(end-s.first))
			p.slicer.constants.Set(constants)
			d.DispatchIndirect(p.culler.arguments.Buffer, 4*(p.layout.groupArguments(first)+fragmentArguments))
		}
	}
	for leader, dr := range p.groupsOf(v, s) {
		if p.slicer.groups[leader].faces&faceFinishes != 0 && p.shader.paints[leader].mapNumber == 0 && dr.Material.Bind(v) {
			run(shadePrograms[dr.Material.Deferring()], leader, leader+1)
		}
	}
	d.Bind("BundlePaints", p.shader.paintCopy.Buffer)
	for i := range p.shader.bundles {
		if b := &p.shader.bundles[i]; s.first <= b.first && b.first < s.end && b.bind(d, v) {
			run(bundleProgram, b.first, b.end)
		}
	}
}

// lay ends a view in which the rasteriser leaves fragments.
func (f *fragmentShader) lay(v *render.View) {
	v.Time(partShade)
	v.BindCamera()
	f.bind()
	f.gpu.DrawScreen(layProgram, "PSLay", gfx.Blend{}, gfx.Depth{})
}
