package dxgi

// This file restates the structures that DXGI takes, and those that Direct3D 11 and 12 lay out alike.
// Each one's comment gives its names in C, and a tag names a field that is nested there.

// GUID is a GUID.
type GUID struct {
	Data1        uint32
	Data2, Data3 uint16
	Data4        [8]byte
}

// Box is D3D11_BOX and D3D12_BOX.
type Box struct {
	left, top, front, right, bottom, back uint32
}

// SamplerDesc is D3D11_SAMPLER_DESC and D3D12_SAMPLER_DESC.
type SamplerDesc struct {
	Filter, AddressU, AddressV, AddressW uint32
	MipLODBias                           float32
	MaxAnisotropy, ComparisonFunc        uint32
	BorderColor                          [4]float32
	MinLOD, MaxLOD                       float32
}

// ElementDesc is D3D11_INPUT_ELEMENT_DESC and D3D12_INPUT_ELEMENT_DESC.
type ElementDesc struct {
	SemanticName                                                                              *byte
	SemanticIndex, Format, InputSlot, AlignedByteOffset, InputSlotClass, InstanceDataStepRate uint32
}

// DepthDesc is D3D11_DEPTH_STENCIL_DESC and D3D12_DEPTH_STENCIL_DESC.
type DepthDesc struct {
	DepthEnable, DepthWriteMask, DepthFunc, StencilEnable uint32
	StencilReadMask, StencilWriteMask                     uint8
	FrontFace, BackFace                                   stencilDesc
}

// D3D11_DEPTH_STENCILOP_DESC, D3D12_DEPTH_STENCILOP_DESC
type stencilDesc struct {
	StencilFailOp, StencilDepthFailOp, StencilPassOp, StencilFunc uint32
}

// Viewport is D3D11_VIEWPORT and D3D12_VIEWPORT.
type Viewport struct {
	TopLeftX, TopLeftY, Width, Height, MinDepth, MaxDepth float32
}

// Rect is D3D11_RECT and D3D12_RECT.
type Rect struct {
	left, top, right, bottom int32
}

// D3D11_MESSAGE, D3D12_MESSAGE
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

// Rasterizer is how either version's description of a rasterizer starts. It is checked where it is embedded.
type Rasterizer struct {
	FillMode, CullMode, FrontCounterClockwise uint32
	DepthBias                                 int32
	DepthBiasClamp, SlopeScaledDepthBias      float32
	DepthClipEnable                           uint32
}

// Equations is the middle of either version's description of a blend. It is checked where it is embedded.
type Equations struct {
	SrcBlend, DestBlend, BlendOp                uint32
	SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha uint32
}
