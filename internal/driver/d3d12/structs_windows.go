package d3d12

import "github.com/madang-engine/madang/internal/driver/dxgi"

// This file restates the structures that the package passes to Direct3D 12. Each one's comment is its
// name in C, and a tag names a field that is nested there. The tests check both.

// D3D12_COMMAND_QUEUE_DESC
type queueDesc struct {
	Type, Priority, Flags, NodeMask uint32
}

// D3D12_HEAP_PROPERTIES
type heapProperties struct {
	Type, CPUPageProperty, MemoryPoolPreference, CreationNodeMask, VisibleNodeMask uint32
}

// D3D12_HEAP_DESC
type heapDesc struct {
	SizeInBytes uint64
	Properties  heapProperties
	Alignment   uint64
	Flags       uint32
}

// D3D12_RESOURCE_DESC
type resourceDesc struct {
	Dimension                   uint32
	Alignment, Width            uint64
	Height                      uint32
	DepthOrArraySize, MipLevels uint16
	Format                      uint32
	Samples                     uint32 `c:"SampleDesc.Count"`
	Quality                     uint32 `c:"SampleDesc.Quality"`
	Layout, Flags               uint32
}

// D3D12_RESOURCE_ALLOCATION_INFO
type allocationInfo struct {
	SizeInBytes, Alignment uint64
}

// D3D12_CLEAR_VALUE
type depthClearValue struct {
	Format uint32
	Depth  float32 `c:"DepthStencil.Depth"`
	_      [3]uint32
}

// D3D12_RANGE
type byteRange struct {
	Begin, End uintptr
}

// D3D12_RESOURCE_BARRIER
type barrier struct {
	Type, Flags uint32
	Resource    uintptr `c:"Transition.pResource,UAV.pResource"`
	Subresource uint32  `c:"Transition.Subresource"`
	Before      state   `c:"Transition.StateBefore"`
	After       state   `c:"Transition.StateAfter"`
}

// D3D12_TEXTURE_COPY_LOCATION
type copyLocation struct {
	Resource uintptr `c:"pResource"`
	Type     uint32
	// The index of a subresource is the low half of this.
	Place    uint64 `c:"PlacedFootprint.Offset"`
	Format   uint32 `c:"PlacedFootprint.Footprint.Format"`
	Width    uint32 `c:"PlacedFootprint.Footprint.Width"`
	Height   uint32 `c:"PlacedFootprint.Footprint.Height"`
	Depth    uint32 `c:"PlacedFootprint.Footprint.Depth"`
	RowPitch uint32 `c:"PlacedFootprint.Footprint.RowPitch"`
}

// D3D12_DESCRIPTOR_HEAP_DESC
type descriptorHeapDesc struct {
	Type, NumDescriptors, Flags, NodeMask uint32
}

// D3D12_SHADER_RESOURCE_VIEW_DESC
type bufferReadDesc struct {
	Format, ViewDimension, Shader4ComponentMapping uint32
	First                                          uint64 `c:"Buffer.FirstElement"`
	Count                                          uint32 `c:"Buffer.NumElements"`
	Stride                                         uint32 `c:"Buffer.StructureByteStride"`
	Flags                                          uint32 `c:"Buffer.Flags"`
}

// D3D12_SHADER_RESOURCE_VIEW_DESC
type textureReadDesc struct {
	Format, ViewDimension, Shader4ComponentMapping, _ uint32
	FirstMip                                          uint32 `c:"Texture2D.MostDetailedMip,Texture2DArray.MostDetailedMip,TextureCube.MostDetailedMip"`
	Mips                                              uint32 `c:"Texture2D.MipLevels,Texture2DArray.MipLevels,TextureCube.MipLevels"`
	// Other shapes have a plane and a least mip here, which must be 0.
	FirstLayer uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers     uint32 `c:"Texture2DArray.ArraySize"`
	_          uint64
}

// D3D12_UNORDERED_ACCESS_VIEW_DESC
type bufferStorageDesc struct {
	Format, ViewDimension uint32
	First                 uint64 `c:"Buffer.FirstElement"`
	Count                 uint32 `c:"Buffer.NumElements"`
	Stride                uint32 `c:"Buffer.StructureByteStride"`
	_                     [2]uint64
}

// D3D12_UNORDERED_ACCESS_VIEW_DESC
type textureStorageDesc struct {
	Format, ViewDimension uint32
	Mip                   uint32 `c:"Texture2D.MipSlice,Texture2DArray.MipSlice"`
	FirstLayer            uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                uint32 `c:"Texture2DArray.ArraySize"`
	_                     [2]uint64
}

