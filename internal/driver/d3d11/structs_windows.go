package d3d11

// This file restates the structures that the package passes to Direct3D and DXGI. Each one's comment
// is its name in C, and a tag names a field that is nested there. The tests check both.

// GUID
type guid struct {
	Data1        uint32
	Data2, Data3 uint16
	Data4        [8]byte
}

// D3D11_BUFFER_DESC
type bufferDesc struct {
	ByteWidth, Usage, BindFlags, CPUAccessFlags, MiscFlags, StructureByteStride uint32
}

// D3D11_TEXTURE2D_DESC
type textureDesc struct {
	Width, Height, MipLevels, ArraySize, Format uint32
	Samples                                     uint32 `c:"SampleDesc.Count"`
	Quality                                     uint32 `c:"SampleDesc.Quality"`
	Usage, BindFlags, CPUAccessFlags, MiscFlags uint32
}

// D3D11_SUBRESOURCE_DATA
type subresourceData struct {
	Memory                        uintptr `c:"pSysMem"`
	SysMemPitch, SysMemSlicePitch uint32
}

// D3D11_MAPPED_SUBRESOURCE
type mapping struct {
	Data                 *byte `c:"pData"`
	RowPitch, DepthPitch uint32
}

// D3D11_BOX
type box struct {
	left, top, front, right, bottom, back uint32
}

// D3D11_SHADER_RESOURCE_VIEW_DESC
type readViewDesc struct {
	Format, ViewDimension uint32
	First                 uint32 `c:"Buffer.FirstElement,Texture2D.MostDetailedMip"`
	Count                 uint32 `c:"Buffer.NumElements,Texture2D.MipLevels,Texture2DArray.MipLevels,TextureCube.MipLevels"`
	FirstLayer            uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                uint32 `c:"Texture2DArray.ArraySize"`
}

// D3D11_UNORDERED_ACCESS_VIEW_DESC
type bufferStorageDesc struct {
	Format, ViewDimension uint32
	First                 uint32 `c:"Buffer.FirstElement"`
	Count                 uint32 `c:"Buffer.NumElements"`
	Flags                 uint32 `c:"Buffer.Flags"`
}

// D3D11_RENDER_TARGET_VIEW_DESC, D3D11_UNORDERED_ACCESS_VIEW_DESC
type layerViewDesc struct {
	Format, ViewDimension uint32
	Mip                   uint32 `c:"Texture2D.MipSlice,Texture2DArray.MipSlice"`
	FirstLayer            uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                uint32 `c:"Texture2DArray.ArraySize"`
}

// D3D11_DEPTH_STENCIL_VIEW_DESC
type depthViewDesc struct {
	Format, ViewDimension, Flags uint32
	Mip                          uint32 `c:"Texture2D.MipSlice,Texture2DArray.MipSlice"`
	FirstLayer                   uint32 `c:"Texture2DArray.FirstArraySlice"`
	Layers                       uint32 `c:"Texture2DArray.ArraySize"`
}

// D3D11_SAMPLER_DESC
type samplerDesc struct {
	Filter, AddressU, AddressV, AddressW uint32
	MipLODBias                           float32
	MaxAnisotropy, ComparisonFunc        uint32
	BorderColor                          [4]float32
	MinLOD, MaxLOD                       float32
}

// D3D11_INPUT_ELEMENT_DESC
type elementDesc struct {
	SemanticName                                                                              *byte
	SemanticIndex, Format, InputSlot, AlignedByteOffset, InputSlotClass, InstanceDataStepRate uint32
}

// D3D11_RASTERIZER_DESC
type rasterizerDesc struct {
	FillMode, CullMode, FrontCounterClockwise                                uint32
	DepthBias                                                                int32
	DepthBiasClamp, SlopeScaledDepthBias                                     float32
	DepthClipEnable, ScissorEnable, MultisampleEnable, AntialiasedLineEnable uint32
}

// D3D11_BLEND_DESC
type blendDesc struct {
	AlphaToCoverageEnable, IndependentBlendEnable uint32
	RenderTarget                                  [8]targetBlendDesc
}

// D3D11_RENDER_TARGET_BLEND_DESC
type targetBlendDesc struct {
	BlendEnable                                 uint32
	SrcBlend, DestBlend, BlendOp                uint32
	SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha uint32
	RenderTargetWriteMask                       uint8
}

// D3D11_DEPTH_STENCIL_DESC
type depthDesc struct {
	DepthEnable, DepthWriteMask, DepthFunc, StencilEnable uint32
	StencilReadMask, StencilWriteMask                     uint8
	FrontFace, BackFace                                   stencilDesc
}

// D3D11_DEPTH_STENCILOP_DESC
type stencilDesc struct {
	StencilFailOp, StencilDepthFailOp, StencilPassOp, StencilFunc uint32
}

// D3D11_VIEWPORT
type viewport struct {
	TopLeftX, TopLeftY, Width, Height, MinDepth, MaxDepth float32
}

// D3D11_RECT
type rect struct {
	left, top, right, bottom int32
}

// D3D11_QUERY_DESC
type queryDesc struct {
	Query, MiscFlags uint32
}

// D3D11_QUERY_DATA_TIMESTAMP_DISJOINT
type clockData struct {
	Frequency uint64
	Disjoint  uint32
}

// D3D11_MESSAGE
type message struct {
	Category, Severity, ID uint32
	Description            *byte `c:"pDescription"`
	DescriptionByteLength  uintptr
}

// DXGI_ADAPTER_DESC1
type adapterDesc struct {
	Description                                                     [128]uint16
	Vendor                                                          uint32 `c:"VendorId"`
	Device                                                          uint32 `c:"DeviceId"`
	Subsystem                                                       uint32 `c:"SubSysId"`
	Revision                                                        uint32
	DedicatedVideoMemory, DedicatedSystemMemory, SharedSystemMemory uintptr
	AdapterLuid                                                     [2]uint32
	Flags                                                           uint32
}

// DXGI_SWAP_CHAIN_DESC1
type swapChainDesc struct {
	Width, Height, Format, Stereo                                   uint32
	Samples                                                         uint32 `c:"SampleDesc.Count"`
	Quality                                                         uint32 `c:"SampleDesc.Quality"`
	BufferUsage, BufferCount, Scaling, SwapEffect, AlphaMode, Flags uint32
}
