package dxgi

import (
	"image"
	"math"
	"unsafe"

	"github.com/madang-engine/madang/internal/driver"
)

// Formats gives each format as a shader reads it.
var Formats = [...]uint32{
	driver.Float1: formatFloat1, driver.Float2: formatFloat2, driver.Float3: formatFloat3, driver.Float4: formatFloat4,
	driver.Uint1: formatUint1, driver.Uint2: formatUint2, driver.Uint3: formatUint3, driver.Uint4: formatUint4,
	driver.Int1: formatInt1, driver.Int2: formatInt2, driver.Int3: formatInt3, driver.Int4: formatInt4,
	driver.Half2: formatHalf2, driver.Half4: formatHalf4, driver.Byte4: formatByte4, driver.Ushort4: formatUshort4,
	driver.R8: formatR8, driver.RGBA8: FormatRGBA8, driver.SRGBA8: formatSRGBA8, driver.Depth32: formatFloat1,
}

// TextureFormat returns the format in which a texture is made.
func TextureFormat(f driver.Format) uint32 {
	if f == driver.Depth32 {
		return formatTypeless32 // drawn on as depth, sampled as float
	}
	return Formats[f]
}

// BufferView returns the format and the length of a view whose shader declares the given format.
// A structured buffer's has none.
func BufferView(b driver.BufferDesc, declared driver.Format) (driver.Format, uint32) {
	if b.Stride > 0 {
		return driver.NoFormat, uint32(b.Size / b.Stride)
	}
	return declared, uint32(min(b.Size/declared.Size(), 1<<BufferElementBits))
}

// FillFormat returns the format of a view through which every word of a buffer can be set.
func FillFormat(b driver.BufferDesc) driver.Format {
	if b.Size > 4<<BufferElementBits { // a view of single words would stop short
		return driver.Uint1 + driver.Format(b.WidestElement()/4-1)
	}
	return driver.Uint1
}

// IndexFormat returns the format of indices of 2 or 4 bytes.
func IndexFormat(size int) uint32 {
	if size == 2 {
		return formatUshort1
	}
	return formatUint1
}

// Topologies gives each topology as IASetPrimitiveTopology takes it.
var Topologies = [...]uintptr{
	driver.Triangles: topologyTriangles, driver.TriangleStrip: topologyTriangleStrip,
	driver.Lines: topologyLines, driver.LineStrip: topologyLineStrip, driver.Points: topologyPoints,
}

var (
	cullModes   = [...]uint32{driver.CullBack: cullBack, driver.CullFront: cullFront, driver.CullNone: cullNone}
	comparisons = [...]uint32{
		driver.Less: compareLess, driver.LessEqual: compareLessEqual,
		driver.Equal: compareEqual, driver.NotEqual: compareNotEqual,
		driver.GreaterEqual: compareGreaterEqual, driver.Greater: compareGreater,
		driver.Always: compareAlways, driver.Never: compareNever,
	}
	factors = [...]uint32{
		driver.Zero: blendZero, driver.One: blendOne,
		driver.SourceColor: blendSourceColor, driver.InverseSourceColor: blendInverseSourceColor,
		driver.SourceAlpha: blendSourceAlpha, driver.InverseSourceAlpha: blendInverseSourceAlpha,
		driver.TargetColor: blendTargetColor, driver.InverseTargetColor: blendInverseTargetColor,
		driver.TargetAlpha: blendTargetAlpha, driver.InverseTargetAlpha: blendInverseTargetAlpha,
	}
	operations = [...]uint32{
		driver.Add: blendAdd, driver.Subtract: blendSubtract, driver.ReverseSubtract: blendReverseSubtract,
		driver.Min: blendMin, driver.Max: blendMax,
	}
)

// Elements returns a pipeline's input layout.
func Elements(desc *driver.PipelineDesc) []ElementDesc {
	elements := make([]ElementDesc, len(desc.Elements))
	for i, e := range desc.Elements {
		slot := desc.Slots[e.Slot]
		elements[i] = ElementDesc{
			SemanticName:         unsafe.StringData(e.Semantic + "\x00"),
			SemanticIndex:        uint32(e.Index),
			Format:               Formats[e.Format],
			InputSlot:            uint32(e.Slot),
			AlignedByteOffset:    uint32(e.Offset),
			InputSlotClass:       When(slot.PerInstance, perInstance),
			InstanceDataStepRate: When(slot.PerInstance, uint32(slot.StepRate)),
		}
	}
	return elements
}

