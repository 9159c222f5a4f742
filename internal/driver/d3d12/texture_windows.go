package d3d12

import (
	"image"
	"os"
	"strings"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

type texture struct {
	driver.TextureDesc
	*resource
	device        *device
	memory        allocation
	read, storage uintptr // views, made when first bound
}

// level is one mip of one layer. The zero value is none.
type level struct {
	*texture
	layer, mip int
}

func levelOf(r *driver.Region) level {
	t, _ := r.Resource.(*texture)
	return level{t, r.Layer, r.Mip}
}

func (l level) subresource() uint32     { return uint32(l.layer*l.Mips + l.mip) }
func (l level) bounds() image.Rectangle { return driver.Region{Mip: l.mip}.AreaIn(&l.TextureDesc) }

func (d *device) NewTexture(desc driver.TextureDesc) (_ driver.Resource, err error) {
	if d.err != nil {
		return nil, d.err
	}
	t := &texture{TextureDesc: desc, device: d}
	native := resourceDesc{
		Dimension: dimensionTexture, Width: uint64(desc.Width), Height: uint32(desc.Height),
		DepthOrArraySize: uint16(desc.Layers), MipLevels: uint16(desc.Mips), Format: dxgi.TextureFormat(desc.Format), Samples: 1,
		Flags: dxgi.When(desc.Usage&driver.UseStorage != 0, allowStorage),
	}
	place, first := forTargets, t.targetState()
	switch {
	case t.isDepth():
		native.Flags |= allowDepth
	case desc.Usage&driver.UseTarget != 0 || desc.Mips > 1: // see GenerateMips
		native.Flags |= allowColor
	default:
		place, first = forTextures, stateCopyTo
		if desc.Layers == 1 && max(desc.Width, desc.Height) <= 64 { // at most 64 KiB in any format
			native.Alignment = smallAlignment
		}
	}
	if t.resource, t.memory, err = d.placeResource(place, native, first); err != nil {
		return nil, err
	}
	d.resources.Adopt(t, t.memory.Size())

	if place == forTargets { // which is not even valid until it has been cleared
		for mip := range t.Mips {
			d.clear(level{t, 0, mip}, t.Layers, [4]float32{})
		}
	} else {
		for layer := range t.Layers {
			d.writeZeros(level{t, layer, 0})
		}
	}
	return t, nil
}

func (t *texture) isDepth() bool { return t.Format == driver.Depth32 }

// targetState returns the state in which the texture is drawn on.
func (t *texture) targetState() state {
	if t.isDepth() {
		return stateDepth
	}
	return stateColor
}

func (t *texture) Release() { t.device.release(t) }

func (t *texture) Destroy() {
	d := t.device
	d.freeViews(t.read, t.storage)
	d.free(t.resource)
	d.memory.Give(t.memory)
}

func (t *texture) readView() uintptr {
	if t.read == 0 {
		t.read = newReadView(t.device, t.resource, textureReadDesc{
			Format: dxgi.Formats[t.Format], Shader4ComponentMapping: sameChannels,
			ViewDimension: [...]uint32{driver.Flat: readFlat, driver.Array: readArray, driver.Cube: readCube}[t.Shape],
			Mips:          uint32(t.Mips), Layers: dxgi.When(t.Shape == driver.Array, uint32(t.Layers)),
		})
	}
	return t.read
}

func (t *texture) storageView() uintptr {
	if t.storage == 0 {
		desc := textureStorageDesc{Format: dxgi.Formats[t.Format], ViewDimension: storageFlat}
		if t.Shape == driver.Array {
			desc.ViewDimension, desc.Layers = storageArray, uint32(t.Layers)
		}
		t.storage = newStorageView(t.device, t.resource, desc)
	}
	return t.storage
}

// sampler is only a description, which is written into each table that it is part of.
type sampler struct{ desc dxgi.SamplerDesc }

func (d *device) NewSampler(desc driver.SamplerDesc) (driver.Resource, error) {
	if d.err != nil {
		return nil, d.err
	}
	// Under Wine, Mesa's software driver can take minutes over this filter, and passes for a GPU. Mesa
	// has a switch for OpenGL, and neither it nor Wine has one for Direct3D 12, so that one is heeded here.
	if strings.Contains(os.Getenv("MESA_EXTENSION_OVERRIDE"), "-GL_EXT_texture_filter_anisotropic") {
		desc.Anisotropy = 0
	}
	return &sampler{dxgi.SamplerOf(desc)}, nil
}

func (*sampler) Release() {}
