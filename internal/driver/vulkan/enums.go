package vulkan

import (
	"github.com/madang-engine/madang/internal/driver"
	"github.com/madang-engine/madang/internal/driver/vulkan/vk"
)

var formats = [...]vk.Format{
	driver.Float1:  vk.FormatR32Sfloat,
	driver.Float2:  vk.FormatR32G32Sfloat,
	driver.Float3:  vk.FormatR32G32B32Sfloat,
	driver.Float4:  vk.FormatR32G32B32A32Sfloat,
	driver.Uint1:   vk.FormatR32Uint,
	driver.Uint2:   vk.FormatR32G32Uint,
	driver.Uint3:   vk.FormatR32G32B32Uint,
	driver.Uint4:   vk.FormatR32G32B32A32Uint,
	driver.Int1:    vk.FormatR32Sint,
	driver.Int2:    vk.FormatR32G32Sint,
	driver.Int3:    vk.FormatR32G32B32Sint,
	driver.Int4:    vk.FormatR32G32B32A32Sint,
	driver.Half2:   vk.FormatR16G16Sfloat,
	driver.Half4:   vk.FormatR16G16B16A16Sfloat,
	driver.Byte4:   vk.FormatR8G8B8A8Uint,
	driver.Ushort4: vk.FormatR16G16B16A16Uint,
	driver.R8:      vk.FormatR8Unorm,
	driver.RGBA8:   vk.FormatR8G8B8A8Unorm,
	driver.SRGBA8:  vk.FormatR8G8B8A8Srgb,
	driver.Depth32: vk.FormatD32Sfloat,
}

func isInteger(f driver.Format) bool {
	return driver.Uint1 <= f && f <= driver.Int4 || f == driver.Byte4 || f == driver.Ushort4
}

var descriptorTypes = [...]vk.DescriptorType{
	driver.Constants:          vk.DescriptorTypeUniformBuffer,
	driver.Sampler:            vk.DescriptorTypeSampler,
	driver.Texture:            vk.DescriptorTypeSampledImage,
	driver.RWTexture:          vk.DescriptorTypeStorageImage,
	driver.TypedBuffer:        vk.DescriptorTypeUniformTexelBuffer,
	driver.RWTypedBuffer:      vk.DescriptorTypeStorageTexelBuffer,
	driver.StructuredBuffer:   vk.DescriptorTypeStorageBuffer,
	driver.RWStructuredBuffer: vk.DescriptorTypeStorageBuffer,
}

var viewTypes = [...]vk.ImageViewType{
	driver.Flat:  vk.ImageViewType2D,
	driver.Array: vk.ImageViewType2DArray,
	driver.Cube:  vk.ImageViewTypeCube,
}

var filters = [...]vk.Filter{driver.Linear: vk.FilterLinear, driver.Nearest: vk.FilterNearest}

var mipFilters = [...]vk.SamplerMipmapMode{
	driver.Linear:  vk.SamplerMipmapModeLinear,
	driver.Nearest: vk.SamplerMipmapModeNearest,
}

var wraps = [...]vk.SamplerAddressMode{
	driver.Repeat: vk.SamplerAddressModeRepeat,
	driver.Clamp:  vk.SamplerAddressModeClampToEdge,
	driver.Mirror: vk.SamplerAddressModeMirroredRepeat,
}

var comparisons = [...]vk.CompareOp{
	driver.Less:         vk.CompareOpLess,
	driver.LessEqual:    vk.CompareOpLessOrEqual,
	driver.Equal:        vk.CompareOpEqual,
	driver.NotEqual:     vk.CompareOpNotEqual,
	driver.GreaterEqual: vk.CompareOpGreaterOrEqual,
	driver.Greater:      vk.CompareOpGreater,
	driver.Always:       vk.CompareOpAlways,
	driver.Never:        vk.CompareOpNever,
}

var topologies = [...]vk.PrimitiveTopology{
	driver.Triangles:     vk.PrimitiveTopologyTriangleList,
	driver.TriangleStrip: vk.PrimitiveTopologyTriangleStrip,
	driver.Lines:         vk.PrimitiveTopologyLineList,
	driver.LineStrip:     vk.PrimitiveTopologyLineStrip,
	driver.Points:        vk.PrimitiveTopologyPointList,
}

var cullModes = [...]vk.CullModeFlags{
	driver.CullBack:  vk.CullModeBackBit,
	driver.CullFront: vk.CullModeFrontBit,
	driver.CullNone:  vk.CullModeNone,
}

var factors = [...]vk.BlendFactor{
	driver.Zero:               vk.BlendFactorZero,
	driver.One:                vk.BlendFactorOne,
	driver.SourceColor:        vk.BlendFactorSrcColor,
	driver.InverseSourceColor: vk.BlendFactorOneMinusSrcColor,
	driver.SourceAlpha:        vk.BlendFactorSrcAlpha,
	driver.InverseSourceAlpha: vk.BlendFactorOneMinusSrcAlpha,
	driver.TargetColor:        vk.BlendFactorDstColor,
	driver.InverseTargetColor: vk.BlendFactorOneMinusDstColor,
	driver.TargetAlpha:        vk.BlendFactorDstAlpha,
	driver.InverseTargetAlpha: vk.BlendFactorOneMinusDstAlpha,
}

var operations = [...]vk.BlendOp{
	driver.Add:             vk.BlendOpAdd,
	driver.Subtract:        vk.BlendOpSubtract,
	driver.ReverseSubtract: vk.BlendOpReverseSubtract,
	driver.Min:             vk.BlendOpMin,
	driver.Max:             vk.BlendOpMax,
}

// flagIf returns flag if on, and else none.
func flagIf[F ~uint32](on bool, flag F) F {
	if on {
		return flag
	}
	return 0
}