// D3D12_RENDER_TARGET_VIEW_DESC
type colorViewDesc struct {
	Format, ViewDimension uint32
	Mip                   uint32 `c:"Texture2DArray.MipSlice"`
	FirstLayer            uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                uint32 `c:"Texture2DArray.ArraySize"`
	Plane                 uint32 `c:"Texture2DArray.PlaneSlice"`
}

// D3D12_DEPTH_STENCIL_VIEW_DESC
type depthViewDesc struct {
	Format, ViewDimension, Flags uint32
	Mip                          uint32 `c:"Texture2DArray.MipSlice"`
	FirstLayer                   uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                       uint32 `c:"Texture2DArray.ArraySize"`
}

// D3D12_VERTEX_BUFFER_VIEW
type vertexView struct {
	BufferLocation             uintptr
	SizeInBytes, StrideInBytes uint32
}

// D3D12_INDEX_BUFFER_VIEW
type indexView struct {
	BufferLocation      uintptr
	SizeInBytes, Format uint32
}

// D3D12_DESCRIPTOR_RANGE
type descriptorRange struct {
	RangeType, NumDescriptors, BaseShaderRegister, RegisterSpace, OffsetInDescriptorsFromTableStart uint32
}

// D3D12_ROOT_PARAMETER
type rootParameter struct {
	ParameterType, _ uint32
	// How many ranges a table has, or else the register of a constant buffer.
	Number           uint32           `c:"DescriptorTable.NumDescriptorRanges,Descriptor.ShaderRegister"`
	Space            uint32           `c:"Descriptor.RegisterSpace"`
	Ranges           *descriptorRange `c:"DescriptorTable.pDescriptorRanges"`
	ShaderVisibility uint32
}

// D3D12_ROOT_SIGNATURE_DESC
type rootSignatureDesc struct {
	NumParameters     uint32
	Parameters        *rootParameter `c:"pParameters"`
	NumStaticSamplers uint32
	StaticSamplers    uintptr `c:"pStaticSamplers"`
	Flags             uint32
}

// D3D12_SHADER_BYTECODE
type bytecode struct {
	Code   *byte   `c:"pShaderBytecode"`
	Length uintptr `c:"BytecodeLength"`
}

// D3D12_COMPUTE_PIPELINE_STATE_DESC
type computeDesc struct {
	Signature uintptr `c:"pRootSignature"`
	CS        bytecode
	NodeMask  uint32
	CachedPSO [2]uintptr
	Flags     uint32
}

// D3D12_GRAPHICS_PIPELINE_STATE_DESC
type graphicsDesc struct {
	Signature                                                uintptr `c:"pRootSignature"`
	VS, PS, DS, HS, GS                                       bytecode
	StreamOutput                                             [4]uintptr
	BlendState                                               blendDesc
	SampleMask                                               uint32
	RasterizerState                                          rasterizerDesc
	DepthStencilState                                        dxgi.DepthDesc
	InputLayout                                              layoutDesc
	IBStripCutValue, PrimitiveTopologyType, NumRenderTargets uint32
	RTVFormats                                               [8]uint32
	DSVFormat                                                uint32
	Samples                                                  uint32 `c:"SampleDesc.Count"`
	Quality                                                  uint32 `c:"SampleDesc.Quality"`
	NodeMask                                                 uint32
	CachedPSO                                                [2]uintptr
	Flags                                                    uint32
}

// D3D12_INPUT_LAYOUT_DESC
type layoutDesc struct {
	Elements    *dxgi.ElementDesc `c:"pInputElementDescs"`
	NumElements uint32
}

// D3D12_RASTERIZER_DESC
type rasterizerDesc struct {
	dxgi.Rasterizer
	MultisampleEnable, AntialiasedLineEnable, ForcedSampleCount, ConservativeRaster uint32
}

// D3D12_BLEND_DESC
type blendDesc struct {
	AlphaToCoverageEnable, IndependentBlendEnable uint32
	RenderTarget                                  [8]targetBlendDesc
}

// D3D12_RENDER_TARGET_BLEND_DESC
type targetBlendDesc struct {
	BlendEnable, LogicOpEnable uint32
	dxgi.Equations
	LogicOp               uint32
	RenderTargetWriteMask uint8
}

// D3D12_INDIRECT_ARGUMENT_DESC
type indirectDesc struct {
	Type uint32
	_    [3]uint32
}

// D3D12_COMMAND_SIGNATURE_DESC
type commandSignatureDesc struct {
	ByteStride, NumArgumentDescs uint32
	Arguments                    *indirectDesc `c:"pArgumentDescs"`
	NodeMask                     uint32
}

// D3D12_QUERY_HEAP_DESC
type queryHeapDesc struct {
	Type, Count, NodeMask uint32
}
