package d3d11

import (
	"math"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

type texture struct {
	driver.TextureDesc
	device *device
	com    *dxgi.Object
	// Views are made when first used.
	read, storage *dxgi.Object
	targets       []*dxgi.Object // by subresource
}

func (d *device) NewTexture(desc driver.TextureDesc) (driver.Resource, error) {
	t := &texture{TextureDesc: desc, device: d, targets: make([]*dxgi.Object, desc.Layers*desc.Mips)}
	native := t.mipDesc(0)
	native.MipLevels, native.ArraySize = uint32(desc.Mips), uint32(desc.Layers)
	native.BindFlags = bindRead | shaderBindFlags(desc.Usage)
	native.MiscFlags = dxgi.When(desc.Shape == driver.Cube, miscCube)
	switch {
	case t.isDepth():
		native.BindFlags |= bindDepth
	case desc.Mips > 1 && d.canGenerateMips(native.Format):
		native.BindFlags |= bindColor
		native.MiscFlags |= miscGenerateMips
	case desc.Usage&driver.UseTarget != 0:
		native.BindFlags |= bindColor
	}

	var err error
	if t.isDepth() {
		t.com, err = d.newTexture(native, nil)
	} else {
		t.com, err = withZeros(desc.Height*t.rowBytes(0), func(zeros uintptr) (*dxgi.Object, error) {
			contents := make([]subresourceData, len(t.targets))
			for i := range contents {
				contents[i] = subresourceData{Memory: zeros, SysMemPitch: uint32(t.rowBytes(i % desc.Mips))}
			}
			return d.newTexture(native, contents)
		})
	}
	if err != nil {
		return nil, err
	}
	if t.isDepth() {
		for i := range t.targets {
			d.clearDepthView(t.targetView(i/desc.Mips, i%desc.Mips))
		}
	}
	return d.adopt(t, t.bytes()), nil
}

func (d *device) newTexture(desc textureDesc, contents []subresourceData) (*dxgi.Object, error) {
	return d.create("a texture", createTexture2D,
		uintptr(unsafe.Pointer(&desc)), uintptr(unsafe.Pointer(unsafe.SliceData(contents))))
}

func (d *device) canGenerateMips(format uint32) bool {
	support := &d.arg.words[0]
	return !d.com.Call(checkFormatSupport, uintptr(format), dxgi.Address(support)).Failed() &&
		*support&supportsGenerateMips != 0
}

func (t *texture) Release() {
	d := t.device
	if !d.disown(t, t.bytes()) {
		return
	}
	if d.target.uses(t) {
		d.target = target{}
	}
	dxgi.Free(t.targets...)
	dxgi.Free(t.read, t.storage, t.com)
}

func (t *texture) isDepth() bool        { return t.Format == driver.Depth32 }
func (t *texture) rows(mip int) int     { return max(t.Height>>mip, 1) }
func (t *texture) columns(mip int) int  { return max(t.Width>>mip, 1) }
func (t *texture) rowBytes(mip int) int { return t.columns(mip) * t.Format.Size() }

func (t *texture) subresource(layer, mip int) uintptr { return uintptr(layer*t.Mips + mip) }

func (t *texture) bytes() (sum int) {
	for mip := range t.Mips {
		sum += t.Layers * t.rows(mip) * t.rowBytes(mip)
	}
	return sum
}

// mipDesc describes a texture that is like one mip of one layer.
func (t *texture) mipDesc(mip int) textureDesc {
	return textureDesc{
		Width: uint32(t.columns(mip)), Height: uint32(t.rows(mip)),
		MipLevels: 1, ArraySize: 1, Format: dxgi.TextureFormat(t.Format), Samples: 1,
	}
}

func (t *texture) readView(driver.Format) *dxgi.Object {
	if t.read == nil {
		t.read = newView(t.device, createShaderResourceView, t.com, readViewDesc{
			Format:        dxgi.Formats[t.Format],
			ViewDimension: [...]uint32{driver.Flat: readFlat, driver.Array: readArray, driver.Cube: readCube}[t.Shape],
			Count:         uint32(t.Mips),
			Layers:        uint32(t.Layers),
		})
	}
	return t.read
}

func (t *texture) storageView(driver.Format) *dxgi.Object {
	if t.storage == nil {
		t.storage = newView(t.device, createUnorderedAccessView, t.com, layerViewDesc{
			Format: dxgi.Formats[t.Format], ViewDimension: t.dimension(storageFlat, storageArray), Layers: uint32(t.Layers),
		})
	}
	return t.storage
}

func (t *texture) targetView(layer, mip int) *dxgi.Object {
	view := &t.targets[t.subresource(layer, mip)]
	switch {
	case *view != nil:
	case t.isDepth():
		*view = newView(t.device, createDepthStencilView, t.com, depthViewDesc{
			Format: dxgi.FormatDepth32, ViewDimension: t.dimension(depthFlat, depthArray),
			Mip: uint32(mip), FirstLayer: uint32(layer), Layers: 1,
		})
	default:
		*view = newView(t.device, createRenderTargetView, t.com, layerViewDesc{
			Format: dxgi.Formats[t.Format], ViewDimension: t.dimension(colorFlat, colorArray),
			Mip: uint32(mip), FirstLayer: uint32(layer), Layers: 1,
		})
	}
	return *view
}

func (t *texture) dimension(flat, array uint32) uint32 {
	if t.Shape == driver.Flat {
		return flat
	}
	return array
}

func (d *device) GenerateMips(r driver.Resource) {
	t := r.(*texture)
	view := t.readView(t.Format)
	if d.err != nil || t.Mips == 1 {
		return
	}
	d.unbindTarget(t)
	d.context.Call(generateMips, view.Raw())
}

// clearDepthView makes the package's only call with a float argument. It is among the first four,
// which on amd64 Go passes in the float registers as well as the integer ones.
func (d *device) clearDepthView(view *dxgi.Object) {
	if d.err == nil {
		d.context.Call(clearDepthStencilView, view.Raw(), clearDepth, uintptr(math.Float32bits(1)), 0)
	}
}

type sampler struct {
	device *device
	com    *dxgi.Object
}

func (d *device) NewSampler(desc driver.SamplerDesc) (driver.Resource, error) {
	native := dxgi.SamplerOf(desc)
	com, err := d.create("a sampler", createSamplerState, uintptr(unsafe.Pointer(&native)))
	if err != nil {
		return nil, err
	}
	return d.adopt(&sampler{d, com}, 0), nil
}

func (s *sampler) Release() {
	if s.device.disown(s, 0) {
		dxgi.Free(s.com)
	}
}
