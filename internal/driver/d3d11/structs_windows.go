package d3d11

import "github.com/madang-engine/madang/internal/driver/dxgi"

// This file restates the structures that the package passes to Direct3D 11. Each one's comment
// is its name in C, and a tag names a field that is nested there. The tests check both.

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

// D3D11_RASTERIZER_DESC
type rasterizerDesc struct {
	dxgi.Rasterizer
	ScissorEnable, MultisampleEnable, AntialiasedLineEnable uint32
}

// D3D11_BLEND_DESC
type blendDesc struct {
	AlphaToCoverageEnable, IndependentBlendEnable uint32
	RenderTarget                                  [8]targetBlendDesc
}

// D3D11_RENDER_TARGET_BLEND_DESC
type targetBlendDesc struct {
	BlendEnable uint32
	dxgi.Equations
	RenderTargetWriteMask uint8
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
