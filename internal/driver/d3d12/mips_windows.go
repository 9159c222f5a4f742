package d3d12

import (
	_ "embed" // for the shaders

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
	"github.com/madang-engine/madang/internal/shader"
)

//go:embed mips.shader
var mipsFile []byte

// shrinkResources are the shaders': no resource, which stands for the brief view, and a sampler.
var shrinkResources = []driver.Resource{nil, &sampler{dxgi.SamplerOf(driver.SamplerDesc{WrapU: driver.Clamp, WrapV: driver.Clamp})}}

func (d *device) newShrinker() (_ *pipeline, err error) {
	bundle, err := shader.Decode(mipsFile)
	if err != nil {
		return nil, err
	}
	var desc driver.PipelineDesc
	if desc.Vertex, desc.Pixel, err = shader.Link(driver.DXBC, bundle.Entries[0], bundle.Entries[1], false); err != nil {
		return nil, err
	}
	return d.newPipeline(&desc)
}

// GenerateMips makes every mip a target, and lets shaders read each as soon as it is finished.
func (d *device) GenerateMips(r driver.Resource) {
	var err error
	if d.shrinker == nil {
		d.shrinker, err = d.newShrinker()
	}
	if d.fail(err) {
		return
	}
	t := r.(*texture)
	d.use(t.resource, stateColor)
	d.sync()
	for mip := range t.Mips {
		for layer := range t.Layers {
			d.transition(t.resource, level{t, layer, mip}.subresource(), stateColor, stateSampled)
		}
		d.sync()
		for layer := 0; layer < t.Layers && mip+1 < t.Mips; layer++ {
			d.shrink(level{t, layer, mip})
		}
	}
	t.state = stateSampled
}

// shrink draws a level on the mip below it.
func (d *device) shrink(from level) {
	if !d.makeRoom(1, 1) {
		return
	}
	d.arg.readView = textureReadDesc{
		Format: dxgi.Formats[from.Format], ViewDimension: readArray, Shader4ComponentMapping: sameChannels,
		FirstMip: uint32(from.mip), Mips: 1, FirstLayer: uint32(from.layer), Layers: 1,
	}
	d.verify.viewed(d.descriptors.brief, from.com.Raw(), from.subresource(), false)
	d.com.Call(createShaderResourceView, from.com.Raw(), dxgi.Address(&d.arg.readView), d.descriptors.brief)

	to := level{from.texture, from.layer, from.mip + 1}
	area := to.bounds()
	d.drawOn(&target{to}, &driver.Draw{
		Pipeline: d.shrinker, Resources: shrinkResources, Count: 3, Instances: 1,
		Viewport: driver.Viewport{Width: area.Dx(), Height: area.Dy()}, Scissor: area,
	})
}
