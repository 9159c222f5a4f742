package d3d12

import (
	"math"

	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/dxgi"
)

// target is the colour textures and then the depth.
type target [depthTarget + 1]level

const depthTarget = driver.MaxColorTargets

// targetFormats is what a pipeline needs to know of a target.
type targetFormats [depthTarget + 1]driver.Format

func (t *target) formats() (formats targetFormats) {
	for i := range t {
		if t[i].texture != nil {
			formats[i] = t[i].Format
		}
	}
	return formats
}

// colors counts the colour textures up to the last that there is.
func (f targetFormats) colors() (count int) {
	for i, format := range f[:depthTarget] {
		if format != driver.NoFormat {
			count = i + 1
		}
	}
	return count
}

func (d *device) SetTarget(to *driver.Target) {
	if d.err != nil {
		return
	}
	for i := range to.Colors {
		d.target[i] = levelOf(&to.Colors[i].Region)
	}
	d.target[depthTarget] = levelOf(&to.Depth)
	d.useTarget()
	d.sync()
	for i, color := range d.target[:depthTarget] {
		if color.texture != nil && to.Colors[i].Clear {
			d.clear(color, 1, to.Colors[i].ClearTo)
		}
	}
	if depth := d.target[depthTarget]; depth.texture != nil && to.ClearDepth {
		d.clear(depth, 1, [4]float32{})
	}
}

func (d *device) useTarget() {
	for i := range d.target {
		if t := d.target[i].texture; t != nil {
			d.use(t.resource, t.targetState())
		}
	}
}

// clear sets one mip of some layers to a colour, or to a depth of 1. The latter is the package's only float
// argument. It is among the first four, which on amd64 Go passes in the float registers as well as the integer ones.
func (d *device) clear(first level, layers int, color [4]float32) {
	if d.err != nil {
		return
	}
	for i := range layers {
		d.verify.cleared(first.com.Raw(), level{first.texture, first.layer + i, first.mip}.subresource())
	}
	if first.isDepth() {
		d.record(clearDepthStencilView, d.depthView(first, layers), clearDepth, uintptr(math.Float32bits(1)), 0, 0, 0)
	} else {
		d.arg.color = color
		d.record(clearRenderTargetView, d.colorView(0, first, layers), dxgi.Address(&d.arg.color), 0, 0)
	}
}

// colorView writes the view for one of a target's places, which is a null one if there is no texture.
func (d *device) colorView(place int, first level, layers int) uintptr {
	d.arg.colorView = colorViewDesc{
		Format: dxgi.FormatRGBA8, ViewDimension: colorArray, Mip: uint32(first.mip), FirstLayer: uint32(first.layer), Layers: uint32(layers),
	}
	var com *dxgi.Object
	if first.texture != nil {
		com, d.arg.colorView.Format = first.com, dxgi.Formats[first.Format]
	}
	view := d.descriptors.colors.onCPU(place)
	d.com.Call(createRenderTargetView, com.Raw(), dxgi.Address(&d.arg.colorView), view)
	return view
}

func (d *device) depthView(first level, layers int) uintptr {
	d.arg.depthView = depthViewDesc{
		Format: dxgi.FormatDepth32, ViewDimension: depthArray, Mip: uint32(first.mip), FirstLayer: uint32(first.layer), Layers: uint32(layers),
	}
	view := d.descriptors.depth.cpu
	d.com.Call(createDepthStencilView, first.com.Raw(), dxgi.Address(&d.arg.depthView), view)
	return view
}

func (d *device) bindTarget(t *target) {
	if d.bound.target == *t {
		return
	}
	d.bound.target, d.bound.formats = *t, t.formats()
	colors := d.bound.formats.colors()
	for i := range colors {
		d.colorView(i, t[i], 1)
	}
	var depth uintptr
	if t[depthTarget].texture != nil {
		d.arg.handle = d.depthView(t[depthTarget], 1)
		depth = dxgi.Address(&d.arg.handle)
	}
	const sideBySide = 1
	d.record(omSetRenderTargets, uintptr(colors), dxgi.Address(&d.descriptors.colors.cpu), sideBySide, depth)
}