// RasterizerOf translates a rasterizer's state.
func RasterizerOf(r driver.Rasterizer) Rasterizer {
	desc := Rasterizer{
		FillMode:              fillSolid,
		CullMode:              cullModes[r.Cull],
		FrontCounterClockwise: When(r.CounterClockwise, 1),
		DepthBias:             int32(r.DepthBias),
		SlopeScaledDepthBias:  r.SlopeBias,
		DepthClipEnable:       When(!r.ClampDepth, 1),
	}
	if r.Wireframe {
		desc.FillMode = fillWireframe
	}
	return desc
}

// EquationsOf translates a blend. Direct3D checks the equations even of one that is off.
func EquationsOf(b driver.Blend) Equations {
	if !b.Enabled {
		b.Color, b.Alpha = driver.Equation{Source: driver.One}, driver.Equation{Source: driver.One}
	}
	return Equations{
		SrcBlend: factors[b.Color.Source], DestBlend: factors[b.Color.Target], BlendOp: operations[b.Color.Operation],
		SrcBlendAlpha: factors[b.Alpha.Source], DestBlendAlpha: factors[b.Alpha.Target], BlendOpAlpha: operations[b.Alpha.Operation],
	}
}

// WriteMask returns the channels that a blend writes.
func WriteMask(b driver.Blend) uint8 { return uint8(When(!b.NoColor, writeColor)) }

// DepthOf translates a depth test.
func DepthOf(depth driver.Depth) DepthDesc {
	noStencil := stencilDesc{stencilKeep, stencilKeep, stencilKeep, compareAlways}
	return DepthDesc{
		DepthEnable:    1,
		DepthWriteMask: When(!depth.NoWrite, writeDepth),
		DepthFunc:      comparisons[depth.Compare],
		FrontFace:      noStencil,
		BackFace:       noStencil,
	}
}

// SamplerOf translates a sampler.
func SamplerOf(desc driver.SamplerDesc) SamplerDesc {
	wraps := [...]uint32{driver.Repeat: addressRepeat, driver.Clamp: addressClamp, driver.Mirror: addressMirror}
	native := SamplerDesc{
		Filter: When(desc.Min == driver.Linear, filterLinearMin) | When(desc.Mag == driver.Linear, filterLinearMag) |
			When(desc.Mip == driver.Linear && !desc.NoMips, filterLinearMip),
		AddressU: wraps[desc.WrapU], AddressV: wraps[desc.WrapV], AddressW: addressClamp,
		MaxAnisotropy:  uint32(max(desc.Anisotropy, 1)),
		ComparisonFunc: compareNever,
		MipLODBias:     desc.MipBias,
		MaxLOD:         math.MaxFloat32,
	}
	if desc.NoMips {
		native.MaxLOD = 0.25 // rounds to mip 0, yet is above 0, where Min takes over from Mag
	}
	if desc.Anisotropy > 1 {
		native.Filter = filterAnisotropic
		if desc.NoMips {
			native.MaxLOD = 0 // this filter always mixes mips
		}
	}
	if desc.Comparison {
		native.Filter |= filterComparison
		native.ComparisonFunc = comparisons[desc.Compare]
	}
	return native
}

// ViewportOf translates a viewport, which spans all depths.
func ViewportOf(v driver.Viewport) Viewport {
	return Viewport{float32(v.X), float32(v.Y), float32(v.Width), float32(v.Height), 0, 1}
}

// RectOf translates a scissor rectangle.
func RectOf(r image.Rectangle) Rect {
	return Rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

// BoxOf translates an area of a texture, or a range of a buffer as a rectangle one high.
func BoxOf(r image.Rectangle) Box {
	return Box{left: uint32(r.Min.X), top: uint32(r.Min.Y), front: 0, right: uint32(r.Max.X), bottom: uint32(r.Max.Y), back: 1}
}
